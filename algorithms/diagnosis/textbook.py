"""The cutoffs of Hubert, Rousseeuw and Vanden Branden (2005), which assume Gaussian data."""

from collections.abc import Callable

import numpy as np

from algorithms.citation import Citation
from algorithms.diagnosis.judge import CLEAR_RISK, CutoffKind, Limits
from algorithms.numerics.arrays import Array
from algorithms.numerics.quantiles import chi2_quantile, normal_quantile
from algorithms.numerics.subspace import Subspace

LocationScale = Callable[[Array], tuple[Array, Array]]
# The most that a row may lie off an exact fit, in standard deviations of the weakest component.
EXACT_FIT_THICKNESS = 0.5

HUBERT_2005 = Citation(
    "Hubert, Rousseeuw and Vanden Branden",
    2005,
    "ROBPCA: a new approach to robust principal component analysis, Technometrics 47, 64-79.",
)
TEXTBOOK = CutoffKind(
    key="textbook",
    description="the cutoffs of Hubert, Rousseeuw and Vanden Branden (2005) at the {level:g} level",
    citation=HUBERT_2005,
    levelled=True,
    promises=True,
)


def orthogonal_cutoffs(distances: Array, estimate: LocationScale, *levels: float) -> Array:
    """Distances to the power 2/3 are close to Gaussian (Wilson and Hilferty)."""
    location, scale = estimate(np.cbrt(distances) ** 2)
    # The margin keeps distances that are equal but for rounding on the same side.
    scale = np.maximum(scale, 1e-9 * location)
    return np.array([(location + scale * normal_quantile(level)) ** 1.5 for level in levels])


def least_cutoff(subspace: Subspace, orthogonal: Array) -> float:
    """The floor under a cutoff on the orthogonal distance: as a rule, rounding noise.

    Where most rows lie exactly in the subspace, as with a yes-or-no column, they give the cutoff no scale.
    It then goes into the gap between them and the nearest other row, which changes no verdict on these rows.
    """
    off = orthogonal[orthogonal > subspace.noise]
    if len(off) > len(orthogonal) / 2 or subspace.k == len(subspace.center):
        return subspace.noise
    thickness = EXACT_FIT_THICKNESS * np.sqrt(subspace.variances.min())
    return max(subspace.noise, float(min(off.min() / 2, thickness) if len(off) else thickness / 50))


def textbook_limits(subspace: Subspace, distances: Array, estimate: LocationScale, level: float) -> Limits:
    levels = level, 1 - CLEAR_RISK / len(distances)
    within = [np.sqrt(chi2_quantile(each, subspace.k)) for each in levels]
    beyond = np.maximum(
        orthogonal_cutoffs(distances[:, 1], estimate, *levels), least_cutoff(subspace, distances[:, 1])
    )
    cutoffs, clear = np.column_stack([within, beyond])
    return Limits(cutoffs, clear, TEXTBOOK.key, level)
