"""Choosing the scale, the cutoffs and the method, by a trial fit to a sample of the data."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from algorithms import METHODS, ROBPCA, InputError
from algorithms.diagnosis.calibration import FOLDS, SPARE_ROWS
from algorithms.numerics.arrays import Array, evenly_spaced, subsample
from algorithms.numerics.subspace import MOST_AUTOMATIC_COMPONENTS
from algorithms.params import declared
from algorithms.progress import Reporter
from algorithms.robust.scaling import fit_scaler
from robustlens.analysis.grouping import groups_of
from robustlens.data.dataset import Dataset
from robustlens.data.layout import Kind, Layout
from robustlens.data.table import table_of
from robustlens.preprocessing.bands import analysed
from robustlens.preprocessing.preparation import prepare
from robustlens.recipe import Recipe
from robustlens.results.suggestion import Suggestion
from robustlens.wording import listed

TOLERATED_SHARE = 0.08
ROWS_PER_COMPONENT = 20
ROWS_PER_VARIABLE = 2
FEWEST_VARIABLES = 3
FEWEST_FOR_NEIGHBOURS = 100
# The size of the trial, which bounds its time.
TRIAL_ROWS = 3000
TRIAL_CELLS = 200_000
TRIAL_COLUMNS = 100
# The full fit may trust fewer rows than the trial does.
SAFE_SHARE = 0.75


def settings_by_trial(dataset: Dataset, recipe: Recipe, progress: Reporter) -> Suggestion:
    """The settings that suit the dataset's variables, as the recipe leaves them."""
    try:
        return _suggestion(analysed(dataset, recipe)[0], recipe, progress)
    except InputError:
        # The fit itself will say what is wrong.
        return Suggestion(reason="A trial fit to these data failed, so the textbook settings stay.")


def _suggestion(dataset: Dataset, recipe: Recipe, progress: Reporter) -> Suggestion:
    if not dataset.variables:
        return Suggestion(reason="There are no variables to choose settings for.")
    rows = np.flatnonzero(~recipe.excludes(len(dataset)))
    kind = Layout.of(dataset).kind
    if recipe.by:  # each group is fitted alone, so one of middling size stands for them all
        groups = sorted((rows[marks[rows]] for marks in groups_of(dataset, recipe.by).values()), key=len)
        rows = groups[len(groups) // 2]
    if recipe.known_good:
        return _for_known_good(len(rows), kind)
    X, share = _trial_rows(dataset, recipe, rows, kind)
    n = share * len(rows)
    p = len(dataset.variables)
    asked = recipe.parameters.get("n_components")
    progress.step(1, 2)
    trial = ROBPCA(n_components=asked and min(asked, MOST_AUTOMATIC_COMPONENTS)).fit(X)
    flagged = float(trial.outliers_.mean())
    k = min(asked or trial.n_components_, p)
    has_cutoffs = "cutoffs" in declared(METHODS[recipe.method]) and not recipe.parameters.get("skew")

    if kind != Kind.TABLE or n < ROWS_PER_COMPONENT * k or n < ROWS_PER_VARIABLE * p:
        if not has_cutoffs:
            return Suggestion(reason="This method sets its cutoffs by the data, so its settings stay.")
        if SAFE_SHARE * n * (1 - flagged) * (FOLDS - 1) / FOLDS < k + SPARE_ROWS:
            return Suggestion(
                reason="The samples are too few to calibrate on, so the textbook settings stay."
            )
        what = "samples in small or wide tables" if kind == Kind.TABLE else kind
        reason = f"Textbook cutoffs flag {what} too readily, so the cutoffs are calibrated."
        return Suggestion(reason=reason, cutoffs="calibrated")
    if flagged <= TOLERATED_SHARE:
        return Suggestion(reason="The textbook settings suit these data.")

    aside = _two_valued(dataset, rows)
    aside = aside if p - len(aside) >= FEWEST_VARIABLES else ()
    changes = ["long tails are drawn in"]
    if has_cutoffs:
        changes.append("the cutoffs follow the data")
    if aside:
        changes.append(f"columns with only two values ({listed(aside, 8)}) are set aside")
    reason = (
        f"The textbook settings flag far more samples than bell-shaped data would give, so {listed(changes)}."
    )
    return Suggestion(reason=reason, scale="soft", cutoffs="adaptive", metadata=aside)


def _for_known_good(n: int, kind: str) -> Suggestion:
    if kind == Kind.TABLE and n >= FEWEST_FOR_NEIGHBOURS:
        reason = "There are enough good samples to judge each new one by its nearest neighbours."
        return Suggestion(reason=reason, method="lpp")
    return Suggestion(reason="The good samples set the limits, so the other settings stay.")


def _trial_rows(dataset: Dataset, recipe: Recipe, rows: Array, kind: str) -> tuple[Array, float]:
    """A sample of the rows and columns, prepared as in the textbook, and the share of rows that is usable."""
    p = len(dataset.variables)
    most = min(TRIAL_ROWS, TRIAL_CELLS // min(p, TRIAL_COLUMNS))
    rows = rows[subsample(len(rows), most, np.random.default_rng(0))]
    names = [dataset.variables[j] for j in evenly_spaced(p, TRIAL_CELLS // max(len(rows), TRIAL_COLUMNS))]
    values = _cells(dataset, rows, names)
    usual = "robust" if kind == Kind.TABLE else "none"
    plain = Recipe(
        missing=recipe.missing,
        steps=recipe.steps,
        scale=usual if recipe.scale in ("auto", "soft") else recipe.scale,
    )
    _, X, usable = prepare(Dataset(table_of(values, names), tuple(names)), plain, Reporter(None))
    X = X[usable]
    return np.where(np.isnan(X), fit_scaler(X, robust=True).center, X), float(usable.mean())


def _two_valued(dataset: Dataset, rows: Array) -> tuple[str, ...]:
    """The yes-or-no columns. A sample of the rows names the likely ones, and more rows confirm them."""
    names = dataset.variables
    for cells in (TRIAL_CELLS, 50 * TRIAL_CELLS):
        some = rows[evenly_spaced(len(rows), max(cells // max(len(names), 1), 50))]
        X = _cells(dataset, some, names)
        low = np.fmin.reduce(X)
        high = np.fmax.reduce(X)
        at_most_two = ~((low < X) & (high > X)).any(axis=0)
        names = tuple(compress(names, at_most_two))
        varying = (low < high)[at_most_two]
    return tuple(compress(names, varying))


def _cells(dataset: Dataset, rows: Array, names: Sequence[str]) -> Array:
    return dataset.table.numbers[np.ix_(rows, np.array([dataset.table.positions[n] for n in names], np.intp))]
