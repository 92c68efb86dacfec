import numpy as np

from algorithms import ROBPCA


def test_a_cluster_of_a_twentieth_is_found_with_skew_and_a_fifth_without():
    for count, skew in (50, True), (200, False):
        X = np.random.default_rng(0).normal(size=(1000, 8))
        X[:count] += 10 / np.sqrt(8)
        assert ROBPCA(skew=skew).fit(X).outliers_[:count].all()
