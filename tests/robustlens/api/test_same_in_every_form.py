"""The same data give the same result from a text file, a Parquet file and memory."""

import numpy as np
import pandas as pd
import pytest

import robustlens
from algorithms import InputError
from robustlens.data.edits import stored_codes
from robustlens.data.source import ReadOptions
from robustlens.inspection.rows import EditedTable
from robustlens.readers import parquet, read_pieces, read_table
from robustlens.writers.corrections import differences


@pytest.fixture
def frame():
    random = np.random.default_rng(0)
    values = 20 + random.normal(size=(60, 1)) + 0.3 * random.normal(size=(60, 4))
    return pd.DataFrame(values.round(2), columns=list("abcd"))


@pytest.fixture
def cube():
    return np.random.default_rng(0).normal(size=(6, 7, 12))


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def fit(data, **options):
    return robustlens.fit(data, method="pca", n_components=1, **options)


def forms(frame):
    frame.to_csv("in.csv", index=False)
    frame.to_parquet("in.parquet")
    return "in.csv", "in.parquet", frame


def test_a_missing_code_is_found_in_float32(frame):
    frame.loc[::20, "a"] = -99.9
    data = frame.astype("float32")
    result = fit(data, missing=-99.9)
    assert result.samples.filled_cells.sum() == 3
    assert "negative" not in str(result.summary["warnings"])
    assert result.score(forms(data)[1]).samples.filled_cells.sum() == 3
    assert fit(data, suggested=True).summary["missing_codes"] == [-99.9]
    changes = differences(result.run.dataset, result.run.recipe, np.arange(60), (), without_codes=True)
    assert changes.rows.tolist() == [0, 20, 40]
    grid = EditedTable(result.run.dataset, result.run.recipe)
    assert grid.is_code(20, "a")
    assert np.flatnonzero(grid.matching("a = -99.9")).tolist() == [0, 20, 40]


def test_a_code_beyond_float32_matches_only_itself():
    assert stored_codes([1e-60, 1e300, -999.0]) == (1e-60, 1e300, -999.0)


def test_numbers_stored_as_text_are_a_variable(frame):
    frame["a"] = ["<0.5", *map(str, frame.a[1:])]
    expected = fit(frame)
    for data in forms(frame):
        assert fit(data).loadings.equals(expected.loadings)
        assert expected.score(data).samples.severity.equals(expected.score(frame).samples.severity)
    assert read_table("in.parquet").cell(0, "a") == "<0.5"


def test_groups_that_look_like_numbers_stay_as_typed_in_parquet(frame):
    result = fit(forms(frame.assign(g=["1.1", "1.10"] * 30))[1], by="g")
    assert list(result.run.model.groups) == ["1.1", "1.10"]


@pytest.mark.parametrize("variables", [(), ("a",)])
def test_the_first_piece_of_parquet_settles_its_text(variables):
    cells = ["<0,5", "2,5", "n.d.", "", "1,250", "<1"]
    pd.DataFrame({"a": cells, "kind": list("xy1234")}).to_parquet("in.parquet", row_group_size=2)
    pieces = list(read_pieces("in.parquet", ReadOptions(variables=variables)))
    values = np.vstack([piece.numbers for piece in pieces])
    np.testing.assert_array_equal(values.T, [[0.25, 2.5, np.nan, np.nan, 1.25, 0.5]])
    assert "half the limit, in a (2)" in pieces[-1].notes[0]


def test_parquet_asks_for_a_doubtful_decimal_mark():
    pd.DataFrame({"a": ["1,250", "2,500"]}).to_parquet("in.parquet")
    with pytest.raises(InputError, match="--decimal"):
        read_table("in.parquet")
    assert "decimal" in parquet.FORMAT.options
    assert read_table("in.parquet", ReadOptions(decimal="comma")).numbers.tolist() == [[1.25], [2.5]]


def test_a_boolean_variable_is_read_from_parquet(frame):
    frame["ok"] = frame.a > 20
    result = fit(frame)
    assert result.score(forms(frame)[1]).samples.severity.equals(result.score(frame).samples.severity)


@pytest.mark.parametrize(
    "groups",
    [
        [True, False],
        ["A ", "B"],
        list(pd.to_datetime(["2026-01-05", "2026-02-05"])),
        list(pd.to_datetime(["2026-01-05", "2026-02-05"]).tz_localize("Europe/Oslo")),
    ],
    ids=["booleans", "padded", "dates", "zoned"],
)
def test_groups_match_in_every_form(frame, groups):
    frame.iloc[1::2] += 10
    frame["g"] = groups * 30
    result = fit(forms(frame)[0], by="g")
    swapped = frame[:2].assign(g=groups[::-1])
    for data in forms(swapped):
        assert result.score(data).samples.outlier.all()
    assert list(swapped.g) == groups[::-1]
    for fitted_to in forms(frame)[1:]:
        result = fit(fitted_to, by="g")
        swapped.to_csv("new.csv", index=False)
        assert result.score(swapped).samples.outlier.all()
        assert result.score("new.csv").samples.outlier.all()


def test_a_frame_takes_matches_and_its_model_remembers_the_limit(frame):
    frame["a"] = ["<0.5", *map(str, frame.a[1:])]
    result = fit(frame, below_limit="zero")
    scored = result.score(frame.rename(columns={"a": "first"}), match={"first": "a"})
    assert scored.run.dataset.values[0, 0] == 0


def test_the_remembered_label_wins_over_row_numbers(frame):
    frame.insert(0, "sample", [f"S{row}" for row in range(60)])
    result = fit(frame)
    some = frame[2:4]
    assert list(result.score(some).samples.label) == ["S2", "S3"]
    assert list(result.score(some.drop(columns="sample")).samples.label) == ["2", "3"]
    assert list(result.score(some.rename_axis("run")).samples.label) == ["2", "3"]


def test_a_cube_in_memory_is_read_as_its_file_is(cube):
    np.save("in.npy", cube)
    ours = fit(cube, arrangement="cube")
    theirs = fit("in.npy", arrangement="cube")
    assert ours.samples.equals(theirs.samples)
    expected = theirs.score("in.npy").samples
    for result in (ours, theirs):
        assert result.score(cube).samples.equals(expected)
        assert result.score(cube.reshape(-1, 12)).samples.severity.equals(expected.severity)


def test_a_long_frame_is_widened(frame):
    wide = frame.assign(sample=[f"S{row}" for row in range(60)])
    long = wide.melt("sample").sort_values("variable", ascending=False, kind="stable")
    result = fit(long, arrangement="long", value_column="value")
    np.testing.assert_allclose(result.samples.severity, fit(wide).samples.severity)
    assert result.score(long).samples.equals(result.score(wide).samples)
    with pytest.raises(InputError, match="lacks 1 numeric column"):
        result.score(wide.drop(columns="a"))


@pytest.mark.parametrize("arrangement", ["cube", "long", "wide"])
def test_an_arrangement_that_does_not_fit_is_refused(frame, arrangement):
    for data in (frame, frame.to_numpy()):
        with pytest.raises(InputError, match=arrangement):
            fit(data, arrangement=arrangement)


@pytest.mark.parametrize("shape", [(1, 1, 12), (1, 12)])
def test_a_file_of_one_pixel_or_row_is_judged(cube, shape):
    cube[0, 0].sort()  # in order, it could be taken for its own axis
    np.save("in.npy", cube)
    np.save("one.npy", cube[0, 0].reshape(shape))
    result = fit("in.npy", arrangement="cube")
    expected = result.score("in.npy").samples.severity[:1]
    np.testing.assert_allclose(result.score("one.npy").samples.severity, expected)
