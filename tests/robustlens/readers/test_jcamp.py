"""The forms of a JCAMP-DX table, and its checks."""

import numpy as np
import pytest

from algorithms import InputError
from robustlens.readers import read_table

VALUES = [10, 20, 20, 20, 17, 14, 11, -5, 0, 57]
FORMS = {
    "AFFN": "100 10, 20 2.0E+01 2e1 17\n105 14 11 -5 0 57",
    "PAC": "100+10+20+20+20+17\n105+14+11-5+0+57",
    "SQZ": "100A0B0B0B0A7\n105A4A1e@\n109E7",
    "SQZ with DUP": "100 A0B0UA7\n105 A4A1e@E7",
    "DIF": "100A0J0%%l\n104A7llj6NN7\n109E7",
    "DIF with DUP": "100A0J0%T\n103B0lUj6NN7\n109E7",
    "mixed": "100A0J0B0TA7\n105 14l-5@N7",
}


def text_of(table, **changed):
    header = {"TITLE": "t", "FIRSTX": 100, "LASTX": 109, "NPOINTS": 10} | changed
    records = "".join(f"  ##{name} = {value} $$ why\n" for name, value in header.items())
    return f"$$ first\n{records} ##XY_DATA=(X++(Y..Y))\n$$ ##NPOINTS=3\n{table}\n##END=\n"


@pytest.fixture
def read(tmp_path):
    def table_in(table, **changed):
        (tmp_path / "a.jdx").write_text(text_of(table, **changed))
        return read_table(tmp_path / "a.jdx")

    return table_in


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_values(read, form):
    table = read(FORMS[form], YFACTOR="0,5")
    assert (2 * table.numbers).tolist() == [VALUES]
    assert table.numeric == tuple(map(str, range(100, 110)))


def test_a_question_mark_is_missing(read):
    assert np.isnan(read("100 1 2 ? 4 5 6 7 8 9 10").numbers[0]).nonzero()[0].tolist() == [2]


def test_pairs(tmp_path):
    path = tmp_path / "a.dx"
    path.write_text("##TITLE=t\n##XFACTOR=2\n##XYPOINTS=(XY..XY)\n5, 1.5; 7, -2\n6,3E-1\n##END=")
    table = read_table(path)
    assert table.numeric == ("10", "12", "14") and table.numbers.tolist() == [[1.5, 0.3, -2]]


@pytest.mark.parametrize(
    ("table", "changed", "cause"),
    [
        ("100A0J0%%l\n104A8llj6NN7", {}, "own check"),
        ("105 14 11 -5 0 57\n100 10 20 20 20 17", {}, "starts at 100, but reading gave 105"),
        ("100A0s99999999999999", {}, "10 points, but reading gave more"),
        ("100A0s9999999", {"NPOINTS": 99999999}, "99,999,999 points in"),
        ("100J0s", {}, "no line of values"),
        ("100A0TT", {}, "no line of values"),
        ("100 1.2.3 4 5 6 7 8 9 10 11", {}, "no line of values"),
        (FORMS["PAC"], {"YFACTOR": "x"}, "no number for YFACTOR"),
    ],
)
def test_what_fails_a_check_is_refused(read, table, changed, cause):
    with pytest.raises(InputError, match=cause):
        read(table, **changed)


def test_positions_that_drift_from_the_header_get_a_note(read):
    table = read("\n".join(f"{100 + 1.5 * point:.2f} {point}" for point in range(10)))
    assert "stray up to 4.5" in table.notes[0]


@pytest.mark.parametrize(
    ("records", "time"),
    [
        ({"DATE": "24/03/01", "TIME": "10:00:00"}, "2024-03-01 10:00:00"),
        ({"DATE": "81/ 1/ 3", "TIME": "10:40"}, "1981-01-03 10:40:00"),
        ({"DATE": "03/30/90"}, "03/30/90"),
        ({"LONG DATE": "1997/08/29  16:47:44.00  +0500"}, "1997-08-29 11:47:44 UTC"),
    ],
)
def test_the_year_comes_first(read, records, time):
    assert read(FORMS["PAC"], **records).cell(0, "time") == time
