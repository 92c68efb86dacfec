"""Baseline correction, by pybaselines."""

import warnings
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np

from algorithms.citation import Citation
from algorithms.numerics.arrays import Array, evenly_spaced
from algorithms.params import param
from robustlens.data.layout import Layout
from robustlens.steps.step import Step, bridged

FEWEST_POINTS = 5
USUAL_POINTS = 1000
LARGEST_PENALTY = 1e12  # beyond it, the banded solver loses the data to rounding
MOST_FOR_MEDIAN = 500
ROUNDS = 10
PEAK_HEIGHT = 4  # in standard deviations of the noise
LEAST_WEIGHT = 1e-9  # so that the system has a solution whatever the weights
MOST_REMEMBERED_CELLS = 40_000_000

# A curve takes milliseconds, and the preview, the fit and the evidence each ask for it.
_baselines: dict[tuple[float, bool, bytes], Array] = {}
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

    def fit(self, X: Array, layout: Layout) -> Array | None:
        """Of spectra in pieces, the weights that arPLS gives to the median spectrum.

        A short piece has little background, and arPLS would find it at other places in each spectrum.
        Their baselines would then fan out at the ends.
        """
        if not layout.breaks:
            return None
        side = -1 if self.dips else 1
        some = side * X[evenly_spaced(len(X), MOST_FOR_MEDIAN)]
        medians = (np.median(bridged(some[:, piece]), axis=0) for piece in layout.pieces)
        return np.concatenate([_background(curve, self._penalty(layout)) for curve in medians])

    def _penalty(self, layout: Layout) -> float:
        """It is on second differences, so this keeps its effect at any resolution."""
        return float(min(10**self.stiffness * (len(layout.names) / USUAL_POINTS) ** 4, LARGEST_PENALTY))

    def apply(self, X: Array, layout: Layout, learned: Array | None) -> Array:
        penalty = self._penalty(layout)
        side = -1 if self.dips else 1
        baselines = np.empty(X.shape)
        for piece in layout.pieces:
            background = None if learned is None else learned[piece]
            for row, curve in enumerate(bridged(X[:, piece])):
                baselines[row, piece] = side * _baseline(side * curve, penalty, background)
        return X - baselines

    @property
    def name(self) -> str:
        return "baseline correction"

    @property
    def description(self) -> str:
        return f"subtracting an arPLS baseline of stiffness {self.stiffness:g}"


def _background(curve: Array, penalty: float) -> Array:
    """For each point, how far it counts as background, from 0 to 1."""
    from pybaselines import Baseline

    size = np.ptp(curve)
    if len(curve) < FEWEST_POINTS or not 0 < size < np.inf:
        return np.ones(len(curve))
    return np.asarray(Baseline().arpls((curve - curve.min()) / size, lam=penalty)[1]["weights"])


def _fitted(curve: Array, penalty: float, background: Array | None) -> Array:
    """By arPLS, or through the given background, less any peak that this curve has there."""
    from pybaselines import Baseline
    from pybaselines.utils import whittaker_smooth
    from scipy.special import expit

    if background is None:
        return np.asarray(Baseline().arpls(curve, lam=penalty)[0])
    weights = background
    for _ in range(ROUNDS):
        baseline = whittaker_smooth(curve, lam=penalty, weights=weights + LEAST_WEIGHT)
        heights = curve - baseline
        # Peaks point up, so what lies under the baseline is one half of the noise.
        noise = np.sqrt(2 * np.average(np.minimum(heights, 0) ** 2, weights=weights + LEAST_WEIGHT))
        weights = background * expit(2 * (PEAK_HEIGHT - heights / max(noise, 1e-12)))
    return np.asarray(baseline)


def _baseline(curve: Array, penalty: float, background: Array | None) -> Array:
    low = curve.min()
    size = np.ptp(curve)
    if len(curve) < FEWEST_POINTS or not 0 < size < np.inf:
        return np.full(len(curve), low)
    inputs = curve if background is None else np.r_[curve, background]
    key = penalty, background is None, blake2b(inputs.tobytes(), digest_size=16).digest()
    if (known := _baselines.get(key)) is None:
        if len(_baselines) * len(curve) > MOST_REMEMBERED_CELLS:
            _baselines.clear()
        known = _baselines[key] = low + size * _fitted((curve - low) / size, penalty, background)
    return known
