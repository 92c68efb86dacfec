"""Placing point labels so that they cover neither each other nor other points."""

import numpy as np

from algorithms.arrays import Array


def place_labels(
    points: Array, sizes: Array, area: tuple[float, float], avoid: Array, gap: float = 8
) -> dict[int, Array]:
    """The centre of each label that finds room, by index. Earlier ones choose first; units are pixels."""
    placed: dict[int, Array] = {}
    for index, (point, size) in enumerate(zip(points, sizes, strict=True)):
        half = size / 2
        if not (np.all(point >= 0) and np.all(point <= area)):
            continue
        for side in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            center = point + np.array(side) * (half + gap)
            inside = np.all(center - half >= 0) and np.all(center + half <= area)
            clashes = any(
                np.all(np.abs(center - at) < half + sizes[other] / 2) for other, at in placed.items()
            )
            if inside and not clashes and not np.all(np.abs(avoid - center) < half + 2, axis=1).any():
                placed[index] = center
                break
    return placed
