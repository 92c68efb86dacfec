"""Choosing the scale, the cutoffs and the method, by a trial fit to a sample of the data."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import compress
from math import ceil

import numpy as np

from algorithms import ROBPCA, InputError
from algorithms.diagnosis.adaptive import adaptive_limits
from algorithms.diagnosis.calibration import FOLDS, SPARE_ROWS
from algorithms.numerics.arrays import Array, evenly_spaced, subsample
from algorithms.numerics.subspace import MOST_AUTOMATIC_COMPONENTS
from algorithms.params import declared
from algorithms.progress import Reporter
from algorithms.registry import OFFERED
from algorithms.robust.scaling import fit_scaler
from robustlens.analysis.grouping import FEWEST_IN_GROUP as FEWEST_FOR_A_MODEL
from robustlens.analysis.grouping import groups_of
from robustlens.checks.trust import small_or_wide
from robustlens.data.dataset import Dataset, Role
from robustlens.data.layout import Kind, Layout
from robustlens.data.table import table_of
from robustlens.preprocessing.bands import analysed
from robustlens.preprocessing.preparation import prepare
from robustlens.recipe import Recipe
from robustlens.results.dependence import FORECAST, neighbours_correlate, suits_forecasts
from robustlens.results.suggestion import FOR_ANY_METHOD, Suggestion
from robustlens.results.timeline import timeline_of
from robustlens.wording import listed

TOLERATED_SHARE = 0.08
FEWEST_VARIABLES = 3
FEWEST_FOR_NEIGHBOURS = 100
# The size of the trial, which bounds its time.
TRIAL_ROWS = 3000
TRIAL_CELLS = 200_000
TRIAL_COLUMNS = 100
# The full fit may trust fewer rows than the trial does.
SAFE_SHARE = 0.75
# A group stands apart if its lowest severity is this many times the next, and the cutoff.
GROUP_GAP = 1.5
SMALLEST_GROUP_SHARE = 0.03
FEWEST_IN_GROUP = 2
# In small or wide tables, overfitting and long tails set a few samples apart by chance.
FEWEST_IN_SMALL_TABLE = 5
# One outer decile then lies 1.5 times as far from the median as the other.
SKEWED = 0.2

CALIBRATION = "Textbook cutoffs flag {} too readily, so the cutoffs are calibrated."
SOFTENING = " Most variables are skewed, so long tails are drawn in."
FOR_A_PROCESS = Suggestion(
    reason="The good samples follow each other in time, so each is judged by a forecast from the last few.",
    method=FORECAST,
)


def settings_by_trial(dataset: Dataset, recipe: Recipe, progress: Reporter) -> Suggestion:
    """The settings that suit the dataset's variables, as the recipe leaves them."""
    try:
        return _suggestion(dataset, recipe, progress)
    except InputError:
        # The fit itself will say what is wrong.
        return Suggestion(reason="A trial fit to these data failed, so the textbook settings stay.")


def _suggestion(dataset: Dataset, recipe: Recipe, progress: Reporter) -> Suggestion:
    dataset, layout = analysed(dataset, recipe)
    if not dataset.variables:
        return Suggestion(reason="There are no variables to choose settings for.")
    rows = np.flatnonzero(~recipe.excludes(len(dataset)))
    name = ""
    groups = {name: rows}
    if recipe.by:  # each group is fitted alone, so one of middling size stands for them all
        marks = groups_of(dataset, recipe.by)
        groups = {name: rows[each[rows]] for name, each in marks.items()}
        by_size = sorted(marks, key=lambda name: marks[name].sum())  # so an exclusion does not pick another
        modelled = [name for name in by_size if len(groups[name]) >= FEWEST_FOR_A_MODEL] or by_size
        name = modelled[len(modelled) // 2]
    if recipe.known_good:
        if _is_process(dataset, recipe, layout, list(groups.values())):
            return FOR_A_PROCESS
        return _for_known_good(len(groups[name]), layout.kind)
    found = _for_screening(dataset, recipe, groups[name], layout.kind, progress)
    if recipe.by:
        return replace(found, reason=f"{found.reason} This rests on the samples whose {recipe.by} is {name}.")
    return found


def _for_screening(
    dataset: Dataset, recipe: Recipe, rows: Array, kind: str, progress: Reporter
) -> Suggestion:
    X, share = _trial_rows(dataset, recipe, rows, kind)
    n = share * len(rows)
    p = len(dataset.variables)
    asked = recipe.parameters.get("n_components")
    progress.step(1, 2)
    trial = _fitted(X, recipe)
    flagged = float(trial.outliers_.mean())
    k = min(asked or trial.n_components_, p)

    if kind != Kind.TABLE or small_or_wide(n, p, k):
        if not _has_cutoffs(recipe):
            return Suggestion(reason="This method sets its cutoffs by the data, so its settings stay.")
        if SAFE_SHARE * n * (1 - flagged) * (FOLDS - 1) / FOLDS < k + SPARE_ROWS:
            return _for_too_few(X, kind)
        if kind == Kind.TABLE:
            return _for_a_small_table(X, trial, recipe)
        return Suggestion(reason=CALIBRATION.format(kind), cutoffs="calibrated")
    if flagged <= TOLERATED_SHARE:
        return Suggestion(
            reason="The textbook settings suit these data." + _told(group_apart(trial.severity_))
        )

    aside = _two_valued(dataset, recipe, rows)
    if p - len(aside) < FEWEST_VARIABLES:
        aside = ()
    if aside:
        X, _ = _trial_rows(dataset.with_role(aside, Role.METADATA), recipe, rows, kind)
        trial = _fitted(X, recipe)
    return _for_many_flags(X, trial, recipe, aside)


def group_apart(severity: Array, fewest: int = FEWEST_IN_GROUP) -> Array:
    """Marks the rows above the widest gap in the severities, if that gap is too wide for a tail."""
    n = len(severity)
    falling = np.sort(severity)[::-1]
    sizes = np.arange(max(ceil(SMALLEST_GROUP_SHARE * n), fewest), n // 2 + 1)
    gaps = falling[sizes - 1] / np.maximum(falling[sizes], 1)
    if not (gaps >= GROUP_GAP).any():
        return np.zeros(n, dtype=bool)
    return severity >= falling[sizes[gaps.argmax()] - 1]


def _for_too_few(X: Array, kind: str) -> Suggestion:
    """No group is sought, since overfitting alone opens gaps among so few samples."""
    reason = "The samples may be too few to calibrate on, so the textbook {} stay."
    if kind == Kind.TABLE and _is_skewed(X):
        return Suggestion(reason=reason.format("cutoffs") + SOFTENING, scale="soft")
    return Suggestion(reason=reason.format("settings"))


def _for_a_small_table(X: Array, trial: ROBPCA, recipe: Recipe) -> Suggestion:
    """Calibrated cutoffs, and soft scaling for skewed variables, unless that would hide a group."""
    reason = CALIBRATION.format("samples in small or wide tables")
    if _is_skewed(X):
        # Under textbook cutoffs, overfitting often sets the tail of a skewed table apart.
        group = group_apart(_fitted(X, recipe, "calibrated").severity_, FEWEST_IN_SMALL_TABLE)
        if _calibration_flags(group, _softened(X), recipe):
            return Suggestion(reason=reason + SOFTENING + _told(group), scale="soft", cutoffs="calibrated")
    else:
        group = group_apart(trial.severity_, FEWEST_IN_SMALL_TABLE)
        if not _calibration_flags(group, X, recipe):
            return Suggestion(reason="The textbook settings stay." + _told(group))
    return Suggestion(reason=reason + _told(group), cutoffs="calibrated")


def _calibration_flags(group: Array, X: Array, recipe: Recipe) -> bool:
    """Whether all of the group is flagged under calibrated cutoffs."""
    return not group.any() or bool(_fitted(X, recipe, "calibrated").outliers_[group].all())


def _for_many_flags(X: Array, trial: ROBPCA, recipe: Recipe, aside: tuple[str, ...]) -> Suggestion:
    """Long tails cause many flags, but so does a group of outliers, which must stay flagged."""
    group = group_apart(trial.severity_)
    tied = fit_scaler(X, robust=True).fallback
    if group.any() and tied.any() and np.count_nonzero(~tied) > 1:
        # Like a yes-or-no column, one that mostly holds one value sets all its other values apart.
        group &= group_apart(_fitted(X[:, ~tied], recipe).severity_)
    scale, cutoffs = _most_lenient(X, trial, recipe, group)
    changes = []
    if scale == "soft":
        changes.append("long tails are drawn in")
    if cutoffs == "adaptive" and _has_cutoffs(recipe):
        changes.append("the cutoffs follow the data")
    if aside:
        changes.append(f"columns with only two values ({listed(aside, 8)}) are set aside")
    reason = "The textbook settings stay."
    if changes:
        reason = "The textbook settings flag far more samples than bell-shaped data would give, "
        reason += f"so {listed(changes)}."
    return Suggestion(reason=reason + _told(group), scale=scale, cutoffs=cutoffs, metadata=aside)


def _most_lenient(X: Array, trial: ROBPCA, recipe: Recipe, group: Array) -> tuple[str, str]:
    """The scale and cutoffs that make most allowance for long tails, and still flag all of the group."""
    if not group.any():
        return "soft", "adaptive"
    soft = _fitted(_softened(X), recipe)
    if _has_cutoffs(recipe):
        for scale, model in (("soft", soft), ("auto", trial)):
            distances = model.fit_.distances
            limits = adaptive_limits(model.fit_.judge.limits, distances)
            if (limits.severity(distances[group]) > 1).all():
                return scale, "adaptive"
    if soft.outliers_[group].all():
        return "soft", "textbook"
    return "auto", "textbook"


def _told(group: Array) -> str:
    """A sentence to add to the reason, if there is a group."""
    if not group.any():
        return ""
    return f" A group of about {group.mean():.0%} of the samples stands apart, and stays flagged."


def _is_skewed(X: Array) -> bool:
    """By Kelly's measure, which a few outliers do not sway, in the median variable."""
    low, middle, high = np.quantile(X, [0.1, 0.5, 0.9], axis=0)
    varying = low < high
    skewness = (high + low - 2 * middle)[varying] / (high - low)[varying]
    return bool(varying.any() and abs(np.median(skewness)) >= SKEWED)


def _softened(X: Array) -> Array:
    return fit_scaler(X, robust=True, soft=True).apply(X)


def _fitted(X: Array, recipe: Recipe, cutoffs: str = "textbook") -> ROBPCA:
    asked = recipe.parameters.get("n_components")
    return ROBPCA(n_components=asked and min(asked, MOST_AUTOMATIC_COMPONENTS), cutoffs=cutoffs).fit(X)


def _has_cutoffs(recipe: Recipe) -> bool:
    return "cutoffs" in declared(OFFERED[recipe.method]) and not recipe.parameters.get("skew")


def _is_process(dataset: Dataset, recipe: Recipe, layout: Layout, groups: list[Array]) -> bool:
    """Whether the rows have times and depend on each other, and a forecast can serve each group."""
    line = timeline_of(dataset, recipe)
    groups = [rows for rows in groups if len(rows) >= FEWEST_FOR_A_MODEL]
    if not line or not all(suits_forecasts(rows, layout, line) for rows in groups):
        return False
    values = partial(_cells, dataset, recipe, names=layout.names)
    return any(neighbours_correlate(values, rows, len(layout.names), line) for rows in groups)


def _for_known_good(n: int, kind: str) -> Suggestion:
    if kind == Kind.TABLE and n >= FEWEST_FOR_NEIGHBOURS:
        reason = "There are enough good samples to judge each new one by its nearest neighbours."
        return Suggestion(reason=reason, method="lpp")
    return FOR_ANY_METHOD


def _trial_rows(dataset: Dataset, recipe: Recipe, rows: Array, kind: str) -> tuple[Array, float]:
    """A sample of the rows and columns, prepared as in the textbook, and the share of rows that is usable."""
    p = len(dataset.variables)
    most = min(TRIAL_ROWS, TRIAL_CELLS // min(p, TRIAL_COLUMNS))
    rows = rows[subsample(len(rows), most, np.random.default_rng(0))]
    names = [dataset.variables[j] for j in evenly_spaced(p, TRIAL_CELLS // max(len(rows), TRIAL_COLUMNS))]
    values = _cells(dataset, recipe, rows, names)
    usual = "robust" if kind == Kind.TABLE else "none"
    plain = Recipe(
        steps=recipe.steps,
        scale=usual if recipe.scale in ("auto", "soft") else recipe.scale,
    )
    _, X, usable = prepare(Dataset(table_of(values, names), tuple(names)), plain, Reporter(None))
    X = X[usable]
    return np.where(np.isnan(X), fit_scaler(X, robust=True).center, X), float(usable.mean())


def _two_valued(dataset: Dataset, recipe: Recipe, rows: Array) -> tuple[str, ...]:
    """The yes-or-no columns. A sample of the rows names the likely ones, and more rows confirm them."""
    names = dataset.variables
    for cells in (TRIAL_CELLS, 50 * TRIAL_CELLS):
        some = rows[evenly_spaced(len(rows), max(cells // max(len(names), 1), 50))]
        X = _cells(dataset, recipe, some, names)
        low = np.fmin.reduce(X)
        high = np.fmax.reduce(X)
        at_most_two = ~((low < X) & (high > X)).any(axis=0)
        names = tuple(compress(names, at_most_two))
        varying = (low < high)[at_most_two]
    return tuple(compress(names, varying))


def _cells(dataset: Dataset, recipe: Recipe, rows: Array, names: Sequence[str]) -> Array:
    """As the fit will see them, with the missing codes and the edits."""
    columns = np.array([dataset.table.positions[name] for name in names], np.intp)
    return recipe.overlay(names).over(dataset.table.numbers[np.ix_(rows, columns)], rows)
