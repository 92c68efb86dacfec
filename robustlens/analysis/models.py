"""Turning a run into a model for new samples."""

from dataclasses import replace

import numpy as np

from algorithms import InputError
from algorithms.diagnosis.judge import FittedRows
from algorithms.numerics.arrays import Array, evenly_spaced, subsample
from algorithms.progress import Callback, Reporter
from robustlens.checks import dependence, known_good
from robustlens.data.dataset import given_name
from robustlens.explain.evidence import regular_range
from robustlens.explain.spikes import usual_roughness
from robustlens.results.dependence import ignores_dependence
from robustlens.results.model import Model, Part
from robustlens.results.run import PartView, Run
from robustlens.results.timeline import timeline
from robustlens.results.training import Remembered, Training

MOST_REMEMBERED = 2000
# More rows would hardly move a limit. Those of many variables cost far more, so fewer must do.
MOST_CALIBRATING = 20_000
FEWEST_CALIBRATING = 800
CALIBRATING_PRODUCTS = 2_000_000_000


def frozen(run: Run, progress: Callback | None = None) -> Model:
    """The run's preparation and projection, with limits that hold for samples outside the fit."""
    if not run.is_fit:
        return run.model
    reporter = Reporter(progress)
    parts = tuple(_frozen_part(view, reporter) for view in run.views)
    notes = [*dependence.warnings(run), *(finding.text for finding in known_good.check(run))]
    training = _training(run, (*notes, *dict.fromkeys(reporter.warnings)))
    return Model(parts=parts, cells=run.model.cells, training=training)


def _frozen_part(view: PartView, progress: Reporter) -> Part:
    run = view.run
    seed = run.recipe.estimator().random_state
    rows = _calibrating_rows(view, seed)
    fitted = FittedRows(
        values=lambda: view.prepared(rows),
        distances=run.distances[rows],
        regular=~run.flagged[rows],
        seed=seed,
    )
    try:
        judge, distances = view.part.judge.for_new_samples(fitted, Reporter(progress.callback))
    except InputError:
        judge = view.part.judge
        distances = fitted.distances
        progress.warn(
            "There are too few distinct regular samples to calibrate. "
            "The model keeps its textbook cutoffs, which flag new samples too readily."
        )
    some = evenly_spaced(len(distances), MOST_REMEMBERED)
    remembered = Remembered(
        size=len(view.fitted_rows),
        scores=run.scores[rows[some], : view.part.k],
        distances=distances[some],
        regular=regular_range(view),
        roughness=usual_roughness(view),
    )
    preparation = replace(view.part.preparation, recipe=run.recipe.for_other_samples())
    return replace(view.part, preparation=preparation, judge=judge, remembered=remembered)


def _training(run: Run, notes: tuple[str, ...]) -> Training:
    table = run.dataset.table
    line = timeline(run)
    return Training(
        name=table.name,
        size=len(run.fitted_rows),
        label=run.dataset.label,
        more_labels=run.dataset.more_labels,
        units=table.units,
        below_limit=table.origin.options.below_limit,
        transposed=table.origin.options.transpose,
        reading=replace(table.origin.options, weights=""),
        whole_percent=table.origin.options.whole_percent,
        from_folder=table.origin.is_folder,
        unnamed=() if any(map(given_name, table.columns)) else table.numeric,
        notes=notes,
        ignores_dependence=ignores_dependence(run),
        time=line.column if line else "",
        day_first=line.day_first if line else None,
    )


def _calibrating_rows(view: PartView, seed: int | None) -> Array:
    rows = view.fitted_rows
    p = len(view.part.layout.names)
    most = int(np.clip(CALIBRATING_PRODUCTS // p**2, FEWEST_CALIBRATING, MOST_CALIBRATING))
    return rows[subsample(len(rows), most, np.random.default_rng(seed))]
