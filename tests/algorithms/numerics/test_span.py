import numpy as np
import pytest
from scipy.spatial.distance import pdist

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
