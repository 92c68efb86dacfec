"""Equal values and equal rows."""

import numpy as np
import pytest

from algorithms import LPP, PCA, ROBPCA, InputError
from robustlens.analysis.fitting import execute
from robustlens.analysis.models import frozen
from robustlens.analysis.scoring import score
from robustlens.recipe import Recipe
from tests.samples import dataset_of, near_plane


@pytest.mark.parametrize("settings", [{}, {"skew": True}, {"cutoffs": "calibrated"}])
def test_a_rare_yes_is_flagged_with_a_severity_in_proportion(settings):
    rng = np.random.default_rng(0)
    yes = rng.random(200) < 0.1
    run = execute(dataset_of(np.c_[yes, rng.normal(size=(200, 2))]), Recipe(parameters=settings))
    assert np.array_equal(run.distances[:, 1] > run.limits.cutoffs[1], yes) and run.severity.max() < 50


def test_sparse_answers_are_refused_with_advice_that_works():
    X = (np.random.default_rng(0).random((200, 5)) < 0.03) * 1.0
    with pytest.raises(InputError, match="yes-or-no answers, use classical PCA"):
        ROBPCA().fit(X)
    assert not PCA().fit(X).outliers_[~X.any(axis=1)].any()


@pytest.mark.parametrize("method", ["robpca", "pca", "mcd-pca", "pp-pca"])
def test_a_model_of_two_repeated_rows_agrees_with_its_fit(method):
    run = execute(dataset_of(np.repeat(near_plane(2, 4), 15, axis=0)), Recipe(method=method))
    assert not run.flagged.any() and not score(frozen(run), run.dataset.table).flagged.any()


def test_lpp_mentions_duplicates_only_when_they_are_many():
    X = near_plane(100)
    assert not LPP().fit(np.r_[X, X[:2]]).warnings_
    assert "30 of 130 rows are duplicates" in LPP().fit(np.r_[X, X[:30]]).warnings_[0]


def test_lpp_mentions_a_graph_in_parts_until_neighbours_join_them():
    X = near_plane(100, outliers=15) * [1, 1, 5, 1, 1, 1]
    assert "2 unconnected parts, of 15 to 85 samples" in LPP().fit(X).warnings_[0]
    assert not LPP(n_neighbors=20).fit(X).warnings_
