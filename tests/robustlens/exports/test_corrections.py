from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest

from algorithms import METHODS, InputError
from robustlens.analysis.fitting import execute
from robustlens.data.dataset import Dataset
from robustlens.data.edits import Edit
from robustlens.data.table import table_of
from robustlens.explain.suspects import cellwise_notes, suspects
from robustlens.exports.catalogue import export_writer, what_it_did
from robustlens.plots.spec import with_room
from robustlens.recipe import Recipe
from robustlens.writers.atomic import write_files

rng = np.random.default_rng(0)
TRUE = 50 + 3 * rng.normal(size=(120, 2)) @ rng.normal(size=(2, 12)) + 0.2 * rng.normal(size=(120, 12))


def fitted(X, **recipe):
    recipe = Recipe(parameters={"n_components": 2}, scale="none", **recipe)
    return execute(Dataset.of(table_of(X)), recipe, None)


def spoiled():
    X = TRUE.copy()
    X[6, 3] += 20
    return X


def exported(run, what, path):
    write_files({path: export_writer(run, what, path.suffix)}, None)
    return path


@pytest.mark.parametrize("method", METHODS)
def test_every_method_blames_the_wrong_cell_of_a_row_first(method):
    found = suspects(fitted(spoiled(), method=method))
    assert found.columns[found.rows == 6][0] == 3
    assert np.all(np.diff(np.abs(found.z)) <= 0)


def test_one_wrong_cell_is_told_from_an_odd_row():
    X = spoiled()
    X[9] += 4 * (-1) ** np.arange(12)
    found = suspects(fitted(X))
    one = found[found.rows == 6]
    assert list(one.columns) == [3] and not one.odd[0]
    assert one.expected[0] == pytest.approx(TRUE[6, 3], abs=1)
    assert set(found.odd[found.rows == 9]) == {True}


def test_the_cellwise_method_is_offered_for_scattered_cells_only():
    cells = TRUE.copy()
    rows = TRUE.copy()
    cells[np.arange(12), np.arange(12)] += 8
    rows[:12] += 4 * (-1) ** np.arange(12)
    assert [note.remedy for note in cellwise_notes(fitted(cells))] == ["cellwise"]
    assert not cellwise_notes(fitted(rows)) and not cellwise_notes(fitted(TRUE))


def test_a_workbook_colours_and_lists_exactly_what_changed(tmp_path):
    X = spoiled()
    X[2, 1] = -999
    run = fitted(X, missing=(-999,), edits=(Edit(4, "V1", 70, "measured again"),))
    path = exported(run, "corrected", tmp_path / "c.xlsx")
    table, listed = pd.read_excel(path, ["samples", "changes"], engine="calamine").values()
    table = table.to_numpy()
    listed = listed.set_index("row")
    assert table[4, 0] == 70 and table[[6, 2], [3, 1]] == pytest.approx(TRUE[[6, 2], [3, 1]], abs=1)
    assert list(listed.why[[3, 5, 7]]) == ["missing filled", "edited: measured again", "suspect replaced"]
    page = ElementTree.fromstring(ZipFile(path).read("xl/worksheets/sheet1.xml"))
    colored = {cell.get("r") for cell in page.findall(".//{*}c[@s]") if cell.get("r")[1:] != "1"}
    changed = {f"{chr(65 + column)}{row + 2}" for row, column in np.argwhere(np.abs(table - X) > 1e-9)}
    assert colored == changed and len(colored) == len(listed)


def test_tables_that_drop_rows_carry_the_edits_and_say_so(tmp_path):
    X = spoiled()
    X[2, 1] = -999
    run = fitted(X, missing=(-999,), edits=(Edit(4, "V1", 49.5, "again"),), excluded={0: ""})
    table = pd.read_csv(exported(run, "included", tmp_path / "i.csv"))
    assert np.isnan(table.V2[1]) and table.V1[3] == 49.5 and table.V4[5] == pytest.approx(X[6, 3])
    assert "Kept 119 of 120 rows, and dropped 1 excluded. Applied 1 edit" in what_it_did(run, "included")
    edits = exported(run, "edits", tmp_path / "e.csv").read_text()
    assert [line.rsplit(",", 2)[0] for line in edits.split()] == [
        "row,variable,value,reason",
        "5,V1,49.5,again",
    ]


def test_values_in_other_units_never_pass_for_the_input(tmp_path):
    run = fitted(spoiled(), transforms=["snv"], method="cellwise")
    listed = pd.read_csv(exported(run, "suspects", tmp_path / "s.csv"))
    assert listed.expected.isna().all()
    assert listed.query("row == 7 and variable == 'V4'").value.item() == pytest.approx(spoiled()[6, 3])
    with pytest.raises(InputError, match="cannot be undone"):
        exported(run, "corrected", tmp_path / "c.csv")


def test_the_cell_model_speaks_of_the_values_before_any_step(tmp_path):
    worst = pd.read_csv(exported(fitted(spoiled(), transforms=["snv"]), "suspects", tmp_path / "s.csv")).iloc[
        0
    ]
    assert worst.value == pytest.approx(spoiled()[6, 3])
    assert worst.expected == pytest.approx(TRUE[6, 3], abs=1)


def test_crowded_names_give_way_to_the_most_wanted():
    assert with_room([(1.5, "b"), (0.5, "a"), (2.5, "c"), (3.5, "d")], (0, 4), 2) == [(1.5, "b"), (3.5, "d")]
