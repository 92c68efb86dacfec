"""Classical and robust standardisation (Bulut, Öner and Sözen, eq. 10 to 13)."""

from dataclasses import dataclass

import numpy as np

from algorithms.numerics.arrays import Array, bounded, transposed
from algorithms.numerics.blocks import blockwise
from algorithms.numerics.univariate import MEAN_DEVIATION_TO_SD, median_mad_in_place
from algorithms.progress import Reporter

# A value further from a constant than this share of it differs by more than single-precision rounding.
REAL_DEPARTURE = 1e-7
# A departure from a constant counts as this many spreads in every variable at once.
LEAP = 50
FEWEST_FOR_CONSTANT = 3


@dataclass(frozen=True, eq=False)
class Scaler:
    center: Array
    spread: Array  # zero for a constant variable, which then has no part in the fit
    fallback: Array  # marks the variables whose MAD was zero, though they vary
    soft: bool = False  # whether long tails are drawn in
    constant: Array | None = None  # marks the variables that were measured, and always had one value

    def apply(self, X: Array, out: Array | None = None) -> Array:
        weights = np.divide(1, self.spread, out=np.zeros_like(self.spread), where=self.spread > 0)
        with np.errstate(over="ignore"):
            Z = np.subtract(X, self.center, out=out, order="C")
            departures = bounded(Z[..., self._watched])
            Z *= weights
        bounded(Z, out=Z)
        if self.soft:
            Z /= 2
            np.arcsinh(Z, out=Z)
            Z *= 2
        if not departures.size:
            return Z
        # A constant has no spread to measure by. Any departure is a leap, to which its size adds little.
        size = np.abs(departures)
        leaps = np.sign(departures) * (self._leap + np.log(size + self._units) - np.log(self._units))
        Z[..., self._watched] = np.where(
            size <= REAL_DEPARTURE * np.abs(self.center[self._watched]), 0, leaps
        )
        return Z

    def undo(self, Z: Array) -> Array:
        leaps = Z[..., self._watched]
        with np.errstate(over="ignore"):
            X = (bounded(2 * np.sinh(Z / 2)) if self.soft else Z) * self.spread + self.center
            if not leaps.size:
                return X
            size = bounded(self._units * np.expm1(np.maximum(np.abs(leaps) - self._leap, 0)))
        X[..., self._watched] += np.sign(leaps) * size
        return X

    @property
    def _watched(self) -> Array:
        return np.flatnonzero([] if self.constant is None else self.constant)

    @property
    def _units(self) -> Array:
        size = np.abs(self.center[self._watched])
        return np.where(size > 0, size, 1)

    @property
    def _leap(self) -> float:
        """Distances, and so their cutoffs, grow with the root of the number of variables."""
        return LEAP * float(np.sqrt(len(self.center)))


def fit_scaler(X: Array, robust: bool, progress: Reporter | None = None, *, soft: bool = False) -> Scaler:
    """Median and MAD, or mean and standard deviation, of each column. Missing cells are passed over."""
    estimate = _soft if soft else _robust if robust else _classical

    def summarise(block: slice) -> Array:
        columns = transposed(X[:, block])
        if np.isnan(columns).any():
            return np.hstack([estimate(_present(column)[None]) for column in columns])
        return estimate(columns)

    center, spread, fallback = np.hstack(blockwise(summarise, X.shape[1], len(X), progress, least=4))
    # A spread within the rounding error of the values is none.
    spread[spread <= 4 * np.finfo(float).eps * np.abs(center)] = 0
    constant = spread == 0
    constant[constant] = np.count_nonzero(~np.isnan(X[:, constant]), axis=0) >= FEWEST_FOR_CONSTANT
    return Scaler(center, spread, (fallback > 0) & (spread > 0), soft, constant)


def _present(column: Array) -> Array:
    values = column[~np.isnan(column)]
    return values if len(values) else np.zeros(1)


def _robust(columns: Array) -> Array:
    """It overwrites the columns."""
    center, spread = median_mad_in_place(columns)
    flat = spread <= 4 * np.finfo(float).eps * np.abs(center)
    spread[flat] = MEAN_DEVIATION_TO_SD * columns[flat].mean(axis=1)
    return np.array([center, spread, flat])


def _soft(columns: Array) -> Array:
    """The standard deviation stands in for a MAD of zero, since it makes less of a rare value."""
    deviation = _classical(columns)[1]
    center, spread, flat = _robust(columns)
    return np.array([center, np.where((flat > 0) & (spread > 0), deviation, spread), flat])


def _classical(columns: Array) -> Array:
    # Squares of very large or very small values would leave the range of float64.
    size = np.abs(columns).max(axis=1, keepdims=True)
    relative = columns / np.where(size > 0, size, 1)
    spread = relative.std(axis=1, ddof=min(1, columns.shape[1] - 1))
    return np.array([relative.mean(axis=1), spread, np.zeros(len(columns))]) * size.T
