"""Savitzky-Golay smoothing and derivatives."""

from dataclasses import dataclass

import numpy as np

from algorithms import InputError
from algorithms.citation import Citation
from algorithms.numerics.arrays import Array
from algorithms.params import param
from robustlens.data.layout import Layout
from robustlens.steps.step import Step


@dataclass(frozen=True, kw_only=True)
class SavitzkyGolay(Step):
    """Derivatives are per step of the axis. Missing cells are bridged meanwhile."""

    key = "savgol"
    title = "Smooth"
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

    def fit(self, X: Array, layout: Layout) -> None:
        window, order, derivative = self.window, self.order, self.derivative
        if window % 2 == 0 or not derivative <= order < window <= X.shape[1]:
            raise InputError(
                f"Savitzky–Golay needs an odd window of at most {X.shape[1]} variables, a polynomial order "
                f"below it, and a derivative of at most that order. They are {window}, {order} and "
                f"{derivative}."
            )

    def apply(self, X: Array, layout: Layout, learned: Array | None) -> Array:
        from scipy.signal import savgol_filter

        gaps, bridged, steps = np.isnan(X), X.copy(), np.arange(X.shape[1])
        for row in np.flatnonzero(gaps.any(axis=1)):
            known = ~gaps[row]
            bridged[row] = np.interp(steps, steps[known], X[row, known]) if known.any() else 0
        return np.where(
            gaps, np.nan, savgol_filter(bridged, self.window, self.order, self.derivative, axis=1)
        )

    @property
    def name(self) -> str:
        return ("smoothing", "1st derivative", "2nd derivative", "3rd derivative")[self.derivative]

    @property
    def description(self) -> str:
        settings = f"window {self.window}, order {self.order}, derivative {self.derivative}"
        return f"a Savitzky–Golay filter of {settings}"
