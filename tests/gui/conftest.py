import threading
from pathlib import Path

import matplotlib
import pytest
from PySide6.QtCore import QSettings
from PySide6.QtGui import QFont, QFontDatabase

from gui.main_window import MainWindow
from tests.gui.user import User


@pytest.fixture(scope="session")
def plain_font(qapp):
    """The same on every system. Offscreen, Windows offers none, and text falls back on the icons' font."""
    for file in Path(matplotlib.get_data_path(), "fonts", "ttf").glob("DejaVuSans*.ttf"):
        QFontDatabase.addApplicationFont(str(file))
    qapp.setFont(QFont("DejaVu Sans", 9))


@pytest.fixture
def user(qtbot, plain_font, tmp_path, monkeypatch):
    """Somebody at a fresh window. A thread that outlives the window fails the test."""
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "settings"))
    monkeypatch.setattr("gui.recovery.own_folder", lambda: tmp_path / "own")
    threads = {thread for thread in threading.enumerate() if not thread.daemon}
    window = MainWindow()
    window.resize(1400, 850)
    window.show()
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    person = User(qtbot, window)
    yield person
    crashes = [box.text() for box in person.dialogs() if box.objectName() == "crash"]
    person.leave()
    assert not crashes
    assert {thread for thread in threading.enumerate() if not thread.daemon} <= threads


@pytest.fixture
def analysed(user, assay_file):
    user.open_unanalysed(assay_file)
    user.preset("Textbook")
    user.enter("n_components", "2")
    user.run()
    return user
