import numpy as np
import pytest
from scipy import optimize, stats

from algorithms import MCDPCA, PCA, PCAL1, PCAMCC, ROBPCA, InputError, ProjectionPursuitPCA
from algorithms.progress import Reporter
from algorithms.robust.pairwise import qn
from algorithms.robust.spatial import spatial_median
from tests.samples import angle, near_plane

TURN = np.linspace(0, np.pi, 1800)
CIRCLE = np.c_[np.cos(TURN), np.sin(TURN)]


def test_the_spatial_median_minimises_the_sum_of_distances():
    X = near_plane(60, outliers=10)
    best = optimize.minimize(lambda c: np.linalg.norm(X - c, axis=1).sum(), X.mean(axis=0))
    assert spatial_median(X, Reporter()) == pytest.approx(best.x, abs=1e-3)


@pytest.mark.parametrize(
    ("name", "spread"), [("mad", lambda y: stats.median_abs_deviation(y, scale="normal")), ("qn", qn)]
)
def test_projection_pursuit_reaches_the_spread_of_a_dense_search(name, spread):
    X = near_plane(80, 3, outliers=12)[:, 1:]
    model = ProjectionPursuitPCA(n_components=1, spread=name).fit(X)
    assert np.sqrt(model.explained_variance_[0]) == pytest.approx(max(map(spread, CIRCLE @ X.T)), rel=0.01)


def test_pca_l1_reaches_the_maximum_of_a_dense_search():
    X = near_plane(80)[:, :2]
    Z = X - X.mean(axis=0)
    model = PCAL1(n_components=1).fit(X)
    assert model.objective_[-1] == pytest.approx(np.abs(Z @ CIRCLE.T).sum(axis=0).max(), rel=1e-3)


def test_pca_mcc_is_the_weighted_pca_of_its_own_weights():
    X = near_plane() + np.random.default_rng(1).normal(size=(200, 6)) * 6 * (np.arange(200) < 30)[:, None]
    model = PCAMCC(n_components=2).fit(X)
    start = PCA(n_components=2).fit(X)
    weights = np.exp(-(model.fit_.distances[:, 1] ** 2) / (2 * np.median(start.fit_.distances[:, 1] ** 2)))
    assert angle(model.components_, np.linalg.eigh(np.cov(X.T, aweights=weights))[1].T[-2:]) < 0.1
    assert np.all(np.diff(model.objective_) >= 0)


def test_mcd_pca_recovers_the_clean_covariance():
    model = MCDPCA(n_components=2).fit(near_plane(4000, outliers=400))
    assert model.explained_variance_ == pytest.approx([25, 9], rel=0.12) and model.outliers_[:400].all()


def test_mcd_pca_points_to_robpca_and_reports_an_exact_fit():
    with pytest.raises(InputError, match="ROBPCA"):
        MCDPCA().fit(near_plane(6, 6))
    assert "ROBPCA" in MCDPCA().fit(near_plane(20, 6)).warnings_[0]
    X = near_plane(100, 3)
    X[10:, 2] = X[10:, 0] - X[10:, 1]
    assert "90 of the 100" in MCDPCA(n_components=2).fit(X).warnings_[0]


@pytest.mark.parametrize(("method", "k"), [(MCDPCA, 2), (ROBPCA, 4)])
def test_the_robust_correlation_is_the_true_one(method, k):
    truth = 0.7 ** np.abs(np.subtract.outer(range(4), range(4)))
    X = np.random.default_rng(0).multivariate_normal(np.zeros(4), truth, 5000) * [1, 10, 3, 0.5]
    model = method(n_components=k, matrix="correlation").fit(X)
    assert model.explained_variance_ == pytest.approx(np.linalg.eigvalsh(truth)[::-1][:k], rel=0.08)


def test_wide_correlation_spares_clean_rows():
    assert ROBPCA(n_components=2, matrix="correlation").fit(near_plane(150, 450)).outliers_.mean() < 0.25


def test_skew_adjustment_spares_a_long_tail_but_not_an_outlier():
    rng = np.random.default_rng(0)
    X = np.c_[rng.lognormal(size=(400, 2)) * [5, 3], rng.normal(0, 0.2, (400, 2))]
    X[0, 3] = 5
    plain, skew = (ROBPCA(n_components=2, skew=flag).fit(X) for flag in (False, True))
    assert skew.outliers_[0] and skew.outliers_.sum() < plain.outliers_.sum() / 3
    assert np.array_equal(skew.predict(X) == -1, skew.outliers_)


@pytest.mark.parametrize("method", [PCAL1, PCAMCC])
def test_a_dragged_mean_does_not_flag_the_regular_rows(method):
    model = method(n_components=3).fit(near_plane(outliers=40))
    assert model.outliers_[:40].all() and model.outliers_[40:].mean() < 0.15
