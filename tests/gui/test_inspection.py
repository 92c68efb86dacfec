import numpy as np
import pandas as pd
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QLineEdit, QToolTip

from tests.gui.user import CONTROL, LEFT
from tests.samples import assay, near_plane


def exclude(user, reason=""):
    user.click("excludeButton")
    (dialog,) = user.dialogs()
    user.qtbot.keyClicks(dialog.findChild(QLineEdit), reason)
    user.press("Exclude", dialog)


def search(user, text):
    user.enter("search", text)
    user.qtbot.keyClick(user.find("search"), Qt.Key.Key_Return)
    user.settle()


def hover(user, x, y):
    viewport = user.canvas("outlierMap").viewport()
    point = user.pixel("outlierMap", x, y)

    def shows_a_tip():
        """A hand keeps moving, too: Qt hides a tip whenever any window gains or loses the focus."""
        for nudge in (QPoint(1, 0), QPoint(0, 0)):
            user.qtbot.mouseMove(viewport, point + nudge)
        QApplication.processEvents()
        return bool(QToolTip.text())

    QToolTip.hideText()
    user.qtbot.waitUntil(lambda: not QToolTip.text())
    user.qtbot.waitUntil(shows_a_tip)
    return QToolTip.text()


def test_everything_belongs_to_the_point_under_the_cursor(user, tmp_path):
    table = assay()
    markup = "<b>R&D</b> <img src=x>"
    table.loc[[1, 5], ["Na", "Mg", "K", "Ca"]] = np.nan
    table.loc[11, "sample"] = markup
    table.to_csv(tmp_path / "a.csv", index=False)
    user.open(tmp_path / "a.csv")
    user.enter("n_components", "2")
    user.run()
    grid = user.reach("samplesTable")

    def check():
        point = user.document.run.distances[11]
        assert markup in QTextDocumentFragment.fromHtml(hover(user, *point)).toPlainText()
        user.click_at("outlierMap", *point)
        assert (
            user.text("sampleName") == markup
            and user.find("sampleName").textFormat() == Qt.TextFormat.PlainText
        )
        assert user.text("reason").startswith(f"Mg is {table.Mg[11]:.1f}")
        assert grid.currentIndex().siblingAtColumn(0).data() == markup

    check()
    user.qtbot.mouseClick(grid.horizontalHeader().viewport(), LEFT, pos=QPoint(20, 5))
    check()
    search(user, "r03")
    exclude(user)
    check()
    user.menu("show excluded")
    check()
    user.choose("method", "MCD-PCA")
    user.run()
    check()


def test_an_exclusion_can_be_hidden_undone_and_redone(analysed):
    first = analysed.document.run
    analysed.click_at("outlierMap", *first.distances[11])
    exclude(analysed, "spilled")
    second = analysed.document.run
    assert 11 not in second.fitted_rows and "spilled" in analysed.text("sampleDetails")
    analysed.menu("show excluded")
    assert analysed.canvas("outlierMap").box.viewRange()[1][1] < second.distances[11, 1] / 2
    analysed.key(Qt.Key.Key_Z, CONTROL)
    analysed.click("undoButton")
    assert analysed.document.run is first and not analysed.document.session.recipe.excluded
    analysed.click("redoButton")
    assert analysed.document.run is second


def test_peeling_borderline_rows_is_warned_of(user, tmp_path):
    pd.DataFrame(near_plane(300)).add_prefix("x").to_csv(tmp_path / "a.csv", index=False)
    user.open(tmp_path / "a.csv")
    user.preset("Textbook")
    user.run()
    for warned in (False, True):
        run = user.document.run
        user.workspace.selection.select(run.flagged & ~run.clear)
        exclude(user)
        assert ("peels off" in user.notes()) == warned


def test_runs_are_restored_renamed_and_deleted(analysed):
    analysed.choose("method", "LPP")
    analysed.run()
    runs = analysed.find("runs")
    analysed.qtbot.mouseClick(runs.viewport(), LEFT, pos=runs.visualItemRect(runs.item(0)).center())
    analysed.settle()
    assert analysed.find("method").currentText() == "ROBPCA" and "ROBPCA" in analysed.text("headline")
    analysed.press("Rename")
    analysed.qtbot.keyClicks(runs.findChild(QLineEdit), "<i>mine")
    analysed.qtbot.keyClick(runs.findChild(QLineEdit), Qt.Key.Key_Return)
    analysed.settle()
    assert analysed.document.run.name == "<i>mine"
    analysed.press("Delete")
    assert runs.count() == 1 and "LPP" in analysed.text("headline")


def test_the_counterpart_is_compared_with_one_selection(user):
    user.press("The four verdicts")
    user.menu("counterpart")
    session = user.document.session
    view = user.find("compare")
    assert set(view.grid.order) == set(np.flatnonzero(session.run.flagged != session.rival.flagged))
    user.click_cell(view.grid, 0)
    assert all(list(card.canvas._selected) == [view.grid.order[0]] for card in view.cards)
    assert "angle" in user.text("compare")


def test_the_flags_are_counted_for_each_k_and_the_scree_plot_sets_it(analysed):
    analysed.tab("Components")
    analysed.qtbot.waitUntil(lambda: "Samples flagged" in analysed.text("components"))
    promised = analysed.canvas("flags").plot_shown.layers[-1].texts
    analysed.click_at("scree", 3, 10)
    assert analysed.document.run.model.k == 3 and promised[2] == str(analysed.document.run.flagged.sum())


def test_the_hottest_cell_is_the_wrong_one_and_opens_its_sample(analysed):
    analysed.tab("Cells")
    pixels = analysed.canvas("cells").plot_shown.layers[0].pixels
    line, column = np.unravel_index(pixels.argmax(), pixels.shape)
    analysed.click_at("cells", column + 0.5, len(pixels) - line - 0.5)
    assert column == 1 and analysed.text("sampleName") == "R12"


def test_notes_offer_groups_and_calibration(user, tmp_path):
    table = (
        pd.DataFrame(near_plane(60, 40, outliers=10))
        .add_prefix("x")
        .assign(lot=["odd"] * 10 + ["A", "B"] * 25)
    )
    table.to_csv(tmp_path / "a.csv", index=False)
    user.open(tmp_path / "a.csv")
    user.preset("Textbook")
    user.choose("scale", "none")
    user.run()
    search(user, "odd")
    assert "differ most in x2" in user.text("reason") and "lot = odd" in user.text("sampleDetails")
    user.choose("colour", "lot")
    assert "odd" in user.text("scores")
    user.take("Groups…")
    (dialog,) = user.dialogs()
    box = dialog.tree.visualItemRect(dialog.tree.topLevelItem(0))
    user.qtbot.mouseClick(dialog.tree.viewport(), LEFT, pos=QPoint(box.left() + 10, box.center().y()))
    user.press("Fit on the ticked groups", dialog)
    assert user.document.run.recipe.excluded == dict.fromkeys(range(10), "lot is odd")
    user.take("Calibrate")
    assert user.document.run.limits.kind == "calibrated"


def test_stability_appears_in_the_details(analysed):
    analysed.menu("stability")
    search(analysed, "R30")
    assert "100% of the fits" in analysed.text("sampleDetails")


@pytest.mark.parametrize("method", ["ROBPCA", "LPP-MCC"])
def test_a_covered_image_leads_the_gallery(user, tmp_path, method):
    rng = np.random.default_rng(0)
    folder = tmp_path / "images"
    folder.mkdir()
    for index in range(40):
        pixels = rng.normal(rng.uniform(90, 130), 3, (12, 12))
        pixels[:4, 8:] += 110 * (index == 7)
        Image.fromarray(pixels.astype(np.uint8)).save(folder / f"{index}.png")
    user.open(folder)
    user.choose("method", method)
    user.run()
    assert user.find("gallery").isVisible() and user.find("gallery").model().rowCount() == 40
    user.tab("Overview")
    assert "<img" in hover(user, *user.document.run.distances[7])
    user.tab("Gallery")
    gallery = user.find("gallery")
    user.qtbot.mouseClick(gallery.viewport(), LEFT, pos=gallery.visualRect(gallery.model().index(0)).center())
    user.settle()
    assert user.text("sampleName") == "7.png" and "top right" in user.text("reason")


def test_the_gallery_has_room_for_whole_captions_and_names_findings(user, tmp_path):
    rng = np.random.default_rng(0)
    images = rng.uniform(90, 130, (40, 1, 1)) + rng.normal(0, 3, (40, 12, 12))
    images[7] /= 6
    np.save(tmp_path / "images.npy", images)
    user.open(tmp_path / "images.npy")
    user.run()
    user.tab("Gallery")
    gallery = user.find("gallery")
    first = gallery.model().index(0)
    name, severity, finding = first.data().splitlines()
    assert (name, finding) == ("row 8", "dark")
    assert gallery.visualRect(first).width() > gallery.fontMetrics().horizontalAdvance(severity) + 10
