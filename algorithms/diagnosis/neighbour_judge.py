"""Judging rows by their distance from the centre and from their neighbours. No projection is involved."""

from dataclasses import dataclass, replace

import numpy as np

from algorithms.diagnosis.judge import Attribution, CutoffKind, Judge, Limits, Vocabulary
from algorithms.numerics.arrays import Array, norms
from algorithms.numerics.blocks import blockwise
from algorithms.numerics.checks import LONGEST, bounded_by, finite, require
from algorithms.numerics.neighbours import nearest
from algorithms.numerics.univariate import median_mad
from algorithms.progress import Reporter

REMOTE = 1

EMPIRICAL = CutoffKind(
    key="empirical", description="empirical cutoffs from the median and the median absolute deviation"
)


def bulk_location_scale(values: Array) -> tuple[float, float]:
    """Median and MAD of the lower bulk of some distances, grown from their lowest three quarters."""
    limit = float(np.quantile(values, 0.75))
    count = 0
    for _ in range(20):
        bulk = values[values <= limit]
        if len(bulk) == count:
            break
        location, scale = map(float, median_mad(bulk))
        scale = max(scale, 0.02 * location) or float(values.max())
        limit = location + 3 * scale
        count = len(bulk)
    return location, scale


def neighbour_limits(distances: Array) -> Limits:
    (m_b, s_b), (m_a, s_a) = map(bulk_location_scale, distances.T)
    cutoffs = np.array([m_b + 4 * s_b, max(m_a + 3 * s_a, 0.5 * m_b)])
    return Limits(cutoffs, 2 * cutoffs, EMPIRICAL.key)


def remoteness(X: Array, center: Array) -> Array:
    return np.concatenate(blockwise(lambda block: norms(X[block] - center), len(X), X.shape[1]))


@dataclass(frozen=True, eq=False, kw_only=True)
class NeighbourJudge(Judge):
    key = "neighbour judge"
    vocabulary = Vocabulary(
        distances=("Remoteness", "Isolation"),
        verdicts=("regular", "remote", "isolated", "remote and isolated"),
        measures=("Far from the bulk", "Far from its neighbours"),
        flags=("remote", "isolated"),
        meanings=(
            "It lies within the usual range, close to other samples.",
            "It lies far from the bulk of the samples, but has close neighbours: a distant group.",
            "It lies within the usual range, but no other sample is close to it.",
            "It lies far from the bulk of the samples, and no other sample is close to it.",
        ),
        expectation="usual among its neighbours",
    )
    balance = (0.995, 0.955)  # isolation finds nearly all that remoteness does
    center: Array
    reference: Array  # the distinct training rows
    rows: Array  # where they stood in the training data
    count: int

    def check(self, p: int) -> None:
        finite((p,), self.center)
        finite((len(self.rows), p), self.reference)
        bounded_by(LONGEST, self.center, self.reference)
        require(0 < self.count < len(self.rows), "the number of neighbours")

    def training_rows(self) -> Array:
        return self.rows

    def distances(self, X: Array, progress: Reporter | None = None) -> Array:
        isolation = nearest(X, self.reference, self.count, progress)[1].mean(axis=1)
        return np.column_stack([remoteness(X, self.center), isolation])

    def held_out(self, X: Array, folds: list[Array], progress: Reporter) -> Array:
        def without(fold: Array) -> "NeighbourJudge":
            others = self.reference[(self.rows < fold[0]) | (self.rows > fold[-1])]  # folds are stretches
            others = others if len(others) > 1 else self.reference
            return replace(self, reference=others, count=min(self.count, len(others) - 1))

        return np.vstack([without(fold).distances(X[fold], progress) for fold in folds])

    def neighbours(self, X: Array) -> Array:
        return self.rows[nearest(X, self.reference, self.count)[0]]

    def fill(self, X: Array, progress: Reporter | None = None) -> Array:
        """From the centre, then twice from the mean of the neighbours."""
        filled = np.where(np.isnan(X), self.center, X)
        for _ in range(2):
            filled = np.where(np.isnan(X), self._around(filled, progress), X)
        return filled

    def _around(self, X: Array, progress: Reporter | None = None) -> Array:
        indices = nearest(X, self.reference, self.count, progress)[0]
        return sum((self.reference[column] for column in indices.T), np.zeros_like(X)) / self.count

    def attribute(self, X: Array, verdicts: Array) -> Attribution:
        around = self._around(X)
        # A remote row resembles its neighbours. What sets it apart is its distance from the centre.
        expected = np.where((verdicts == REMOTE)[:, None], self.center, around)
        return Attribution(fitted=around, expected=expected, contributions=(X - expected) ** 2)
