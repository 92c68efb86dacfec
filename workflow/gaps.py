"""Fitting data that have missing cells, by filling them from the fit."""

from collections.abc import Callable

import numpy as np

from algorithms.arrays import Array
from algorithms.base import Fit
from algorithms.blocks import blockwise
from algorithms.progress import Reporter
from algorithms.scaling import fit_scaler

MOST_FITS = 6
# The filled cells have settled when they move by less than this share of a typical variable's spread.
SETTLED = 0.01


def rows_with_gaps(X: Array) -> Array:
    return np.flatnonzero(np.concatenate(blockwise(lambda b: np.isnan(X[b]).any(axis=1), len(X), X.shape[1])))


def fit_with_gaps(X: Array, fit_to: Callable[[Array], Fit], progress: Reporter) -> tuple[Fit, Array, Array]:
    """From column medians, alternate fitting and refilling. Returns the fit, the rows, and their values."""
    rows = rows_with_gaps(X)
    gappy = X[rows]
    if not len(rows):
        return fit_to(X), rows, gappy
    scaler, gaps = fit_scaler(X, robust=True, progress=progress), np.isnan(gappy)
    X, filled = X.copy(), np.where(gaps, scaler.center, gappy)
    for remaining in reversed(range(MOST_FITS)):
        X[rows] = filled
        fit = fit_to(X)
        progress.stage("Filling missing cells")
        refilled = fit.judge.fill(gappy, progress)
        if not remaining or np.abs(refilled - filled)[gaps].mean() <= SETTLED * scaler.spread.mean():
            break
        filled = refilled
    return fit, rows, filled
