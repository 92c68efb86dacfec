"""The same data under other settings."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from algorithms import InputError
from algorithms.diagnosis.cross_validation import cell_errors
from algorithms.numerics.arrays import Array, subsample
from algorithms.params import declared
from algorithms.progress import Callback, Reporter
from robustlens.analysis.fitting import verdicts_only
from robustlens.recipe import Recipe
from robustlens.results.notes import Note
from robustlens.results.run import NOT_ANALYSED, PartView, Run

SEEDS = 3
MOST_SCREE_FITS = 10
# Cross-validation samples the data, so that the shorter side of the matrix stays within SHORT_SIDE.
SHORT_SIDE = 400
LONG_SIDE = 4000
MOST_CELLS = 8_000_000
FEWEST_SAMPLED = 50


def neighbouring_recipes(view: PartView) -> list[Recipe]:
    """Three seeds, by k and its two neighbours, by the coverage or the neighbours and two more of those."""
    run = view.run
    recipe = _own_recipe(view)
    now = recipe.estimator().get_params()
    known = declared(run.model.method)
    k = view.part.k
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
    return [recipe.with_parameters(**dict(zip(choices, values, strict=True))) for values in product(*allowed)]


def _own_recipe(view: PartView) -> Recipe:
    """That which fits this part alone."""
    if not view.part.group:
        return view.run.recipe
    others = np.ones(len(view.run), dtype=bool)
    others[view.fitted_rows] = False
    return view.run.recipe.for_group(view.part.group, others)


def _flags(run: Run, recipes: list[Recipe], stage: str, progress: Callback | None) -> Iterator[Array | None]:
    """Each recipe's flags, or None where it cannot be fitted."""
    reporter = Reporter(progress)
    reporter.stage(stage)
    for done, recipe in enumerate(recipes):
        try:
            yield verdicts_only(run.dataset, recipe, reporter.as_step(done, len(recipes))).flagged
        except InputError:
            yield None


def with_stability(run: Run, progress: Callback | None = None) -> Run:
    """The run, with the share of neighbouring fits that flag each sample. Each group has its own."""
    if run.model.method.follows_time:
        note = Note("A forecast depends on neither the seed nor the components, so all nearby fits agree.")
        notes = run.notes if note in run.notes else (*run.notes, note)
        return run.amended(stability=np.where(run.verdicts == NOT_ANALYSED, np.nan, run.flagged), notes=notes)
    stability = np.full(len(run), np.nan)
    for view in run.views:
        stage = view.part.titled("Refitting with nearby settings")
        found = [
            flags for flags in _flags(run, neighbouring_recipes(view), stage, progress) if flags is not None
        ]
        stability[view.rows] = np.mean(found, axis=0)[view.rows]
    return run.amended(stability=np.where(run.verdicts == NOT_ANALYSED, np.nan, stability))


def flagged_by_k(run: Run, progress: Callback | None = None) -> dict[int, int]:
    """How many of the fitted samples are flagged with each number of components. Not for groups."""
    part = run.model.only_part
    others = [k for k in range(1, min(len(part.variance_ratios), MOST_SCREE_FITS) + 1) if k != part.k]
    recipes = [run.recipe.with_parameters(n_components=k) for k in others]
    found = {
        part.k: run.flagged,
        **dict(zip(others, _flags(run, recipes, "Counting flags", progress), strict=True)),
    }
    return {k: int(flags[run.fitted_rows].sum()) for k, flags in found.items() if flags is not None}


def errors_by_k(view: PartView, progress: Callback | None = None) -> Array:
    """The cross-validated error of the regular samples' cells, for k = 1, 2, …"""
    run = view.run
    part = view.part
    reporter = Reporter(progress)
    p = len(run.model.layout.names)
    reporter.stage("Cross-validating")
    rng = np.random.default_rng(run.recipe.estimator().random_state)
    regular = view.regular_rows
    most = LONG_SIDE if p <= SHORT_SIDE else min(SHORT_SIDE, max(MOST_CELLS // p, FEWEST_SAMPLED))
    rows = regular[subsample(len(regular), most, rng)]
    columns = subsample(p, LONG_SIDE, rng)
    if not len(rows):
        return np.zeros(0)
    # A cell that the model filled in would flatter the present k, and so is not scored.
    X = view.prepared(rows)
    known = ~np.isnan(part.preparation.apply(run.values(rows)))
    if cells := part.judge.cells(X):
        X = np.where(cells.flagged, cells.expected, X)
        known = known & ~cells.flagged
    X = part.projection.centred(X)
    return cell_errors(X[:, columns], known[:, columns], len(part.variance_ratios), rng, reporter)


def classical_counterpart(run: Run) -> Recipe:
    """The method that is not robust, with as many components, on the same preparation."""
    recipe = run.recipe.with_method(run.model.method.counterpart)
    parts = run.model.parts
    if len({part.k for part in parts}) == 1:
        return recipe.with_parameters(n_components=parts[0].k)
    return replace(recipe, group_components={part.group: part.k for part in parts})
