import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage

from algorithms.numerics.linkage import average_linkage


@pytest.mark.parametrize(("n", "p"), [(2, 2), (60, 3), (300, 4), (200, 20)])
def test_the_clusters_are_those_of_scipy(n, p):
    X = np.random.default_rng(n).normal(0.5, size=(n, p))
    X[n // 2 :: 7] = X[0]
    X /= np.linalg.norm(X, axis=1, keepdims=True)
    labels = fcluster(linkage(X, "average", "cosine"), 0.3, "distance")
    expected = [list(np.flatnonzero(labels == label)) for label in set(labels)]
    assert sorted(average_linkage(X @ X.T, 0.7)) == sorted(expected)
