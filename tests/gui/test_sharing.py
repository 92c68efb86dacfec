import numpy as np
import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMenu

from gui.main_window import MainWindow
from robustlens.exports.choice import Rows, Values
from robustlens.results.session import Project
from robustlens.storage import load
from tests.gui.user import CONTROL, User
from tests.samples import assay


def click_sample(user, row):
    user.click_at("outlierMap", *user.document.lineup.distances[row])


def new_batch(tmp_path):
    batch = assay()[:3].assign(sample=["N1", "N2", "N3"])
    batch.loc[1, "Ca"] += 40
    batch.to_csv(tmp_path / "batch.csv", index=False)
    return tmp_path / "batch.csv"


def test_a_project_reopens_without_its_source_and_with_its_selection(analysed, assay_file, tmp_path):
    user = analysed
    before = analysed.document.run.severity
    click_sample(user, 11)
    assert user.window.isWindowModified()
    user.key(Qt.Key.Key_S, CONTROL)
    user.name_file(tmp_path / "work")
    assert not user.window.isWindowModified() and "work.rlproject" in user.window.windowTitle()
    assay_file.unlink()
    user.menu("close")
    user.open(tmp_path / "work.rlproject")
    assert np.array_equal(user.document.run.severity, before) and user.text("sampleName") == "R12"


def test_closing_asks_and_can_be_called_off_or_save_first(analysed, tmp_path):
    analysed.window.close()
    analysed.answer("Cancel")
    assert analysed.window.isVisible()
    analysed.window.close()
    analysed.answer("Save")
    analysed.name_file(tmp_path / "work.rlproject")
    assert (tmp_path / "work.rlproject").exists() and not analysed.window.isVisible()


def test_other_data_do_not_replace_unsaved_work_unasked(analysed):
    analysed.menu("example wine")
    analysed.answer("Cancel")
    assert len(analysed.document.run) == 50


def test_the_next_start_after_a_crash_offers_the_work(analysed, qtbot, tmp_path):
    def start():
        other = User(qtbot, MainWindow())
        other.window.show()
        return other

    def holds_the_run():
        return any(load(Project, path).session.run for path in (tmp_path / "own").rglob("*.rlproject"))

    qtbot.waitUntil(holds_the_run, timeout=10_000)
    beside = start()
    assert not beside.find("recovery").isVisible()  # the first window is still alive
    beside.leave()
    analysed.window.recovery._spare.release()  # as its death would
    after = start()
    after.press("Restore")
    assert np.array_equal(after.document.run.severity, analysed.document.run.severity)
    assert after.window.isWindowModified()
    after.leave()
    assert not any((tmp_path / "own").rglob("*.rlproject"))


def test_new_samples_appear_over_the_old_and_are_explained(analysed, tmp_path):
    analysed.click("applyButton")
    analysed.name_file(new_batch(tmp_path))
    assert "1 failed, 2 passed" in analysed.text("headline") and "new&nbsp;sample" in analysed.text("legend")
    click_sample(analysed, 51)
    assert analysed.text("sampleName") == "N2" and analysed.text("reason").startswith("Ca is")
    analysed.click("undoButton")
    assert len(analysed.document.lineup) == 50


def test_a_saved_model_works_in_the_window_without_its_data(analysed, tmp_path):
    analysed.menu("export model")
    analysed.answer("No")
    analysed.name_file(tmp_path / "kiln")
    analysed.open(tmp_path / "kiln.rlmodel")
    analysed.press("Choose Files…")
    analysed.name_file(new_batch(tmp_path))
    analysed.tab("Overview")
    click_sample(analysed, 1)
    assert analysed.text("reason").startswith("Ca is") and "training&nbsp;samples" in analysed.text("legend")
    assert not analysed.workspace.actions["exclude"].isEnabled()
    for title in ("Components", "Cells", "Compare"):
        analysed.tab(title)
    analysed.menu("export report")
    analysed.press("Continue…")
    analysed.name_file(tmp_path / "report")
    assert "robustlens score" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_selected_rows_are_copied_and_exported_but_overwrite_nothing_unasked(analysed, tmp_path):
    click_sample(analysed, 11)
    analysed.key(Qt.Key.Key_C, CONTROL)
    assert QApplication.clipboard().text().splitlines()[1].startswith("12\tR12\torthogonal outlier")
    (tmp_path / "rows.csv").write_text("earlier")
    analysed.export_table(Rows.SELECTED, Values.RESULTS)
    analysed.name_file(tmp_path / "rows")
    assert (tmp_path / "rows.csv").read_text() == "earlier"
    analysed.answer("Yes")
    assert pd.read_csv(tmp_path / "rows.csv").Mg.tolist() == [assay().Mg[11]]


def test_a_right_click_copies_the_figure(analysed, qtbot):
    qtbot.mouseClick(analysed.canvas("scores").viewport(), Qt.MouseButton.RightButton)
    (menu,) = analysed.dialogs(QMenu)
    qtbot.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(menu.actions()[1]).center())
    analysed.settle()
    assert QApplication.clipboard().image().width() == 6.5 * 300
