"""Awkward data give a finite and sensible result, or a message that names the cause."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algorithms import METHODS, InputError
from robustlens.analysis.fitting import execute
from robustlens.analysis.models import frozen
from robustlens.analysis.scoring import score
from robustlens.inspection.details import of_sample
from robustlens.recipe import Recipe
from robustlens.results.samples import Lineup
from tests.samples import dataset_of, near_plane

# Each says what the data lack, or what to do.
MESSAGES = "rows are identical|more samples than variables|use (larger|smaller) units|too few regular samples"


def discrete(X, rng):
    return np.round(X / X.std())


def mostly_identical(X, rng):
    X[: len(X) * 4 // 5] = X[0]
    return X


def mostly_in_a_plane(X, rng):
    X[: len(X) * 4 // 5, 2:] = 0
    return X @ np.linalg.qr(rng.normal(size=(X.shape[1],) * 2))[0]


def duplicated(X, rng):
    return X[rng.integers(0, max(2, len(X) // 4), len(X))]


def one_huge_cell(X, rng):
    X[0, 0] = 1e30
    return X


def constant_column(X, rng):
    X[:, 0] = 7
    return X


def copied_column(X, rng):
    X[:, -1] = X[:, 0]
    return X


def mixed_magnitudes(X, rng):
    return X * 10.0 ** rng.uniform(-150, 150, X.shape[1])


def as_drawn(X, rng):
    return X


FORMS = [
    discrete, mostly_identical, mostly_in_a_plane, duplicated, one_huge_cell,
    constant_column, copied_column, mixed_magnitudes, as_drawn,
]  # fmt: skip
SHAPES = [(3, 1), (3, 2), (3, 8), (4, 4), (12, 12), (30, 1), (30, 2), (40, 5), (15, 40)]
VARIANTS = [
    *((key, {}) for key in METHODS),
    ("robpca", {"skew": True}),
    ("robpca", {"matrix": "correlation"}),
    ("robpca", {"cutoffs": "calibrated"}),
    ("mcd-pca", {"matrix": "correlation"}),
    ("pp-pca", {"spread": "qn"}),
    ("lpp-mcc", {"form": "literal"}),
]


@pytest.mark.parametrize(("method", "parameters"), VARIANTS)
@settings(max_examples=60)
@given(
    form=st.sampled_from(FORMS),
    shape=st.sampled_from(SHAPES),
    power=st.sampled_from([0, 0, 0, -150, -90, -30, 30, 90, 150]),
    scale=st.sampled_from(["none", "robust", "classical"]),
    k=st.sampled_from([None, 1, 2, 5]),
    seed=st.integers(0, 1000),
)
def test_awkward_data(method, parameters, form, shape, power, scale, k, seed):
    rng = np.random.default_rng(seed)
    X = form(rng.normal(size=shape), rng) * 10.0 ** (0 if form is mixed_magnitudes else power)
    recipe = Recipe(method=method, parameters={"n_components": k, **parameters}, scale=scale)
    try:
        run = execute(dataset_of(X), recipe)
    except InputError as error:
        assert re.search(MESSAGES, str(error))
        return
    model = run.model
    for values in (run.scores, run.distances, run.severity, model.projection.components, model.spectrum):
        assert np.isfinite(values).all()
    assert np.all(run.limits.cutoffs > 0) and np.all(run.distances >= 0) and 0 <= model.explained < 1 + 1e-6
    assert run.flagged.mean() <= 0.5 or "Most samples are flagged" in str(run.warnings)
    if run.limits.kind != "calibrated":  # there, each row is measured in a fold of its own
        _, first, same = np.unique(X, axis=0, return_index=True, return_inverse=True)
        assert np.array_equal(run.flagged, run.flagged[first][same]), "equal rows fare equally"
    details = of_sample(Lineup(run), int(run.worst_first[0]))
    assert "nan" not in str([details.reason, details.tables])
    assert np.isfinite(score(frozen(run), run.dataset.table).severity).all()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("power", [-150, 150])
def test_the_unit_of_measurement_changes_no_verdict(method, power):
    X = near_plane(60, outliers=4)
    recipe = Recipe(method=method, parameters={"n_components": 2})
    usual, extreme = (execute(dataset_of(X * unit), recipe) for unit in (1, 10.0**power))
    assert np.array_equal(usual.verdicts, extreme.verdicts)


@pytest.mark.parametrize("method", ["robpca", "mcd-pca", "pp-pca", "lpp-mcc"])
@pytest.mark.parametrize("k", [2, 6])
def test_one_huge_cell_is_the_worst_outlier_and_hides_no_other(method, k):
    X = near_plane(100, outliers=5)
    X[50, 3] = 1e30
    run = execute(dataset_of(X), Recipe(method=method, parameters={"n_components": k}))
    assert run.model.k == k
    assert run.worst_first[0] == 50 and run.flagged[:5].all() and run.flagged.sum() < 20


@pytest.mark.parametrize("scale", ["none", "robust"])
def test_the_largest_number_there_is_can_be_judged(scale):
    X = near_plane(60)
    X[7, 3] = np.finfo(float).max
    run = execute(dataset_of(X), Recipe(scale=scale, excluded={7: ""} if scale == "none" else {}))
    for judged in (run, score(frozen(run), run.dataset.table)):
        assert judged.worst_first[0] == 7 and of_sample(Lineup(judged), 7).reason.startswith(
            "x3 is 1.798e+308"
        )


def test_qn_of_repeated_rows_is_not_rounding_noise():
    X = np.random.default_rng(0).normal(size=(3, 40))[np.arange(15) % 3]
    model = METHODS["pp-pca"](spread="qn").fit(X + 1e-15 * near_plane(15, 40))
    assert model.explained_variance_.min() > 1 and not model.outliers_.all()
