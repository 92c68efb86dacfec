import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLineEdit

from robustlens.data.edits import Edit
from robustlens.inspection.details import of_sample
from robustlens.report.record import edits_of
from tests import samples
from tests.gui.user import LEFT, SHIFT


def type_into(user, grid, row, column, text):
    user.click_cell(grid, row, column)
    user.qtbot.keyClicks(grid, text[0])
    field = grid.focusWidget()
    assert isinstance(field, QLineEdit)
    user.qtbot.keyClicks(field, text[1:])
    user.qtbot.keyClick(field, Qt.Key.Key_Return)
    user.settle()
    user.settle()


def test_cells_are_typed_refitted_marked_and_undone(analysed):
    user = analysed
    document = analysed.document
    user.tab("Data")
    grid = user.find("dataGrid")
    place = grid.model().headings.index("K")
    before = grid.model().text(2, place)
    type_into(user, grid, 2, place, "ten")
    assert "'ten'" in user.text("errorBanner") and not document.current.recipe.edits
    user.enter("editReason", "measured again")
    type_into(user, grid, 2, place, "1,5")
    assert document.run.recipe.edits == (Edit(2, "K", 1.5, "measured again"),)
    assert before in grid.model().index(2, place).data(Qt.ItemDataRole.ToolTipRole)
    assert any("measured again" in words for words in of_sample(document.lineup, 2).words)
    assert list(edits_of(document.run))[-1].lines[1][2:] == ["K", before, "1.5", "measured again"]
    user.press("Accept expected")
    assert document.run.recipe.edits[0].value != 1.5
    user.click_cell(grid, 4, place, SHIFT)
    user.press("Mark missing")
    assert document.run.placement.filled_rows.tolist() == [2, 3, 4]
    user.press("Set value…")
    user.enter("cellValue", "7")
    user.qtbot.keyClick(user.find("cellValue"), Qt.Key.Key_Return)
    user.settle()
    assert [edit.value for edit in document.run.recipe.edits] == [7, 7, 7]
    user.press("Revert")
    assert grid.model().text(2, place) == before
    user.menu("undo")
    assert len(document.run.recipe.edits) == 3 and not document.current.is_out_of_date


def test_sorted_and_filtered_rows_keep_their_numbers(analysed):
    user = analysed
    values = samples.assay().K.to_numpy()
    user.tab("Data")
    grid = user.find("dataGrid")
    header = grid.horizontalHeader()
    place = grid.model().headings.index("K")
    for _ in range(2):
        user.qtbot.mouseClick(
            header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(place) + 20, 8)
        )
        user.settle()
    user.enter("dataFilter", f"k > {np.median(values)}")
    user.qtbot.keyClick(user.find("dataFilter"), Qt.Key.Key_Return)
    user.settle()
    shown = [grid.model().headerData(row, Qt.Orientation.Vertical) for row in range(grid.model().rowCount())]
    assert shown == (np.argsort(-values)[: np.sum(values > np.median(values))] + 1).tolist()
    user.click_cell(grid, 0, place)
    user.press("Mark missing")
    assert user.document.run.recipe.edits == (Edit(values.argmax(), "K", None),)


def test_codes_are_declared_from_their_notes_and_removed_by_typing(user, tmp_path):
    table = samples.assay()
    table.loc[3, "K"] = -999
    table.loc[5, "Na"] = 0
    table.to_csv(tmp_path / "coded.csv", index=False)
    user.open(tmp_path / "coded.csv")
    user.add_step("Log")
    user.click("allNotes")
    user.press("Treat 0 as missing")
    assert user.reach("missingCodes").text() == "-999, 0"
    user.run()
    assert user.document.run.placement.filled_rows.tolist() == [3, 5]
    user.tool("Remove Log")
    user.enter("missingCodes", "0")
    user.run()
    assert any("-999" in text for text in user.document.run.warnings)
