"""Placing point labels so that they keep clear of each other and of other points."""

import numpy as np

from algorithms.numerics.arrays import Array

SIDES = np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])


def place_labels(
    points: Array,
    sizes: Array,
    area: tuple[float, float],
    avoid: Array,
    gap: float = 8,
    taken: Array | None = None,
) -> dict[int, Array]:
    """The centre of each label that finds room, by index. Earlier ones choose first; units are pixels.

    `taken` holds the centre and the size of each label that has its place already.
    """
    if not len(points):
        return {}
    half = sizes[:, None] / 2
    centers = points[:, None] + SIDES * (half + gap)
    free = np.all((centers >= half) & (centers + half <= area), axis=2)
    free &= np.all((points >= 0) & (points <= area), axis=1)[:, None]
    across, down = (
        np.maximum(np.abs(centers[..., j, None] - values) - half[..., j, None], 0)
        for j, values in enumerate(np.ascontiguousarray(avoid.T))
    )
    # A label is read as the name of the point nearest to it. Its own lies at `gap`.
    free &= ~np.any(across**2 + down**2 < (gap - 1) ** 2, axis=2)
    if taken is not None:
        free &= _clear_of(taken[:, :2], taken[:, 2:] / 2, centers, half)
    placed: dict[int, Array] = {}
    for index, choices in enumerate(free):
        if choices.any():
            placed[index] = centers[index, choices.argmax()]
            free &= _clear_of(placed[index][None], half[index], centers, half)
    return placed


def _clear_of(others: Array, their_half: Array, centers: Array, half: Array) -> Array:
    """Which of the places that labels could take overlap none of the other labels."""
    return (np.abs(centers[:, :, None] - others) >= half[:, :, None] + their_half).any(axis=3).all(axis=2)
