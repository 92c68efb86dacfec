import numpy as np
import pytest

from algorithms import InputError
from robustlens.data.dataset import Dataset
from robustlens.data.edits import Edit
from robustlens.data.table import table_of
from robustlens.readers.edits import missing_code, missing_codes, read_edits, typed_value

DATASET = Dataset.of(table_of(np.ones((3, 2)), ["Zn", "Fe"], site=["a", "b", "c"]))


@pytest.mark.parametrize(("text", "value"), [("1,5", 1.5), ("−3", -3), ("1.234", 1.234), (" ", None)])
def test_typed_values(text, value):
    assert typed_value(text) == value


@pytest.mark.parametrize("text", ["1,234", "ten", "<5", "inf"])
def test_doubtful_values_are_refused_by_name(text):
    for read in (typed_value, missing_code):
        with pytest.raises(InputError, match=text):
            read(text)


def test_codes_in_a_line():
    assert missing_codes("−999, 0;9.5,-1,") == (-999, 0, 9.5, -1)
    with pytest.raises(InputError, match="one code or two"):
        missing_codes("-999,0")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('row,variable,value,reason\n2,Zn,1.234,"später, again"\n\n3,Fe,\n', "utf-8-sig"),
        ("Variable;Row;Value;Reason\nZn;2;1,234;später, again\nFe;3;;\n", "cp1252"),
        ("row\tvariable\tvalue\treason\n2\tZn\t1.234\tspäter, again\n3\tFe\t\t\n", "utf-16"),
    ],
)
def test_edits_as_people_save_them(tmp_path, text, encoding):
    (path := tmp_path / "e.csv").write_text(text, encoding=encoding)
    assert read_edits(path, DATASET) == (Edit(1, "Zn", 1.234, "später, again"), Edit(2, "Fe", None))


def test_edits_in_a_workbook(tmp_path):
    import pandas as pd

    pd.DataFrame({"row": [2, 3], "variable": "Zn", "value": [1.234, None]}).to_excel(tmp_path / "e.xlsx")
    assert read_edits(tmp_path / "e.xlsx", DATASET) == (Edit(1, "Zn", 1.234), Edit(2, "Zn", None))


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("4,Zn,1", "'4'"),
        ("0,Zn,1", "'0'"),
        ("1,Cu,1", "Cu"),
        ("1,site,1", "site"),
        ("1,Zn,x", "'x'"),
        ("1,Zn,1,5", "1,5"),
    ],
)
def test_a_wrong_edit_is_refused_by_name_and_line(tmp_path, line, named):
    (path := tmp_path / "e.csv").write_text(f"row,variable,value,reason\n\n{line}\n")
    with pytest.raises(InputError, match=f"Line 3: .*{named}"):
        read_edits(path, DATASET)
