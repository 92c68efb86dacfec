"""Outlyingness and cutoffs that allow for skewed data (Hubert, Rousseeuw and Verdonck 2009)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from algorithms.citation import Citation
from algorithms.diagnosis.judge import CutoffKind, Limits
from algorithms.diagnosis.subspace_judge import SubspaceJudge
from algorithms.diagnosis.textbook import least_cutoff
from algorithms.numerics.arrays import Array, subsample
from algorithms.numerics.blocks import blockwise
from algorithms.numerics.checks import ANY, finite, positive
from algorithms.numerics.linalg import central_row
from algorithms.numerics.subspace import Subspace
from algorithms.progress import Reporter
from algorithms.robust.outlyingness import USUAL_DIRECTIONS, pair_directions
from algorithms.robust.pairwise import medcouple

WHISKER_ROWS = 5000

ADJUSTED_BOXPLOT = CutoffKind(
    key="adjusted boxplot",
    description="the skew-adjusted cutoffs of Hubert, Rousseeuw and Verdonck (2009)",
    citation=Citation(
        "Hubert, Rousseeuw and Verdonck",
        2009,
        "Robust PCA for skewed data and its outlier map, Computational Statistics and Data Analysis 53, "
        "2264-2274.",
    ),
)


def fences(values: Array, skewness: float) -> tuple[float, float]:
    """The adjusted boxplot of Hubert and Vandervieren (2008)."""
    first, third = np.quantile(values, [0.25, 0.75])
    down, up = (-4, 3) if skewness >= 0 else (-3, 4)
    reach = 1.5 * (third - first)
    return first - reach * np.exp(down * skewness), third + reach * np.exp(up * skewness)


def upper_fence(distances: Array) -> float:
    """The margin keeps distances that are equal but for rounding on the same side."""
    return fences(distances, max(medcouple(distances), 0))[1] * (1 + 1e-9)


@dataclass(frozen=True, eq=False)
class Whiskers:
    """An adjusted boxplot on each of many directions."""

    origin: Array
    directions: Array
    medians: Array
    below: Array  # from the median to the end of each whisker
    above: Array

    @staticmethod
    def of(X: Array, count: int | None, rng: np.random.Generator, progress: Reporter) -> "Whiskers":
        origin = central_row(X)
        directions = pair_directions(X, count or USUAL_DIRECTIONS, rng)
        sample = X[subsample(len(X), WHISKER_ROWS, rng)] - origin
        boxes = []
        for step, direction in enumerate(directions):
            progress.step(step, len(directions))
            values = sample @ direction
            low, high = fences(values, medcouple(values))
            inside = values[(values >= low) & (values <= high)]
            middle = np.median(values)
            sides = middle - inside.min(), inside.max() - middle
            # Ties can leave a whisker no length. It borrows the other's, or the mean deviation.
            spare = max(sides) or np.abs(values - middle).mean() or 1
            boxes.append([middle, *(side if side > 1e-9 * spare else spare for side in sides)])
        return Whiskers(origin, directions, *np.array(boxes).T)

    def check(self, k: int) -> None:
        finite((k,), self.origin)
        finite((len(self.medians) or 1, k), self.directions)
        finite((ANY,), self.medians)
        positive(self.medians.shape, self.below, self.above)

    def outlyingness(self, X: Array, progress: Reporter | None = None) -> Array:
        def furthest(block: slice) -> Array:
            offsets = (X[block] - self.origin) @ self.directions.T - self.medians
            return np.maximum(offsets / self.above, offsets / -self.below).max(axis=1)

        return np.concatenate(blockwise(furthest, len(X), max(len(self.medians), X.shape[1]), progress))


@dataclass(frozen=True, eq=False, kw_only=True)
class SkewJudge(SubspaceJudge):
    """The score distance is the adjusted outlyingness of the standardised scores."""

    key = "skew judge"
    parts: ClassVar[Mapping[str, type]] = {"whiskers": Whiskers}
    whiskers: Whiskers

    def check(self, p: int) -> None:
        super().check(p)
        self.whiskers.check(self.subspace.k)

    def distances(self, X: Array, progress: Reporter | None = None) -> Array:
        scores, distances = self.subspace.measure(X, progress)
        distances[:, 0] = self.whiskers.outlyingness(scores / np.sqrt(self.subspace.variances), progress)
        return distances


def skew_diagnosis(
    subspace: Subspace, scores: Array, orthogonal: Array, rng: np.random.Generator, progress: Reporter
) -> tuple[SkewJudge, Array]:
    standard = scores / np.sqrt(subspace.variances)
    whiskers = Whiskers.of(standard, None, rng, progress)
    within = whiskers.outlyingness(standard, progress)
    cutoffs = np.maximum(
        [upper_fence(within), upper_fence(orthogonal)], [1e-9, least_cutoff(subspace, orthogonal)]
    )
    judge = SkewJudge(
        subspace=subspace, whiskers=whiskers, limits=Limits(cutoffs, 2 * cutoffs, ADJUSTED_BOXPLOT.key)
    )
    return judge, np.column_stack([within, orthogonal])
