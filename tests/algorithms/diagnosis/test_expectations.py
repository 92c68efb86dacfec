"""What the judges measure, fill in and expect, on cases that can be worked out by hand."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from algorithms import METHODS
from algorithms.diagnosis.judge import FittedRows, Limits
from algorithms.diagnosis.neighbour_judge import NeighbourJudge
from algorithms.diagnosis.skew_judge import Whiskers
from algorithms.diagnosis.subspace_judge import SubspaceJudge
from algorithms.numerics.subspace import Subspace
from algorithms.progress import Reporter
from tests.samples import near_plane

LIMITS = Limits(np.array([3.0, 2]), np.array([6.0, 4]), "empirical")
FOLDS = np.array_split(np.arange(20), 4)
VARIANCES = np.array([9.0, 4])
AXES = np.linalg.qr(np.random.default_rng(0).normal(size=(12, 2)))[0].T


def subspace_judge(axes=AXES, spread=None):
    center = np.full(axes.shape[1], 10.0)
    subspace = Subspace(
        center=center, components=axes, spread=spread, variances=VARIANCES, spectrum=VARIANCES
    )
    return SubspaceJudge(subspace=subspace, limits=LIMITS)


def neighbour_judge(X, count):
    return NeighbourJudge(
        center=X.mean(axis=0), reference=X, rows=np.arange(len(X)), count=count, limits=LIMITS
    )


def test_a_missing_cell_gets_its_mean_under_probabilistic_pca():
    # The noise is such that a usual squared residual, over ten dimensions, is half the squared cutoff.
    covariance = AXES.T * VARIANCES @ AXES + np.eye(12) * 2**2 / 2 / 10
    row = np.random.default_rng(1).normal(10, 2, 12)
    row[:8] = np.nan
    expected = 10 + covariance[:8, 8:] @ np.linalg.solve(covariance[8:, 8:], row[8:] - 10)
    assert subspace_judge().fill(row[None])[0] == pytest.approx(np.r_[expected, row[8:]])


@pytest.mark.parametrize("wrong", [[5], [5, 1], [5, 1, 8]])
def test_a_few_wild_cells_do_not_distort_what_the_others_expect(wrong):
    true = 10 + np.array([[3, -2]]) @ AXES
    row = true.copy()
    row[0, wrong] += [900, -200, 50][: len(wrong)]
    found = subspace_judge().attribute(row, np.array([2]))
    assert found.expected == pytest.approx(true, abs=0.05)
    assert found.fitted == pytest.approx(true, abs=0.05)
    assert found.contributions.argmax() == 5


def test_the_contributions_of_good_leverage_add_up_to_the_squared_score_distance():
    found = subspace_judge().attribute(10 + np.array([[30, -8]]) @ AXES, np.array([1]))
    assert found.contributions.sum() == pytest.approx(10**2 + 4**2)
    assert found.expected == pytest.approx(10)


def test_with_one_residual_dimension_a_cell_is_blamed_by_what_righting_it_would_gain():
    axes = np.linalg.qr(np.random.default_rng(2).normal(size=(3, 2)))[0].T
    judge = subspace_judge(axes)
    row = np.array([14.0, 3, 19])
    gains = []
    for cell in np.eye(3):
        moved = row + np.outer([-1, 0, 1], cell)
        costs = np.sum((judge.distances(moved) / LIMITS.cutoffs) ** 2, axis=1)
        a, b, _ = np.polyfit([-1, 0, 1], costs, 2)
        gains.append(b**2 / (4 * a))
    found = judge.attribute(row[None], np.array([2])).contributions[0]
    assert found == pytest.approx(np.array(gains) * LIMITS.cutoffs[1] ** 2)


@pytest.mark.parametrize("p", [6, 40])
@pytest.mark.parametrize("scaled", [False, True])
def test_held_out_distances_are_those_from_pca_of_the_other_folds(p, scaled):
    X = near_plane(20, p) + 7
    spread = np.linspace(1, 2, p) if scaled else None
    judge = subspace_judge(np.eye(p)[:2], spread)
    found = judge.held_out(X, FOLDS, Reporter())
    for fold in FOLDS:
        others = np.delete(X, fold, axis=0)
        Z = (X - others.mean(axis=0)) / (spread if scaled else 1)
        _, lengths, axes = np.linalg.svd(np.delete(Z, fold, axis=0))
        scores = Z[fold] @ axes[:2].T
        within = np.linalg.norm(scores / lengths[:2], axis=1) * np.sqrt(14)
        beyond = np.linalg.norm(Z[fold] - scores @ axes[:2], axis=1)
        expected = np.column_stack([within, beyond])
        assert found[fold] == pytest.approx(expected)
        assert judge.trusting(others, Reporter()).distances(X[fold]) == pytest.approx(expected)


def test_a_held_out_row_has_no_neighbour_in_its_own_fold():
    X = near_plane(20)
    found = neighbour_judge(X, count=3).held_out(X, FOLDS, Reporter())
    assert found[:, 0] == pytest.approx(np.linalg.norm(X - X.mean(axis=0), axis=1))
    for fold in FOLDS:
        apart = np.sort(cdist(X[fold], np.delete(X, fold, axis=0)))
        assert found[fold, 1] == pytest.approx(apart[:, :3].mean(axis=1))


def test_a_remote_row_is_compared_with_the_centre_and_an_isolated_one_with_its_neighbours():
    judge = neighbour_judge(np.array([[0.0, 0], [2, 0], [20, 4], [22, 8], [6, 3]]), count=2)
    found = judge.attribute(np.array([[24.0, 6], [24, 6]]), np.array([1, 2]))
    assert found.expected.tolist() == [[10, 3], [21, 6]]
    assert found.contributions.tolist() == [[196, 9], [9, 0]]
    assert judge.fill(np.array([[24, np.nan]])).tolist() == [[24, 6]]


def test_adjusted_outlyingness_is_one_at_the_end_of_either_whisker():
    values = np.array([[0.0], [2], [3], [4], [5], [7], [9], [11], [13], [900]])
    whiskers = Whiskers.of(values, 10, np.random.default_rng(0), Reporter())
    assert whiskers.outlyingness(np.array([[0.0], [6], [13], [20], [-12]])) == pytest.approx([1, 0, 1, 2, 3])


def test_the_cells_of_new_samples_are_allowed_the_error_of_the_fit():
    X = near_plane(40, 8) @ np.random.default_rng(0).normal(size=(8, 8))
    fit = METHODS["cellwise"](n_components=2).fit(X).fit_
    rows = FittedRows(values=lambda: X, distances=fit.distances, regular=np.ones(40, dtype=bool), seed=0)
    later, _ = fit.judge.for_new_samples(rows, Reporter())
    ratio = np.median(later.cells(X).z / fit.judge.cells(X).z)
    leverage = 3 / 40  # of a usual row: the mean and two components
    assert ratio == pytest.approx(np.sqrt((1 - leverage) / (1 + leverage)), abs=0.025)
