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
