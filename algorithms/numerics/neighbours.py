"""Exact nearest neighbours, by blocked matrix products. No n × n array is ever held."""

from hashlib import blake2b

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced, norms, squared_norms
from algorithms.numerics.blocks import BLOCK_CELLS, blockwise
from algorithms.numerics.linalg import central_row, storage_noise
from algorithms.progress import Reporter

# The reference rows are dealt into hands of this size, and only the most promising hands are searched.
HAND = 16
# From so many pairs on, rows are grouped by their place along a few principal axes, to rule out far pairs.
MANY_PAIRS = 100_000_000
AXES = 8
AXES_FROM_ROWS = 1000
GROUP = 256
FIRST_LOOK = 256
SLACK = 1e-9  # for the rounding in a squared distance that comes from a product


def nearest(X: Array, reference: Array, count: int, progress: Reporter | None = None) -> tuple[Array, Array]:
    """Indices of, and distances to, each row's nearest reference rows, which are distinct.

    A reference row that equals the row itself is passed over, so training and new rows are measured alike.
    """
    m, p = reference.shape
    if not len(X):
        return np.zeros((0, count), dtype=np.intp), np.zeros((0, count))
    origin = central_row(reference)
    # ‖y‖² - 2x·y orders the reference rows y as their distance to x does, and is one product.
    targets = np.zeros((m + HAND - m % HAND, p + 1))  # those after m are far away, and fill up the hands
    np.subtract(origin, reference, out=targets[:m, :p])
    targets[:m, p] = squared_norms(targets[:m, :p]) / 2
    targets[m:, p] = 1e300
    found = count + 1
    noise = storage_noise(origin)
    everything = np.arange(m)

    def dealt(among: Array) -> Array:
        return targets.take(np.concatenate([among, np.full(-len(among) % HAND, m)]), axis=0)

    def keys(rows: Array, hands: Array) -> Array:
        queries = np.ones((len(rows), p + 1))
        np.subtract(rows, origin, out=queries[:, :p])
        return queries @ hands.T

    def search(rows: Array, among: Array) -> tuple[Array, Array]:
        indices = among[
            _smallest_indices(keys(rows, targets if among is everything else dealt(among)), found)
        ]
        distances = _distances(rows, reference, indices)
        order = distances.argsort(axis=1, kind="stable")
        itself = distances.min(axis=1, keepdims=True) <= noise
        order = np.where(itself, order[:, 1:], order[:, :-1])
        return np.take_along_axis(indices, order, axis=1), np.take_along_axis(distances, order, axis=1)

    if len(X) * m < MANY_PAIRS or m <= FIRST_LOOK + found or p > AXES_FROM_ROWS:
        parts = blockwise(lambda block: search(X[block], everything), len(X), m + p, progress, least=64)
        return np.concatenate([part[0] for part in parts]), np.concatenate([part[1] for part in parts])

    some = reference[evenly_spaced(m, AXES_FROM_ROWS)] - origin
    axes = np.linalg.eigh(some.T @ some)[1][:, -AXES:]
    places = np.concatenate(blockwise(lambda block: (X[block] - origin) @ axes, len(X), p, progress))
    landmarks = axes.T @ -targets[:m, :p].T
    groups = _compact_groups(places, progress)
    indices = np.empty((len(X), count), dtype=np.intp)
    distances = np.empty((len(X), count))

    def search_around(block: slice) -> None:
        """A projection shortens every distance, so what is far from a group's box is far from its rows."""
        for group in groups[block]:
            rows = X[group]
            low = places[group].min(axis=0)
            high = places[group].max(axis=0)
            gaps = landmarks - landmarks.clip(low[:, None], high[:, None])
            at_least = np.einsum("ij,ij->j", gaps, gaps)
            closest = at_least.argpartition(FIRST_LOOK + found)[: FIRST_LOOK + found]
            own = squared_norms(rows - origin)
            others = np.partition(keys(rows, dealt(closest)), count, axis=1)[:, count]
            reach = (own + 2 * others) * (1 + SLACK) + SLACK * own
            # The few rows that must look far do so apart from the others.
            for part in np.split(reach.argsort(), [3 * len(rows) // 4]):
                within = np.flatnonzero(at_least <= max(reach[part].max(), at_least[closest].max()))
                indices[group[part]], distances[group[part]] = search(rows[part], within)

    blockwise(search_around, len(groups), BLOCK_CELLS, progress)
    return indices, distances


def _compact_groups(places: Array, progress: Reporter | None) -> list[Array]:
    """The leaves of a k-d tree: rows are halved along their widest axis until they are few."""
    waiting = [np.arange(len(places))]
    groups = []
    while waiting:
        rows = waiting.pop()
        if len(rows) <= GROUP:
            groups.append(rows)
            continue
        widest = places[rows[:: len(rows) // 128]].std(axis=0).argmax()
        waiting += np.split(rows[places[rows, widest].argpartition(len(rows) // 2)], [len(rows) // 2])
        if progress and len(rows) > 64 * GROUP:
            progress.step(0, 0)
    return groups


def _smallest_indices(values: Array, count: int) -> Array:
    """The `count` smallest of each row lie in the `count` hands with the smallest minima."""
    n = len(values)
    hands = values.shape[1] // HAND
    if hands <= 2 * count:
        return _places_of_smallest(values, count)
    best = _places_of_smallest(values.reshape(n, HAND, hands).min(axis=1), count)
    candidates = (best[:, :, None] + hands * np.arange(HAND)).reshape(n, -1)
    places = _places_of_smallest(values.take(candidates + values.shape[1] * np.arange(n)[:, None]), count)
    return np.take_along_axis(candidates, places, axis=1)


def _places_of_smallest(values: Array, count: int) -> Array:
    """Partitioning values is quicker than partitioning their indices, which only ties call for."""
    places = np.flatnonzero(values <= np.partition(values, count - 1, axis=1)[:, count - 1, None])
    if len(places) != count * len(values):
        return values.argpartition(count - 1, axis=1)[:, :count]
    return places.reshape(-1, count) % values.shape[1]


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
