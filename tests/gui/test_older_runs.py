"""Edits, missing codes and roles belong to the data, whichever run is on show."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import robustlens
from robustlens.data.dataset import Role
from robustlens.data.edits import Edit
from robustlens.exports.choice import Rows, Values
from tests import samples
from tests.gui.test_editing import type_into
from tests.gui.user import LEFT

EDITS = (Edit(2, "K", 1.5), Edit(3, "K", 1.25))
TABLES = {
    "included": {"rows": Rows.INCLUDED},
    "corrected": {"ticks": ("tableSuspects", "tableGaps")},
    "cleaned": {"rows": Rows.REGULAR},
    "prepared": {"values": Values.PREPARED},
}


def edit(user):
    user.tab("Data")
    grid = user.find("dataGrid")
    for each in EDITS:
        type_into(user, grid, each.row, grid.model().headings.index("K"), str(each.value))


def show_run(user, place):
    runs = user.find("runs")
    user.qtbot.mouseClick(runs.viewport(), LEFT, pos=runs.visualItemRect(runs.item(place)).center())
    user.settle()


def names(user):
    return [run.name for run in user.document.current.runs]


def in_grid(user):
    model = user.find("dataGrid").model()
    return [float(model.text(each.row, model.headings.index("K"))) for each in EDITS]


def exported(user, what, folder):
    if what in TABLES:
        user.export_table(**TABLES[what])
    else:
        user.menu(f"export {what}")
    user.name_file(folder / f"{what}.csv")
    return pd.read_csv(folder / f"{what}.csv")


@pytest.fixture
def behind(analysed):
    """The first of two runs is on show, and only the second has the edits."""
    first = analysed.document.run
    analysed.enter("n_components", "3")
    analysed.run()
    before = names(analysed)
    edit(analysed)
    assert names(analysed) == before and len(before) == 2
    show_run(analysed, 0)
    assert analysed.document.run is first
    return analysed


def test_an_older_run_says_what_it_lacks_and_one_click_updates_it(behind, tmp_path):
    user = behind
    before = names(user)
    assert in_grid(user) == [1.5, 1.25] and user.text("outOfDate") == "Made before 2 edits."
    user.press("Bring up to date")
    table = samples.assay()
    table.loc[[2, 3], "K"] = 1.5, 1.25
    table.to_csv(tmp_path / "by hand.csv", index=False)
    expected = robustlens.fit(tmp_path / "by hand.csv", n_components=2).run.severity
    assert user.document.run.severity == pytest.approx(expected)
    assert names(user) == before and not user.find("outOfDate").isVisible()
    user.menu("undo")
    assert in_grid(user) == [1.5, 1.25] and user.text("outOfDate") == "Made before 2 edits."
    user.menu("redo")
    assert user.document.run.recipe.edits == EDITS


def test_tables_and_the_project_hold_the_edits_under_an_older_run(behind, tmp_path):
    user = behind
    older = user.document.run
    kinds = ("edits", "included", "corrected", "cleaned", "prepared")
    tables = {what: exported(user, what, tmp_path) for what in kinds}
    assert user.document.run is older and "from a new fit" in user.text("stage")
    assert tables["edits"].value.tolist() == [1.5, 1.25]
    assert tables["included"].K[2:4].tolist() == tables["corrected"].K[2:4].tolist() == [1.5, 1.25]
    user.menu("save as")
    user.name_file(tmp_path / "work.rlproject")
    user.open(tmp_path / "work.rlproject")
    assert user.document.current.recipe.edits == EDITS and user.text("outOfDate") == "Made before 2 edits."
    user.press("Bring up to date")
    (tmp_path / "later").mkdir()
    for what in ("cleaned", "prepared"):
        pd.testing.assert_frame_equal(exported(user, what, tmp_path / "later"), tables[what])


def test_codes_roles_and_edits_outlive_the_run_that_had_them(behind):
    user = behind
    show_run(user, 1)
    user.enter("missingCodes", "-999")
    user.run()
    assert len(names(user)) == 2
    session = user.document.current
    user.document.edit("roles", replace(session, dataset=session.dataset.with_role(["Na"], Role.METADATA)))
    user.settle()
    user.run()
    assert len(names(user)) == 3
    user.press("Delete")
    user.press("Delete")
    lacks = "Made before 2 edits, a change of missing codes and a change of column roles."
    assert user.text("outOfDate") == lacks and user.reach("missingCodes").text() == "-999"
    user.press("Bring up to date")
    (run,) = user.document.current.runs
    assert (run.recipe.edits, run.recipe.missing) == (EDITS, (-999,)) and "Na" not in run.dataset.variables


def test_an_edit_keeps_the_groups_the_new_samples_the_rival_and_untried_settings(user, tmp_path):
    table = samples.assay()
    table["kiln"] = np.resize(["east", "west"], len(table))
    table.to_csv(tmp_path / "kilns.csv", index=False)
    table[:4].to_csv(tmp_path / "new.csv", index=False)
    user.open(tmp_path / "kilns.csv")
    user.preset("Textbook")
    user.enter("n_components", "2")
    user.choose("by", "A model for each kiln")
    user.run()
    user.click("applyButton")
    user.name_file(tmp_path / "new.csv")
    user.menu("counterpart")
    before = user.document.current
    user.enter("n_components", "3")
    edit(user)
    run = user.document.run
    assert names(user) == [each.name for each in before.runs] and user.document.current.rival is before.rival
    assert run.recipe == replace(before.recipe, edits=EDITS) and run.recipe.by == "kiln"
    assert len(user.document.lineup) == len(table) + 4 and user.find("n_components").value() == 3
    user.tab("Compare")
    assert "made before 2 edits" in user.text("rivalLack")
    show_run(user, 1)
    for what in ("included", "corrected"):
        assert exported(user, what, tmp_path).K[2:4].tolist() == [1.5, 1.25]


def test_edits_that_only_a_run_holds_can_be_brought_back(behind):
    """As in a project that an earlier release saved while an older run was on show."""
    user = behind
    user.document.open(user.document.current.with_cells_of(user.document.run.recipe))
    user.settle()
    show_run(user, 1)
    assert user.text("outOfDate") == "Made before the reverting of 2 cells."
    user.press("Bring back its edits")
    assert user.document.current.recipe.edits == EDITS and not user.find("outOfDate").isVisible()
