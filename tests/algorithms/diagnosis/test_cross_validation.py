import numpy as np
import pytest

from algorithms.diagnosis.cross_validation import FOLDS, best_k, cell_errors
from algorithms.progress import Reporter


def of_rank(n, p, rank, noise=0.3):
    rng = np.random.default_rng(0)
    return rng.normal(size=(n, rank)) @ rng.normal(size=(rank, p)) + noise * rng.normal(size=(n, p))


def errors_of(X, most=10):
    return cell_errors(X, np.ones(X.shape, dtype=bool), most, np.random.default_rng(1), Reporter())


@pytest.mark.parametrize("case", [(100, 12, 3), (40, 300, 5), (2000, 30, 1), (60, 20, 4, 0), (20, 60, 2, 0)])
def test_the_lowest_error_is_at_the_true_rank(case):
    assert best_k(errors_of(of_rank(*case))) == case[2]


def test_it_equals_leaving_out_each_cell_in_turn():
    X = of_rank(21, 5, 2)
    press = 0
    plain = 0
    for fold in np.array_split(np.random.default_rng(1).permutation(21), FOLDS):
        Z = X - np.delete(X, fold, axis=0).mean(axis=0)
        P = np.linalg.svd(np.delete(Z, fold, axis=0))[2][:2].T
        plain += np.sum(Z[fold] ** 2)
        for j in range(5):
            scores = np.linalg.lstsq(np.delete(P, j, axis=0), np.delete(Z[fold], j, axis=1).T)[0]
            press += np.sum((Z[fold, j] - P[j] @ scores) ** 2)
    assert errors_of(X)[1] == pytest.approx(np.sqrt(press / plain))


@pytest.mark.parametrize("X", [of_rank(5, 4, 2), of_rank(30, 1, 1), np.ones((20, 3))])
def test_too_little_gives_no_answer(X):
    assert not len(errors_of(X))


@pytest.mark.parametrize(("n", "p", "most"), [(7, 30, 5), (8, 30, 5), (50, 4, 3), (50, 30, 10)])
def test_it_tries_as_many_components_as_the_smallest_fit_can_hold(n, p, most):
    assert len(errors_of(of_rank(n, p, 2))) == most


def test_a_component_that_rests_on_one_variable_predicts_nothing():
    X = np.zeros((21, 3))
    X[:, 0] = np.arange(21)
    assert np.isfinite(errors_of(X)).all()
