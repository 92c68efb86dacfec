"""Each group stands alone: its limits, its p-values and its exclusions."""

import numpy as np
import pandas as pd
import pytest

import robustlens
from tests.samples import near_plane

SETTINGS = {"method": "pca", "n_components": 2, "scale": "none"}


def two_lines(seed=0):
    """Two production lines, of unlike sizes and spreads."""
    values = np.vstack([near_plane(60, seed=seed), 40 + 3 * near_plane(25, seed=seed + 1)])
    return pd.DataFrame(values).add_prefix("x").assign(line=["east"] * 60 + ["west"] * 25)


def only(table, line):
    return table[table.line == line].reset_index(drop=True)


@pytest.mark.parametrize("line", ["east", "west"])
def test_each_group_has_p_values_of_its_own(line):
    grouped = robustlens.fit(two_lines(), by="line", known_good=True, **SETTINGS)
    alone = robustlens.fit(only(two_lines(), line), known_good=True, **SETTINGS)
    assert list(only(grouped.samples, line).p_value) == pytest.approx(list(alone.samples.p_value))
    new = two_lines(seed=5)
    expected = alone.score(only(new, line)).samples.p_value
    assert list(only(grouped.score(new).samples, line).p_value) == pytest.approx(list(expected))


@pytest.mark.parametrize(("line", "row_in_line"), [("east", 3), ("west", 5)])
def test_an_excluded_row_has_no_part_in_its_groups_fit(line, row_in_line):
    table = two_lines()
    table.loc[[2, 64], "x4"] += 200
    grouped = robustlens.fit(table, by="line", exclude_row=[3, 65], **SETTINGS).samples
    alone = robustlens.fit(only(table, line), exclude_row=row_in_line, **SETTINGS).samples
    assert list(only(grouped, line).severity) == pytest.approx(list(alone.severity))
    assert grouped.row[grouped.excluded == 1].tolist() == [3, 65]


def test_a_group_needs_ten_samples_that_are_not_excluded():
    table = two_lines()[:70]
    assert robustlens.fit(table, by="line", **SETTINGS).samples.severity.notna().all()
    samples = robustlens.fit(table, by="line", exclude_row=70, **SETTINGS).samples
    assert (samples.verdict == "not analysed").tolist() == [False] * 60 + [True] * 10


def test_a_column_that_is_not_there_is_refused_by_name():
    with pytest.raises(robustlens.InputError, match="lien"):
        robustlens.fit(two_lines(), by="lien")


def test_a_sample_without_a_group_is_judged_in_the_closest_and_one_without_values_in_none():
    table = two_lines()
    table.loc[[0, 70, 71], "line"] = ""
    table.iloc[71, :6] = np.nan
    result = robustlens.fit(table, by="line", **SETTINGS)
    samples = result.samples
    assert set(result.summary["groups"]) == {"east", "west"}
    assert samples.closest_group[[0, 70, 71]].fillna("").tolist() == ["east", "west", ""]
    assert samples.verdict[71] == "not analysed"
    stated = robustlens.fit(two_lines().drop(71), by="line", exclude_row=[1, 71], **SETTINGS).samples
    assert list(samples.severity.drop(71)) == pytest.approx(list(stated.severity))
