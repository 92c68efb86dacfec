"""A scale for each variable on which it is close to standard normal, however skewed it was."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy  # loads `special` on first use

from algorithms.numerics.arrays import Array, bounded
from algorithms.numerics.checks import ANY, finite, positive, require, shaped

LEVELS = np.array([0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.95, 0.98])
SPARE = 2  # values beyond the outer knots, so that in a short table two wild ones do not become a knot
FARTHEST = 1e6  # a score out here is as wrong as any
# A logarithm takes zero or less for this share of the least value that it was fitted to.
FLOOR = 1e-3
SKEW_MARGIN = 0.05  # where it hardly matters, take logarithms: ten times and a tenth are then as far


@dataclass(frozen=True, eq=False, kw_only=True)
class NormalScores:
    """Logarithms where they suit, less the group's median, and then a broken line."""

    logged: Array  # marks variables
    offsets: Array  # added before the logarithm
    floors: Array
    medians: Array  # a row for each group
    knots: Array  # a row for each corner of the lines, which go on straight beyond the first and last
    scores: Array  # at the knots

    @classmethod
    def of(cls, X: Array, groups: Array, reference: Array, plain: Array) -> Self:
        """Fitted to the `reference` rows. The `plain` variables are only centred and scaled."""
        ordered = np.sort(X[reference], axis=0)
        logged, offsets = _logarithms(ordered)
        logged &= ~plain
        floors = FLOOR * np.where(logged, np.maximum(ordered[0] + offsets, 1e-200), 1)
        T = _with_logarithms(X, logged, offsets, floors)
        medians = _group_medians(T, groups, reference)
        T -= medians[groups]
        knots, scores = _corners(np.sort(T[reference], axis=0), plain, _spreads(T, medians[0]))
        return cls(logged=logged, offsets=offsets, floors=floors, medians=medians, knots=knots, scores=scores)

    def check(self, p: int, groups: int) -> None:
        shaped((p,), self.logged, kind=np.bool_)
        finite((p,), self.offsets)
        positive((p,), self.floors)
        finite((groups, p), self.medians)
        finite((len(LEVELS) + 2, p), self.knots, self.scores)
        finite((ANY, p), _slopes(self.knots, self.scores), _slopes(self.scores, self.knots))
        require(np.all(np.diff(self.knots, axis=0) >= 0), "a scale")

    def forth(self, X: Array, groups: Array, dtype: type = np.float64) -> Array:
        """Missing cells stay NaN."""
        T = _with_logarithms(X, self.logged, self.offsets, self.floors) if self.logged.any() else X
        T = T - (self.medians[groups] if len(self.medians) > 1 else self.medians)
        Z = _broken_line(T, self.knots, self.scores, dtype)
        return np.clip(Z, -FARTHEST, FARTHEST, out=Z)

    def back(self, Z: Array, groups: Array) -> Array:
        X = _broken_line(Z, self.scores, self.knots) + self.medians[groups]
        powers = np.exp(np.minimum(X[:, self.logged], 230))  # about the largest value that is analysed
        X[:, self.logged] = np.maximum(powers - self.offsets[self.logged], 0)
        return X


def quantiles(ordered: Array, levels: Array, spare: int = 0) -> Array:
    """Of sorted columns, whose NaNs come last. Each has `spare` values or more on either side.

    Ranks are rounded inwards, away from any wild value.
    """
    last = np.maximum(np.count_nonzero(~np.isnan(ordered), axis=0) - 1, 0)
    places = levels[:, None] * last
    ranks = np.where(levels[:, None] < 0.5, np.ceil(places), np.floor(places)).astype(np.intp)
    margin = np.minimum(spare, last // 8)
    return np.take_along_axis(ordered, np.sort(ranks.clip(margin, last - margin), axis=0), axis=0)


def _logarithms(ordered: Array) -> tuple[Array, Array]:
    """Marks the variables that are never negative, and no more skewed in logarithms. Zeros need an offset."""
    offsets = np.zeros(ordered.shape[1])
    for j in np.flatnonzero(ordered[0] == 0):
        if len(positives := ordered[ordered[:, j] > 0, j]):
            offsets[j] = positives[len(positives) // 2] / 2
    marks = quantiles(ordered, np.array([LEVELS[0], 0.5, LEVELS[-1]]))
    with np.errstate(divide="ignore", invalid="ignore"):  # NaN compares false, and means no logarithm
        suits = _skew(np.log(marks + offsets)) <= _skew(marks) + SKEW_MARGIN
    return suits & (ordered[0] >= 0), offsets


def _skew(marks: Array) -> Array:
    low, middle, high = marks
    return np.abs(high + low - 2 * middle) / (high - low)


def _with_logarithms(X: Array, logged: Array, offsets: Array, floors: Array) -> Array:
    T = bounded(X)
    T[:, logged] = np.log(np.maximum(T[:, logged] + offsets[logged], floors[logged]))
    return T


def _group_medians(T: Array, groups: Array, reference: Array) -> Array:
    """A group that has no value of a variable takes the median of all."""

    def median(rows: Array) -> Array:
        if not rows.any():
            return np.full(T.shape[1], np.nan)
        return quantiles(np.sort(T[rows], axis=0), np.array([0.5]))[0]

    own = np.array([median(reference & (groups == code)) for code in range(groups.max() + 1)])
    if np.isnan(own).any():
        own = np.where(np.isnan(own), np.nan_to_num(median(reference)), own)
    return own


def _spreads(T: Array, level: Array) -> Array:
    """Root mean squares. In a constant variable, a thousandth of its level is far."""
    counts = np.maximum(np.count_nonzero(~np.isnan(T), axis=0), 1)
    spreads = np.sqrt(np.nansum(T**2, axis=0) / counts)
    return np.where(spreads > 0, spreads, 1e-4 * np.where(np.abs(level) > 1e-100, np.abs(level), 1))


def _corners(ordered: Array, plain: Array, spreads: Array) -> tuple[Array, Array]:
    """From quantiles to the normal ones. Equal values share their middle rank."""
    knots = quantiles(ordered, LEVELS, SPARE)
    counts = np.maximum(np.count_nonzero(~np.isnan(ordered), axis=0), 1)
    ranks = [
        np.searchsorted(column, own, "left") + np.searchsorted(column, own, "right")
        for column, own in zip(ordered.T, knots.T, strict=True)
    ]
    scores = scipy.special.ndtri(np.transpose(ranks) / (2 * counts))
    straight = plain | ~(knots[-1] - knots[0] > 1e-100)
    scores[:, straight] = scipy.special.ndtri(LEVELS)[:, None]
    knots[:, straight] = scores[:, straight] * spreads[straight]

    # A tail is as wide as its last stretch suggests, and no narrower than the body.
    body = (knots[-1] - knots[0]) / (scores[-1] - scores[0])
    below = np.maximum(_slopes(scores[[0, 2]], knots[[0, 2]]), body)
    above = np.maximum(_slopes(scores[[-3, -1]], knots[[-3, -1]]), body)
    return (
        np.vstack([knots[0] - below, knots, knots[-1] + above]),
        np.vstack([scores[0] - 1, scores, scores[-1] + 1]),
    )


def _slopes(x: Array, y: Array) -> Array:
    runs = np.diff(x, axis=0)
    return np.divide(np.diff(y, axis=0), runs, out=np.zeros_like(runs), where=runs > 0)


def _broken_line(values: Array, x: Array, y: Array, dtype: type = np.float64) -> Array:
    """Each column through its own line. Counting corners is several times quicker than `np.interp`."""
    widths = x[-1] - x[0]  # as the unit, they keep any variable within the range of float32
    widths = np.where(widths > 0, widths, 1)
    x = x / widths
    slopes = _slopes(x, y)
    intercepts = y[:-1] - slopes * x[:-1]
    columns: Array = np.empty(values.shape[::-1], dtype)
    with np.errstate(over="ignore"):
        np.divide(values.T, widths[:, None], out=columns, casting="same_kind")
        passed = np.zeros(columns.shape, np.uint8)
        for corner in x[1:-1].astype(dtype):
            passed += (columns >= corner[:, None]).view(np.uint8)
        pieces = passed.astype(np.intp)
        pieces += len(slopes) * np.arange(len(columns))[:, None]
        columns *= slopes.T.astype(dtype).ravel().take(pieces, mode="wrap")
    columns += intercepts.T.astype(dtype).ravel().take(pieces, mode="wrap")
    return columns.T
