"""Fitting factors to standardised rows in which cells, and whole rows, may be wrong."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from algorithms.numerics.arrays import Array, smallest, squared_norms, subsample, unit_rows
from algorithms.numerics.linalg import leading_eigenpairs
from algorithms.numerics.subspace import automatic_k
from algorithms.robust.factors import CELL_CUTOFF, Factors, soft_weights

START_SHARE = 0.6
MOST_START_ROWS = 300
DIRECTIONS = 100
START_ROUNDS = 8
MOST_ROUNDS = 30
SETTLED = 1e-3
# The variance of a standard Gaussian within the cell cutoff.
TRUNCATED_VARIANCE = 0.973


def wrapped(Y: Array) -> Array:
    """Large values are folded back to zero, where they have no say."""
    return np.sign(Y) * np.clip(0.6 * (4 - np.abs(Y)), 0, np.abs(Y))


def principal_axes(Y: Array, k: int) -> tuple[Array, Array]:
    """Variances and axes, from the smaller of the two cross products. Beyond the rank they are zero."""
    Y = Y - Y.mean(axis=0)
    if Y.shape[1] <= len(Y):
        squares, axes = leading_eigenpairs(Y.T @ Y, k)
    else:
        squares, mixtures = leading_eigenpairs(Y @ Y.T, k)
        axes = unit_rows(mixtures @ Y)
    return np.maximum(squares, 0) / max(len(Y) - 1, 1), axes


def enough_components(Y: Array, most: int) -> int:
    """The usual rule, but under a tenth of the rows: with more, good cells are flagged."""
    Z = wrapped(Y)
    variance_ratios = principal_axes(Z, most)[0] / (Z.var(axis=0, ddof=1).sum() or 1)
    return min(automatic_k(variance_ratios), max((len(Y) - 1) // 10, 1))


def starting_rows(Y: Array, k: int, rng: np.random.Generator) -> Array:
    """The rows that stay nearest to the densest half, in every direction tried."""
    n = len(Y)
    clipped = np.clip(Y, -2.5, 2.5)
    scores = clipped @ principal_axes(clipped, k + 2)[1].T
    first, second = rng.integers(n, size=(2, DIRECTIONS))
    along = np.vstack([np.eye(scores.shape[1]), scores[first] - scores[second]]) @ scores.T
    ordered = np.sort(along, axis=1)
    half = n // 2
    lengths = ordered[:, half:] - ordered[:, : n - half]
    best = np.arange(len(along)), lengths.argmin(axis=1)
    length = lengths[best][:, None]
    middle = (ordered[best] + lengths[best] / 2)[:, None]
    outlyingness = (np.abs(along - middle) / np.where(length > 0, length, np.inf)).max(axis=0)
    rows = np.flatnonzero(smallest(outlyingness, min(max(int(START_SHARE * n), k + 2), n)))
    return rows[subsample(len(rows), max(MOST_START_ROWS, 2 * k), rng)]


def starts(Y: Array, observed: Array, k: int, floor: Array) -> Iterator[Factors]:
    """From the PCA of the wrapped rows, round after round of fits that doubt the cells they predict badly."""
    Z = wrapped(Y)
    variances, axes = principal_axes(Z, k)
    B = axes.T * np.sqrt(variances)
    v = np.maximum(Z.var(axis=0, ddof=1) - squared_norms(B), np.maximum(floor, 0.05))
    factors = Factors(Z.mean(axis=0), B, v)
    w = observed * soft_weights(Y**2)
    for _ in range(START_ROUNDS):
        yield factors
        found = factors.predict(Y, w)
        z2 = found.z2
        w = observed * np.exp(-0.4 * np.minimum(z2, 200))
        # Under these weights, the mean z² of Gaussian noise is 1 / 1.8.
        growth = 1.8 * (w * z2).sum(axis=0) / np.maximum(w.sum(axis=0), 1e-300)
        v = np.maximum(factors.v * np.clip(growth, 1 / 4, 4), floor)
        factors = replace(factors.refitted(Y, w, found.t, found.C), v=v)
    yield factors


def descend(
    factors: Factors,
    Y: Array,
    observed: Array,
    kept: Array,
    floor: Array,
    report: Callable[[Factors, float], None],
) -> Factors:
    """Lower the deviance of the kept cells plus a price for each other one. No step can raise it."""
    price = CELL_CUTOFF**2 + np.log(factors.v)
    reached = np.inf
    kept = kept.copy()
    for _ in range(MOST_ROUNDS):
        found = factors.predict(Y, kept)
        costs = factors.deviance(found, kept) + (observed & ~kept) @ price
        proposed = observed & (found.z2 + np.log(found.S) < price)
        rows = np.flatnonzero((proposed != kept).any(axis=1))
        proposed = proposed[rows]
        tried = factors.predict(Y[rows], proposed)
        offers = factors.deviance(tried, proposed) + (observed[rows] & ~proposed) @ price
        better = offers < costs[rows]
        for old, new in ((kept, proposed), (costs, offers), (found.t, tried.t), (found.C, tried.C)):
            old[rows[better]] = new[better]
        before = reached
        reached = float(costs.sum() / observed.sum())
        report(factors, reached)
        factors = factors.refitted(Y, kept, found.t, found.C)
        factors = replace(factors, v=np.maximum(factors.v, floor))
        if before - reached < SETTLED:
            break
    m = np.maximum(kept.sum(axis=0), factors.k + 2)
    return replace(factors, v=factors.v * m / (TRUNCATED_VARIANCE * (m - factors.k - 1)))
