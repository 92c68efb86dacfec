import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from tests.robustlens.readers.test_instruments import Y, jcamp


@pytest.fixture
def files(tmp_path):
    paths = [tmp_path / f"{number}.jdx" for number in range(1, 5)]
    for number, path in enumerate(paths):
        path.write_bytes(jcamp(np.roll(Y, number)))
    return paths


@pytest.mark.parametrize("count", [1, 3])
def test_dropped_spectra_are_one_table(user, files, count):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in files[:count]])
    held = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(user.window, kind(QPointF(9, 99), Qt.DropAction.CopyAction, data, *held))
    user.settle()
    assert list(user.document.session.dataset.labels) == [path.name for path in files[:count]]


def test_several_files_can_be_chosen(user, files):
    user.menu("open")
    (dialog,) = user.dialogs(QFileDialog)
    dialog.setDirectory(str(files[0].parent))
    dialog.findChild(QLineEdit, "fileNameEdit").setText('"2.jdx" "4.jdx"')
    dialog.accept()
    user.settle()
    assert list(user.document.session.dataset.labels) == ["2.jdx", "4.jdx"]
