from itertools import combinations

import numpy as np
import pytest

from algorithms.progress import Reporter
from algorithms.robust.mcd import reweighted_mcd, subset_size


@pytest.mark.parametrize("seed", range(3))
def test_the_determinant_is_that_of_an_exhaustive_search(seed):
    rng = np.random.default_rng(seed)
    X = rng.standard_t(2, size=(13, 2))
    found = []
    lowest = min(np.linalg.det(np.cov(X[list(rows)].T, bias=True)) for rows in combinations(range(13), 8))
    reweighted_mcd(X, 8, 100, rng, Reporter(), lambda mean, covariance, objective: found.append(objective))
    assert found[-1] == pytest.approx(np.log(lowest))
    assert np.all(np.diff(found) <= 1e-12)


def test_coverage_runs_from_just_over_half_to_all():
    assert [subset_size(100, 3, alpha) for alpha in (0.5, 0.75, 1)] == [52, 76, 100]
