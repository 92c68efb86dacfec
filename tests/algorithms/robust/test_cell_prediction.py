import numpy as np
import pytest
from scipy.stats import norm

from algorithms.diagnosis.cell_screen import CellScreen, suspect_limit
from algorithms.robust.cell_prediction import conditional_errors
from algorithms.robust.normal_scores import NormalScores


def correlated(n, p, seed=0):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(n, 2)) @ rng.normal(size=(2, p)) + 0.4 * rng.normal(size=(n, p))


def screen_of(X):
    return CellScreen.of(X, np.zeros(len(X), int), np.ones(len(X), bool), len(X))


def z_of(screen, X):
    return screen.z(X, np.zeros(len(X), int), np.zeros(len(X), bool))


def test_errors_are_those_of_a_regression_on_the_trusted_cells():
    covariance = np.corrcoef(correlated(500, 10).T)
    Z = np.random.default_rng(1).multivariate_normal(np.zeros(10), covariance, 30)
    Z[::2, 1] = 40
    Z[::3, 4] = np.nan
    Z[::5, 7] -= 2.5
    found = conditional_errors(Z, np.linalg.inv(covariance))
    assert (
        found.distrusted[::2, 1].all() and found.distrusted[::3, 4].all() and found.distrusted[::5, 7].any()
    )
    for row, j in np.ndindex(Z.shape):
        others = np.setdiff1d(np.flatnonzero(~found.distrusted[row]), [j])
        slopes = np.linalg.solve(covariance[np.ix_(others, others)], covariance[others, j])
        expected = slopes @ Z[row, others]
        z = (Z[row, j] - expected) / np.sqrt(1 - slopes @ covariance[others, j])
        assert found.scores[row, j] - found.errors[row, j] == pytest.approx(expected)
        assert found.z[row, j] == pytest.approx(np.nan_to_num(z))


def test_skewed_variables_become_normal_and_come_back():
    normal = np.random.default_rng(0).normal(size=(3000, 1))
    X = np.hstack([np.exp(2 * normal), 1e9 + normal, 1e-30 * normal])
    groups = np.zeros(len(X), int)
    scale = NormalScores.of(X, groups, np.ones(len(X), bool), np.zeros(3, bool))
    Z = scale.forth(X, groups)
    assert np.abs(Z - normal).max() < 0.4
    assert scale.back(Z, groups) == pytest.approx(X, rel=1e-9, abs=0)


def test_the_quick_screen_drops_no_row_with_a_suspect():
    X = np.random.default_rng(0).standard_t(3, size=(800, 6)) * [1e-60, 1, 1, 1, 1, 1e60]
    X[5, 2] = np.nan
    X[6, 3] = 1e90
    screen = screen_of(X)
    holding = np.flatnonzero((np.abs(z_of(screen, X)) > screen.limit).any(axis=1))
    doubtful = screen.doubtful(X, np.zeros(len(X), int), np.zeros(len(X), bool))
    assert len(holding) > 10 and doubtful[holding].all() and doubtful.mean() < 0.2


def test_a_short_wide_table_does_not_suspect_all_of_a_new_row():
    X = np.random.default_rng(0).normal(size=(75, 150))
    screen = screen_of(X[:25])
    assert np.mean(np.abs(z_of(screen, X[25:])) > screen.limit) < 0.005


def test_two_wild_values_of_a_short_table_do_not_hide_each_other():
    X = 10 + correlated(40, 4)
    X[:2, 0] = 60, 50
    assert np.all(z_of(screen_of(X), X)[:2, 0] > 5)


def test_chance_passes_the_limit_five_times_in_a_large_table():
    assert suspect_limit(100) == 3.5
    assert 2 * norm.sf(suspect_limit(10**7)) * 10**7 == pytest.approx(5)
