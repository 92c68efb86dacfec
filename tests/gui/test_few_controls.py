import numpy as np
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLineEdit, QMenu, QTabWidget

from gui.dialogs.importing import ImportDialog
from gui.dialogs.values import ValueDialog
from robustlens.data.source import ReadOptions
from tests.gui.user import CONTROL
from tests.samples import spectra


def tabs(user):
    pages = user.window.findChild(QTabWidget)
    return [pages.tabText(index) for index in range(pages.count()) if pages.isTabVisible(index)]


def steps(user):
    menu = user.reach("steps").findChild(QMenu)
    menu.popup(user.window.pos())
    menu.close()
    return {action.text() for action in menu.actions()}


def leading_methods(user):
    box = user.find("method")
    return [box.itemText(index) for index in range(box.itemDelegate().row)]


def test_folds_say_what_they_hold_and_a_second_run_brings_its_list_and_its_tab(analysed):
    user = analysed
    assert tabs(user) == ["Overview", "Values", "Cells", "Components", "Data"]
    assert not any(user.find(name).isVisible() for name in ("runs", "samplesTable", "search", "scale"))
    user.enter("alpha", "0.9")
    user.press("Advanced")
    assert user.text("advancedSummary").endswith("settings, trusted share 0.9")
    user.run()
    assert [run.name for run in user.document.current.runs][-1].endswith("trusted share 0.9")
    assert user.find("runs").isVisible() and "Compare" in tabs(user)
    user.key(Qt.Key.Key_F, CONTROL)
    assert user.find("search").hasFocus() and user.find("samplesTable").isVisible()
    assert "Log" in steps(user) and "Baseline" not in steps(user)
    assert leading_methods(user) == ["ROBPCA", "Cellwise PCA", "LPP-MCC"]


def test_spectra_open_their_preparation_and_any_table_may_be_spectra(user, tmp_path):
    spectra().to_csv(tmp_path / "a.csv", index=False)
    user.open(tmp_path / "a.csv")
    assert user.find("first").isVisible() and "Baseline" in steps(user)
    np.savetxt(tmp_path / "b.csv", np.random.default_rng(0).normal(size=(30, 12)), delimiter=",")
    user.open(tmp_path / "b.csv")
    assert not user.find("first").isVisible() and "For spectra" in steps(user)
    (folded,) = (menu for menu in user.find("steps").findChildren(QMenu) if menu.title() == "For spectra")
    next(action for action in folded.actions() if action.text() == "SNV").trigger()
    assert [step.title for step in user.document.current.recipe.steps] == ["SNV"]


def test_images_have_no_range_codes_or_decimal_mark(user, tmp_path):
    (folder := tmp_path / "images").mkdir()
    for number, pixels in enumerate(np.random.default_rng(0).integers(255, size=(12, 6, 6), dtype=np.uint8)):
        Image.fromarray(pixels).save(folder / f"{number}.png")
    user.open(folder)
    assert {"SNV", "For spectra"} <= steps(user) and "Baseline" not in steps(user)
    assert not user.find("first").isVisible() and not user.find("missingCodes").isVisible()
    assert "PCA-MCC" in leading_methods(user)
    dialog = ImportDialog(user.workspace, folder, ReadOptions(), print)
    dialog.show()
    user.qtbot.waitUntil(lambda: not dialog.worker.busy)
    assert user.find("grey").isVisible() and not user.find("decimal").isVisible()


def test_set_value_has_room_for_its_warning(user):
    dialog = ValueDialog(user.window, "Mg of R12", QLineEdit(), print)
    dialog.show()
    user.enter("cellValue", "a long text that is no number at all, and so is refused")
    user.press("OK", dialog)
    (warning,) = (each for each in dialog.findChildren(QLabel) if "⚠" in each.text())
    assert warning.height() >= warning.heightForWidth(warning.width()) > warning.fontMetrics().height()


def test_no_axis_title_is_longer_than_its_plot_in_a_small_window(analysed):
    analysed.window.resize(960, 540)
    analysed.settle()
    for canvas in map(analysed.canvas, ("outlierMap", "scores", "iterations")):
        title = canvas.getAxis("left").label.toPlainText()
        assert 0 < canvas.fontMetrics().horizontalAdvance(title) <= canvas.area().height() + 14
