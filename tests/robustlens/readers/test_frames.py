import numpy as np
import pandas as pd
import pytest

from algorithms import InputError
from robustlens.data.dataset import Dataset, Role
from robustlens.readers import read_table
from robustlens.readers.frames import dataset_from, frame_of, label_column, table_from


def mixed():
    columns = {
        "id": [11, 12, 13, 14],
        1102.0: [0.5, np.inf, 2.5, 1.25],
        "kiln": pd.Categorical(["a", "b", None, "a"]),
        "day": pd.date_range("2024-03-01", periods=4),
        "count": pd.array([1, None, 3, 7], dtype="Int64"),
        "boxed": np.array([1, 2.5, None, 4], dtype=object),
        "Pb": ["1.5", "<0.5", "n.d.", "2"],
        "lot": ["007", "008", "007", "010"],
        "blank": np.nan,
    }
    return pd.DataFrame(columns)


def test_a_frame_reads_as_its_csv_does(tmp_path):
    mixed().rename(columns={1102.0: "1102"}).to_csv(tmp_path / "a.csv", index=False)
    ours = dataset_from(mixed())
    theirs = Dataset.of(read_table(tmp_path / "a.csv"))
    assert ours.variables == theirs.variables == ("1102", "count", "boxed", "Pb")
    assert (ours.label, ours.metadata) == (theirs.label, theirs.metadata)
    np.testing.assert_array_equal(ours.values, theirs.values)
    assert all(list(ours.table.text[name]) == list(cells) for name, cells in theirs.table.text.items())


def test_the_index_gives_the_labels_unless_it_only_counts():
    frame = pd.DataFrame([[1.5, True, 3], [2.5, False, 4]], columns=["label", "x", "x"])
    assert label_column(frame) is None and table_from(frame).numbers.tolist() == [[1.5, 1, 3], [2.5, 0, 4]]
    repeated = dataset_from(frame.set_axis(["a", "a"]))
    assert repeated.label == "label (2)" and list(repeated.labels) == ["a", "a"]
    nested = dataset_from(frame.set_axis(pd.MultiIndex.from_tuples([(1, 5), (1, 6)], names=["lot", None])))
    assert list(nested.labels) == ["1 5", "1 6"] and nested.variables == ("x", "x (2)")


def test_roles_survive_a_frame_and_nothing_is_shared():
    dataset = dataset_from(mixed()).with_role(["count"], Role.METADATA).with_role(["id"], Role.VARIABLE)
    for given in (dataset, dataset.with_role(["kiln"], Role.LABEL)):
        back = dataset_from(frame_of(given))
        assert (back.variables, back.label, back.metadata) == (given.variables, given.label, given.metadata)
        np.testing.assert_array_equal(back.values, given.values)
    X = np.ones((3, 2))
    assert not any(np.shares_memory(table_from(data).numbers, X) for data in (X, pd.DataFrame(X, copy=False)))


def test_arrays_are_tables_or_stacks_of_images():
    assert table_from([[1, None], [3, 4]]).numeric == ("V1", "V2")
    assert np.isnan(table_from(np.ma.masked_equal([[1, 2], [3, 4]], 2)).numbers[0, 1])
    frame = frame_of(dataset_from(np.arange(24).reshape(4, 2, 3)))
    assert table_from(frame).image_shape == (2, 3) and table_from(frame.iloc[:, ::-1]).image_shape is None


@pytest.mark.parametrize("data", [None, {}, [1, 2], [[1, 2], [3]], np.ones((2, 2), complex), pd.DataFrame()])
def test_anything_else_is_refused(data):
    with pytest.raises(InputError):
        table_from(data)
