"""The edited table differs from its file only where the user changed it."""

import csv

import numpy as np
import pytest
from python_calamine import CalamineWorkbook

import robustlens
from robustlens.data.digits import with_column_digits
from robustlens.data.table import table_of
from robustlens.exports.catalogue import what_it_did


def typed_rows():
    values = np.random.default_rng(0).normal(10, 1, (30, 3))
    rows = [[f"S{row}", *(f"{value:.2f}" for value in line)] for row, line in enumerate(values, 1)]
    rows[0][1:] = ["1.50", "<0.05", "-999"]
    rows[1][1:] = ["NA", "<0.05", "1e1"]
    rows[2][1] = "n.d."
    return [["sample", "a", "b", "c"], *rows]


def fitted(folder, rows, edits="", separator=","):
    (folder / "in.csv").write_text("\n".join(map(separator.join, rows)))
    (folder / "e.csv").write_text(f"row,variable,value,reason\n{edits}")
    return robustlens.fit(folder / "in.csv", n_components=1, missing=[-999], edits=folder / "e.csv")


def written(result, what, path):
    result.export(path, what)
    return list(csv.reader(path.read_text().splitlines()))


def test_only_an_edit_to_another_value_changes_a_cell(tmp_path):
    rows = typed_rows()
    result = fitted(tmp_path, rows, "1,a,1.5,right\n1,b,0.025,right\n2,b,7.5,retyped\n4,a,,lost")
    rows[2][2] = "7.5"
    rows[4][1] = ""
    assert written(result, "edited", tmp_path / "out.csv") == rows
    assert what_it_did(result.run, "edited") == "2 cells differ from the file. Applied 2 edits."
    assert written(result, "included", tmp_path / "out.csv")[1] == ["S1", "1.5", "0.025", ""]


def test_a_workbook_has_numbers_where_they_say_it_all(tmp_path):
    fitted(tmp_path, typed_rows()).export(tmp_path / "out.xlsx", "edited")
    cells = CalamineWorkbook.from_path(tmp_path / "out.xlsx").get_sheet_by_name("samples").to_python()
    assert cells[1] == ["S1", 1.5, "<0.05", -999]


def test_the_list_of_edits_has_labels_and_old_values_and_reads_back(tmp_path):
    result = fitted(tmp_path, typed_rows(), "2,b,7.5,retyped\n1,a,15,")
    assert written(result, "edits", tmp_path / "list.csv") == [
        ["row", "variable", "value", "reason", "label", "was"],
        ["2", "b", "7.5", "retyped", "S2", "<0.05"],
        ["1", "a", "15.0", "", "S1", "1.5"],
    ]
    again = robustlens.fit(tmp_path / "in.csv", n_components=1, edits=tmp_path / "list.csv")
    assert again.run.recipe.edits == result.run.recipe.edits


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("marks", [".,", ",."])
def test_the_written_file_reads_back_to_the_same_numbers(tmp_path, monkeypatch, suffix, large, marks):
    if large:
        monkeypatch.setattr("robustlens.readers.text.spellings.MOST_TYPED", 10)
        monkeypatch.setattr("robustlens.exports.edited.MOST_TYPED", 10)
    rows = typed_rows()
    rows[5][1:] = ["1,234", "1.234", "1,234.50"]
    rows[6][1:] = ["<1,000", "<1.000", "-"]
    rows[7][1] = "-5.5%"
    swap = str.maketrans(".,", marks)
    result = fitted(tmp_path, [[cell.translate(swap) for cell in row] for row in rows], "9,a,2.125,", ";")
    result.export(tmp_path / f"out{suffix}", "edited")
    expected = result.run.dataset.table.numbers.copy()
    expected[8, 0] = 2.125
    again = robustlens.fit(tmp_path / f"out{suffix}", n_components=1).run.dataset.table
    np.testing.assert_array_equal(again.numbers, expected)
    assert expected[4].tolist() == [1234, 1.234, 1234.5] and again.cell(0, "b") == "<0.05"
    account = what_it_did(result.run, "edited")
    assert "decimal point" in account and ("may be respelt" in account) == large


@pytest.mark.parametrize(
    ("column", "values", "rounded"),
    [
        ([1.5, 22.25, 3.17], [78.97391, 0.00046, np.nan], [78.97, 0.0005, np.nan]),
        ([0.00123, 45.6, 789], [78.97391, 0.012345], [79, 0.0123]),
        ([12, 7, 100], [1034.4, -0.26, 0], [1034, -0.3, 0]),
        ([1.1] * 30 + [1 / 3], [2.345], [2.3]),
    ],
)
def test_a_computed_value_gets_the_digits_of_its_column(column, values, rounded):
    table = table_of(np.array(column, dtype=float)[:, None])
    np.testing.assert_array_equal(with_column_digits(table, "V1", np.array(values)), rounded)
