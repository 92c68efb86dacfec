"""The array type, and the checks that an array passes before any method sees it."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from algorithms.errors import InputError

Array = NDArray[Any]

# Variances are squares, and sums of them must stay well inside float64.
LARGEST_VALUE = 1e100
SMALLEST_SPREAD = 1e-100


def as_matrix(data: ArrayLike, gaps: bool = False) -> Array:
    """Return `data` as float64 rows that are finite or, with `gaps`, NaN.

    The messages use the wording that scikit-learn expects.
    """
    if hasattr(data, "toarray"):
        raise TypeError("Sparse input is not supported; pass a dense array.")
    X = np.asarray(data)
    if np.iscomplexobj(X):
        raise InputError("Complex data not supported.")
    X = X.astype(np.float64, copy=False)
    if X.ndim != 2:
        raise InputError(f"Expected samples in rows, not {X.ndim} dimension(s). Reshape your data.")
    if X.shape[1] == 0:
        raise InputError(f"There are 0 feature(s) (shape={X.shape}) while a minimum of 1 is required.")
    # One fast pass settles the usual case: a finite sum of squares bounds every cell.
    if not np.einsum("ij,ij->", X, X) < LARGEST_VALUE**2:
        if gaps and np.isinf(X).any():
            raise InputError("The data contain infinity.")
        if not gaps and not np.isfinite(X).all():
            raise InputError("The data contain NaN or infinity.")
        if np.any(np.abs(X) > LARGEST_VALUE):
            raise InputError(f"Some values exceed {LARGEST_VALUE:g}. Standardise them, or use larger units.")
    return X


def bounded(X: Array, out: Array | None = None) -> Array:
    """A cell at the bound is as wild an outlier as one beyond it, and its square stays finite."""
    return np.clip(X, -LARGEST_VALUE, LARGEST_VALUE, out=out)


def transposed(X: Array) -> Array:
    """A contiguous copy. Stretches of rows stay in the cache, where whole columns would not."""
    columns = np.empty(X.shape[::-1], X.dtype)
    for start in range(0, len(X), 4096):
        columns[:, start : start + 4096] = X[start : start + 4096].T
    return columns


def squared_norms(rows: Array) -> Array:
    return np.einsum("...j,...j->...", rows, rows)


def norms(rows: Array) -> Array:
    return np.sqrt(squared_norms(rows))


def unit_rows(rows: Array) -> Array:
    """Each row divided by its length; a zero row stays zero."""
    lengths = norms(rows)[..., None]
    return rows / np.where(lengths > 0, lengths, 1)


def evenly_spaced(n: int, most: int) -> Array:
    """At most `most` indices spread over range(n)."""
    return np.arange(n) if n <= most else np.linspace(0, n - 1, most).astype(np.intp)


def subsample(n: int, most: int, rng: np.random.Generator) -> Array:
    """At most `most` indices drawn from range(n), in order."""
    return np.arange(n) if n <= most else np.sort(rng.choice(n, most, replace=False))


def smallest(values: Array, count: int) -> Array:
    """Mark the `count` smallest along the last axis. Ties all count, so that equal rows fare equally."""
    return values <= np.partition(values, count - 1, axis=-1)[..., count - 1, None]
