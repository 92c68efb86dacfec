from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from algorithms import InputError
from robustlens.data.dataset import Dataset
from robustlens.data.source import ReadOptions
from robustlens.readers import read
from robustlens.wording import naming_flags

AXIS = np.arange(400, 520, 4)
LABELS = [f"s{number}" for number in range(6)]
CURVES = np.round(np.outer(np.linspace(1, 2, 6), 0.2 + np.exp(-(((AXIS - 450) / 20) ** 2))), 5)
WIDE = pd.DataFrame(CURVES, pd.Index(LABELS, name="sample"), AXIS)
COLUMNS = WIDE.T.rename_axis("q").reset_index()
LONG = WIDE.stack().rename_axis(["sample", "q"]).rename("signal").reset_index()
PAIRS = pd.concat([COLUMNS[["q", label]] for label in LABELS], axis=1)
FILES = {
    "axis": (COLUMNS, "--transpose"),
    "pairs": (PAIRS, "--arrangement pairs"),
    "long": (LONG, "--arrangement long"),
    "melted": (LONG.sort_values(["q", "sample"]), "--arrangement long"),
}


@naming_flags()
def remedied(source, options, words):
    reading = read(source, options)
    assert words in reading.doubts[0]
    return Dataset.of(read(source, replace(options, **reading.remedies[reading.doubts[0]].changes)).table)


def assert_right(dataset, labels=LABELS):
    assert list(dataset.labels) == labels and dataset.variables == tuple(map(str, AXIS))
    assert np.allclose(dataset.values, CURVES[: len(labels)])


@pytest.mark.parametrize("variables", [(), tuple(map(str, AXIS))])
@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("kind", FILES)
def test_the_remedy_of_a_doubt_reads_the_file_right(kind, suffix, variables, tmp_path):
    (frame, words) = FILES[kind]
    path = tmp_path / f"in.{suffix}"
    (frame.to_csv if suffix == "csv" else frame.to_excel)(path, index=False)
    assert_right(remedied(path, ReadOptions(variables=variables), words))


def test_one_spectrum_is_labelled_by_its_file(tmp_path):
    COLUMNS[["q", "s0"]].to_csv(tmp_path / "a.csv", index=False, header=False)
    assert_right(remedied(tmp_path / "a.csv", ReadOptions(), "one spectrum"), ["a.csv"])


def test_transposed_pairs_are_doubted():
    text = PAIRS.to_csv(index=False, header=[name for label in LABELS for name in (label, "")])
    assert_right(remedied(text, ReadOptions(transpose=True), "pairs"))


def test_a_saved_index_before_the_axis_is_no_header_and_numbered_samples_are_labels():
    numbered = COLUMNS.set_axis(["q", *"012345"], axis=1)
    for index in (True, False):
        assert_right(remedied(numbered.to_csv(index=index), ReadOptions(), "axis"), list("012345"))


def test_named_variables_in_the_long_format_lose_their_units_column():
    text = "sample,element,unit,value\na,Cu,ppm,1\na,Fe,%,2\nb,Cu,ppm,3\nb,Fe,%,4\nc,Fe,%,6\n"
    dataset = remedied(text, ReadOptions(), "long format")
    assert dataset.variables == ("Cu", "Fe") and list(dataset.labels) == list("abc")
    assert np.array_equal(dataset.values, [[1, 2], [3, 4], [np.nan, 6]], equal_nan=True)
    with pytest.raises(InputError, match="repeated lines"):
        read(text + "c,Fe,%,7\n", ReadOptions(arrangement="long"))


def test_a_clock_beside_ordinary_variables_is_no_axis():
    noise = np.random.default_rng(0).normal(size=(80, 6))
    for values in (noise, noise.cumsum(axis=0) * [1, 30, 0.01, 500, 5, 0.2], noise[:, :1]):
        frame = pd.DataFrame(values).add_prefix("v").set_index(np.arange(0, 400, 5))
        assert not read(frame.to_csv(index_label="seconds")).doubts


def test_a_remembered_arrangement_leaves_a_plain_table_alone():
    options = ReadOptions(arrangement="pairs", remembered=("arrangement",), variables=tuple(map(str, AXIS)))
    assert_right(Dataset.of(read(WIDE.to_csv(), options).table))
