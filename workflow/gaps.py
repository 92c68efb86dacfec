"""Fitting data that have missing cells, by filling them from the fit."""

from collections.abc import Callable

import numpy as np

from algorithms.arrays import Array
from algorithms.base import Fit
from algorithms.blocks import blockwise
from algorithms.progress import Reporter
from algorithms.scaling import fit_scaler
from workflow.dataset import Dataset
from workflow.wording import counted, listed

MOST_FITS, MOST_NAMED = 6, 10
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


class GapTally:
    """The cells that were filled and the rows that were lost, over the pieces of a table."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self._names, self._filled = names, np.zeros(len(names), dtype=int)
        self._rows = self._lost = 0
        self._labels: list[str] = []

    def add(self, dataset: Dataset, gappy: Array, usable: Array) -> None:
        lost = np.flatnonzero(~usable)
        self._filled += np.isnan(gappy).sum(axis=0)
        self._labels += [dataset.label_of(row, self._rows) for row in lost[: MOST_NAMED - len(self._labels)]]
        self._rows, self._lost = self._rows + len(usable), self._lost + len(lost)

    def notes(self) -> list[str]:
        notes, names, counts = [], self._names, self._filled
        if counts.any():
            columns = listed(
                (f"{names[j]} ({counts[j]:,})" for j in np.flatnonzero(counts)),
                40 if len(names) <= 60 else 10,
            )
            notes.append(f"Filled {counted(counts.sum(), 'missing cell')} from the fit, in {columns}.")
        if self._lost:
            more = self._lost - len(self._labels)
            labels = listed(self._labels + [f"{more:,} more"] * bool(more))
            notes.append(
                f"Not analysed, for lack of usable values: {counted(self._lost, 'sample')} ({labels})."
            )
        return notes
