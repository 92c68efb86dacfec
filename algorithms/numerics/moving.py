"""Exponentially weighted moving means."""

import numpy as np

from algorithms.numerics.arrays import Array

STRETCH = 32


def moving_mean(X: Array, weight: float, ages: Array, before: Array) -> Array:
    """m(t) = weight x(t) + (1 - weight) m(t - 1) down the rows, from `before`, and from 0 where an age is 0.

    Each stretch of rows is one matrix product, which is several times quicker than a recursive filter.
    """
    n, p = X.shape
    keep = 1 - weight
    lags = np.arange(STRETCH)
    kernel = np.tril(weight * keep ** np.abs(lags[:, None] - lags)).astype(X.dtype)
    fading = (keep ** (lags[:, None] + 1)).astype(X.dtype)
    stretches = kernel @ np.pad(X, ((0, -n % STRETCH), (0, 0))).reshape(-1, STRETCH, p)
    last = before
    for stretch in stretches:
        stretch += fading * last
        last = stretch[-1]
    means = stretches.reshape(-1, p)[:n]

    # What a row has inherited from before its gap is taken off again, until that is lost in rounding.
    remembered = np.log(np.finfo(X.dtype).eps) / np.log(keep)
    rows = np.flatnonzero(ages <= np.minimum(np.arange(n), remembered))
    ends = rows - ages[rows] - 1
    inherited = np.where(ends[:, None] < 0, before, means[ends])
    means[rows] -= keep ** (ages[rows, None] + 1) * inherited
    return means
