"""The same data under other settings."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from algorithms import InputError
from algorithms.diagnosis.cross_validation import cell_errors
from algorithms.numerics.arrays import Array, subsample
from algorithms.params import declared
from algorithms.progress import Callback, Reporter
from robustlens.analysis.fitting import execute
from robustlens.recipe import Recipe
from robustlens.results.run import NOT_ANALYSED, Run

SEEDS = 3
MOST_SCREE_FITS = 10
# Cross-validation samples the data, so that the shorter side of the matrix stays within SHORT_SIDE.
SHORT_SIDE = 400
LONG_SIDE = 4000
MOST_CELLS = 8_000_000
FEWEST_SAMPLED = 50


def neighbouring_recipes(run: Run) -> list[Recipe]:
    """Three seeds, by k and its two neighbours, by the coverage or the neighbours and two more of those."""
    now = run.recipe.estimator().get_params()
    known = declared(run.model.method)
    k = run.model.k
    choices: dict[str, list[float]] = {
        "random_state": [(now["random_state"] + step) % 2**31 for step in range(SEEDS)],
        "n_components": [each for each in (k - 1, k, k + 1) if each <= len(run.model.layout.names)],
    }
    if "alpha" in now:
        choices["alpha"] = [round(float(np.clip(now["alpha"] + step, 0.5, 1)), 4) for step in (-0.1, 0, 0.1)]
    if "n_neighbors" in now:
        choices["n_neighbors"] = [round(now["n_neighbors"] * factor) for factor in (0.7, 1, 1.4)]
    allowed = [
        [value for value in dict.fromkeys(values) if known[name].accepts(value)]
        for name, values in choices.items()
    ]
    return [
        run.recipe.with_parameters(**dict(zip(choices, values, strict=True))) for values in product(*allowed)
    ]


def _flags(run: Run, recipes: list[Recipe], stage: str, progress: Callback | None) -> Iterator[Array | None]:
    """Each recipe's flags, or None where it cannot be fitted."""
    reporter = Reporter(progress)
    reporter.stage(stage)
    for done, recipe in enumerate(recipes):
        try:
            yield execute(run.dataset, recipe, reporter.as_step(done, len(recipes)), record=False).flagged
        except InputError:
            yield None


def with_stability(run: Run, progress: Callback | None = None) -> Run:
    """The run, with the share of neighbouring fits that flag each sample."""
    counts = np.zeros(len(run))
    fits = 0
    for flags in _flags(run, neighbouring_recipes(run), "Refitting with nearby settings", progress):
        if flags is not None:
            counts = counts + flags
            fits = fits + 1
    return run.amended(stability=np.where(run.verdicts == NOT_ANALYSED, np.nan, counts / fits))


def flagged_by_k(run: Run, progress: Callback | None = None) -> dict[int, int]:
    """How many of the fitted samples are flagged with each number of components."""
    others = [k for k in range(1, min(len(run.model.spectrum), MOST_SCREE_FITS) + 1) if k != run.model.k]
    recipes = [run.recipe.with_parameters(n_components=k) for k in others]
    found = {
        run.model.k: run.flagged,
        **dict(zip(others, _flags(run, recipes, "Counting flags", progress), strict=True)),
    }
    return {k: int(flags[run.fitted_rows].sum()) for k, flags in found.items() if flags is not None}


def errors_by_k(run: Run, progress: Callback | None = None) -> Array:
    """The cross-validated error of the regular samples' cells, for k = 1, 2, … Give one group at a time."""
    model = run.model
    reporter = Reporter(progress)
    p = len(run.model.layout.names)
    reporter.stage("Cross-validating")
    rng = np.random.default_rng(run.recipe.estimator().random_state)
    regular = run.fitted_rows[~run.flagged[run.fitted_rows]]
    most = LONG_SIDE if p <= SHORT_SIDE else min(SHORT_SIDE, max(MOST_CELLS // p, FEWEST_SAMPLED))
    rows = regular[subsample(len(regular), most, rng)]
    columns = subsample(p, LONG_SIDE, rng)
    if not len(rows):
        return np.zeros(0)
    # A cell that the model filled in would flatter the present k, and so is not scored.
    X = run.prepared(rows)
    known = ~np.isnan(model.preparation.apply(run.values(rows)))
    if cells := model.judge.cells(X):
        X = np.where(cells.flagged, cells.expected, X)
        known = known & ~cells.flagged
    X = model.projection.centred(X)
    return cell_errors(X[:, columns], known[:, columns], len(model.spectrum), rng, reporter)


def classical_counterpart(run: Run) -> Recipe:
    """The method that is not robust, with as many components, on the same preparation."""
    recipe = run.recipe.with_method(run.model.method.counterpart)
    return recipe.with_parameters(n_components=run.model.k)
