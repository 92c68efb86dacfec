"""Wide data in the coordinates of the space that its rows span, so that no p × p matrix is needed."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from operator import iadd
from typing import TypeVar

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.numerics.blocks import THREADS, blockwise, serial_blas
from algorithms.numerics.linalg import NEGLIGIBLE_VARIANCE, central_row, leading_eigenpairs, storage_noise
from algorithms.numerics.subspace import Projection, Subspace, significant_subspace
from algorithms.progress import Reporter

P = TypeVar("P", bound=Projection)
Factor = tuple[Array, Callable[[Array], Array]]  # F with F Fᵀ = G, and the product with a left inverse of F
CHOLESKY_ORDER = 600
REDUCING = "Reducing to the span of the samples"


class RowSpan:
    """`coordinates` holds the rows of X with all their distances kept, in at most n - 1 columns."""

    def __init__(self, X: Array, progress: Reporter | None = None, keep_products: bool = False) -> None:
        self._X = X
        self._origin = central_row(X)

        def products(columns: slice) -> Array:
            offsets = X[:, columns] - self._origin[columns]
            return offsets @ offsets.T

        n, p = X.shape
        gram = reduce(iadd, blockwise(products, p, n, progress, least=min(4 * n, -(-p // THREADS))))
        self._gram = gram.copy() if keep_products else None
        # Decompose the cosines, not the products: a wild row would leave the others no precision.
        lengths = np.sqrt(np.diag(gram))
        inverse = np.divide(1, lengths, out=np.zeros(n), where=lengths > storage_noise(self._origin))
        gram *= inverse
        gram *= inverse[:, None]
        self.coordinates, self._unmixed = (_by_cholesky if n >= CHOLESKY_ORDER else _by_eigenvectors)(gram)
        self.coordinates *= lengths[:, None]
        self._inverse = inverse

    def classical(self, k: int, chosen: Array) -> Subspace:
        """Classical PCA of some coordinates, from their kept products, which saves forming a covariance."""
        assert self._gram is not None
        count = np.count_nonzero(chosen)
        gram = self._gram[chosen].compress(chosen, axis=1)
        means = gram.mean(axis=0)
        gram -= means
        gram -= (means - means.mean())[:, None]
        squares, vectors = leading_eigenpairs(gram, k)
        mixtures = np.zeros((len(vectors), len(chosen)))
        mixtures[:, chosen] = vectors - vectors.mean(axis=1, keepdims=True)
        components = np.linalg.qr((mixtures @ self.coordinates).T)[0].T
        center = chosen / count @ self.coordinates
        return significant_subspace(center, components, squares / (count - 1), np.trace(gram) / (count - 1))

    def lifted(self, projection: P) -> P:
        """The same projection in the original variables."""
        mixtures = self._unmixed(np.vstack([projection.center, projection.components])) * self._inverse

        def mix(columns: slice) -> Array:
            return mixtures @ (self._X[:, columns] - self._origin[columns])

        vectors = np.hstack(blockwise(mix, *self._X.shape[::-1]))
        return replace(projection, center=self._origin + vectors[0], components=vectors[1:])


def _by_eigenvectors(cosines: Array) -> Factor:
    values, vectors = np.linalg.eigh(cosines)
    kept = values > NEGLIGIBLE_VARIANCE * values[-1]
    roots = np.sqrt(values[kept])
    vectors = vectors[:, kept]
    return vectors * roots, lambda rows: rows / roots @ vectors.T


def _by_cholesky(cosines: Array) -> Factor:
    """With pivoting, which finds the rank. It is over ten times as fast, but must first load SciPy."""
    from scipy.linalg import lapack, solve_triangular

    with serial_blas():
        lower, pivots, rank, _ = lapack.dpstrf(
            cosines.T, tol=10 * NEGLIGIBLE_VARIANCE, lower=True, overwrite_a=True
        )
    lower = lower[:, :rank]
    for column in range(rank):  # LAPACK leaves the cosines above the diagonal
        lower[:column, column] = 0
    order = pivots - 1

    def unmixed(rows: Array) -> Array:
        mixtures = np.zeros((len(rows), len(order)))
        mixtures[:, order[:rank]] = solve_triangular(lower[:rank], rows.T, trans="T", lower=True).T
        return mixtures

    return lower[np.argsort(order)], unmixed


def in_row_span(
    X: Array, progress: Reporter, find: Callable[[Array, Reporter], P], shown: Array | None = None
) -> P:
    """Run `find` on X itself or, if X is wide, on its coordinates in the span of its rows.

    `shown` gives the row of X for each row of the caller's data, where those differ.
    """
    if X.shape[1] <= len(X):
        return find(X, progress)
    progress.stage(REDUCING)
    span = RowSpan(X, progress)
    return span.lifted(find(span.coordinates, progress.previewing(span.coordinates, shown)))
