"""Giving a fit of a table the model of its cells."""

from dataclasses import replace

import numpy as np

from algorithms.diagnosis.cell_screen import (
    FEWEST_ROWS,
    FEWEST_VARIABLES,
    MOST_VARIABLES,
    CellScreen,
    suspect_limit,
)
from algorithms.numerics.arrays import Array, subsample
from algorithms.numerics.blocks import serial_blas
from algorithms.progress import Reporter
from algorithms.robust.cell_prediction import usual_errors
from robustlens.data.layout import Kind
from robustlens.explain.suspects import judged_cells
from robustlens.results.model import Part
from robustlens.results.run import PartView, Run

MOST_SAMPLED = 2000
FEWEST_OF_GROUP = 100
BULK = 0.8


def with_cell_model(run: Run, progress: Reporter) -> Run:
    """A method that judges cells keeps its own, and only learns their usual errors."""
    model = run.model
    if model.layout.kind != Kind.TABLE or len(run.fitted_rows) < FEWEST_ROWS:
        return run
    if model.method.follows_time:  # its reasons must be those of the forecast
        return run
    if model.method.judges_cells:
        return replace(run, model=replace(model, parts=tuple(map(_with_suspect_limits, run.views))))
    if not FEWEST_VARIABLES <= len(model.layout.names) <= MOST_VARIABLES:
        return run
    progress.stage("Modelling the cells")
    rows = _with_rare_values(run, np.concatenate([_sample(view) for view in run.views]))
    with serial_blas():
        cells = CellScreen.of(
            run.values(rows), run.part_codes(rows), ~run.flagged[rows], len(run.fitted_rows)
        )
    return replace(run, model=replace(model, cells=cells))


def _sample(view: PartView) -> Array:
    rows = view.fitted_rows
    most = max(MOST_SAMPLED * len(rows) // len(view.run.fitted_rows), FEWEST_OF_GROUP)
    rng = np.random.default_rng(view.run.recipe.estimator().random_state)
    return rows[subsample(len(rows), most, rng)]


def _with_rare_values(run: Run, rows: Array) -> Array:
    """A variable that is constant in the sample need not be so in the table."""
    X = run.values(rows)
    rare = []
    for j in np.flatnonzero(np.fmin.reduce(X) == np.fmax.reduce(X)):
        column = run.dataset.table.column(run.model.layout.names[j])[run.fitted_rows]
        rare.append(run.fitted_rows[np.abs(column - np.fmin.reduce(X[:, j])) > 0][:1])
    return np.unique(np.concatenate([rows, *rare]))


def _with_suspect_limits(view: PartView) -> Part:
    rows = _sample(view)
    cells = judged_cells(view, rows)
    assert cells
    z = np.where(np.isnan(view.run.values(rows)), np.nan, cells.z)
    limit = suspect_limit(len(view.run.fitted_rows) * z.shape[1])
    # Cellwise PCA is for tables in which a tenth of the cells may be wrong, and those must not pass for
    # usual. A tail counts only as far as the bulk bears it out.
    usual = np.minimum(usual_errors(z), usual_errors(z, BULK) ** 2)
    return replace(view.part, usual_errors=usual, suspect_limit=limit)
