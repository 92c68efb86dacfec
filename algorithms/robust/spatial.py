"""The spatial median: the point with the least sum of distances to the rows."""

import numpy as np

from algorithms.numerics.arrays import Array, norms
from algorithms.numerics.linalg import central_row
from algorithms.numerics.univariate import median
from algorithms.progress import Reporter

MOST_STEPS = 200
SETTLED = 1e-7


def spatial_median(X: Array, progress: Reporter) -> Array:
    """Weiszfeld's iteration. A floor under the distances keeps it from sticking to a row."""
    center = central_row(X)
    for step in range(MOST_STEPS):
        progress.step(step, 0)
        offsets = X - center
        distances = norms(offsets)
        if not distances.any():
            break
        typical = median(distances[distances > 0])
        weights = 1 / np.maximum(distances / typical, SETTLED if step else 1)
        move = weights @ offsets / weights.sum()
        center = center + move
        if norms(move) <= SETTLED * typical:
            break
    return center
