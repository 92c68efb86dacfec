import numpy as np
import pandas as pd
import pytest
from scipy.signal import lfilter

import robustlens
from robustlens.checks import dependence
from robustlens.results.chance import chance_rate


def process(n=200, p=4, memory=0.8, seed=0):
    """Readings by the minute, of which each keeps a share of the last."""
    noise = np.random.default_rng(seed).normal(size=(n, p))
    table = pd.DataFrame(lfilter([1], [1, -memory], noise, axis=0)).add_prefix("x")
    return table.assign(time=pd.date_range("2026-01-01", periods=n, freq="min").astype(str))


def by_pca(table, **options):
    return robustlens.fit(table, known_good=True, method="pca", **options)


def test_dependent_samples_void_the_rate_also_in_a_saved_model(tmp_path):
    result = by_pca(process().sample(frac=1, random_state=0), time="time")
    (finding,) = dependence.check(result.run)
    assert finding.text in result.summary["warnings"] and "will not hold" in finding.text
    assert [remedy.method for remedy in finding.remedies] == ["forecast"]
    assert "about 5%" not in repr(result)
    result.export(tmp_path / "m.rlmodel")
    new = robustlens.load(tmp_path / "m.rlmodel").score(process(seed=1))
    assert "will not hold" in repr(new) and "chance alone" not in repr(new)


def test_independent_samples_keep_the_rate():
    result = by_pca(process(memory=0))
    assert chance_rate(result.run) == 0.05 and "will not hold" not in repr(result)


@pytest.mark.parametrize(("n", "p"), [(80, 4), (120, 30)])
def test_forecast_is_not_offered_for_too_few_samples(n, p):
    (finding,) = dependence.check(by_pca(process(n, p)).run)
    assert not finding.remedies and "forecast" not in finding.text


def test_without_times_a_series_is_told_from_a_table_that_is_sorted_by_class():
    (finding,) = dependence.check(by_pca(process().drop(columns="time")).run)
    assert "if the rows are in time order" in finding.text
    classes = process(memory=0).drop(columns="time") + np.repeat([0, 5], 100)[:, None]
    assert chance_rate(by_pca(classes).run) == 0.05


def in_threes(table):
    return table.assign(time=[100 * (row // 3) + row % 3 for row in range(len(table))])


@pytest.mark.parametrize(
    ("table", "options", "method"),
    [
        (process(100), {}, "forecast"),
        (process(99), {}, "robpca"),
        (process(120, 25), {}, "lpp"),
        (process(memory=0), {}, "lpp"),
        (process().drop(columns="time"), {}, "lpp"),
        (in_threes(process()), {"time": "time"}, "lpp"),
        (process().assign(line=["A", "B"] * 100), {"by": "line"}, "forecast"),
        (process().assign(line=["A"] * 170 + ["B"] * 30), {"by": "line"}, "lpp"),
        (process(), {"method": "pca"}, "pca"),
    ],
)
def test_forecast_is_suggested_for_enough_dependent_samples_with_times(table, options, method):
    result = robustlens.fit(table, known_good=True, suggested=True, **options)
    assert result.summary["method"] == method
    assert ("judged by a forecast" in repr(result)) == (method == "forecast")
