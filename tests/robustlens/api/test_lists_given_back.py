"""Exported edits and exclusions, given to a later fit."""

import numpy as np
import pandas as pd
import pytest

import robustlens
from robustlens import InputError


@pytest.fixture
def table():
    numbers = np.random.default_rng(0).normal(50, 5, size=(30, 3)).round(2)
    return pd.DataFrame(numbers, columns=["Zn", "Fe", "Cu"]).assign(
        name=[f"S{row + 1}" for row in range(30)], vial_id=range(30, 0, -1)
    )


def lists_of(data, folder, suffix=".csv", **options):
    (folder / "typed.csv").write_text("row,variable,value\n7,Zn,41.5\n8,Zn,\n")
    result = robustlens.fit(data, edits=folder / "typed.csv", exclude_row=3, **options)
    paths = {what: folder / f"{what}{suffix}" for what in ("edits", "exclusions")}
    for what, path in paths.items():
        result.export(path, what)
    return paths


def is_applied(result):
    recipe = result.run.recipe
    return [(edit.row, edit.value) for edit in recipe.edits] == [
        (6, 41.5),
        (7, None),
    ] and 2 in recipe.excluded


@pytest.mark.parametrize(
    ("what", "words"), [("edits", "'S7' is in row 24"), ("exclusions", "'S3' is in row 28")]
)
def test_rows_that_have_moved_are_known_by_their_labels(table, tmp_path, what, words):
    lists = lists_of(table, tmp_path)
    with pytest.raises(InputError, match=words):
        robustlens.fit(table[::-1].reset_index(drop=True), **{what: lists[what]})


def test_without_labels_they_are_known_by_the_old_values(table, tmp_path):
    bare = table[["Zn", "Fe", "Cu"]]
    lists = lists_of(bare, tmp_path)
    with pytest.raises(InputError, match=f"is {bare.Zn[23]}, where the list says that it was {bare.Zn[6]}"):
        robustlens.fit(bare[::-1].reset_index(drop=True), edits=lists["edits"])


def test_other_labels_and_cells_that_are_mended_already_are_no_fault(table, tmp_path):
    table["tube_id"] = range(2, 32)
    lists = lists_of(table, tmp_path, label="vial_id")
    table.loc[[6, 7], "Zn"] = [41.5, np.nan]
    assert is_applied(robustlens.fit(table, label="tube_id", **lists))


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize(
    "typed", ["1.234,5", "1,234", "<0,5", "12%", "(3)", "n.d.", "", "0,1234567890123456789"]
)
def test_the_same_file_takes_its_own_lists_however_the_cell_was_typed(table, tmp_path, typed, suffix):
    cells = table.astype(str).replace(r"\.", ",", regex=True)
    cells.loc[[6, 7], "Zn"] = typed
    cells.to_csv(source := tmp_path / "in.csv", sep=";", index=False)
    assert is_applied(robustlens.fit(source, **lists_of(source, tmp_path, suffix)))
