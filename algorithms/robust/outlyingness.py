"""Stahel-Donoho outlyingness: the furthest that a row stands out in any of many directions."""

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced, norms, subsample, unit_rows
from algorithms.numerics.blocks import blockwise
from algorithms.numerics.linalg import central_row, storage_noise
from algorithms.numerics.univariate import median, univariate_mcd
from algorithms.progress import Reporter

USUAL_DIRECTIONS = 250
# On small data the choice of directions can turn the result by tens of degrees, and all of them cost little.
EXHAUSTIVE_ROWS = 150
# Above this many rows, a seeded subsample gives each direction its location and scale.
SCALE_ROWS = 5000
# In units of the typical row: float32 cannot resolve less, and must not overflow on more.
SMALLEST_SCALE = 1e-5
LARGEST_COORDINATE = 1e25


def row_pairs(n: int, most: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """All pairs of different rows, or `most` drawn at random."""
    if n * (n - 1) // 2 <= most:
        return np.triu_indices(n, 1)
    first = rng.integers(n, size=most)
    return first, (first + rng.integers(1, n, size=most)) % n


def pair_directions(X: Array, count: int | None, rng: np.random.Generator) -> Array:
    """Unit directions through pairs of rows. Chosen by index, they turn with the data."""
    n = len(X)
    first, second = row_pairs(n, count or (n**2 if n <= EXHAUSTIVE_ROWS else USUAL_DIRECTIONS), rng)
    differences = X[first] - X[second]
    distinct = norms(differences) > storage_noise(central_row(X))
    if not distinct.any():  # nearly all rows are equal: look towards the one that differs most
        differences = X - central_row(X)
        return unit_rows(differences[[norms(differences).argmax()]])
    return unit_rows(differences[distinct])


def outlyingness(X: Array, directions: Array, h: int, rng: np.random.Generator, progress: Reporter) -> Array:
    """Each row's largest distance from the univariate MCD location, in MCD scales, over the directions."""
    n, p = X.shape
    origin = central_row(X)
    lengths = norms(X[evenly_spaced(n, 200)] - origin)
    unit = float(median(lengths[lengths > 0])) if lengths.any() else 1.0

    def single(rows: Array) -> Array:
        # Centre first: float32 would lose the spread under a large offset. The last column is
        # constant, so that one product can both project and subtract a location.
        narrow = np.ones((len(rows), p + 1), dtype=np.float32)
        offsets = rows - origin
        offsets *= 1 / unit
        np.clip(offsets, -LARGEST_COORDINATE, LARGEST_COORDINATE, out=narrow[:, :p], casting="same_kind")
        return narrow

    sample = single(X if n <= SCALE_ROWS else X[subsample(n, SCALE_ROWS, rng)])
    covered = min(len(sample), max(h * len(sample) // n, len(sample) // 2 + 1))
    axes = np.column_stack([directions, np.zeros(len(directions))]).astype(np.float32)

    def standardise(block: slice) -> None:
        location, scale = univariate_mcd(axes[block] @ sample.T, covered)
        axes[block, p] = -location
        axes[block] /= np.maximum(scale, SMALLEST_SCALE)[:, None]

    def furthest(block: slice) -> Array:
        z = axes @ (sample[block] if n <= SCALE_ROWS else single(X[block])).T
        return np.maximum(z.max(axis=0), -z.min(axis=0))

    blockwise(standardise, len(axes), 2 * len(sample), progress, least=16)
    return np.concatenate(blockwise(furthest, n, len(axes) // 2, progress, least=64))
