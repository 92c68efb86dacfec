"""SciPy's `gaussian_filter` as products of matrices, which are several times quicker on small pictures."""

from functools import lru_cache

import numpy as np

from algorithms.numerics.arrays import Array

REACH = 4  # standard deviations
STRETCH = 64  # pixels that one product gives


def gaussian_blur(pictures: Array, sd: int) -> Array:
    """Of n × height × width pictures in single precision, which are mirrored at their edges."""
    _, height, width = pictures.shape
    down = np.concatenate([band @ pictures[:, rows] for rows, band in _bands(height, sd)], axis=1)
    return np.concatenate([down[..., columns] @ band.T for columns, band in _bands(width, sd)], axis=2)


@lru_cache(maxsize=16)
def _bands(length: int, sd: int) -> list[tuple[slice, Array]]:
    """For each stretch of a line, the pixels that it draws on, and their weights for each of its own."""
    margin = REACH * sd
    kernel = np.exp(-((np.arange(-margin, margin + 1) / sd) ** 2) / 2)
    mirrored = np.pad(np.arange(length), margin, mode="symmetric")
    windows = np.lib.stride_tricks.sliding_window_view(mirrored, len(kernel))
    bands = []
    for start in range(0, length, STRETCH):
        sources = windows[start : start + STRETCH]
        first = sources.min()
        stop = sources.max() + 1
        band = np.array([np.bincount(each - first, kernel, stop - first) for each in sources])
        bands.append((slice(first, stop), np.asarray(band / kernel.sum(), np.float32)))
    return bands
