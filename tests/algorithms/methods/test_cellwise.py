"""Cellwise PCA, against planted errors and the Gaussian formulas that it shortcuts."""

import numpy as np
import pytest

from algorithms import ROBPCA, CellwisePCA, InputError
from algorithms.robust.factors import Factors
from robustlens.analysis.fitting import execute
from robustlens.recipe import Recipe
from tests.samples import angle, dataset_of


def low_rank(n=150, p=30, k=2, noise=0.2, seed=0):
    rng = np.random.default_rng(seed)
    loadings = rng.normal(size=(k, p))
    return rng.normal(size=(n, k)) @ loadings + noise * rng.normal(size=(n, p)), loadings, rng


def test_a_cell_is_predicted_by_its_conditional_distribution():
    rng = np.random.default_rng(0)
    factors = Factors(rng.normal(size=7), rng.normal(size=(7, 3)), rng.uniform(0.1, 1, 7))
    y = rng.normal(size=(1, 7))
    kept = np.array([[1, 1, 0, 1, 1, 0, 1]], dtype=bool)
    found = factors.predict(y, kept)
    d = y[0] - factors.mean
    covariance = factors.B @ factors.B.T + np.diag(factors.v)
    for j in range(7):
        others = kept[0] & (np.arange(7) != j)
        slopes = np.linalg.solve(covariance[others][:, others], covariance[others, j])
        assert found.E[0, j] == pytest.approx(d[j] - slopes @ d[others])
        assert found.S[0, j] == pytest.approx(covariance[j, j] - slopes @ covariance[others, j])
    part = covariance[kept[0]][:, kept[0]]
    d = d[kept[0]]
    wanted = d @ np.linalg.solve(part, d) + np.linalg.slogdet(part)[1]
    assert factors.deviance(found, kept) == pytest.approx([wanted])


@pytest.mark.parametrize("shape", [(150, 30), (60, 200), (6000, 30)])
def test_wrong_cells_odd_rows_and_gaps_together(shape):
    clean, loadings, rng = low_rank(*shape)
    odd = np.arange(len(clean)) < len(clean) // 10
    gaps = rng.random(shape) < 0.1
    wrong = (rng.random(shape) < 0.1) & ~gaps & ~odd[:, None]
    X = np.where(gaps, np.nan, clean + 5 * wrong + 3 * odd[:, None] * rng.normal(size=shape))
    model = CellwisePCA(n_components=2).fit(X)
    assert angle(model.components_, loadings) < 4
    assert model.outliers_[odd].all() and model.outliers_[~odd].mean() < 0.08
    assert model.cell_outliers_[wrong].mean() > 0.99 and not model.cell_outliers_[gaps].any()
    assert model.cell_outliers_[~wrong & ~odd[:, None]].mean() < 0.01
    assert np.std((model.expected_ - clean)[(wrong | gaps) & ~odd[:, None]]) < 0.25
    assert len(model.objective_) > 1 and np.all(np.diff(model.objective_) <= 1e-9)
    assert np.allclose(model.score_samples(X[::7]), -model.severity_[::7])


def test_it_holds_where_trimming_rows_fails():
    clean, loadings, rng = low_rank()
    X = clean + 20 * (rng.random(clean.shape) < 0.15)
    ours, theirs = (method(n_components=2).fit(X) for method in (CellwisePCA, ROBPCA))
    assert angle(ours.components_, loadings) < 3 and angle(theirs.components_, loadings) > 30
    assert np.abs(ours.transform(X) - ours.transform(clean)).max() < 1


@pytest.mark.parametrize("seed", range(12))
def test_in_a_short_row_only_the_wrong_cell_is_blamed(seed):
    rng = np.random.default_rng(seed)
    turns = np.arange(6) * np.pi / 6
    X = rng.normal(size=(60, 2)) @ [np.cos(turns), np.sin(turns)] + 0.08 * rng.normal(size=(60, 6))
    X[9, seed % 6] += 2.5
    model = CellwisePCA(n_components=2).fit(X)
    assert np.flatnonzero(model.cell_outliers_[9]).tolist() == [seed % 6] and not model.outliers_[9]
    fitted = model.fit_.judge.attribute(X[9:10], np.zeros(1)).fitted[0]
    assert fitted - X[9] == pytest.approx(-2.5 * (np.arange(6) == seed % 6), abs=0.35)


def test_one_step_above_a_detection_limit_is_no_error():
    X, _, rng = low_rank()
    X[:, 0] = rng.choice([1, 2, 3], len(X), p=[0.9, 0.07, 0.03])
    X[5, 0] = 10
    assert np.flatnonzero(CellwisePCA(n_components=2).fit(X).cell_outliers_[:, 0]).tolist() == [5]


def test_an_empty_row_or_column_flags_nothing():
    X, loadings, _ = low_rank()
    new = X[:20] + 1000 * (np.arange(30) == 0)
    X[3] = np.nan
    X[:, 0] = np.nan
    model = CellwisePCA(n_components=2).fit(X)
    assert np.isfinite(model.expected_).all() and not model.outliers_[3]
    assert angle(model.components_[:, 1:], loadings[:, 1:]) < 2
    assert not model.fit_.judge.cells(new).flagged[:, 0].any()
    with pytest.raises(InputError, match="rows with values"):
        CellwisePCA().fit(np.full((5, 3), np.nan))
    with pytest.raises(InputError, match="infinity"):
        CellwisePCA().fit(np.nan_to_num(X, nan=np.inf))


@pytest.mark.parametrize(("n", "wanted"), [(300, 4), (35, 3)])
def test_automatic_k_stays_under_a_tenth_of_the_rows(n, wanted):
    assert wanted <= CellwisePCA().fit(low_rank(n, k=5)[0]).n_components_ <= min(5, (n - 1) // 10)


def test_known_good_limits_are_refused():
    with pytest.raises(InputError, match="known-good"):
        execute(dataset_of(low_rank()[0]), Recipe(method="cellwise", known_good=True))
