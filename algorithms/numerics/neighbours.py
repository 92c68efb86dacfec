"""Exact nearest neighbours, by blocked matrix products. No n × n array is ever held."""

from hashlib import blake2b

import numpy as np

from algorithms.numerics.arrays import Array, norms, squared_norms
from algorithms.numerics.blocks import BLOCK_CELLS, blockwise
from algorithms.numerics.linalg import central_row, storage_noise
from algorithms.progress import Reporter

# The reference rows are dealt into hands of this size, and only the most promising hands are searched.
HAND = 16


def nearest(X: Array, reference: Array, count: int, progress: Reporter | None = None) -> tuple[Array, Array]:
    """Indices of, and distances to, each row's nearest reference rows, which are distinct.

    A reference row that equals the row itself is passed over, so training and new rows are measured alike.
    """
    m, p = reference.shape
    if not len(X):
        return np.zeros((0, count), dtype=np.intp), np.zeros((0, count))
    origin, hands = central_row(reference), -(-m // HAND)
    # ‖y‖² - 2x·y orders the reference rows y as their distance to x does, and is one product.
    targets = np.zeros((hands * HAND, p + 1))
    np.subtract(origin, reference, out=targets[:m, :p])
    targets[:m, p], targets[m:, p] = squared_norms(targets[:m, :p]) / 2, 1e300
    found, noise = count + 1, storage_noise(origin)

    def search(block: slice) -> tuple[Array, Array]:
        rows = X[block]
        queries = np.ones((len(rows), p + 1))
        np.subtract(rows, origin, out=queries[:, :p])
        indices = _smallest_indices(queries @ targets.T, found)
        distances = _distances(rows, reference, indices)
        order = distances.argsort(axis=1, kind="stable")
        itself = distances.min(axis=1, keepdims=True) <= noise
        order = np.where(itself, order[:, 1:], order[:, :-1])
        return np.take_along_axis(indices, order, axis=1), np.take_along_axis(distances, order, axis=1)

    indices, distances = zip(*blockwise(search, len(X), m + p, progress, least=64), strict=True)
    return np.concatenate(indices), np.concatenate(distances)


def _smallest_indices(values: Array, count: int) -> Array:
    """The `count` smallest of each row lie in the `count` hands with the smallest minima."""
    n, hands = len(values), values.shape[1] // HAND
    if hands <= 2 * count:
        return values.argpartition(count - 1, axis=1)[:, :count]
    best = values.reshape(n, HAND, hands).min(axis=1).argpartition(count - 1, axis=1)[:, :count]
    candidates = (best[:, :, None] + hands * np.arange(HAND)).reshape(n, -1)
    places = np.take_along_axis(values, candidates, axis=1).argpartition(count - 1, axis=1)[:, :count]
    return np.take_along_axis(candidates, places, axis=1)


def _distances(rows: Array, reference: Array, indices: Array) -> Array:
    """From differences, since the product loses small distances to cancellation."""
    step = max(1, BLOCK_CELLS // (indices.shape[1] * rows.shape[1]))
    parts = [slice(start, start + step) for start in range(0, max(len(rows), 1), step)]
    return np.concatenate([norms(reference[indices[part]] - rows[part, None]) for part in parts])


def distinct_rows(X: Array) -> tuple[Array, Array]:
    """The first of each set of equal rows, in order, and each row's place among those."""
    first: dict[bytes, int] = {}
    # Adding zero turns -0.0 into 0.0.
    digests = (blake2b((row + 0.0).tobytes(), digest_size=16).digest() for row in X)
    twins = np.array([first.setdefault(digest, index) for index, digest in enumerate(digests)])
    return np.unique(twins, return_inverse=True)
