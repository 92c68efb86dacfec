"""The one way from a dataset to a result, for the window, the commands and the studies."""

import numpy as np

from algorithms import InputError
from algorithms.base import FEWEST_ROWS
from algorithms.params import validate
from algorithms.progress import Callback, Progress, Reporter
from workflow.dataset import Dataset
from workflow.preparation import prepare
from workflow.recipe import Recipe
from workflow.run import Model, Run
from workflow.wording import counted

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
    validate(recipe)
    validate(estimator)
    _check(dataset)
    reporter, recorder = Reporter(progress), Recorder(progress)
    preparation, X = prepare(dataset, recipe, reporter)
    fit = estimator.fit(X, progress=recorder if record else progress).fit_
    model = Model(
        recipe=recipe,
        preparation=preparation,
        projection=fit.projection,
        judge=fit.judge,
        variances=fit.variances,
        spectrum=fit.spectrum,
    )
    return Run(
        dataset=dataset,
        model=model,
        scores=fit.scores,
        distances=fit.distances,
        warnings=(*dataset.table.notes, *reporter.warnings, *estimator.warnings_),
        iterations=tuple(recorder.iterations),
        fitted_rows=np.arange(len(dataset)),
        edges=fit.edges,
    )


def _check(dataset: Dataset) -> None:
    if not dataset.variables:
        raise InputError(f"{dataset.table.name} has no numeric column to analyse.")
    if len(dataset) < FEWEST_ROWS:
        raise InputError(
            f"At least {FEWEST_ROWS} rows are needed, but the data have {counted(len(dataset), 'row')}."
        )
    for row, column in np.argwhere(~np.isfinite(dataset.values))[:1]:
        raise InputError(f"Row {row + 1} has no value in column {dataset.variables[column]!r}.")
