"""The one way from a dataset to a result, for the window, the commands and the studies."""

from dataclasses import replace

import numpy as np

from algorithms import InputError
from algorithms.diagnosis.judge import USUAL_LEVEL
from algorithms.families.base import Fit
from algorithms.families.known_good import require_enough, with_known_good_limits
from algorithms.methods.forecast import require_few_variables
from algorithms.numerics.arrays import Array, bounded
from algorithms.params import validate
from algorithms.progress import Callback, Progress, Reporter, WithoutPreviews
from robustlens.analysis.appearance import with_appearance
from robustlens.analysis.cell_models import with_cell_model
from robustlens.analysis.classes import classes_for
from robustlens.analysis.grouping import (
    FEWEST_IN_GROUP,
    UNFITTED,
    UNSTATED,
    groups_of,
    merged,
)
from robustlens.analysis.series import fitted_series
from robustlens.checks import notes_on
from robustlens.data.dataset import Dataset
from robustlens.data.time_order import rises
from robustlens.preprocessing.missing import MissingTally, fit_with_missing, incomplete_rows
from robustlens.preprocessing.preparation import on_ties, prepare, tied_variables
from robustlens.recipe import Recipe
from robustlens.results.model import Model, Part
from robustlens.results.notes import Note
from robustlens.results.placement import Placement
from robustlens.results.run import Run
from robustlens.results.timeline import timeline_of
from robustlens.wording import counted, flag, listed

MOST_RECORDED_ITERATIONS = 200


class Recorder:
    """Passes progress on and keeps the iterations; past a bound, every other one is dropped."""

    def __init__(self, callback: Callback | None, iterates: bool = True) -> None:
        self.iterations: list[Progress] = []
        self._callback = callback
        self._iterates = iterates

    def __call__(self, report: Progress) -> None:
        if not self._iterates:  # a classical method previews only its result
            report = replace(report, preview=None, objective=None)
        if report.preview:
            if len(self.iterations) >= MOST_RECORDED_ITERATIONS:
                del self.iterations[1::2]
            self.iterations.append(report)
        if self._callback:
            self._callback(report)


def execute(dataset: Dataset, recipe: Recipe, progress: Callback | None = None, record: bool = True) -> Run:
    """Fit and check. With `record`, the iterations are kept for replay."""
    run = with_cell_model(verdicts_only(dataset, recipe, progress, record), Reporter(progress))
    run = with_appearance(run, Reporter(progress))
    return run.amended(notes=(*notes_on(run), *map(Note, dataset.table.notes), *run.notes))


def verdicts_only(
    dataset: Dataset, recipe: Recipe, progress: Callback | None = None, record: bool = False
) -> Run:
    """The same fit as `execute`, with no cell model and no checks."""
    validate(recipe.estimator())
    if recipe.estimator().follows_time and not recipe.known_good:
        raise InputError(
            "A forecast is learned from a period in which all was well. "
            f"Mark the samples as known-good{flag('--known-good')}, or choose another method."
        )
    timeline_of(dataset, recipe)  # a column that cannot order the samples is refused before a long fit
    return _by_group(dataset, recipe, progress) if recipe.by else _fitted(dataset, recipe, progress, record)


def _by_group(dataset: Dataset, recipe: Recipe, progress: Callback | None) -> Run:
    """Each group's fit leaves out all other rows, and so also tells how well they would suit it."""
    reporter = Reporter(progress)
    groups = groups_of(dataset, recipe.by)
    if unknown := recipe.group_components.keys() - groups.keys():
        raise InputError(f"Column {recipe.by} has no group {listed(sorted(unknown))} to set components for.")
    _, X, usable = prepare(dataset, recipe, reporter)  # a fault of the whole is refused as such
    stated = np.full(len(X), UNSTATED)
    codes = np.select(list(groups.values()), range(len(groups)), UNSTATED)
    included = usable & ~recipe.excludes(len(X))
    runs: list[Run] = []
    parts: list[Part] = []
    failures: dict[str, list[str]] = {}
    for done, (level, rows) in enumerate(groups.items()):
        reporter.stage(f"Fitting {level}")
        try:
            if np.count_nonzero(rows & included) < FEWEST_IN_GROUP:
                raise InputError(f"A group needs at least {FEWEST_IN_GROUP} samples.")
            within = recipe.for_group(level, ~rows)
            run = _fitted(dataset, within, reporter.as_step(done, len(groups)), record=False, groups=codes)
        except InputError as error:
            stated[rows] = UNFITTED
            failures.setdefault(str(error), []).append(f"{level} ({np.count_nonzero(rows):,})")
            continue
        stated[rows] = len(runs)
        part = run.model.only_part
        parts.append(replace(part, preparation=replace(part.preparation, recipe=recipe), group=level))
        runs.append(run)
    if not runs:
        raise InputError(f"No group of {recipe.by} can be fitted. {next(iter(failures), '')}")
    fitted = np.sort(np.concatenate([run.fitted_rows for run in runs]))
    whole = merged(dataset, Model(parts=tuple(parts)), [run.placement for run in runs], stated, fitted)
    if weights := [run.weights for run in runs if run.weights is not None]:
        whole = replace(whole, weights=np.fmax.reduce(weights))  # only its own group weighs a row

    notes = [f"Not analysed, for lack of a model: {listed(which)}. {why}" for why, which in failures.items()]
    if unstated := int(np.count_nonzero(usable & (stated == UNSTATED))):
        notes.append(
            f"Without a {recipe.by}, and so judged in the closest group: {counted(unstated, 'sample')}."
        )
    notes += [*reporter.warnings, *_missing_notes(whole, X, usable)]
    notes += _notes_of_groups(parts, runs, reporter.warnings)
    return whole.amended(notes=tuple(map(Note, notes)))


def _notes_of_groups(parts: list[Part], runs: list[Run], said: list[str]) -> list[str]:
    """Each warning once, with its groups. Ties are usual in small groups, and so share one note."""
    groups: dict[str, list[str]] = {}
    tied = []
    ties = []
    for part, run in zip(parts, runs, strict=True):
        warnings = [each for each in run.warnings if each not in said]
        scaler = part.preparation.scaler
        names = tied_variables(scaler, part.layout) if scaler else ""
        if scaler and on_ties(names, scaler) in warnings:
            warnings.remove(on_ties(names, scaler))
            tied.append(f"group {part.group} ({names})")
            ties = [on_ties(listed(tied), scaler)]
        for warning in warnings:
            groups.setdefault(warning, []).append(part.group)
    return [*ties, *(f"In {listed(levels)}: {warning}" for warning, levels in groups.items())]


def _missing_notes(run: Run, X: Array, usable: Array) -> list[str]:
    tally = MissingTally(run.model.layout.names)
    tally.add(run.dataset, X, run.placement.filled_rows, usable)
    return tally.notes()


def _fitted(
    dataset: Dataset, recipe: Recipe, progress: Callback | None, record: bool, groups: Array | None = None
) -> Run:
    """If this is the fit of one group, `groups` has the code of each row's own."""
    estimator = recipe.estimator()
    reporter = Reporter(progress)
    recorder = Recorder(progress, estimator.iterates)
    record = record and not isinstance(progress, WithoutPreviews)
    preparation, X, usable = prepare(dataset, recipe, reporter)
    excluded = recipe.excludes(len(X))
    fitted = np.flatnonzero(usable & ~excluded)
    others = np.flatnonzero(usable & excluded)

    level = estimator.get_params().get("level", USUAL_LEVEL)
    if recipe.known_good:
        require_enough(len(fitted), level)

    if estimator.follows_time:
        require_few_variables(X.shape[1])

    classes = classes_for(dataset, recipe, fitted)

    def fit_to(rows: Array) -> Fit:
        recorder.iterations.clear()
        fit = estimator.fit(rows, classes, progress=recorder if record else progress).fit_
        if not recipe.known_good or estimator.follows_time:
            return fit
        line = timeline_of(dataset, recipe)
        times = line.values[fitted] if line else None
        return _with_limits_of_good(fit, rows, times, level, estimator.random_state, reporter)

    fit, gappy, filled = fit_with_missing(
        X if len(fitted) == len(X) else X[fitted], fit_to, reporter, estimator.judges_cells
    )
    part = Part(
        preparation=preparation,
        projection=fit.projection,
        judge=fit.judge,
        variances=fit.variances,
        variance_ratios=fit.variance_ratios,
    )
    if estimator.follows_time:
        codes = np.full(len(X), UNSTATED) if groups is None else groups
        line = timeline_of(dataset, recipe)
        part, placement = fitted_series(part, bounded(X), fitted, others, line, codes, reporter)
    else:
        pieces = [
            (fitted, Placement(fit.scores, fit.distances, gappy, filled)),
            (others, place(part, bounded(X[others]), reporter)),
        ]
        placement = Placement.joined(len(X), pieces)
    run = Run(
        dataset=dataset,
        model=Model(parts=(part,)),
        placement=placement,
        iterations=tuple(recorder.iterations),
        fitted_rows=fitted,
        edges=None if fit.edges is None else fitted[fit.edges],
        weights=_for_all_rows(fit.weights, fitted, len(X)),
    )
    missing = _missing_notes(run, X, usable) if groups is None else []
    return run.amended(notes=tuple(map(Note, (*reporter.warnings, *missing, *estimator.warnings_))))


def _for_all_rows(weights: Array | None, fitted: Array, n: int) -> Array | None:
    if weights is None:
        return None
    whole = np.full(n, np.nan)
    whole[fitted] = weights
    return whole


def _with_limits_of_good(
    fit: Fit, X: Array, times: Array | None, level: float, seed: int | None, progress: Reporter
) -> Fit:
    """Samples with times are held out in stretches of time, whatever the order of their rows."""
    # A judge by neighbours knows its rows by their places, so they cannot be sorted for it.
    if times is None or rises(times) or not fit.judge.own_subspace:
        return with_known_good_limits(fit, X, level, seed, times is not None, progress)
    order = np.argsort(times, kind="stable")
    fit = with_known_good_limits(fit, X[order], level, seed, True, progress)
    back = np.argsort(order)
    return replace(fit, scores=fit.scores[back], distances=fit.distances[back])


def place(part: Part, X: Array, progress: Reporter) -> Placement:
    """Judge prepared rows that were not in the fit."""
    rows = incomplete_rows(X)
    filled = part.judge.fill(X[rows], progress)
    if len(rows) and not part.method.judges_cells:
        X = X.copy()
        X[rows] = filled
    return Placement(part.projection.scores(X, progress), part.judge.distances(X, progress), rows, filled)
