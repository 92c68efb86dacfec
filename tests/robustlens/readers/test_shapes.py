from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import robustlens
from algorithms import InputError
from robustlens.data.dataset import Dataset
from robustlens.data.source import ReadOptions
from robustlens.readers import read

ELEMENTS = ["La", "Ce", "Nd", "Sm", "Eu", "Gd", "Sr", "Zr"]
SIZES = np.array([20, 50, 35, 10, 2, 0.4, 150, 300])
ROCKS = pd.DataFrame(
    (np.random.default_rng(0).lognormal(0, 0.2, (12, 8)) * SIZES).round(3),
    pd.Index([f"Rock {number}" for number in range(12)], name="sample"),
    ELEMENTS,
)
IN_ROWS = ROCKS.T.rename_axis("element")


def remedied(source, options=None):
    options = options or ReadOptions()
    reading = read(source, options)
    return read(source, replace(options, **reading.remedies[reading.doubts[0]].changes))


def workbook(path, **sheets):
    import xlsxwriter

    with xlsxwriter.Workbook(path) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


def test_analytes_in_rows_are_hinted_and_left_as_they_are():
    assert read(IN_ROWS.to_csv()).table.numbers.shape == (8, 12)
    turned = remedied(IN_ROWS.to_csv())
    assert np.allclose(turned.table.numbers, ROCKS) and not turned.doubts
    assert not read(ROCKS.to_csv()).doubts


def test_numbered_samples_of_unlike_size_draw_no_hint():
    assert not read((ROCKS / SIZES).mul(np.geomspace(1, 500, 12), axis=0).to_csv()).doubts


@pytest.mark.parametrize("transpose", [False, True])
def test_columns_that_describe_the_analytes_are_dropped(transpose):
    table = IN_ROWS.copy()
    table.insert(0, "mass", [139, 140, 146, 147, 153, 157, 88, 90])
    table.insert(1, "mode", "gas")
    dataset = Dataset.of(remedied(table.to_csv(), ReadOptions(transpose=transpose)).table)
    assert list(dataset.labels) == list(ROCKS.index) and np.allclose(dataset.values, ROCKS)


def test_an_axis_with_two_step_sizes_is_hinted():
    axis = np.r_[np.arange(200, 220, 0.5), np.arange(220, 300, 4)]
    curves = pd.DataFrame(np.outer(np.sin(axis / 20) + 2, np.linspace(1, 2, 6)), axis).add_prefix("s")
    assert remedied(curves.rename_axis("wl").to_csv()).table.numbers.shape == (6, 60)


def test_a_sparse_long_table_is_hinted_and_its_refusal_has_a_cause(tmp_path):
    kept = np.add.outer(np.arange(12), np.arange(8)) % 8 < 3
    lines = ROCKS.where(kept).stack().dropna().rename_axis(["site", "analyte"]).rename("value")
    path = tmp_path / "long.csv"
    lines.sample(frac=1, random_state=1).to_csv(path)
    assert set(remedied(path).table.numeric) == set(ELEMENTS)
    with pytest.raises(InputError, match="Over half of the cells are missing in 12 rows"):
        robustlens.fit(path, arrangement="long")


def test_noisy_long_lines_without_a_header_are_hinted():
    noise = np.random.default_rng(1).normal(50, 3, (4, 15))
    lines = [
        f"{t}\t{100 - 5.5 * j}\t{noise[i, j]:.1f}" for i, t in enumerate((0, 2, 72, 142)) for j in range(15)
    ]
    assert remedied("\n".join(lines)).table.numbers.shape[0] == 4


def test_pairs_over_unlike_ranges_are_hinted():
    rng = np.random.default_rng(2)
    columns = [each for start in (300, 400, 500) for each in (start + np.arange(20), rng.random(20))]
    text = pd.DataFrame(np.column_stack(columns), columns=["x", "a", "x", "b", "x", "c"]).to_csv(index=False)
    assert "x,y pairs" in read(text).doubts[0]


def test_the_data_are_chosen_over_their_summary_only_if_suggested(tmp_path):
    data = [["id", "site", *ELEMENTS]]
    data += [[f"S{i}", "abcde"[i % 5], *(ROCKS.iloc[i % 12] + i)] for i in range(30)]
    summary = [["site", *ELEMENTS], *([site, *ROCKS.iloc[i]] for i, site in enumerate("abcde"))]
    path = workbook(tmp_path / "a.xlsx", First=summary, Second=data)
    assert read(path).sheet == "First" and remedied(path).sheet == "Second"
    chosen = read(path, suggested=True)
    assert chosen.table.origin.options.sheet == "Second" and "summary" in chosen.table.notes[0]
    assert read(path, ReadOptions(sheet="First"), suggested=True).sheet == "First"
    assert len(robustlens.fit(path, suggested=True).samples) == 30
    assert read(path, ReadOptions(drop=("id",)), suggested=True).sheet == "Second"
    assert read(workbook(tmp_path / "b.xlsx", First=data[:8], Second=data), suggested=True).sheet == "First"


def test_text_in_a_workbook_follows_its_columns_mark_and_numbers_do_not(tmp_path):
    rows = [["id", "Ca"], ["a", "2.319,42"], ["b", "2.320"], ["c", "2.318,5"], ["d", 2.321]]
    table = read(workbook(tmp_path / "a.xlsx", Data=rows)).table
    assert table.numbers[:, 0].tolist() == [2319.42, 2320, 2318.5, 2.321]


@pytest.mark.parametrize(
    "lines",
    [
        ["id,flag,Pb,flag,Cd", "a,<,4,,3", "b,,5,<,2"],
        ["id,Pb,flag,Cd,flag", "a,4,<,3,", "b,5,,2,<"],
        ["id,Pb,Pb flag,Cd", "a,4,<,3", "b,5,,1"],
        ["id, flag, Pb, flag, Cd", "a, <, 4, , 3", "b, , 5, <, 2"],
    ],
)
def test_a_column_of_signs_marks_limits(lines):
    table = read("\n".join([lines[0], *lines[1:] * 300])).table
    assert table.numbers.tolist() == [[2, 3], [5, 1]] * 300


def test_signs_that_were_not_applied_are_doubted():
    lines = ["id,flag,Pb", *["a,,4"] * 500, "b,<,4"]
    assert "were not applied" in read("\n".join(lines)).doubts[0]


def test_summaries_under_the_header_are_left_out_until_asked_for():
    text = "id,a,b\nRecovery %,98,97\nMean,3,4\n" + "".join(f"S{i},{i}.5,{i * i}\n" for i in range(6))
    reading = read(text)
    assert len(reading.table) == 6 and "Recovery %" in reading.doubts[0]
    assert len(remedied(text).table) == 8


@pytest.mark.parametrize("between", ["\nnm", "nm", "\nagain", "\nSecond run,,,,\nother"])
def test_a_second_table_under_a_header_of_numbers_is_not_merged(between):
    rows = "".join(f"S{i},0.{i}1,0.9,0.3{i},0.5\n" for i in range(5))
    reading = read(f"nm,400,410,420,430\n{rows}{between},500,510,520,530\n{rows}")
    assert np.nanmax(reading.table.numbers) < 1 and "Reading stopped" in reading.doubts[0]


def test_r_row_names_of_a_subset_stand_before_dates():
    table = read("date,a,b\n57,2025-04-07,1.5,2\n58,2025-04-08,2.5,3\n").table
    assert table.words("date").tolist() == ["2025-04-07", "2025-04-08"]


def test_times_written_as_digits_are_not_analysed_if_suggested():
    table = ROCKS.assign(taken=[202401151000 + month * 10**6 for month in range(12)])
    assert list(robustlens.fit(table, suggested=True).loadings.index) == ELEMENTS
