import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA

from algorithms import ROBPCA
from algorithms.numerics.span import CHOLESKY_ORDER, RowSpan
from algorithms.numerics.subspace import Projection
from algorithms.progress import Reporter


@pytest.mark.parametrize("n", [40, CHOLESKY_ORDER])
@pytest.mark.parametrize("rank", [7, 900])
def test_the_span_keeps_the_geometry_of_the_rows(n, rank):
    rng = np.random.default_rng(0)
    X = 100 + rng.normal(size=(n, rank)) @ rng.normal(size=(rank, 900))
    X[1], X[2] = X[0], 1e4 * X[2]
    span = RowSpan(X, Reporter(None))
    Y = span.coordinates
    assert Y.shape[1] == np.linalg.matrix_rank(X[1:] - X[0])
    assert np.allclose(pdist(Y), pdist(X), atol=1e-4)
    within = Projection(center=Y[3], components=np.linalg.qr(rng.normal(size=(Y.shape[1], 3)))[0].T)
    lifted = span.lifted(within)
    assert np.allclose((X - lifted.center) @ lifted.components.T, (Y - Y[3]) @ within.components.T, atol=1e-3)


@pytest.mark.parametrize(("rank", "k"), [(60, 5), (3, 3)])
def test_classical_pca_from_the_products_is_that_of_the_chosen_rows(rank, k):
    rng = np.random.default_rng(0)
    X = 1e4 + (rng.normal(size=(40, rank)) * 0.5 ** np.arange(rank)) @ rng.normal(size=(rank, 90))
    X[0] *= 1e8
    chosen = np.arange(40) % 4 > 0
    span = RowSpan(X, keep_products=True)
    found = span.lifted(span.classical(5, chosen))
    expected = PCA(k, svd_solver="full").fit(X[chosen])
    assert found.center == pytest.approx(expected.mean_)
    assert found.variances == pytest.approx(expected.explained_variance_)
    assert found.variance_ratios == pytest.approx(expected.explained_variance_ratio_)
    assert np.abs(found.components @ expected.components_.T) == pytest.approx(np.eye(k), abs=1e-6)


def test_robpca_is_the_same_in_a_large_span(monkeypatch):
    X = np.random.default_rng(0).normal(size=(80, 200)) * np.geomspace(9, 0.1, 200)
    X[:8] += 3
    expected = ROBPCA(n_components=3).fit(X)
    monkeypatch.setattr("algorithms.methods.robpca.CHOLESKY_ORDER", 80)
    found = ROBPCA(n_components=3).fit(X)
    assert found.severity_ == pytest.approx(expected.severity_)
    assert found.explained_variance_ratio_ == pytest.approx(expected.explained_variance_ratio_)
