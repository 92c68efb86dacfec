import numpy as np
import pytest

import robustlens
from algorithms import ROBPCA
from algorithms.robust.scaling import fit_scaler
from robustlens.analysis.fitting import execute
from robustlens.analysis.models import frozen
from robustlens.analysis.suggesting import suggest
from robustlens.data.dataset import Dataset
from robustlens.data.table import table_of
from robustlens.recipe import Recipe


def related(n, p=8, seed=0):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(n, 2)) @ rng.normal(size=(2, p)) * 0.7 + 0.4 * rng.normal(size=(n, p))


def suggested(X, **recipe):
    return suggest(Dataset.of(table_of(X)), Recipe(**recipe))


def test_gaussian_data_keep_the_textbook_settings():
    found = suggested(related(1000))
    assert (found.scale, found.cutoffs, found.metadata) == ("auto", "textbook", ())


def test_long_tails_are_spared_and_a_yes_or_no_column_is_named():
    X = np.c_[np.exp(related(1000)), np.arange(1000) % 9 == 0]
    found = suggested(X)
    assert (found.scale, found.cutoffs, found.metadata) == ("soft", "adaptive", ("V9",))
    assert "V9" in found.reason
    assert (
        robustlens.fit(X, suggested=True).samples.outlier.mean()
        < 0.08
        < robustlens.fit(X).samples.outlier.mean()
    )


def test_adaptive_cutoffs_keep_a_cluster_of_nearly_a_quarter():
    X = related(500)
    X[:120] += 5 * np.resize([1, -1], 8)
    assert robustlens.fit(np.exp(X), suggested=True).samples.outlier[:120].mean() > 0.9


@pytest.mark.parametrize("n", [5, 8, 10, 13, 16, 25])
def test_a_suggestion_for_few_rows_can_be_fitted(n):
    assert len(robustlens.fit(related(n, 30), suggested=True).samples) == n


def test_wide_data_are_calibrated():
    assert suggested(related(60, 200)).cutoffs == "calibrated"


@pytest.mark.parametrize("X", [np.ones((50, 3)), np.ones((2, 3)), np.full((9, 3), np.nan), np.ones((0, 3))])
def test_data_that_cannot_be_fitted_get_the_textbook_settings(X):
    assert suggested(X).recipe(Recipe()) == Recipe()


def test_many_good_samples_are_judged_by_their_neighbours():
    assert [suggested(related(n), known_good=True).method for n in (99, 100)] == ["", "lpp"]


def test_soft_scaling_follows_its_formula_and_can_be_undone():
    X = np.c_[[1.0, 2, 3, 4, 100], [0, 0, 0, 0, 5]]
    scaler = fit_scaler(X, True, soft=True)
    z = (X - [3, 0]) / [1.4826, np.sqrt(5)]
    assert scaler.apply(X) == pytest.approx(2 * np.arcsinh(z / 2), rel=1e-4)
    assert scaler.undo(scaler.apply(X)) == pytest.approx(X)


def test_adaptive_cutoffs_are_log_normal_quantiles_and_a_model_keeps_them():
    X = np.exp(related(500))
    textbook, adaptive = (ROBPCA(cutoffs=kind).fit(X).fit_ for kind in ("textbook", "adaptive"))
    logs = np.log(textbook.distances)
    m = np.median(logs, axis=0)
    wanted = np.exp(m + 1.96 * (np.quantile(logs, 0.75, axis=0) - m) / 0.6745)
    assert adaptive.judge.limits.cutoffs == pytest.approx(
        np.maximum(wanted, textbook.judge.limits.cutoffs), rel=1e-3
    )
    run = execute(Dataset.of(table_of(X)), Recipe(scale="soft", parameters={"cutoffs": "adaptive"}))
    assert np.array_equal(frozen(run).judge.limits.cutoffs, run.limits.cutoffs)


@pytest.mark.parametrize("method", ["robpca", "lpp"])
@pytest.mark.parametrize(("constant", "value"), [(0.25, 5000), (0, 0.001), (1e6, 1e6 - 1), (7, 1e30)])
def test_a_departure_from_a_constant_is_flagged_and_named(method, constant, value):
    p = 5
    X = np.c_[np.random.default_rng(0).normal(size=(80, p)), np.full(80, float(constant))]
    model = robustlens.fit(X, method=method)
    new = np.array([[0] * p + [value], [0] * p + [constant]], dtype=float)
    odd, same = model.score(new).samples.itertuples()
    assert (odd.outlier, odd.top_variable, same.outlier) == (1, f"V{p + 1}", 0)
    assert 2 < odd.severity < 1000
    assert float(odd.reason.split("about ")[1].split()[0].replace(",", "")) == constant


def test_a_variable_that_was_never_measured_is_no_constant():
    scaler = fit_scaler(np.c_[np.arange(5.0), np.full(5, np.nan)], True)
    assert scaler.apply(np.array([[2.0, 9.0]])).tolist() == [[0, 0]]
