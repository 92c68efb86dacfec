import numpy as np
import pytest
from scipy import stats
from sklearn import decomposition

from algorithms import PCA, ROBPCA
from tests.samples import angle, near_plane


@pytest.mark.parametrize("shape", [(100, 6), (20, 300)])
def test_pca_equals_scikit_learns(shape):
    X = near_plane(*shape)
    ours = PCA(n_components=3).fit(X)
    theirs = decomposition.PCA(3, svd_solver="full").fit(X)
    assert ours.components_ == pytest.approx(theirs.components_, abs=1e-8)
    assert ours.explained_variance_ == pytest.approx(theirs.explained_variance_)
    assert ours.explained_variance_ratio_ == pytest.approx(theirs.explained_variance_ratio_)


def test_severity_follows_the_textbook_cutoffs():
    X = near_plane()
    reference = decomposition.PCA(2, whiten=True).fit(X)
    scores = reference.transform(X)
    within = np.linalg.norm(scores, axis=1) / np.sqrt(stats.chi2.ppf(0.975, 2))
    off = np.linalg.norm(X - reference.inverse_transform(scores), axis=1)
    cutoff = stats.norm.ppf(0.975, np.mean(off ** (2 / 3)), np.std(off ** (2 / 3), ddof=1)) ** 1.5
    assert PCA(n_components=2).fit(X).severity_ == pytest.approx(np.maximum(within, off / cutoff))


@pytest.mark.parametrize("shape", [(200, 6), (40, 150), (25_000, 5)])
def test_robpca_finds_the_plane_that_outliers_turn_pca_from(shape):
    moved = shape[0] // 5
    X = near_plane(*shape, outliers=moved)
    plane = np.eye(shape[1])[:2]
    robust = ROBPCA(n_components=2).fit(X)
    assert angle(robust.components_, plane) < 20 < angle(PCA(n_components=2).fit(X).components_, plane)
    assert robust.outliers_[:moved].all() and robust.outliers_[moved:].mean() < 0.15


def test_robpca_estimates_the_true_variances_and_number_of_components():
    model = ROBPCA().fit(near_plane(6000))
    assert model.explained_variance_ == pytest.approx([25, 9], rel=0.08)


@pytest.mark.parametrize(("shift", "units"), [(0, 1), (1e7, 1), (0, 1e-9)])
def test_rotation_shift_and_units_change_no_verdict(shift, units):
    X = near_plane(outliers=10)
    turned = X @ stats.ortho_group.rvs(6, random_state=0) * units + shift
    plain, moved = (ROBPCA(n_components=2).fit(each) for each in (X, turned))
    assert np.array_equal(plain.outliers_, moved.outliers_)


def test_rounding_noise_flags_nothing_in_an_exact_plane():
    X = np.random.default_rng(0).uniform(-1, 1, (80, 2)) @ [[1, 2, 3], [3, -1, 0.5]] + 1000
    X[0, 2] += 0.01
    assert np.flatnonzero(ROBPCA(n_components=2).fit(X).fit_.distances[:, 1]).tolist() == [0]


def test_searching_a_sample_of_the_rows_gives_the_answer_of_searching_them_all(monkeypatch):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(20_000, 8)) * [9, 6, 4, *[0.3] * 5]
    X[:3000, -1] += 8
    whole = ROBPCA(n_components=3).fit(X)
    monkeypatch.setattr("algorithms.methods.robpca.SEARCH_ROWS", 4000)
    sampled = ROBPCA(n_components=3).fit(X)
    assert sampled.outliers_[:3000].all()
    assert np.mean(sampled.outliers_ != whole.outliers_) < 0.005
    np.testing.assert_allclose(sampled.explained_variance_, [81, 36, 16], rtol=0.05)
