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


def test_one_tight_group_is_one_cluster_until_a_point_leaves_it():
    X = np.random.default_rng(0).normal(1, 0.1, size=(30, 5))
    X /= np.linalg.norm(X, axis=1, keepdims=True)
    assert average_linkage(X @ X.T, 0.7) == [list(range(30))]
    X[29] *= -1
    assert sorted(average_linkage(X @ X.T, 0.7)) == [list(range(29)), [29]]
