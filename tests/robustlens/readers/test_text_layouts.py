"""Where a table lies in its file, and the forms of text that are no plain CSV."""

import gzip
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from algorithms import InputError
from algorithms.progress import Reporter
from robustlens.data.dataset import Dataset
from robustlens.data.source import ReadOptions
from robustlens.readers import read, read_pieces, read_table
from robustlens.readers.text import delimited, opening, row_filter
from robustlens.readers.text.records import from_records

ROWS = "A,1.5,20\nB,2.25,10\nC,-3,40\nD,0.5,30\n"
VALUES = [[1.5, 20], [2.25, 10], [-3, 40], [0.5, 30]]
TABLE = f"id,x,y\n{ROWS}"
LONG = "id,x,y\n" + "".join(f"P{i},{i}.25,{i % 7}\n" for i in range(900))


@pytest.fixture
def saved(tmp_path):
    def save(content, name="in.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.mark.parametrize("way", ["whole", "streamed", "records"])
@pytest.mark.parametrize(
    ("lines", "header", "rows"),
    [((3, 0), None, (0, 900)), ((3, 703), None, (0, 700)), ((104, 803), 3, (100, 800))],
)
def test_chosen_lines_and_columns(saved, monkeypatch, way, lines, header, rows):
    monkeypatch.setattr("robustlens.readers.text.regular.BLOCK_LETTERS", 2000)
    monkeypatch.setattr("robustlens.readers.PIECE_CELLS", 600)
    path = saved(f"9,8,7\n6,5,4\n{LONG}")
    options = ReadOptions(lines=lines, header=header, drop=("y",))
    if way == "streamed":
        tables = list(read_pieces(path, options))
    else:
        records = delimited.grid(path, options)
        found = read(path, options) if way == "whole" else from_records(records, options, "", Reporter())
        tables = [found.table]
        assert found.extent == (3, lines[0], rows[1] + 3)
    assert np.vstack([each.numbers for each in tables]).tolist() == [[i + 0.25] for i in range(*rows)]
    notes = " ".join(tables[-1].notes)
    assert f"above line {lines[0]}" in notes and ("below line" in notes) == bool(lines[1])


def test_columns_are_dropped_by_name_before_number_and_before_transposing():
    assert read_table(f"id,3,y\n{ROWS}", ReadOptions(header=1, drop=("3",))).numeric == ("y",)
    assert read_table(TABLE, ReadOptions(drop=("1", "3"))).columns == ("x",)
    turned = read(f"Title\n{TABLE}The end\n", ReadOptions(drop=("x",), transpose=True))
    assert turned.table.numbers.tolist() == [[20, 10, 40, 30]] and turned.extent == (2, 2, 6)
    assert all(word in " ".join(turned.table.notes) for word in ("Title", "The end"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"drop": ("z",)}, "no column z"), ({"lines": (9, 0)}, "nothing in"), ({"lines": (4, 2)}, "4 to 2")],
)
def test_a_choice_that_the_file_lacks_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        read(TABLE, ReadOptions(**options))


def test_the_grid_shows_what_is_no_table():
    found = delimited.grid('a;b\n\n1;"2\n3;4;5\n', ReadOptions())
    assert found == [(1, ["a", "b"]), (2, [""]), (3, ["1", '"2']), (4, ["3", "4", "5"])]


def test_a_stray_line_end_in_the_titles_loses_no_row(saved):
    assert read_table(saved(f"Bench\n\rMonday\n{LONG}")).numbers[:, 0].tolist() == [
        i + 0.25 for i in range(900)
    ]


def test_a_lost_line_is_noticed(monkeypatch):
    samples = row_filter.RowFilter.samples
    monkeypatch.setattr(row_filter.RowFilter, "samples", lambda self, records: samples(self, records)[1:])
    with pytest.raises(InputError, match="5 lines were read, but 4"):
        read(TABLE)


@pytest.mark.parametrize("first", [TABLE, LONG])
@pytest.mark.parametrize(
    "second",
    [
        f"\nEvening\nid,u,v\n{ROWS}",
        f"id,u,v\n{ROWS}",
        "\nwell,u\nA,1.5\nB,2.5\n",
        "\nid,u,v,w\nA,1,2,3\nB,4,6,5\n",
    ],
)
def test_reading_stops_at_a_second_table_and_offers_it(saved, first, second):
    found = read(path := saved(first + second))
    assert found.table.numeric == ("x", "y") and len(found.table) == first.count("\n") - 1
    assert read_table(path, ReadOptions(**found.remedies[found.doubts[0]].changes)).numeric[0] == "u"


@pytest.mark.parametrize("transpose", [False, True])
def test_reading_stops_at_settings(transpose):
    found = read(f"{TABLE}\nLamp on\nSlit,2.0\nGain,1,2,3,4\n", ReadOptions(transpose=transpose))
    assert found.table.numbers.size == 8 and "stopped at line 7" in found.doubts[0]


@pytest.mark.parametrize("between", ["\n", "\nBatch two\n", "\nid,x,y\n", "E,lost,lost\n", "\nE,,\n"])
def test_a_gap_among_the_samples_ends_nothing(between):
    found = read(TABLE + between + ROWS)
    assert found.table.numbers[-4:].tolist() == VALUES and len(found.table) >= 8 and not found.remedies


def test_transposing_below_many_settings_and_beside_an_index():
    X = np.random.default_rng(0).normal(size=(20, 5)).round(3)
    frame = pd.DataFrame(X)
    frame.insert(0, "nm", range(900, 1100, 10))
    settings = "".join(f"Setting {i},{i}\n" for i in range(60))
    dataset = Dataset.of(read_table(f"{settings}\n{frame.to_csv()}", ReadOptions(transpose=True)))
    assert np.array_equal(dataset.values, X.T) and list(dataset.labels) == list("01234")
    assert dataset.variables[0] == "900"


@pytest.mark.parametrize("order", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_a_mark_when_chosen(saved, order):
    assert read_table(saved(TABLE.encode(order)), ReadOptions(encoding="utf-16")).numbers.tolist() == VALUES


def test_gzip_is_told_by_content_and_limited(saved, monkeypatch):
    path = saved(packed := gzip.compress(LONG.encode()))
    assert len(read_table(path)) == 900
    with pytest.raises(InputError, match="damaged"):
        read(saved(packed[:-50], "cut.csv"))
    monkeypatch.setattr(opening, "MOST_UNPACKED_BYTES", 5000)
    with pytest.raises(InputError, match="unpacks to more"):
        read(path)


def test_an_unknown_binary_is_called_that(saved):
    with pytest.raises(InputError, match="binary"):
        read(saved(bytes(range(256)) * 9, "in.bin"))


def test_arff_in_full_and_sparse_rows(saved):
    text = (
        "% About\n@RELATION r\n@attribute 'Fe total' real\n@attribute y numeric\n@attribute k {1,2}\n"
        "@attribute note string\n@data\n1.5, 2, 1, 'it\\'s, so' % why\n?,4,2,b\n{1 7, 3 c}\n"
    )
    dataset = Dataset.of(read_table(saved(text, "in.txt")))
    assert dataset.variables == ("Fe total", "y")
    assert np.array_equal(dataset.values, [[1.5, 2], [np.nan, 4], [0, 7]], equal_nan=True)
    assert list(dataset.table.text["note"]) == ["it's, so", "b", "c"]
    assert list(dataset.table.text["k"]) == ["1", "2", "1"]


def test_packed_arff_with_weights_and_comments(saved):
    text = "@relation r\n@attribute a real% c\n@attribute b real\n@data\n1,2,{5}\n3,4% why\n{1 7}, {2}\n{}\n"
    table = read_table(saved(gzip.compress(text.encode()), "in.arff.gz"))
    assert table.numbers.tolist() == [[1, 2], [3, 4], [0, 7], [0, 0]]
    assert "weights" in table.notes[0]


@pytest.mark.parametrize(
    "header", ["id,x,y,kind\n,,,d\n,,,class", "id,x,y,kind\n,,,\nmeta,,,class", "mS#id,C#x,y,cD#kind"]
)
def test_an_orange_class_with_blank_types_or_in_one_line(header):
    rows = ROWS.replace("\n", ",1\n")
    dataset = Dataset.of(read_table(f"{header}\n{rows}".replace(",", "\t")))
    assert dataset.variables == ("x", "y") and dataset.values.tolist() == VALUES
    assert "kind" in dataset.metadata


def test_units_and_numbered_samples_are_not_taken_for_orange():
    assert read_table(f"id,S#1,S#2\n,s,d\n\n{ROWS}").numeric == ("S#1", "S#2")


@pytest.mark.parametrize("roles", ["meta\t\t\tclass", ""])
def test_the_three_lines_of_orange(roles):
    rows = ROWS.replace("\n", ",1\n").replace(",", "\t")
    dataset = Dataset.of(read_table(f"name\tx\ty\tkind\nstring\tc\tcontinuous\t0 1\n{roles}\n{rows}"))
    assert dataset.variables == ("x", "y") and dataset.values.tolist() == VALUES and not dataset.table.units


@pytest.mark.parametrize(
    "sites", [["Old mill", "Bay", "Far north end", "Pond"], [f"Lake {x}" for x in "ABCD"]]
)
@pytest.mark.parametrize("align", "<>")
def test_aligned_columns_whose_text_holds_spaces(sites, align):
    rows = [("site", "x", "y"), *((site, *values) for site, values in zip(sites, VALUES, strict=True))]
    table = read_table("".join(f"{site:{align}14}{x:>8}{y:>6}\n" for site, x, y in rows))
    assert list(table.text["site"]) == sites and table.numbers.tolist() == VALUES


def test_names_with_a_slash_above_equal_units():
    table = read_table(f"id,I(0/0),I(1/0)\nno.,CCD cts,CCD cts\n{ROWS}")
    assert table.units["I(1/0)"] == "CCD cts"


def test_a_limit_after_nd():
    assert read_table(f"{TABLE}E,ND<0.5,n.d. <4\n").numbers[-1].tolist() == [0.25, 2]


def test_a_late_comma_between_semicolons_is_a_decimal_mark(saved):
    found = read(saved(LONG.replace(".25", "").replace(",", ";") + "Z;23,541;1\n"))
    assert found.table.numbers[-1, 0] == 23.541 and "23,541" in found.doubts[0]


def test_the_level_na_draws_no_note():
    assert not read_table("id,x,area\nA,1.5,NA\nB,2,EU\nC,3,EU\n").notes


def test_the_apostrophe_of_an_export_is_taken_off():
    table = read_table("id,'-logP,'t Hooft\n'=a,1.5,2\n'b,2.5,1\n")
    assert table.numeric == ("-logP", "'t Hooft") and list(table.text["id"]) == ["=a", "'b"]


def test_a_percentage_is_a_fraction_except_for_an_older_model():
    text = "id,x,y\nA,12%,1\nB,7.3%,2\nC,<5%,4\n"
    options = ReadOptions()
    assert read_table(text, options).numbers[:, 0].tolist() == [0.12, 0.073, 0.025]
    older = read_table(text, replace(options, whole_percent=True))
    assert older.numbers[:, 0].tolist() == [12, 7.3, 2.5] and "older model" in " ".join(older.notes)
    assert "Only some" in read(f"{TABLE}E,12%,1\n").doubts[0]
