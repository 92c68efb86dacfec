"""Savitzky-Golay smoothing and derivatives."""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial import legendre

from algorithms import InputError
from algorithms.citation import Citation
from algorithms.numerics.arrays import Array
from algorithms.params import param
from robustlens.data.layout import Layout
from robustlens.steps.step import Step, bridged


@dataclass(frozen=True, kw_only=True)
class SavitzkyGolay(Step):
    """Derivatives are per step of the axis, towards its higher end. Missing cells are bridged meanwhile."""

    key = "savgol"
    title = "Smooth or derivative"
    summary = "Savitzky–Golay smoothing of spectra, or their derivative."
    citation = Citation(
        "Savitzky and Golay",
        1964,
        "Smoothing and differentiation of data by simplified least squares procedures, "
        "Analytical Chemistry 36, 1627-1639.",
    )
    for_spectra = True

    window: int = param(
        "Window", default=11, low=3, high=9999, help="How many variables are smoothed together; odd."
    )
    order: int = param(
        "Polynomial", default=2, low=0, high=6, help="The order of the polynomial fitted in each window."
    )
    derivative: int = param(
        "Derivative", default=0, low=0, high=3, help="0 smooths; 1 removes an offset, 2 a slope."
    )

    def fit(self, X: Array, layout: Layout) -> Array | None:
        """The signs for a falling axis. They are stored, since models of earlier releases go without."""
        window = self.window
        order = self.order
        derivative = self.derivative
        longest = max(piece.stop - piece.start for piece in layout.pieces)
        if window % 2 == 0 or not derivative <= order < window <= longest:
            raise InputError(
                f"Savitzky–Golay needs an odd window of at most {longest} variables, a polynomial order "
                f"below it, and a derivative of at most that order. They are {window}, {order} and "
                f"{derivative}."
            )
        falls = layout.positions[0] > layout.positions[-1]
        return np.full(X.shape[1], -1.0) if falls and derivative % 2 else None

    def apply(self, X: Array, layout: Layout, learned: Array | None) -> Array:
        filtered = np.hstack([self._filtered(bridged(X[:, piece])) for piece in layout.pieces])
        if learned is not None:
            filtered *= learned
        return np.where(np.isnan(X), np.nan, filtered)

    def _filtered(self, X: Array) -> Array:
        """A piece that is shorter than the window gets one polynomial, as the two ends of a long one do."""
        from scipy.ndimage import correlate1d

        window = min(self.window, X.shape[1])
        order = min(self.order, window - 1)
        half = window // 2
        points = np.linspace(-1, 1, window)
        # Legendre polynomials on [-1, 1], since plain powers of a long window cannot be told apart.
        fit = np.linalg.pinv(legendre.legvander(points, order))
        slopes = legendre.legder(np.eye(order + 1), self.derivative, scl=2 / max(window - 1, 1))
        values = legendre.legval(points, slopes)
        if window == X.shape[1]:
            return X @ fit.T @ values
        result = correlate1d(X, fit.T @ values[:, half], axis=1)
        result[:, :half] = X[:, :window] @ fit.T @ values[:, :half]
        result[:, -half:] = X[:, -window:] @ fit.T @ values[:, -half:]
        return result

    @property
    def derives(self) -> int:
        return self.derivative

    @property
    def name(self) -> str:
        return ("smoothing", "1st derivative", "2nd derivative", "3rd derivative")[self.derivative]

    @property
    def description(self) -> str:
        settings = f"window {self.window}, order {self.order}, derivative {self.derivative}"
        return f"a Savitzky–Golay filter of {settings}"
