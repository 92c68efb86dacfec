"""Transforms of each sample on its own, before scaling. Missing cells stay missing."""

from collections.abc import Callable

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from robustlens.recipe import Recipe


def log(X: Array, recipe: Recipe) -> Array:
    """A row with a value of zero or less cannot be judged, and becomes missing throughout."""
    possible = ~(X <= 0).any(axis=1, keepdims=True)
    return np.log(X, out=np.full(X.shape, np.nan), where=possible)


def snv(X: Array, recipe: Recipe) -> Array:
    """The standard normal variate: each row less its mean, over its standard deviation."""
    present = ~np.isnan(X)
    count = np.maximum(present.sum(axis=1, keepdims=True), 2)
    offsets = X - np.sum(X, axis=1, keepdims=True, where=present) / count
    size = np.max(np.abs(offsets), axis=1, keepdims=True, where=present, initial=0)
    flat = size <= 1e-14 * np.max(np.abs(X), axis=1, keepdims=True, where=present, initial=0)
    offsets /= np.where(flat, np.inf, size)
    deviation = np.sqrt(np.sum(offsets**2, axis=1, keepdims=True, where=present) / (count - 1))
    return offsets / np.where(flat, 1, deviation)


def savgol(X: Array, recipe: Recipe) -> Array:
    """Savitzky-Golay smoothing, or a derivative per step of the axis. Gaps are bridged meanwhile."""
    from scipy.signal import savgol_filter

    window, order, derivative = recipe.window, recipe.order, recipe.derivative
    if window % 2 == 0 or not derivative <= order < window <= X.shape[1]:
        raise InputError(
            f"Savitzky–Golay needs an odd window of at most {X.shape[1]} variables, a polynomial order "
            f"below it, and a derivative of at most that order. They are {window}, {order} and {derivative}."
        )
    gaps, bridged, steps = np.isnan(X), X.copy(), np.arange(X.shape[1])
    for row in np.flatnonzero(gaps.any(axis=1)):
        known = ~gaps[row]
        bridged[row] = np.interp(steps, steps[known], X[row, known]) if known.any() else 0
    return np.where(gaps, np.nan, savgol_filter(bridged, window, order, derivative, axis=1))


TRANSFORMS: dict[str, Callable[[Array, Recipe], Array]] = {"log": log, "snv": snv, "savgol": savgol}
