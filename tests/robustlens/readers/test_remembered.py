"""What a model remembers of its own file must not spoil a new one."""

import pytest

from algorithms import InputError
from robustlens.data.source import ReadOptions
from robustlens.readers import read_table


def with_mark(text, decimal):
    return read_table(text, ReadOptions(decimal=decimal, remembered=("decimal",), variables=("a", "b")))


@pytest.mark.parametrize(
    ("text", "decimal", "first_row"),
    [
        ("a,b\n49.471,1.250\n48.100,2.500\n", "comma", [49.471, 1.25]),
        ("a;b\n49.471;1.25\n48.100;2.5\n", "comma", [49.471, 1.25]),
        ("a\tb\n49,471\t1,25\n48,100\t2,5\n", "point", [49.471, 1.25]),
        ("a;b\n49.471;1,25\n48.100;2,5\n", "comma", [49471, 1.25]),
        ("a\tb\n49,471\t1,250\n48,100\t2,500\n", "comma", [49.471, 1.25]),
        ("a\tb\n49,471\t1,250\n48,100\t2,500\n", "point", [49471, 1250]),
    ],
)
def test_a_remembered_mark_settles_only_what_the_file_leaves_open(text, decimal, first_row):
    assert with_mark(text, decimal).numbers[0].tolist() == first_row


@pytest.mark.parametrize(
    ("text", "decimal"),
    [("a\tb\n49.471\t1.250\n48.100\t2.500\n", "comma"), ("a;b\n49,471;1,250\n48,100;2,500\n", "point")],
)
def test_a_file_that_seems_to_have_the_other_mark_is_asked_about(text, decimal):
    with pytest.raises(InputError, match=f"49.471 may have.*decimal {decimal}"):
        with_mark(text, decimal)


@pytest.mark.parametrize("above", ["", "title\n", "title\nrun 4\n", "title\nrun,4\n", "a,b,c\n", "7,1,5\n\n"])
def test_a_remembered_first_line_drops_no_samples(above):
    rows = "1.5,9.1,3.2\n2.5,8.3,3.1\n3.5,9.7,3.6\n4.5,8.2,3.3\n"
    options = ReadOptions(lines=(3, 0), remembered=("lines",), variables=read_table(rows).numeric)
    assert read_table(above + rows, options).numbers[:, 0].tolist() == [1.5, 2.5, 3.5, 4.5]


def test_a_remembered_first_line_passes_over_an_earlier_table():
    options = ReadOptions(lines=(4, 0), remembered=("lines",), variables=("a", "b"))
    assert read_table("a,b\n1,2\n3,4\na,b\n5,6\n7,8\n", options).numbers.tolist() == [[5, 6], [7, 8]]
