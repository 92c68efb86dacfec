"""A row as μ + Bt + e, with k standard Gaussian scores t and a noise variance v for each column.

Cells have weights, so any of them can be left out. The arrays hold zero, with no weight, for a missing one.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from algorithms.numerics.arrays import Array, squared_norms

# A cell is flagged beyond this many standard deviations from what its row suggests.
CELL_CUTOFF = 3.0
# Holds a column that has too few cells at its old coefficients.
RIDGE = 1e-6


def soft_weights(z2: Array) -> Array:
    return 16 / (4 + z2) ** 2


@dataclass(frozen=True, eq=False)
class Prediction:
    t: Array  # n × k, the scores
    C: Array  # n × k × k, their covariance given the row
    log_det: Array  # of C
    residuals: Array
    E: Array  # each cell's error, as predicted from the other cells
    S: Array  # the variance of that error

    @property
    def z2(self) -> Array:
        return self.E**2 / self.S


@dataclass(frozen=True, eq=False)
class Factors:
    mean: Array
    B: Array  # p × k
    v: Array

    @property
    def k(self) -> int:
        return self.B.shape[1]

    @cached_property
    def variances(self) -> Array:
        return squared_norms(self.B) + self.v

    @cached_property
    def _products(self) -> Array:
        """Each column's bb′ as a row, so that sums over columns are one matrix product for all rows."""
        return _outer(self.B).reshape(len(self.B), -1)

    def predict(self, Y: Array, w: Array) -> Prediction:
        k = self.k
        a = w / self.v
        residuals = Y - self.mean
        C, log_det = _inverses(np.eye(k)[..., None] + (self._products.T @ a.T).reshape(k, k, -1))
        t = np.einsum("ikl,il->ik", C, (a * residuals) @ self.B)
        h = C.reshape(-1, k * k) @ self._products.T
        a *= h
        f = np.maximum(np.subtract(1, a, out=a), 1e-12, out=a)
        residuals -= t @ self.B.T
        h /= f
        h += self.v
        return Prediction(t, C, log_det, residuals, np.divide(residuals, f, out=f), h)

    def deviance(self, found: Prediction, kept: Array) -> Array:
        """Minus twice the log-likelihood of each row's kept cells, but for a constant."""
        cells = (found.residuals**2 * kept) @ (1 / self.v) + kept @ np.log(self.v)
        return squared_norms(found.t) - found.log_det + cells

    def refitted(self, Y: Array, w: Array, t: Array, C: Array) -> "Factors":
        """One step of expectation-maximisation. The new v is the weighted mean of the expected squares."""
        n = len(Y)
        k = self.k
        w = w.astype(float, copy=False)
        design = np.column_stack([t, np.ones(n)])
        moments = _outer(design)
        moments[:, :k, :k] += C
        gram = (w.T @ moments.reshape(n, -1)).reshape(-1, k + 1, k + 1)
        weighted = w * Y
        cross = weighted.T @ design
        old = np.column_stack([self.B, self.mean])
        new = np.linalg.solve(gram + RIDGE * np.eye(k + 1), (cross + RIDGE * old)[..., None])[..., 0]
        squares = np.einsum("ij,ij->j", weighted, Y) + np.vecdot(
            new, np.einsum("jkl,jl->jk", gram, new) - 2 * cross
        )
        v = np.divide(squares, gram[:, k, k], out=self.v.copy(), where=gram[:, k, k] > 0)
        # The scores' own mean and covariance go into μ and B, which saves many steps.
        B = new[:, :k]
        middle = t.mean(axis=0)
        values, vectors = np.linalg.eigh((t - middle).T @ (t - middle) / n + C.mean(axis=0))
        return Factors(new[:, k] + B @ middle, B @ vectors * np.sqrt(np.maximum(values, 0)), v)


def _inverses(A: Array) -> tuple[Array, Array]:
    """The inverses (n × k × k) of matrices I + BB′ (k × k × n, overwritten), and their log determinants.

    Gauss-Jordan elimination on all at once: for small matrices, LAPACK spends most of its time being called.
    """
    log_det = np.zeros(A.shape[2])
    for j in range(len(A)):
        # Only rounding takes a pivot below 1.
        pivot = np.maximum(A[j, j], 1)
        column = A[:, j].copy()
        A[:, j] = 0
        A[j, j] = 1
        column[j] = 0
        A[j] /= pivot
        A -= column[:, None] * A[j]
        log_det -= np.log(pivot)
    return A.transpose(2, 0, 1), log_det


def _outer(rows: Array) -> Array:
    return rows[:, :, None] * rows[:, None, :]
