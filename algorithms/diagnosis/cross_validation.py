"""How well k components predict a cell that they have not seen (Bro, Kjeldahl, Smilde and Kiers 2008).

A whole row that is left out still supplies its own scores, so its residual falls with every component.
"""

import numpy as np

from algorithms.numerics.arrays import Array, unit_rows
from algorithms.progress import Reporter

FOLDS = 7
FEWEST_ROWS = FOLDS
# Errors closer than this, as a share of the error without components, differ only by rounding.
ROUNDING = 1e-6


def cell_errors(X: Array, known: Array, most: int, rng: np.random.Generator, progress: Reporter) -> Array:
    """The root mean square error of the `known` cells for k = 1, 2, …, as a share of that of the mean.

    It is empty if the data are too few, or have no spread.
    """
    n, p = X.shape
    if n < FEWEST_ROWS:
        return np.zeros(0)
    folds = np.array_split(rng.permutation(n), FOLDS)
    most = min(most, p - 1, n - len(folds[0]) - 1)
    press = np.zeros(most + 1)
    for done, fold in enumerate(folds):
        progress.step(done, FOLDS)
        others = np.delete(X, fold, axis=0)
        center = others.mean(axis=0)
        residuals = X[fold] - center
        leverage = np.zeros(p)
        scored = known[fold]
        press[0] += np.sum(residuals[scored] ** 2)
        for k, axis in enumerate(_principal_axes(others - center, most), start=1):
            residuals -= np.outer(residuals @ axis, axis)
            leverage += axis**2
            # As in regression, this is the residual of a fit to the row's other cells.
            press[k] += np.sum((residuals / np.maximum(1 - leverage, 1e-9))[scored] ** 2)
    return np.sqrt(press[1:] / press[0]) if press[0] > 0 else np.zeros(0)


def best_k(errors: Array) -> int:
    """The fewest components that reach the lowest error."""
    return 1 + int(np.argmax(errors <= errors.min() + ROUNDING))


def _principal_axes(centred: Array, k: int) -> Array:
    """From the smaller of the two cross products. Axes beyond the rank are zero."""
    wide = centred.shape[1] > len(centred)
    values, vectors = np.linalg.eigh(centred @ centred.T if wide else centred.T @ centred)
    values = values[::-1]
    axes = vectors.T[::-1][:k]
    real = values[:k, None] > 1e-13 * values[0]
    return np.where(real, unit_rows(axes @ centred) if wide else axes, 0)
