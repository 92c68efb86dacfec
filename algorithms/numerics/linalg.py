"""Moments, eigenvectors and rank, computed so that neither an offset nor one wild row costs precision."""

from collections.abc import Callable
from functools import reduce
from math import ceil
from operator import iadd

import numpy as np

from algorithms.errors import InputError
from algorithms.numerics.arrays import SMALLEST_SPREAD, Array, evenly_spaced, norms, squared_norms
from algorithms.numerics.blocks import blockwise, serial_blas
from algorithms.numerics.univariate import median
from algorithms.progress import Reporter

# An eigenvalue below this share of the largest is rounding noise.
NEGLIGIBLE_VARIANCE = 1e-13
# From this order on, Lanczos iterations find a few eigenvectors faster than a full decomposition.
LANCZOS_ORDER = 400


def central_row(X: Array) -> Array:
    """A row in the bulk of the data. As the origin of a computation, it removes any common offset."""
    some = X[evenly_spaced(len(X), 15)]
    return some[squared_norms(some - median(some.T)).argmin()]


def storage_noise(point: Array) -> float:
    """The distance below which float64 cannot tell rows near `point` apart."""
    return 8 * float(np.finfo(float).eps * norms(point))


def moments(X: Array, weights: Array | None = None, progress: Reporter | None = None) -> tuple[Array, Array]:
    """Mean and covariance of the rows. Boolean `weights` choose rows; other weights sum to one."""
    n, p = X.shape
    weights = np.ones(n, dtype=bool) if weights is None else weights
    choosing = weights.dtype == bool
    trusted = np.flatnonzero(weights if choosing else weights >= weights.mean() / 2)
    origin = central_row(X[trusted[evenly_spaced(len(trusted), 15)]])

    def accumulate(block: slice) -> tuple[Array, Array]:
        if choosing:
            rows = np.compress(weights[block], X[block], axis=0)
            rows -= origin
            return np.ones(len(rows)) @ rows, rows.T @ rows
        roots = np.sqrt(weights[block])
        rows = (X[block] - origin) * roots[:, None]
        return roots @ rows, rows.T @ rows

    # Each block costs a p × p matrix, so a block has about p rows or more, and none is a small remainder.
    least = ceil(n / ceil(n / p))
    sums, products = zip(*blockwise(accumulate, n, p, progress, least), strict=True)
    total = len(trusted) if choosing else 1
    shift = reduce(np.add, sums) / total
    scatter = reduce(iadd, products)

    def centre(rows: slice) -> None:
        scatter[rows] -= np.outer(total * shift[rows], shift)
        scatter[rows] /= max(total - 1, 1)

    blockwise(centre, p, p)
    return origin + shift, scatter


def leading_eigenpairs(matrix: Array, count: int) -> tuple[Array, Array]:
    """The largest eigenvalues of a symmetric matrix, falling, and their eigenvectors as rows."""
    order = len(matrix)
    if order >= LANCZOS_ORDER and count <= order // 20 and (size := np.trace(matrix)) > 0:
        from scipy.linalg.blas import dsymv  # it reads one triangle, and so takes half the time

        columns = np.asfortranarray(matrix.T, dtype=float)
        values, vectors = lanczos(lambda vector: dsymv(1 / size, columns, vector), order, count)
        return values * size, vectors
    values, vectors = np.linalg.eigh(matrix)
    return values[::-1][:count], vectors.T[::-1][:count]


def lanczos(multiply: Callable[[Array], Array], order: int, count: int) -> tuple[Array, Array]:
    """Leading eigenpairs of a symmetric matrix that is known only by its product with a vector."""
    from scipy.sparse.linalg import LinearOperator, eigsh

    operator = LinearOperator((order, order), matvec=multiply, dtype=float)
    start = np.random.default_rng(0).normal(size=order)
    with serial_blas():  # SciPy's own may only just have been loaded
        values, vectors = eigsh(
            operator, count, which="LA", v0=start, ncv=min(order, 2 * count + 20), tol=1e-10
        )
    return values[::-1], vectors.T[::-1]


def count_significant(variances: Array, center: Array) -> int:
    """How many of the falling `variances` stand above rounding noise."""
    floor = max(NEGLIGIBLE_VARIANCE * variances.max(initial=0), storage_noise(center) ** 2)
    return int(np.count_nonzero(variances > floor))


def rank_up_to(X: Array, most: int) -> int:
    """The dimension that the rows span about their centre, or `most` if it is larger. Never zero."""
    origin = central_row(X)
    most = min(most, X.shape[1], len(X) - 1)
    # A few rows nearly always reach the bound, and then the others need not be read.
    for rows in (evenly_spaced(len(X), 2 * most + 10), slice(None)):
        offsets = X[rows] - origin
        lengths = norms(offsets)
        apart = lengths > max(storage_noise(origin), SMALLEST_SPREAD)
        rank = 0
        if apart.any():
            directions = offsets[apart]
            directions /= lengths[apart, None]  # in place, since the rows may be large images
            wide = directions.shape[1] > len(directions)
            gram = directions @ directions.T if wide else directions.T @ directions
            values = leading_eigenpairs(gram, most)[0]
            noise = np.sum((storage_noise(origin) / lengths[apart]) ** 2)
            rank = max(1, int(np.count_nonzero(values > max(NEGLIGIBLE_VARIANCE * values[0], noise))))
        if rank >= most:
            return most
    if rank:
        return rank
    if np.abs(offsets).max() > storage_noise(origin):
        raise InputError(
            f"The rows differ by under {SMALLEST_SPREAD:g}. Standardise them, or use smaller units."
        )
    raise InputError("All rows are identical, so there is nothing to analyse.")


def with_positive_peaks(components: Array) -> Array:
    """Fix the arbitrary signs: the largest entry of each row becomes positive."""
    peaks = np.take_along_axis(components, np.abs(components).argmax(axis=1)[:, None], axis=1)
    return np.where(peaks < 0, -components, components)
