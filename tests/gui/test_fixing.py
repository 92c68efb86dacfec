import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from tests.gui.user import CONTROL, LEFT, SHIFT

NAMES = list("ABCDEFGH")


def clean_table():
    rng = np.random.default_rng(0)
    level = rng.uniform(40, 60, size=(200, 1))
    return pd.DataFrame((level + rng.normal(size=(200, 8))).round(1), columns=NAMES)


@pytest.fixture
def fixer(user, tmp_path):
    """Rows 0 to 19 each have a value that is ten times too high, and row 30 one that is 25 too high."""
    table = clean_table()
    for row in range(20):
        table.iloc[row, row % 8] = round(table.iloc[row, row % 8] * 10)
    table.iloc[30, 0] = round(table.iloc[30, 0] + 25, 1)
    table.insert(0, "Name", [f"S{row}" for row in range(200)])
    table.to_csv(tmp_path / "slips.csv", index=False)
    user.open(tmp_path / "slips.csv")
    user.preset("Textbook")
    user.enter("n_components", "1")
    user.run()
    return user


def edits(user):
    return {(edit.row, edit.variable): edit.value for edit in user.document.current.recipe.edits}


def listed(grid):
    model = grid.model()
    return [(int(model.text(line, 0)) - 1, model.text(line, 2)) for line in range(model.rowCount())]


def from_context_menu(user, grid, key):
    middle = grid.viewport().rect().center()
    QApplication.sendEvent(grid.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, middle, middle))
    menu = QApplication.activePopupWidget()
    user.qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(user.workspace.actions[key]).center())
    user.settle()


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.key(Qt.Key.Key_V, CONTROL)


def test_suspects_are_corrected_accepted_and_confirmed(fixer):
    user = fixer
    clean = clean_table()
    user.tab("Cells")
    grid = user.find("suspects")
    row, name = listed(grid)[0]
    true = clean.loc[row, name]
    assert f"perhaps {true:g} (÷10)" in grid.model().text(0, 6)
    user.click_cell(grid, 0)
    user.press(f"Correct to {true:g}")
    assert edits(user) == {(row, name): true}

    line = listed(grid).index((30, "A"))
    assert "perhaps" not in grid.model().text(line, 6)
    user.click_cell(grid, line)
    grid.verticalScrollBar().setValue(3)
    user.press("Accept expected")
    accepted = edits(user)[30, "A"]
    assert accepted == round(accepted, 1) == pytest.approx(clean.loc[30, "A"], abs=4)
    assert grid.verticalScrollBar().value() == 3 and grid.hasFocus()

    right = listed(grid)[0]
    user.click_cell(grid, 0)
    user.press("This value is right")
    assert edits(user)[right] == round(clean.loc[right] * 10)

    assert right not in listed(grid)
    user.menu("undo")
    user.press("Choose All but Odd Samples")
    paste(user, "1\n2\n")
    assert "2 values, for" in user.text("errorBanner")
    user.press("Correct 19 decimal slips")
    assert [place for place, value in edits(user).items() if value != clean.loc[place]] == [(30, "A")]


def test_an_edit_chooses_no_other_cell_of_its_sample(fixer):
    user = fixer
    user.tab("Data")
    user.click_cell(user.find("dataGrid"), 0, 2)
    user.key(Qt.Key.Key_M, CONTROL | SHIFT)
    user.tab("Cells")
    grid = user.find("suspects")
    user.click_cell(grid, listed(grid).index((0, "A")))
    user.key(Qt.Key.Key_D, CONTROL | SHIFT)
    before = edits(user)
    assert (0, "B") in listed(grid) and not grid.selectionModel().hasSelection()
    user.click("fixValues")
    user.key(Qt.Key.Key_D, CONTROL | SHIFT)
    assert edits(user) == before and len(before) == 2

    user.click_cell(grid, listed(grid).index((0, "B")))
    user.press("This value is right")
    assert (0, "B") not in listed(grid) and edits(user) == before

    # A cell of the map can be fixed though it is no suspect.
    cells = user.find("cells")
    sample = int(cells.rows[0])
    place = (sample + 3) % 8
    user.click_at("cells", place + 0.5, len(cells.rows) - 0.5)
    paste(user, "50,25")
    assert edits(user) == before | {(sample, NAMES[place]): 50.25}


def test_the_grid_takes_blocks_swaps_and_one_expected_value(fixer):
    user = fixer
    clean = clean_table()
    dataset = user.document.current.dataset
    paste(user, "a\tb\n1\t2\n3\t4\n")
    assert "Choose the cells" in user.text("errorBanner")
    user.tab("Data")
    grid = user.find("dataGrid")
    user.click_cell(grid, 40, 7)
    for text, cause in (("1\t2\t3", "edge"), ("1\tten", "'ten'")):
        paste(user, text)
        assert cause in user.text("errorBanner") and not edits(user)
    paste(user, "0,07\t1,234\r\n\t48\r\n")
    assert edits(user) == {(40, "G"): 0.07, (40, "H"): 1.234, (41, "G"): None, (41, "H"): 48}
    from_context_menu(user, grid, "times ten")
    assert edits(user)[40, "G"] == 0.7
    user.menu("undo")
    user.menu("undo")
    assert not edits(user) and user.document.current.dataset is dataset

    user.click_cell(grid, 51, 1)
    user.click_cell(grid, 51, 2, SHIFT)
    for expected in ({(51, "A"): clean.B[51], (51, "B"): clean.A[51]}, {}):
        from_context_menu(user, grid, "swap columns")
        user.press("OK", user.dialogs()[0])
        assert edits(user) == expected

    user.click_cell(grid, 0, 1)
    user.press("Accept expected")
    assert len(edits(user)) == 1 and not user.workspace.actions["accept expected"].isEnabled()
