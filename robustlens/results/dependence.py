"""Whether samples resemble those just before them, as the readings of a running process do."""

from collections.abc import Callable

import numpy as np

from algorithms.diagnosis.forecast_judge import ages_of, gaps_in, usual_step
from algorithms.methods.forecast import LAGS
from algorithms.numerics.arrays import Array, evenly_spaced
from robustlens.data.layout import Kind, Layout
from robustlens.data.memo import derived
from robustlens.results.run import Run
from robustlens.results.timeline import Timeline, timeline

FORECAST = "forecast"
# The tables for which that method is advised.
FEWEST_ROWS = 100
ROWS_PER_VARIABLE = 5
MOST_VARIABLES = 200

LEAST_CORRELATION = 0.1
STANDARD_ERRORS = 4
FURTHER = 10  # rows
# These bound the time of the look.
MOST_PAIRS = 2000
MOST_CELLS = 2_000_000


def suits_forecasts(rows: Array, layout: Layout, line: Timeline | None) -> bool:
    """Whether these rows are enough to learn forecasts from, and most of them follow on from others."""
    p = len(layout.names)
    if layout.kind != Kind.TABLE or p > MOST_VARIABLES or len(rows) < max(FEWEST_ROWS, ROWS_PER_VARIABLE * p):
        return False
    times = np.sort(line.values[rows]) if line else rows.astype(float)
    ages = ages_of(gaps_in(times, usual_step(times)))
    return bool(np.mean(ages > LAGS) >= 0.5)


@derived
def ignores_dependence(run: Run) -> bool:
    """Whether the limits take known-good samples as independent, though these depend on each other."""
    if not run.recipe.known_good or run.model.method.follows_time:
        return False
    if run.model.training:
        return run.model.training.ignores_dependence
    line = timeline(run)
    p = len(run.model.layout.names)
    return any(neighbours_correlate(view.prepared, view.fitted_rows, p, line) for view in run.views)


def neighbours_correlate(
    values: Callable[[Array], Array], rows: Array, p: int, line: Timeline | None
) -> bool:
    """Whether each of the rows is like the next, in the mean over the p variables that `values` gives.

    Without times, a table may merely be sorted, as by its classes. So there the next row must also be more
    alike than one a little further on.
    """
    if line:
        rows = line.order[np.isin(line.order, rows)]
    if len(rows) <= FURTHER + 1:
        return False
    starts = evenly_spaced(len(rows) - FURTHER, min(MOST_PAIRS, max(MOST_CELLS // p, FEWEST_ROWS)))
    columns = evenly_spaced(p, MOST_VARIABLES)
    now, following, further = (values(rows[starts + lag])[:, columns] for lag in (0, 1, FURTHER))
    now, following, further = _standardised(np.stack([now, following, further]))
    if not now.size:
        return False
    correlation = np.mean(now * following)
    if not line:
        correlation -= max(np.mean(now * further), 0)
    # Variables that move together count as fewer witnesses.
    n, p = now.shape
    standard_error = np.linalg.norm(now.T @ now / n) / (p * np.sqrt(n))
    return bool(correlation > max(LEAST_CORRELATION, STANDARD_ERRORS * standard_error))


def _standardised(tables: Array) -> Array:
    """Without the variables that are constant in any of the tables. A missing cell becomes the mean."""
    varying = (np.fmin.reduce(tables, axis=1) < np.fmax.reduce(tables, axis=1)).all(axis=0)
    tables = tables[:, :, varying]
    tables = tables / np.nanmax(np.abs(tables), axis=1, keepdims=True)  # so that no square overflows
    centred = np.nan_to_num(tables - np.nanmean(tables, axis=1, keepdims=True))
    return centred / centred.std(axis=1, keepdims=True)
