"""Classical and robust standardisation (Bulut, Öner and Sözen, eq. 10 to 13)."""

from dataclasses import dataclass

import numpy as np

from algorithms.numerics.arrays import Array, bounded
from algorithms.numerics.blocks import blockwise
from algorithms.numerics.univariate import MEAN_DEVIATION_TO_SD, median_mad
from algorithms.progress import Reporter


@dataclass(frozen=True, eq=False)
class Scaler:
    center: Array
    spread: Array  # zero for a constant variable, which then carries no weight
    fallback: Array  # marks the variables whose MAD was zero, though they vary

    def apply(self, X: Array) -> Array:
        weights = np.divide(1, self.spread, out=np.zeros_like(self.spread), where=self.spread > 0)
        with np.errstate(over="ignore"):
            Z = np.subtract(X, self.center, order="C")
            Z *= weights
        return bounded(Z, out=Z)

    def undo(self, Z: Array) -> Array:
        return Z * self.spread + self.center


def fit_scaler(X: Array, robust: bool, progress: Reporter | None = None) -> Scaler:
    """Median and MAD, or mean and standard deviation, of each column. Missing cells are passed over."""
    estimate = _robust if robust else _classical

    def summarise(block: slice) -> Array:
        columns = np.ascontiguousarray(X[:, block].T)
        if np.isnan(columns).any():
            return np.hstack([estimate(_present(column)[None]) for column in columns])
        return estimate(columns)

    center, spread, fallback = np.hstack(blockwise(summarise, X.shape[1], len(X), progress, least=4))
    # A spread within the rounding error of the values is none.
    spread[spread <= 4 * np.finfo(float).eps * np.abs(center)] = 0
    return Scaler(center, spread, (fallback > 0) & (spread > 0))


def _present(column: Array) -> Array:
    values = column[~np.isnan(column)]
    return values if len(values) else np.zeros(1)


def _robust(columns: Array) -> Array:
    center, spread = median_mad(columns)
    flat = spread <= 4 * np.finfo(float).eps * np.abs(center)
    spread[flat] = MEAN_DEVIATION_TO_SD * np.abs(columns[flat] - center[flat, None]).mean(axis=1)
    return np.array([center, spread, flat])


def _classical(columns: Array) -> Array:
    # Squares of very large or very small values would leave the range of float64.
    size = np.abs(columns).max(axis=1, keepdims=True)
    relative = columns / np.where(size > 0, size, 1)
    spread = relative.std(axis=1, ddof=min(1, columns.shape[1] - 1))
    return np.array([relative.mean(axis=1), spread, np.zeros(len(columns))]) * size.T
