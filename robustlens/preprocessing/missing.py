"""Fitting data that have missing cells, by filling them from the fit."""

from collections.abc import Callable

import numpy as np

from algorithms.families.base import Fit
from algorithms.numerics.arrays import Array
from algorithms.numerics.blocks import blockwise
from algorithms.progress import Reporter
from algorithms.robust.scaling import fit_scaler
from robustlens.data.dataset import Dataset
from robustlens.wording import counted, listed

MOST_FITS = 6
MOST_NAMED = 10
# The filled cells have settled when they move by less than this share of a typical variable's spread.
SETTLED = 0.01


def gap_counts(X: Array) -> Array:
    """How many cells each row lacks."""
    counts = np.zeros(len(X), np.int32)

    def count(block: slice) -> None:
        missing = np.isnan(X[block])
        if missing.any():  # several times quicker to ask of the whole than of each row
            counts[block] = missing.sum(axis=1)

    blockwise(count, *X.shape)
    return counts


def incomplete_rows(X: Array) -> Array:
    return np.flatnonzero(gap_counts(X))


def fit_with_missing(
    X: Array, fit_to: Callable[[Array], Fit], progress: Reporter, takes_gaps: bool = False
) -> tuple[Fit, Array, Array]:
    """From column medians, alternate fitting and refilling. Returns the fit, the rows, and their values.

    A method that `takes_gaps` is fitted once, to the rows as they are.
    """
    rows = incomplete_rows(X)
    gappy = X[rows]
    if not len(rows):
        return fit_to(X), rows, gappy
    if takes_gaps:
        fit = fit_to(X)
        return fit, rows, fit.judge.fill(gappy, progress)
    scaler = fit_scaler(X, robust=True, progress=progress)
    gaps = np.isnan(gappy)
    X = X.copy()
    filled = np.where(gaps, scaler.center, gappy)
    for remaining in reversed(range(MOST_FITS)):
        X[rows] = filled
        fit = fit_to(X)
        progress.stage("Filling missing cells")
        refilled = fit.judge.fill(gappy, progress)
        if not remaining or np.abs(refilled - filled)[gaps].mean() <= SETTLED * scaler.spread.mean():
            break
        filled = refilled
    return fit, rows, filled


class NamedCount:
    """How many samples something befell, and the first few by name."""

    def __init__(self) -> None:
        self.count = 0
        self._names: list[str] = []

    def add(self, dataset: Dataset, rows: Array, offset: int) -> None:
        self._names += [dataset.name_of(row, offset) for row in rows[: MOST_NAMED - len(self._names)]]
        self.count += len(rows)

    def __str__(self) -> str:
        more = self.count - len(self._names)
        names = [*self._names, f"{more:,} more"] if more else self._names
        return f"{counted(self.count, 'sample')} ({listed(names)})"


class MissingTally:
    """The cells that were filled and the rows that were lost, over the pieces of a table."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self._names = names
        self._cells = np.zeros(len(names), dtype=int)
        self._filled = NamedCount()
        self._lost = NamedCount()
        self._seen = 0

    def add(self, dataset: Dataset, X: Array, filled_rows: Array, usable: Array) -> None:
        self._cells += np.isnan(X[filled_rows]).sum(axis=0)
        self._filled.add(dataset, filled_rows, self._seen)
        self._lost.add(dataset, np.flatnonzero(~usable), self._seen)
        self._seen += len(usable)

    def notes(self) -> list[str]:
        notes = []
        names = self._names
        cells = self._cells
        if self._filled.count:
            most = 40 if len(names) <= 60 else 10
            columns = listed((f"{names[j]} ({cells[j]:,})" for j in np.flatnonzero(cells)), most)
            words = f"Filled {counted(cells.sum(), 'missing cell')} from the fit, in {columns}."
            notes.append(f"{words} That touches {self._filled}.")
        if self._lost.count:
            notes.append(f"Not analysed, for lack of usable values: {self._lost}.")
        return notes
