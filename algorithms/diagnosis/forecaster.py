"""A linear forecast of each row from the rows before it, and the size of its errors."""

from dataclasses import dataclass

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.numerics.checks import ANY, LONGEST, bounded_by, finite, positive, require


@dataclass(frozen=True, eq=False, kw_only=True)
class Forecaster:
    """The forecast of x(t) is c + x(t - 1) A₁ + x(t - 2) A₂ + …"""

    intercept: Array  # c
    slopes: Array  # lags × p × p
    precision: Array  # Ω, the inverse covariance of the errors

    @property
    def lags(self) -> int:
        return len(self.slopes)

    def check(self, p: int) -> None:
        finite((p,), self.intercept)
        finite((ANY, p, p), self.slopes)
        finite((p, p), self.precision)
        bounded_by(LONGEST, self.intercept, self.slopes)
        positive((p,), np.diag(self.precision))
        require(np.linalg.eigvalsh(self._correlations)[0] > 0, "the errors of a forecast")

    @property
    def _correlations(self) -> Array:
        roots = np.sqrt(np.diag(self.precision))
        return self.precision / roots / roots[:, None]

    def forecasts(self, series: Array, rows: Array) -> Array:
        """Of these rows, which rise, and have at least `lags` rows before them."""
        forecasts = np.tile(self.intercept, (len(rows), 1))
        for lag, slopes in enumerate(self.slopes, start=1):
            forecasts += series[as_slice(rows - lag)] @ slopes
        return forecasts

    def surprise(self, errors: Array) -> tuple[Array, Array]:
        """Each row's eᵀΩe, and the share of it that would go if one variable alone were put right."""
        pulls = errors @ self.precision
        squares = np.maximum(np.einsum("ij,ij->i", pulls, errors), 0)
        pulls *= pulls
        pulls *= 1 / np.diag(self.precision)
        pulls *= 1 / np.maximum(squares, 1e-300)[:, None]
        return squares, pulls

    def completed(self, errors: Array) -> Array:
        """The missing errors S become -Ω[S, S]⁻¹ Ω[S, rest] e[rest], which the others make most likely.

        Zeros would break the ties between the errors, and raise an alarm of their own.
        """
        gaps = np.isnan(errors)
        errors = np.where(gaps, 0, errors)
        pulls = errors @ self.precision
        counts = gaps.sum(axis=1)
        for count in set(counts.tolist()) - {0}:
            rows = np.flatnonzero(counts == count)[:, None]
            cells = np.nonzero(gaps[rows[:, 0]])[1].reshape(-1, count)
            among = self.precision[cells[:, :, None], cells[:, None]]
            errors[rows, cells] = -np.linalg.solve(among, pulls[rows, cells][..., None])[..., 0]
        return errors


def as_slice(rows: Array) -> Array | slice:
    """Rising rows that leave none out are read without a copy."""
    if len(rows) and rows[-1] - rows[0] == len(rows) - 1:
        return slice(rows[0], rows[-1] + 1)
    return rows
