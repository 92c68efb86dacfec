"""What the methods say of the samples that they trust."""

import numpy as np
import pytest

from algorithms.families import lpp_family
from algorithms.registry import METHODS

WEIGHING = ["robpca", "mcd-pca", "pca-mcc", "lpp-mcc"]


def line_and_clump(p=4):
    """The first ten rows lie far off the line of the others."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, p))
    X[:, 0] *= 14
    X[:10, 1:] += 90 / np.sqrt(p) * rng.choice([-1, 1], (10, p - 1))
    return X


def iterations(estimator, X):
    reports = []
    estimator.fit(X, progress=reports.append)
    return [report for report in reports if report.preview]


@pytest.mark.parametrize("name", WEIGHING)
def test_the_iterations_go_from_trusting_all_to_the_final_weights(name):
    model = METHODS[name](n_components=1)
    steps = iterations(model, line_and_clump())
    assert all(step.sentence != step.stage and step.preview.weights.shape == (200,) for step in steps)
    assert steps[0].preview.weights.min() == 1
    assert steps[-1].preview.weights == pytest.approx(model.weights_, abs=1e-6)
    assert model.weights_[:10].max() < 0.01 and 0.5 < np.median(model.weights_[10:]) <= 1


def test_robpca_keeps_its_coverage_and_then_takes_samples_back():
    model = METHODS["robpca"](n_components=1)
    steps = iterations(model, line_and_clump())
    assert steps[1].preview.weights.sum() == 150 and "150" in steps[1].sentence
    assert 170 < model.weights_.sum() <= 190 and f"{model.weights_.sum():.0f} of" in steps[-1].sentence


@pytest.mark.parametrize("name", sorted(METHODS.keys() - WEIGHING))
def test_other_methods_weigh_nothing(name):
    assert METHODS[name](n_components=1).fit(line_and_clump()[:40]).weights_ is None


@pytest.mark.parametrize("p", [4, 300])
def test_equal_rows_share_the_weight_of_their_node(p):
    X = line_and_clump(p)
    weights = METHODS["lpp-mcc"]().fit(np.vstack([X[[50, 0]], X])).weights_
    assert weights[0] == weights[52] > 0.1 > weights[1] == weights[2]


def test_rows_outside_the_graph_have_no_weight(monkeypatch):
    monkeypatch.setattr(lpp_family, "GRAPH_ROWS", 150)
    assert np.isnan(METHODS["lpp-mcc"]().fit(line_and_clump()).weights_).sum() == 50
