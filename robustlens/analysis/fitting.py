"""The one way from a dataset to a result, for the window, the commands and the studies."""

import numpy as np

from algorithms.diagnosis.judge import USUAL_LEVEL
from algorithms.families.base import Fit
from algorithms.families.known_good import require_enough, vouched
from algorithms.numerics.arrays import Array, bounded
from algorithms.params import validate
from algorithms.progress import Callback, Progress, Reporter
from robustlens.data.dataset import Dataset
from robustlens.explain.advice import advice
from robustlens.preprocessing.missing import MissingTally, fit_with_missing, incomplete_rows
from robustlens.preprocessing.preparation import prepare
from robustlens.recipe import Recipe
from robustlens.results.run import Model, Note, Placement, Run

MOST_RECORDED_ITERATIONS = 200


class Recorder:
    """Passes progress on and keeps the iterations; past a bound, every other one is dropped."""

    def __init__(self, callback: Callback | None) -> None:
        self.iterations: list[Progress] = []
        self._callback = callback

    def __call__(self, report: Progress) -> None:
        if report.preview:
            if len(self.iterations) >= MOST_RECORDED_ITERATIONS:
                del self.iterations[1::2]
            self.iterations.append(report)
        if self._callback:
            self._callback(report)


def execute(dataset: Dataset, recipe: Recipe, progress: Callback | None = None, record: bool = True) -> Run:
    """With `record`, the iterations are kept for replay."""
    estimator = recipe.estimator()
    validate(estimator)
    reporter, recorder = Reporter(progress), Recorder(progress)
    preparation, X, usable = prepare(dataset, recipe, reporter)
    excluded = recipe.excludes(len(X))
    fitted, others = np.flatnonzero(usable & ~excluded), np.flatnonzero(usable & excluded)

    level = estimator.get_params().get("level", USUAL_LEVEL)
    if recipe.known_good:
        require_enough(len(fitted), level)

    def fit_to(rows: Array) -> Fit:
        recorder.iterations.clear()
        fit = estimator.fit(rows, progress=recorder if record else progress).fit_
        return (
            vouched(fit, rows, level, estimator.random_state, False, reporter) if recipe.known_good else fit
        )

    fit, gappy, filled = fit_with_missing(X if len(fitted) == len(X) else X[fitted], fit_to, reporter)
    model = Model(
        preparation=preparation,
        projection=fit.projection,
        judge=fit.judge,
        variances=fit.variances,
        spectrum=fit.spectrum,
    )
    parts = [
        (fitted, Placement(fit.scores, fit.distances, gappy, filled)),
        (others, place(model, bounded(X[others]), reporter)),
    ]
    placement = Placement.joined(len(X), parts)
    run = Run(
        dataset=dataset,
        model=model,
        placement=placement,
        iterations=tuple(recorder.iterations),
        fitted_rows=fitted,
        edges=None if fit.edges is None else fitted[fit.edges],
    )
    gaps = MissingTally(model.layout.names)
    gaps.add(dataset, X, placement.filled_rows, usable)
    warnings = *dataset.table.notes, *reporter.warnings, *gaps.notes(), *estimator.warnings_
    return run.amended(notes=(*advice(run), *map(Note, warnings)))


def place(model: Model, X: Array, progress: Reporter) -> Placement:
    """Judge prepared rows that had no part in the fit, each on its own."""
    rows = incomplete_rows(X)
    filled = model.judge.fill(X[rows], progress)
    if len(rows):
        X = X.copy()
        X[rows] = filled
    return Placement(model.projection.scores(X, progress), model.judge.distances(X, progress), rows, filled)
