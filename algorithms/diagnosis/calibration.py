"""Cutoffs from held-out distances, which keep their promise on small and wide data."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from itertools import chain
from operator import iadd
from typing import TypeVar

import numpy as np

from algorithms.diagnosis.judge import CLEAR_RISK, CutoffKind, Limits
from algorithms.diagnosis.textbook import least_cutoff
from algorithms.errors import InputError
from algorithms.numerics.arrays import Array
from algorithms.numerics.blocks import blockwise, serial_blas
from algorithms.numerics.linalg import central_row
from algorithms.numerics.quantiles import t_quantile
from algorithms.numerics.span import RowSpan
from algorithms.numerics.subspace import Subspace, classical_subspace, principal_subspace
from algorithms.numerics.univariate import median_mad
from algorithms.progress import Reporter

T = TypeVar("T")

FOLDS = 10
MOST_ROUNDS = 4
TRUST_LEVEL = 0.995
PARDON_LEVEL = 0.975
SPARE_ROWS = 5
# The standard deviation of a Gaussian that is cut off at three of them.
TRIMMED_SD = 0.9866

CALIBRATED = CutoffKind(
    key="calibrated",
    description="cutoffs at the {level:g} level, calibrated on distances held out in ten folds",
    levelled=True,
    promises=True,
)


def limit(distances: Array, level: float) -> float:
    """A prediction limit for one more distance. To the power 2/3 they are close to Gaussian."""
    y = np.cbrt(distances) ** 2
    m, s = map(float, median_mad(y))
    c = len(y)
    for _ in range(2):
        inside = y[np.abs(y - m) <= 3 * s]
        if len(inside) > 1:
            c = len(inside)
            m = float(inside.mean())
            s = float(inside.std(ddof=1)) / TRIMMED_SD
    return (m + max(s, 1e-9 * m) * np.sqrt(1 + 1 / c) * t_quantile(level, c - 1)) ** 1.5


@serial_blas()
def calibrated(
    X: Array, start: Subspace, regular: Array, level: float, seed: int | None, progress: Reporter
) -> tuple[Subspace, Limits, Array]:
    """Classical PCA of the trusted rows, its limits, and each row's distances when it is held out."""
    progress.stage("Calibrating the cutoffs")
    n = len(X)
    k = start.k
    if _distinct_count(X, regular, 2 * (k + SPARE_ROWS)) * (FOLDS - 1) / FOLDS < k + SPARE_ROWS:
        raise InputError(
            f"There are too few regular samples to calibrate the cutoffs for {k} component(s), "
            "if equal ones count once. Use fewer components, or textbook cutoffs."
        )
    Z = X if start.spread is None else X / start.spread
    span = RowSpan(Z, progress) if Z.shape[1] > n else None
    Y = span.coordinates if span else Z
    folds = [
        np.sort(fold) for fold in np.array_split(np.random.default_rng(seed).permutation(n), min(FOLDS, n))
    ]

    distances, noise = fold_distances(Y, k, regular, folds, progress)
    # A flagged row has one hearing, before a fit that no flagged row has touched. With more, each
    # outlier that got in would turn the fit towards the next.
    eligible = regular | np.all(distances <= _limits(distances, noise, PARDON_LEVEL), axis=1)
    trusted = regular
    for _ in range(MOST_ROUNDS):
        passed = eligible & np.all(distances <= _limits(distances, noise, TRUST_LEVEL), axis=1)
        if np.array_equal(passed, trusted):
            break
        trusted = passed
        distances, noise = fold_distances(Y, k, trusted, folds, progress)

    subspace = classical_subspace(Y, max(k, len(start.variance_ratios)), trusted, progress).first(k)
    subspace = span.lifted(subspace) if span else subspace
    if start.spread is not None:
        subspace = replace(subspace, center=subspace.center * start.spread, spread=start.spread)
    noise = max(noise, least_cutoff(subspace, distances[:, 1]))
    found = Limits(
        _limits(distances, noise, level), _limits(distances, noise, 1 - CLEAR_RISK / n), CALIBRATED.key, level
    )
    return subspace.oriented(), found, distances


def _distinct_count(X: Array, chosen: Array, most: int) -> int:
    """How many different rows are chosen, up to `most`. A row whose copy stays in the fit is not held out."""
    seen = set()
    for row in np.flatnonzero(chosen):
        seen.add(hash(X[row].tobytes()))
        if len(seen) == most:
            break
    return len(seen)


def _limits(distances: Array, noise: float, level: float) -> Array:
    return np.maximum([limit(each, level) for each in distances.T], [1e-9, noise])


def fold_distances(
    Y: Array, k: int, trusted: Array, folds: list[Array], progress: Reporter
) -> tuple[Array, float]:
    """Each fold's distances from PCA of the trusted rows outside it. Sums by fold serve all the fits."""
    origin = central_row(Y[np.flatnonzero(trusted)[:1000]])

    def sums(fold: Array) -> Array:
        """The count, the sums and the products, in one matrix."""
        rows = np.ones((np.count_nonzero(trusted[fold]), Y.shape[1] + 1))
        np.subtract(Y[fold[trusted[fold]]], origin, out=rows[:, 1:])
        return rows.T @ rows

    def for_each_fold(task: Callable[[int], T]) -> list[T]:
        indices = range(len(folds))
        cells = Y.shape[1] * (Y.shape[1] + len(folds[0]))
        blocks = blockwise(lambda block: list(map(task, indices[block])), len(folds), cells, progress)
        return list(chain.from_iterable(blocks))

    parts = for_each_fold(lambda index: sums(folds[index]))
    whole = reduce(iadd, parts[1:], parts[0].copy())
    distances = np.empty((len(Y), 2), order="F")

    def hold_out(index: int) -> float:
        fold = folds[index]
        rest = np.subtract(whole, parts[index], out=parts[index])
        count = rest[0, 0]
        shift = rest[0, 1:] / rest[0, 0]
        covariance = np.outer(shift, -count * shift)
        covariance += rest[1:, 1:]
        covariance /= max(count - 1, 1)
        subspace = principal_subspace(origin + shift, covariance, k)
        distances[fold] = subspace.measure(Y[fold])[1]
        return subspace.noise

    noises = for_each_fold(hold_out)
    return distances, noises[-1]
