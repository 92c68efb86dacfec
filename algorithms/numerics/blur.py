"""SciPy's `gaussian_filter` as products of matrices, which are several times quicker on small pictures."""

from functools import cache

import numpy as np

from algorithms.numerics.arrays import Array

REACH = 4  # standard deviations
STRETCH = 64  # pixels that one product gives


def gaussian_blur(pictures: Array, sd: int) -> Array:
    """Of n × height × width pictures in single precision, which are mirrored at their edges."""
    return _down(_down(pictures, sd).mT, sd).mT


def _down(pictures: Array, sd: int) -> Array:
    margin = REACH * sd
    padded = np.pad(pictures, ((0, 0), (margin, margin), (0, 0)), mode="symmetric")
    blurred = np.empty(pictures.shape, np.float32)
    for start in range(0, pictures.shape[1], STRETCH):
        rows = padded[:, start : start + STRETCH + 2 * margin]
        taken = rows.shape[1]
        blurred[:, start : start + STRETCH] = _band(sd)[: taken - 2 * margin, :taken] @ rows
    return blurred


@cache
def _band(sd: int) -> Array:
    """Each row holds the kernel, one place further to the right."""
    margin = REACH * sd
    offsets = np.arange(-margin, STRETCH + margin) - np.arange(STRETCH)[:, None]
    weights = np.exp(-((offsets / sd) ** 2) / 2) * (np.abs(offsets) <= margin)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)
