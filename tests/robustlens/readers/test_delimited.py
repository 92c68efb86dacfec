import csv
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from algorithms import InputError
from robustlens.data.dataset import Dataset
from robustlens.data.source import ReadOptions
from robustlens.readers import read, read_table, reading
from robustlens.readers.text import builder, delimited
from robustlens.readers.text.cells import Kind, read_cell

ROWS = "A,1.5,20\nB,2.25,10\nC,-3,40\nD,0.5,30\n"
VALUES = [[1.5, 20], [2.25, 10], [-3, 40], [0.5, 30]]


@pytest.fixture(params=["in the head", "in a later block"])
def padding(request):
    """Rows to put first, so that a case also meets the fast path."""
    return "" if request.param == "in the head" else "".join(f"P{i},{i}.25,{i}\n" for i in range(500))


@pytest.mark.parametrize(
    ("text", "point", "comma"),
    [
        ("1,234", 1234, 1.234),
        ("1.234,5", None, 1234.5),
        ("0,125", None, 0.125),
        ("1\u202f234,5", None, 1234.5),
        ("1'234.5", 1234.5, None),
        ("12,34,567.5", 1234567.5, None),
        ("\u22122.5e\u22123", -0.0025, None),
        ("３６．５", 36.5, None),
        ("10²", None, None),
        ("1.5D+02", 150, None),
        ("(12.5)", -12.5, None),
        ("12.5-", -12.5, None),
        ("-$1,200.50", -1200.5, None),
        ("05.01.2024", None, None),
        ("2024-01-05", None, None),
        ("12:30", None, None),
        ("1_000", None, None),
    ],
)
def test_spellings_of_numbers(text, point, comma):
    cell = read_cell(text)
    assert (cell.point, cell.comma) == (point, comma) and (cell.kind is Kind.WORD) == (point is comma is None)


@pytest.mark.parametrize(
    "text",
    [
        f"sep=,\nid,x,y\n{ROWS}",
        f"Survey,,\nDate,2024,\n,,\nid,x,y\n{ROWS}",
        f"# made by an instrument, v2\nid,x,y\n{ROWS}# end\n",
        f"id,x,y\n{ROWS}\nNote: values are means of three,,\n",
        f"id,x,y\n{ROWS}Mean,0.3,25\nSD,2.3,12.9\n",
        f"id,x,y\n{ROWS}".replace("C,", "id,x,y\nC,"),
        f",Metals,Metals\nid,x,y\n,mg/kg,%\n{ROWS}",
        f"id,x,y\n{ROWS}".replace("\n", ",\n"),
        "id,x,y\n" + ROWS.replace("\n", ",\n"),
        f"id,x,y\n{ROWS}".replace(",", " , "),
        f"id,x,y\n{ROWS}".replace(",", "   "),
        f"id,x,y\n{ROWS}".replace(",", " ").replace(".", ","),
        f"id,x,y\n{ROWS}".replace(",", "|").replace("\n", "\r"),
        f"# id x y\n{ROWS}".replace(",", " "),
        f"x,y\n{ROWS}",
        f"id,x,y\n,-,-\n{ROWS}",
        'id,x,y\nA,"1,5",20\nB,"2,25",10\nC,-3,40\nD,"0,5",30\n',
    ],
)
def test_forms_that_mean_the_same(text):
    dataset = Dataset.of(read_table(text))
    assert dataset.variables == ("x", "y") and dataset.values.tolist() == VALUES
    assert list(dataset.labels) == list("ABCD")


@pytest.mark.parametrize("header", ["sample,400,410", ",2019,2020", "name,1100,1500"])
def test_a_short_header_of_numbers(header):
    table = read_table(f"{header}\n{ROWS}")
    assert table.numeric == tuple(header.split(",")[1:]) and table.numbers.tolist() == VALUES


def test_no_header_units_and_repeated_names():
    bare = read_table(ROWS)
    assert bare.numbers.tolist() == VALUES and "No header" in bare.notes[0]
    table = read_table(f"id,Na,Na\n,[mg/kg],%\n{ROWS}")
    assert table.units == {"Na": "mg/kg", "Na (2)": "%"}


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("<0.5", 0.25),
        (">90", 90),
        ("n.d.", np.nan),
        ("#DIV/0!", np.nan),
        ("inf", np.nan),
        ("lost", np.nan),
        ('"7,5"', 7.5),
    ],
)
def test_an_odd_cell_is_read_and_reported(padding, cell, value):
    table = read_table(f"id,x,y\n{padding}{ROWS}E,{cell},5\n")
    assert table.numbers[-1] == pytest.approx([value, 5], nan_ok=True) and "x (" in table.notes[0]


def test_codes_and_the_category_na_stay_text(padding):
    lines = f"{padding}{ROWS}".splitlines()
    text = "id,x,y,region,lot\n" + "".join(
        f"{line},{('NA', 'EU')[i % 2]},{i:04}\n" for i, line in enumerate(lines)
    )
    dataset = Dataset.of(read_table(text))
    assert dataset.variables == ("x", "y") and list(dataset.table.text["region"][-2:]) == ["NA", "EU"]
    assert dataset.table.cell(len(lines) - 1, "lot") == f"{len(lines) - 1:04}"


def test_a_sample_without_values_stays_and_a_footnote_goes(padding):
    table = read_table(f"id,x,y\n{padding}{ROWS}E,,\n* measured twice,,\n")
    assert table.text["id"][-1] == "E" and np.isnan(table.numbers[-1]).all()


@pytest.mark.parametrize("line", ["E,1,2,3", '"E,1,2', "E,1\0,2"])
def test_a_broken_line_is_refused_by_number(padding, line):
    number = padding.count("\n") + 6
    with pytest.raises(InputError, match=f"Line {number} |not a text file"):
        read_table(f"id,x,y\n{padding}{ROWS}{line}\nF,1,2\n")


def test_a_short_line_is_a_doubt(padding, tmp_path):
    (tmp_path / "a.csv").write_text(f"id,x,y\n{padding}E,1\n{ROWS}")
    assert "Too few cells" in read(tmp_path / "a.csv").doubts[0]
    assert f"line {padding.count(chr(10)) + 6}" in read(f"id,x,y\n{padding}{ROWS}E,1\n").doubts[0]


def test_unquoted_decimal_commas_are_refused():
    with pytest.raises(InputError, match="3 names, but the rows have 4"):
        read_table("id,x,y\nA,1,5,20\nB,2,5,10\nC,3,5,30\n")


def test_an_ambiguous_mark_is_asked_about():
    text = "id\tx\ty\nA\t1,234\t5\nB\t2,500\t6\nC\t3,125\t7\n"
    with pytest.raises(InputError, match=r"column x .* --decimal"):
        read_table(text)
    assert [read_table(text, ReadOptions(decimal=m)).numbers[0, 0] for m in ("point", "comma")] == [
        1234,
        1.234,
    ]


def test_input_past_the_limit_is_refused_before_it_is_read(monkeypatch):
    for module in (reading, delimited):
        monkeypatch.setattr(module, "MOST_CELLS", 2000)
    monkeypatch.setattr(builder.TableBuilder, "__init__", None)
    with pytest.raises(InputError, match="limit is 2,000"):
        read_table("id,x,y\n" + ROWS * 500)


@given(
    seed=st.integers(0, 10_000),
    rows=st.sampled_from([4, 30, 450, 900]),
    columns=st.integers(2, 12),
    marks=st.sampled_from([",.", ";,", ";.", "\t.", "\t,", "|."]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    end=st.sampled_from(["\n", "\r\n", "\r", "\n\r", "\r\r\n"]),
    script=st.sampled_from(["Prøve", "Проба", "試料", "δείγμα"]),
    minus=st.sampled_from("-\u2212"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    title=st.sampled_from(["", "Résultats, été 2024\n\n", "Bench\n\rMonday\n"]),
    awkward=st.sampled_from(["é", "a, b; c", 'the "best"', "two\nlines", "=1+1"]),
    transpose=st.booleans(),
)
def test_any_table_reads_back_equal(
    tmp_path_factory,
    seed,
    rows,
    columns,
    marks,
    encoding,
    end,
    quoting,
    title,
    awkward,
    transpose,
    script,
    minus,
):
    if encoding == "cp1252":
        script = "Prøve"
        minus = "-"
    if end in ("\n\r", "\r\r\n"):  # these are two line ends, also within a cell
        awkward = awkward.replace("\n", " ")
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns)) * 10.0 ** rng.integers(-8, 9, columns)
    X[rng.integers(2, rows), 0] = np.nan
    labels = [f"{script} {i} {awkward * (i % 7 == 1)}".strip() for i in range(rows)]
    names = [f"µ{j}" for j in range(columns)]
    cells = [[repr(x).replace("nan", "").replace(".", marks[1]) for x in row] for row in X.tolist()]
    cells = [[cell.replace("-", minus) for cell in row] for row in cells]
    if minus != "-":
        cells[-1][1] = "≤3"
        X[-1, 1] = 1.5
    grid = [["id", *names], *([label, *row] for label, row in zip(labels, cells, strict=True))]
    text = io.StringIO()
    csv.writer(text, delimiter=marks[0], quoting=quoting, lineterminator="\n").writerows(
        zip(*grid, strict=True) if transpose else grid
    )
    path = tmp_path_factory.mktemp("forms") / "table.csv"
    path.write_bytes((title + text.getvalue()).replace("\n", end).encode(encoding))
    table = read_table(path, ReadOptions(transpose=transpose))
    assert list(table.numeric) == names and list(table.text["id"]) == labels
    assert np.array_equal(table.numbers, X, equal_nan=True)


def test_a_short_header_over_thousands_of_digits_is_refused():
    with pytest.raises(InputError, match="has 2 names, but the rows have 3 cells"):
        read(f"id,a\n{'9' * 5000},1.5,2\n2,2.5,3\n3,4.5,1\n")


def test_names_that_overflow_are_no_wavelengths():
    names = [*map(str, range(400, 440, 4)), "1e999", "2e999"]
    text = "\n".join(["id," + ",".join(names), *(f"s{row}" + f",{row}.5" * 12 for row in range(4))])
    assert Dataset.of(read_table(text)).strays == ("1e999", "2e999")


def test_a_column_whose_only_text_is_a_summary_row_is_left_out():
    table = read_table("id,,Mean\n5,7\n", ReadOptions(transpose=True))
    assert table.numbers.tolist() == [[7]]


@pytest.mark.parametrize(
    "footer", [["Mean", "SD", "%RSD"], ["Mean (n=4)", "SD", "Spec. limit"], ["Average", "LOD"]]
)
def test_a_footer_of_summaries_is_left_out_whole(footer):
    table = read_table("id,a,b\n" + ROWS + "".join(f"{label},7.5,7\n" for label in footer))
    assert table.numbers.tolist() == VALUES and all(label in table.notes[0] for label in footer)


def test_summaries_among_the_samples_are_kept_and_doubted():
    found = read("id,a,b\n" + 3 * (ROWS + "Mean,7.5,7\n"))
    assert len(found.table) == 15 and "Rows labelled Mean were read as samples" in found.doubts[0]
