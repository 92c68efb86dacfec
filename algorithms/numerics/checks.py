"""Checks on arrays that come from a stored file, so that a bad one fails as it opens and not later."""

import numpy as np

from algorithms.numerics.arrays import LARGEST_VALUE, Array

ANY = -1
# No length in prepared units is larger.
LONGEST = 1e20 * LARGEST_VALUE


def require(condition: object, what: str) -> None:
    if not condition:
        raise ValueError(f"{what} is wrong")


def shaped(shape: tuple[int, ...], *arrays: Array | None, kind: type = np.float64) -> None:
    for array in arrays:
        if array is not None:
            fits = all(wanted in (ANY, side) for wanted, side in zip(shape, array.shape, strict=False))
            require(
                fits and array.ndim == len(shape) and np.issubdtype(array.dtype, kind), "an array's shape"
            )


def finite(shape: tuple[int, ...], *arrays: Array | None) -> None:
    shaped(shape, *arrays)
    require(all(array is None or np.isfinite(array).all() for array in arrays), "a number")


def positive(shape: tuple[int, ...], *arrays: Array | None) -> None:
    finite(shape, *arrays)
    require(all(array is None or np.all(array > 0) for array in arrays), "a scale")


def bounded_by(bound: float, *arrays: Array) -> None:
    require(all(np.all(np.abs(array) <= bound) for array in arrays), "a number")


def row_numbers(n: int, rows: Array, shape: tuple[int, ...] = (ANY,)) -> None:
    shaped(shape, rows, kind=np.integer)
    require(np.all((rows >= 0) & (rows < n)), "a row number")
