import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from algorithms.numerics.univariate import mad, median, univariate_mcd
from algorithms.robust.scaling import fit_scaler

series = st.lists(st.integers(-50, 50), min_size=3, max_size=40).map(lambda v: np.array(v, dtype=float))


@given(series)
def test_median_and_mad_equal_numpys_and_scipys(values):
    assert median(values) == np.median(values)
    assert mad(values) == pytest.approx(stats.median_abs_deviation(values, scale="normal"), rel=1e-4)


@pytest.mark.parametrize("wild", [20, 1e12])
def test_univariate_mcd_equals_a_search_of_all_windows(wild):
    values = np.r_[np.random.default_rng(0).normal(size=40), -wild, wild, wild]
    h = 32
    window = min(np.lib.stride_tricks.sliding_window_view(np.sort(values), h), key=np.var)
    share = h / len(values)
    scale = window.std(ddof=1) * np.sqrt(share / stats.chi2.cdf(stats.chi2.ppf(share, 1), 3))
    kept = values[np.abs(values - window.mean()) <= scale * np.sqrt(stats.chi2.ppf(0.975, 1))]
    assert univariate_mcd(values, h) == pytest.approx((kept.mean(), kept.std(ddof=1)))


def test_standardisation_equals_scipys():
    X = np.random.default_rng(0).lognormal(size=(30, 4))
    robust = (X - np.median(X, axis=0)) / stats.median_abs_deviation(X, scale="normal")
    assert fit_scaler(X, robust=True).apply(X) == pytest.approx(robust, rel=1e-4)
    assert fit_scaler(X, robust=False).apply(X) == pytest.approx(stats.zscore(X, ddof=1))


def test_a_constant_column_has_no_weight_and_a_mostly_equal_one_keeps_some():
    X = np.c_[np.full(10, 0.1), [4] * 8 + [2, 5]]
    Z = fit_scaler(X, robust=True).apply(X)
    assert not Z[:, 0].any() and Z[8, 1] == pytest.approx(-2 / (1.2533 * 0.3))
