import numpy as np
import pytest
from scipy.spatial import KDTree

from algorithms.numerics import neighbours


@pytest.mark.parametrize("spreads", [[9, 5, 3, *[0.2] * 9], [1] * 12, [1, 1]])
def test_ruling_out_far_pairs_leaves_the_search_exact(spreads, monkeypatch):
    monkeypatch.setattr(neighbours, "MANY_PAIRS", 1)
    X = 1e5 + np.random.default_rng(0).standard_t(3, size=(4000, len(spreads))) * spreads
    X[-1] += 1e7
    indices, distances = neighbours.nearest(X, X[:1500], 5)
    true_distances, true_indices = KDTree(X[:1500]).query(X, 6)
    # A reference row is not its own neighbour.
    assert np.array_equal(indices[:1500], true_indices[:1500, 1:])
    assert np.array_equal(indices[1500:], true_indices[1500:, :5])
    assert distances[1500:] == pytest.approx(true_distances[1500:, :5])
