"""Turning a run into a model for new samples."""

from dataclasses import replace

import numpy as np

from algorithms import InputError
from algorithms.diagnosis.judge import FittedRows
from algorithms.numerics.arrays import Array, evenly_spaced, subsample
from algorithms.progress import Callback, Reporter
from robustlens.analysis.grouping import combined
from robustlens.data.dataset import given_name
from robustlens.explain.advice import known_good_terms
from robustlens.explain.evidence import baseline
from robustlens.results.run import Model, Run
from robustlens.results.timeline import timeline
from robustlens.results.training import Training

MOST_REMEMBERED = 2000
# More rows would hardly move a limit. Those of many variables cost far more, so fewer must do.
MOST_CALIBRATING = 20_000
FEWEST_CALIBRATING = 800
CALIBRATING_PRODUCTS = 2_000_000_000


def frozen(run: Run, progress: Callback | None = None) -> Model:
    """The run's preparation and projection, with limits that hold for samples outside the fit."""
    if not run.is_fit:
        return run.model
    if run.members:
        return _of_groups([frozen(member, progress) for member in run.members])
    table = run.dataset.table
    notes = [note.text for note in known_good_terms(run.model)]
    seed = run.recipe.estimator().random_state
    rows = _calibrating_rows(run, seed)
    fitted = FittedRows(
        values=lambda: run.prepared(rows),
        distances=run.distances[rows],
        regular=~run.flagged[rows],
        seed=seed,
    )
    try:
        judge, distances = run.model.judge.for_new_samples(fitted, Reporter(progress))
    except InputError:
        judge = run.model.judge
        distances = fitted.distances
        notes.append(
            "There are too few distinct regular samples to calibrate. "
            "The model keeps its textbook cutoffs, which flag new samples too readily."
        )
    some = evenly_spaced(len(distances), MOST_REMEMBERED)
    line = timeline(run)
    training = Training(
        name=table.name,
        size=len(run.fitted_rows),
        label=run.dataset.label,
        units=table.units,
        below_limit=table.origin.options.below_limit,
        transposed=table.origin.options.transpose,
        reading=table.origin.options,
        whole_percent=table.origin.options.whole_percent,
        from_folder=table.origin.is_folder,
        scores=run.scores[rows[some]],
        distances=distances[some],
        baseline=baseline(run),
        unnamed=() if any(map(given_name, table.columns)) else table.numeric,
        notes=tuple(notes),
        time=line.column if line else "",
        day_first=line.day_first if line and not line.ambiguous else None,
    )
    preparation = replace(run.model.preparation, recipe=run.recipe.for_other_samples())
    return replace(run.model, preparation=preparation, judge=judge, training=training)


def _of_groups(groups: list[Model]) -> Model:
    whole = combined(groups)
    trainings = [model.saved_training() for model in groups]
    notes = dict.fromkeys(note for training in trainings for note in training.notes)
    size = sum(training.size for training in trainings)
    return replace(whole, training=replace(whole.saved_training(), size=size, notes=tuple(notes)))


def _calibrating_rows(run: Run, seed: int | None) -> Array:
    rows = run.fitted_rows
    p = len(run.model.layout.names)
    most = int(np.clip(CALIBRATING_PRODUCTS // p**2, FEWEST_CALIBRATING, MOST_CALIBRATING))
    return rows[subsample(len(rows), most, np.random.default_rng(seed))]
