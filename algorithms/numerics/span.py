"""Wide data in the coordinates of the space that its rows span, so that no p × p matrix is needed."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.numerics.blocks import blockwise
from algorithms.numerics.linalg import NEGLIGIBLE_VARIANCE, central_row, storage_noise
from algorithms.numerics.subspace import Projection
from algorithms.progress import Reporter

P = TypeVar("P", bound=Projection)


class RowSpan:
    """`coordinates` holds the rows of X with all their distances kept, in at most n - 1 columns."""

    def __init__(self, X: Array, progress: Reporter | None = None) -> None:
        self._X, self._origin = X, central_row(X)

        def products(columns: slice) -> Array:
            offsets = X[:, columns] - self._origin[columns]
            return offsets @ offsets.T

        n, p = X.shape
        gram = np.sum(blockwise(products, p, n, progress, least=4 * n), axis=0)
        # Decompose the cosines, not the products: a wild row would leave the others no precision.
        lengths = np.sqrt(np.diag(gram))
        inverse = np.divide(1, lengths, out=np.zeros(n), where=lengths > storage_noise(self._origin))
        values, vectors = np.linalg.eigh(gram * inverse * inverse[:, None])
        kept = values > NEGLIGIBLE_VARIANCE * values[-1]
        roots, vectors = np.sqrt(values[kept]), vectors[:, kept]
        self.coordinates = lengths[:, None] * vectors * roots
        self._mixtures = (inverse[:, None] * vectors / roots).T

    def lifted(self, projection: P) -> P:
        """The same projection in the original variables."""
        mixtures = np.vstack([projection.center, projection.components]) @ self._mixtures

        def mix(columns: slice) -> Array:
            return mixtures @ (self._X[:, columns] - self._origin[columns])

        vectors = np.hstack(blockwise(mix, *self._X.shape[::-1]))
        return replace(projection, center=self._origin + vectors[0], components=vectors[1:])


def in_row_span(
    X: Array, progress: Reporter, find: Callable[[Array, Reporter], P], shown: Array | None = None
) -> P:
    """Run `find` on X itself or, if X is wide, on its coordinates in the span of its rows.

    `shown` gives the row of X for each row of the caller's data, where those differ.
    """
    if X.shape[1] <= len(X):
        return find(X, progress)
    progress.stage("Reducing to the span of the samples")
    span = RowSpan(X, progress)
    return span.lifted(find(span.coordinates, progress.previewing(span.coordinates, shown)))
