import numpy as np
import pandas as pd
import pytest

import robustlens


def table(n=120, seed=0):
    rng = np.random.default_rng(seed)
    values = 100 + 8 * rng.normal(size=(n, 1)) + rng.normal(size=(n, 6))
    return pd.DataFrame(values, columns=list("abcdef"))


def marked(result, kind):
    return [row for row, kinds in enumerate(result.samples.findings.fillna("")) if kind in kinds.split("; ")]


def test_a_row_has_all_its_kinds_and_the_suspects_are_counted():
    data = table()
    data.loc[3, "c"] *= 10
    data.loc[3, "e"] = np.nan
    data.loc[50] = data.loc[3]
    result = robustlens.fit(data)
    assert result.samples.findings[50] == "duplicate; suspect cells"
    assert marked(result, "duplicate") == [3, 50]
    count = result.summary["counts"]["suspect_cells"]
    assert count >= 2 and f"{count} suspect cells." in repr(result)
    assert "The same value in every variable: row 4 and row 51." in repr(result)


def test_repeats_are_no_finding_where_they_are_common_or_the_values_coarse():
    data = table()
    assert not marked(robustlens.fit(pd.concat([data, data[:40]], ignore_index=True)), "duplicate")
    data.loc[50] = data.loc[3]
    assert not marked(robustlens.fit(data[["a", "b", "c"]]), "duplicate")


@pytest.mark.parametrize("scale", ["robust", "soft"])
def test_a_new_sample_without_a_logarithm_fails(scale):
    new = table(4, seed=1)
    new.loc[2, "d"] = -5
    row = robustlens.fit(table(), transform=["log"], scale=scale).score(new).samples.iloc[2]
    assert (row.outlier, row.top_variable) == (1, "d")
    assert row.reason.startswith("d is -5") and row.reason.endswith("It has no logarithm in d.")
