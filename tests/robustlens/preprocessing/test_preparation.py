from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from algorithms import METHODS, InputError
from algorithms.progress import Reporter
from robustlens.analysis.fitting import execute
from robustlens.preprocessing.preparation import prepare
from robustlens.recipe import Recipe
from robustlens.steps import STEPS
from tests.samples import assay, dataset_of, spectra


def prepared(table, **settings):
    return prepare(dataset_of(table), Recipe(scale="none", **settings), Reporter())[1]


@pytest.mark.parametrize("step", STEPS.values())
def test_no_step_tries_to_learn_from_no_rows(step):
    table = spectra()
    with pytest.raises(InputError, match="would have 0 rows"):
        prepared(table, steps=(step(),), excluded=dict.fromkeys(range(len(table)), ""))


def test_transforms_apply_in_order_to_the_chosen_range():
    table = spectra().set_index("sample") + 1
    expected = stats.zscore(np.log(table.loc[:, "500":"600"]), axis=1, ddof=1)
    assert prepared(table, first="601", last="500 nm", transforms=("log", "snv")) == pytest.approx(
        np.asarray(expected)
    )


def test_the_derivative_of_a_parabola_is_exact_and_a_gap_stays_one():
    x = np.arange(30.0)
    X = np.array([x**2, 3 * x, x**2 + x])
    X[1, 7] = np.nan
    slopes = np.array([2 * x, np.where(x == 7, np.nan, 3), 2 * x + 1])
    assert prepared(X, transforms=("savgol",), derivative=1) == pytest.approx(slopes, nan_ok=True, abs=1e-9)


def test_a_logarithm_of_zero_is_explained_by_column():
    table = assay()
    table.loc[[3, 4], "K"] = 0, -1
    with pytest.raises(InputError, match=r"K \(2\)"):
        prepared(table, transforms=("log",))


def test_gaps_are_filled_close_to_the_truth():
    whole = spectra().set_index("sample")
    gaps = np.random.default_rng(0).random(whole.shape) < 0.1
    run = execute(dataset_of(whole.mask(gaps)), Recipe(parameters={"n_components": 2}))
    assert np.abs(run.prepared(np.arange(40)) - whole.to_numpy())[3:].max() < 0.03
    assert np.flatnonzero(run.clear).tolist() == [0, 1, 2] and f"{gaps.sum()} missing" in " ".join(
        run.warnings
    )


@pytest.mark.parametrize("method", METHODS)
def test_a_mostly_empty_row_stays_unjudged(method):
    table = assay()
    table.loc[4, ["Na", "K", "Si"]] = table.loc[8, "Ca"] = np.nan
    run = execute(dataset_of(table), Recipe(method=method))
    assert np.flatnonzero(np.isnan(run.severity)).tolist() == [4]
    assert run.verdict_names[run.verdicts[4]] == "not analysed" and "R05" in " ".join(run.warnings)


def test_the_earlier_arguments_become_steps():
    recipe = Recipe(transforms=["log", "savgol"], window=7)
    assert recipe == Recipe(steps=(STEPS["log"](), STEPS["savgol"](window=7)))
    changed = replace(replace(recipe, derivative=1), transforms=("savgol",))
    assert (changed.transforms, changed.window, changed.derivative) == (("savgol",), 7, 1)


def test_steps_that_can_be_undone_keep_the_units():
    table = assay()
    run = execute(dataset_of(table), Recipe(transforms=["log", "log"], parameters={"n_components": 2}))
    assert run.model.preparation.readable(run.prepared(np.arange(50))) == pytest.approx(
        table.iloc[:, 2:].values
    )
