"""Labels, groups and metadata stay as they were typed, from the file to every export."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook
from xlsxwriter import Workbook

import robustlens
from robustlens.data.source import ReadOptions
from robustlens.data.table import concatenated
from robustlens.readers import read_pieces, read_table
from robustlens.readers.frames import table_from

LONG = 2026000000000000001
METADATA = ["lot", "version", "well"]


def typed_frame(rows=900):
    """Longer than the first rows, by which a file is planned."""
    values = np.random.default_rng(0).normal(size=(rows, 3))
    columns = {name: [f"{value:.2f}" for value in values[:, j]] for j, name in enumerate("abc")}
    columns["site"] = np.resize(["north", "south"], rows)
    columns["lot"] = [str(LONG + row) for row in range(rows)]
    columns["version"] = np.resize(["1.1", "1.10", "2.0"], rows)
    columns["well"] = np.resize(["1E1", "3"], rows)
    columns["vial"] = [str(100 + row) for row in range(rows)]
    return pd.DataFrame(columns)


def saved(frame, path, **options):
    frame.to_csv(path, index=False, **options)
    return path


def as_text(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def assert_typed(table, frame):
    for name in frame:
        assert list(table.words(name)) == list(frame[name]), name
        assert table.cell(len(frame) - 2, name) == frame[name].iloc[-2]


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr("robustlens.readers.text.spellings.MOST_TYPED", 4000)


@pytest.fixture(params=["at once", "in blocks"])
def either_way(request, monkeypatch):
    if request.param == "in blocks":
        monkeypatch.setattr("robustlens.readers.text.regular.MOST_BYTES_AT_ONCE", 0)
        monkeypatch.setattr("robustlens.readers.text.regular.BLOCK_LETTERS", 3000)


@pytest.mark.parametrize("odd", [[], ["QC", "<0.05", "n.d.", "NA", "12%"]])
@pytest.mark.parametrize(
    "options", [{}, {"quoting": 1}, {"sep": "\t", "lineterminator": "\r\n"}, {"sep": " "}]
)
@pytest.mark.parametrize("dropped", [[], ["site"]])
def test_every_cell_of_a_file_is_as_typed(tmp_path, either_way, options, odd, dropped):
    frame = typed_frame().drop(columns=dropped)
    frame.loc[700 : 699 + len(odd), "b"] = odd
    table = read_table(saved(frame, tmp_path / "in.csv", **options))
    assert_typed(table, frame)
    assert table.numeric == ("a", "b", "c", *METADATA, "vial")
    assert np.array_equal(table.column("version"), frame.version.astype(float))


@pytest.mark.parametrize("site", ["north", "Oslo, north"])
def test_numbers_between_quoted_text_are_as_typed(tmp_path, either_way, site):
    frame = typed_frame()[["a", "b", "version"]]
    lines = [f'"{site}",{",".join(row)},"{site}"' for row in frame.to_numpy()]
    (tmp_path / "in.csv").write_text("\n".join(["site,a,b,version,source", *lines]))
    assert_typed(read_table(tmp_path / "in.csv"), frame)


def test_a_transposed_file_is_as_typed(tmp_path):
    frame = typed_frame(30)
    frame.T.to_csv(tmp_path / "in.csv", header=[f"S{row}" for row in range(30)])
    assert_typed(read_table(tmp_path / "in.csv", ReadOptions(transpose=True)), frame)


@pytest.mark.parametrize("mark", ".,")
def test_a_large_table_keeps_groups_long_numbers_and_words(tmp_path, large, either_way, mark):
    frame = typed_frame().assign(late=[str(row % 70) for row in range(900)])
    frame.loc[[3, 800], "vial"] = ["QC0", "QC1"]
    frame.loc[850, "late"] = str(LONG)
    frame.loc[860, "version"] = ""
    frame.loc[5, "a"] = "0.50"
    frame = frame.map(lambda cell: cell.replace(".", mark))
    table = read_table(saved(frame, tmp_path / "in.csv", sep=";"))
    assert_typed(table, frame[[*METADATA, "vial", "late"]])
    assert table.cell(5, "a") == "0.5"
    assert np.array_equal(table.column("version")[600:603], [1.1, 1.1, 2])


def test_a_large_table_keeps_what_is_no_plain_number(tmp_path, large, either_way):
    frame = typed_frame()
    frame.loc[[5, 700, 701], "a"] = ["<0.05", "n.d.", "<0.10"]
    table = read_table(saved(frame, tmp_path / "in.csv"))
    assert list(table.words("a", np.array([5, 700, 701]))) == ["<0.05", "n.d.", "<0.10"]


def test_pieces_and_several_tables_are_as_typed(tmp_path, monkeypatch):
    monkeypatch.setattr("robustlens.readers.text.regular.BLOCK_LETTERS", 3000)
    monkeypatch.setattr("robustlens.readers.PIECE_CELLS", 1000)
    frame = typed_frame()
    path = saved(frame, tmp_path / "in.csv")
    pieces = list(read_pieces(path, ReadOptions(variables=("a", "b", "c"))))
    assert len(pieces) > 2
    assert_typed(concatenated(pieces), frame)
    reordered = read_table(saved(frame[frame.columns[::-1]], tmp_path / "other.csv"))
    assert_typed(concatenated([read_table(path), reordered]), pd.concat([frame, frame]))


def test_rows_and_names_carry_their_text_along(tmp_path):
    table = read_table(saved(typed_frame(30), tmp_path / "in.csv"))
    assert list(table.take(np.array([2, 1])).renamed({"version": "v"}).words("v")) == ["2.0", "1.10"]


def test_a_saved_index_keeps_its_digits(tmp_path):
    frame = typed_frame(30)
    frame.set_index("lot").to_csv(tmp_path / "in.csv", index_label="")
    assert list(robustlens.read(tmp_path / "in.csv").index) == list(frame.lot)


def test_a_dropped_column_is_not_kept(tmp_path):
    table = read_table(saved(typed_frame(), tmp_path / "in.csv"), ReadOptions(drop=("lot",)))
    assert "20260" not in "".join(table.typed.lines)


def test_levels_are_as_typed_in_the_order_of_their_numbers(tmp_path):
    cells = ["10", "QC", "1.10", "NA", "1.1", "-2.0", "", "9"]
    frame = typed_frame(40).assign(version=np.resize(cells, 40))
    levels, codes = read_table(saved(frame, tmp_path / "in.csv")).levels("version")
    assert levels == ["-2.0", "1.1", "1.10", "9", "10", "QC", "(empty)"]
    assert list(codes[:8]) == [4, 5, 2, 6, 1, 0, 6, 3]


def test_long_samples_that_differ_in_spelling_stay_apart(tmp_path):
    lines = [f"{batch},{metal},{len(metal + batch)}.5" for batch in ("1.1", "1.10") for metal in ("Zn", "K")]
    (tmp_path / "in.csv").write_text("\n".join(["batch,metal,value", *lines]))
    table = read_table(tmp_path / "in.csv", ReadOptions(arrangement="long"))
    assert list(table.words("batch")) == ["1.1", "1.10"]


def test_a_workbook_keeps_its_text_and_shows_no_rounding_error(tmp_path):
    with Workbook(tmp_path / "in.xlsx") as book:
        sheet = book.add_worksheet()
        rows = [["a", "b"], ["1.10", 1 / 3], [2, "QC"], [str(LONG), 4], [5.5, 6]]
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    table = read_table(tmp_path / "in.xlsx")
    assert list(table.words("a")) == ["1.10", "2", str(LONG), "5.5"]
    assert list(table.words("b")) == ["0.333333333333333", "QC", "4", "6"]


def test_frames_and_parquet_keep_long_numbers_and_decimals(tmp_path):
    lots = pd.array([LONG, None, 7], dtype="Int64")
    frame = pd.DataFrame({"lot": lots, "dose": [Decimal("1.10"), Decimal("2.00"), None]})
    frame.to_parquet(tmp_path / "in.parquet")
    for table in (table_from(frame), read_table(tmp_path / "in.parquet")):
        assert table.numeric == ("lot", "dose")
        assert list(table.words("lot")) == [str(LONG), "", "7"]
        assert list(table.words("dose")) == ["1.10", "2.00", ""]
    assert list(table_from(pd.DataFrame({"a": ["1.10", "<0.5", "3"]})).words("a")) == ["1.10", "<0.5", "3"]


def test_exports_and_projects_keep_labels_and_metadata_and_frames_keep_numbers(tmp_path):
    frame = typed_frame(60).assign(depth=np.resize(["1.5", "2"], 60))
    frame.loc[0, ["vial", "a"]] = ["QC0", "0.50"]
    names = [*METADATA, "depth"]
    fitted = robustlens.fit(saved(frame, tmp_path / "in.csv"), method="pca", label="vial", ignore=names)
    fitted.export(tmp_path / "p.rlproject")
    result = robustlens.load(tmp_path / "p.rlproject")
    assert result.run.dataset.table.cell(0, "a") == "0.50"
    result.save(tmp_path / "out")
    result.export(tmp_path / "included.csv", "included")
    result.export(tmp_path / "all.xlsx")

    samples = as_text(tmp_path / "out" / "samples.csv")
    included = as_text(tmp_path / "included.csv")
    assert samples[names].equals(frame[names]) and included[names].equals(frame[names])
    assert list(samples.label) == list(included.vial) == list(frame.vial)
    assert included.a[0] == "0.5"
    head, _, second, *_ = (
        CalamineWorkbook.from_path(tmp_path / "all.xlsx").get_sheet_by_name("samples").to_python()
    )
    assert [second[head.index(name)] for name in names] == [str(LONG + 1), "1.10", "3", 2]
    assert result.samples.version.dtype == result.samples.depth.dtype == float
