import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

import robustlens
from tests.gui.user import LEFT, PLAIN
from tests.samples import assay


@pytest.fixture
def days(tmp_path):
    """The second sample of the second day has too much Ca."""
    first = assay()[:3].assign(sample=["A1", "A2", "A3"])
    second = assay()[3:5].assign(sample=["B1", "B2"])
    second.loc[4, "Ca"] += 40
    for name, table in (("mon", first), ("tue", second), ("wed", second.rename(columns={"Mg": "Mg (ppm)"}))):
        table.to_csv(tmp_path / f"{name}.csv", index=False)
    return [tmp_path / f"{name}.csv" for name in ("mon", "tue", "wed")]


def drop(user, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(user.window, kind(QPointF(9, 99), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    user.settle()


def test_batches_accumulate_outlive_a_refit_and_a_save_and_can_be_removed(
    analysed, assay_file, days, tmp_path
):
    user = analysed
    for day in days[:2]:
        user.click("applyButton")
        user.name_file(day)
    user.enter("n_components", "3")
    user.run()
    expected = robustlens.fit(assay_file, n_components=3).score(days[:2]).run.severity
    assert np.array_equal(user.document.run.batch.severity, expected)
    user.menu("save as")
    user.name_file(tmp_path / "work.rlproject")
    user.open(tmp_path / "work.rlproject")
    user.tool("Remove mon.csv")
    assert all(list(run.batch.dataset.labels) == ["B1", "B2"] for run in user.document.session.runs)


def test_a_saved_model_checks_dropped_files_and_never_refits_by_itself(user, assay_file, days, tmp_path):
    robustlens.fit(assay_file, n_components=2).export(tmp_path / "kiln.rlmodel")
    user.open(tmp_path / "kiln.rlmodel")
    assert "assay.csv" in user.text("checkPage") and not user.dialogs()
    drop(user, *days[:2])
    assert user.text("headline").startswith("1 failed, 4 passed")
    assert not user.find("runButton").isEnabled() and not user.find("method").isVisible()

    drop(user, days[2])
    (dialog,) = user.dialogs()
    assert dialog.boxes["Mg"].currentText() == "Choose a column"
    user.choose(dialog.boxes["Mg"], dialog.boxes["Mg"].itemText(3))
    user.press("OK", dialog)
    severity = user.document.run.severity
    assert severity[5:].tolist() == pytest.approx(severity[3:5].tolist())

    user.tool("Remove wed.csv")
    user.press("New analysis of these…")
    user.answer("Discard")
    assert len(user.document.session.dataset) == 5 and user.find("runButton").isEnabled()
