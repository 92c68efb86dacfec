"""Baseline correction, by pybaselines."""

import warnings
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np

from algorithms.citation import Citation
from algorithms.numerics.arrays import Array
from algorithms.params import param
from robustlens.data.layout import Layout
from robustlens.steps.step import Step, bridged

FEWEST_POINTS = 5
USUAL_POINTS = 1000
LARGEST_PENALTY = 1e12  # beyond it, the banded solver loses the data to rounding
MOST_REMEMBERED_CELLS = 40_000_000

# A curve takes milliseconds, and the preview, the fit and the evidence each ask for it.
_baselines: dict[tuple[float, bytes], Array] = {}
# The library warns where a curve is all baseline, which is a fine answer.
warnings.filterwarnings("ignore", module="pybaselines")


@dataclass(frozen=True, kw_only=True)
class BaselineCorrection(Step):
    """Asymmetrically reweighted penalised least squares (arPLS), on each piece."""

    key = "baseline"
    title = "Baseline"
    summary = "Subtract a smooth background from under the peaks, such as fluorescence or drift."
    citation = Citation(
        "Baek, Park, Ahn and Choo",
        2015,
        "Baseline correction using asymmetrically reweighted penalized least squares smoothing, "
        "Analyst 140, 250-257.",
    )
    for_spectra = True
    subtracts = "baseline"

    stiffness: float = param(
        "Stiffness",
        default=6.0,
        low=1,
        high=10,
        help="Raise it if the baseline eats into the peaks; lower it if some background remains.",
    )
    dips: bool = param("Peaks point down", default=False, help="Tick it for transmittance or reflectance.")

    def apply(self, X: Array, layout: Layout, learned: Array | None) -> Array:
        # The penalty is on second differences, so this keeps its effect at any resolution.
        penalty = min(10**self.stiffness * (X.shape[1] / USUAL_POINTS) ** 4, LARGEST_PENALTY)
        side = -1 if self.dips else 1
        baselines = np.empty(X.shape)
        for piece in layout.pieces:
            for row, curve in enumerate(bridged(X[:, piece])):
                baselines[row, piece] = side * _baseline(side * curve, penalty)
        return X - baselines

    @property
    def name(self) -> str:
        return "baseline correction"

    @property
    def description(self) -> str:
        return f"subtracting an arPLS baseline of stiffness {self.stiffness:g}"


def _baseline(curve: Array, penalty: float) -> Array:
    from pybaselines import Baseline

    low = curve.min()
    size = np.ptp(curve)
    if len(curve) < FEWEST_POINTS or not 0 < size < np.inf:
        return np.full(len(curve), low)
    key = penalty, blake2b(curve.tobytes(), digest_size=16).digest()
    if (known := _baselines.get(key)) is None:
        if len(_baselines) * len(curve) > MOST_REMEMBERED_CELLS:
            _baselines.clear()
        known = _baselines[key] = low + size * Baseline().arpls((curve - low) / size, lam=penalty)[0]
    return known
