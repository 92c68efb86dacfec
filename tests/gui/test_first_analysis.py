import time

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from gui import display, fitting
from tests.gui.user import CONTROL, LEFT, PLAIN, SHIFT


def test_a_click_shows_the_sample_under_it(analysed):
    for row, label, verdict in ((11, "R12", "<b>Unusual</b> (orthogonal outlier)"), (29, "R30", "leverage")):
        analysed.click_at("outlierMap", *analysed.document.run.distances[row])
        assert analysed.text("sampleName") == label and verdict in analysed.text("sampleDetails")
    assert "Århus" in analysed.text("sampleDetails")


def test_shift_adds_control_removes_and_escape_clears(analysed):
    run = analysed.document.run
    analysed.click_at("outlierMap", *run.distances[11])
    analysed.click_at("scores", *run.scores[29], SHIFT)
    assert analysed.selected() == {"R12", "R30"}
    analysed.click_at("outlierMap", *run.distances[11], CONTROL)
    assert analysed.selected() == {"R30"}
    analysed.key(Qt.Key.Key_Escape)
    assert not analysed.selected()


def test_a_lasso_selects_what_it_encloses(analysed):
    distances = analysed.document.run.distances
    low = distances[11, 1] / 2
    (right, top) = distances.max(axis=0) * 1.04
    analysed.drag("outlierMap", [(0, low), (right, low), (right, top), (0, top)])
    assert analysed.selected() == {"R12"}


def test_a_row_of_the_sorted_table_is_the_right_sample(analysed):
    grid = analysed.reach("samplesTable")
    header = grid.horizontalHeader()
    analysed.qtbot.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionSize(0) // 2, 5))
    analysed.click_cell(grid, 4)
    assert analysed.text("sampleName") == "R05"


def test_keys_step_through_the_flagged_samples(analysed):
    worst = np.argsort(-analysed.document.run.severity)
    for key, place in ((Qt.Key.Key_N, 0), (Qt.Key.Key_N, 1), (Qt.Key.Key_P, 0)):
        analysed.key(key)
        assert analysed.text("sampleName") == f"R{worst[place] + 1:02}"


def test_a_column_set_aside_is_exported_as_the_command_would(user, assay_file, tmp_path, command):
    user.open(assay_file)
    user.click("columnsButton")
    (dialog,) = user.dialogs()
    user.click_cell(dialog.editor.grid, 6)
    user.press("Metadata", dialog)
    user.press("OK", dialog)
    user.run()
    user.menu("export results")
    user.name_file(tmp_path)
    command("fit", assay_file, "--ignore", "Si", "--out", tmp_path / "command")
    assert (tmp_path / "samples.csv").read_bytes() == (tmp_path / "command" / "samples.csv").read_bytes()
    assert "Si" in pd.read_csv(tmp_path / "samples.csv")


def test_two_selected_columns_name_the_samples(user, assay_file):
    user.open(assay_file)
    user.click("columnsButton")
    (dialog,) = user.dialogs()
    user.click_cell(dialog.editor.grid, 1)
    user.click_cell(dialog.editor.grid, 0, modifiers=CONTROL)
    user.press("Label", dialog)
    user.press("OK", dialog)
    user.run()
    user.click_at("outlierMap", *user.document.run.distances[29])
    assert user.text("sampleName") == "Århus R30"


def test_a_changed_setting_marks_the_result_out_of_date(analysed):
    assert not analysed.find("outOfDate").isVisible()
    analysed.enter("alpha", "0.9")
    assert analysed.find("outOfDate").isVisible()
    analysed.press("Run again")
    assert analysed.document.run.recipe.parameters["alpha"] == 0.9
    assert not analysed.find("outOfDate").isVisible()


@pytest.fixture
def endless(analysed, monkeypatch):
    """A run under way that repeats its iterations until it is cancelled."""
    iterations = analysed.document.run.iterations

    def repeat(dataset, recipe, progress):
        for report in iterations * 5000:
            progress(report)
            time.sleep(0.005)

    monkeypatch.setattr(fitting, "execute", repeat)
    analysed.click("runButton", wait=False)
    analysed.qtbot.waitUntil(lambda: "fitting" in analysed.text("scores"))
    return analysed


def test_cancel_leaves_the_last_result_standing(endless):
    before = endless.document.run
    assert endless.find("progressBar").isVisible() and not endless.find("runButton").isEnabled()
    endless.click("cancelButton", wait=False)
    assert endless.find("runButton").isEnabled()
    endless.settle()
    assert endless.document.run is before and "fitting" not in endless.text("scores")


def test_closing_during_a_run_ends_its_thread(endless):
    job = endless.workspace.worker._job
    endless.window.close()
    if endless.dialogs():
        endless.answer("Discard")
    assert job.isFinished()


def test_an_unexpected_error_shows_a_dialog_and_loses_nothing(analysed, monkeypatch):
    before = analysed.document.session
    monkeypatch.setattr(fitting, "execute", lambda *_: 1 / 0)
    analysed.run()
    assert "ZeroDivisionError" in analysed.dialogs()[0].text()
    analysed.answer("Ok")
    assert analysed.document.session is before


def test_a_dropped_file_opens_and_becomes_recent(user, assay_file):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(assay_file))])
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(user.window, kind(QPointF(9, 99), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    user.settle()
    assert "50 samples × 5 variables" in user.text("dataFacts")
    user.menu("close")
    user.press("assay.csv")
    assert len(user.document.session.dataset) == 50


def test_an_example_opens_analysed(user):
    user.press("The four verdicts")
    assert "ROBPCA, 2 components" in user.text("headline")


def test_what_stops_the_window_is_named(monkeypatch):
    monkeypatch.setattr(display.sys, "platform", "linux")
    monkeypatch.setattr(display.os, "environ", {})
    assert "robustlens fit" in display.obstacle()
    monkeypatch.setattr(display.os, "environ", {"DISPLAY": ":9"})
    monkeypatch.setattr(display, "_loads", lambda library: "icccm" not in library)
    assert "apt install libxcb-icccm4\n" in display.obstacle()
