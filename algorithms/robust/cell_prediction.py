"""Each cell of a table beside what the trusted other cells of its row suggest.

The ideas are those of DDC (Rousseeuw and Van den Bossche 2018) and cellHandler (Raymaekers and
Rousseeuw 2021).
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.numerics.checks import bounded_by, finite, positive, require
from algorithms.numerics.quantiles import normal_quantile
from algorithms.robust.normal_scores import FARTHEST, NormalScores, quantiles

RIDGE = 0.05
EXTREME = 3.5  # a cell with such a score is distrusted from the start
OFF = 3.0  # and so, one by one, are those so many standard deviations from their expectation
MOST_DISTRUSTED = 3  # in that way: a row that needs more is odd as a whole
ROUNDS = 2
ROUNDING = 0.05  # far more than float32 loses


class Errors(NamedTuple):
    """Of some rows, in normal scores. A missing cell counts as 0."""

    scores: Array
    errors: Array  # each score less its expectation
    z: Array  # that in standard deviations; 0 for a missing cell
    distrusted: Array


@dataclass(frozen=True, eq=False, kw_only=True)
class CellPredictor:
    """A normal distribution of the normal scores."""

    scale: NormalScores
    center: Array
    precision: Array
    usual: Array  # each variable's usual error, in z

    @classmethod
    def of(cls, X: Array, groups: Array, reference: Array, apart: Array) -> Self:
        """Fitted to the `reference` rows. The variables `apart` neither predict others nor are predicted."""
        scale = NormalScores.of(X, groups, reference, apart)
        Z = scale.forth(X[reference], groups[reference])
        cleaned = np.where(np.abs(Z) < EXTREME, Z, 0)
        for _ in range(ROUNDS):
            center = np.where(apart, 0, cleaned.mean(axis=0))
            precision = _precision(cleaned - center, apart)
            found = conditional_errors(Z - center, precision)
            cleaned = center + found.scores - found.distrusted * found.errors
        usual = usual_errors(np.where(np.isnan(Z), np.nan, found.z))
        return cls(scale=scale, center=center, precision=precision, usual=usual)

    def check(self, p: int, groups: int) -> None:
        self.scale.check(p, groups)
        finite((p,), self.center)
        finite((p, p), self.precision)
        positive((p,), self.usual)
        bounded_by(FARTHEST, self.center, self.precision, 1 / self.usual)
        symmetric = np.allclose(self.precision, self.precision.T)
        require(symmetric and np.linalg.eigvalsh(self.precision)[0] > 0, "a covariance")

    def errors(self, X: Array, groups: Array) -> Errors:
        """Each row on its own. Missing cells are NaN."""
        Z = self.scale.forth(X, groups)
        Z -= self.center
        return conditional_errors(Z, self.precision)

    def doubtful(self, X: Array, groups: Array) -> Array:
        """Quickly marks the rows that may hold a cell to distrust. In the others, no |z| passes `OFF`."""
        Z = self.scale.forth(X, groups, np.float32).T
        Z -= self.center[:, None].astype(np.float32)
        z = (self.precision / np.sqrt(np.diag(self.precision))[:, None]).astype(np.float32) @ Z
        ordinary = np.abs(Z, out=Z).max(axis=0) < EXTREME - ROUNDING
        return ~(ordinary & (np.abs(z, out=z).max(axis=0) < OFF - ROUNDING))

    def expected(self, found: Errors, groups: Array) -> Array:
        """In the variables' own units."""
        return self.scale.back(self.center + found.scores - found.errors, groups)


def usual_errors(z: Array, level: float = 0.95) -> Array:
    """How much wider than normal each variable's z are, at that quantile of their size. Gaps are NaN."""
    sizes = quantiles(np.sort(np.abs(z), axis=0), np.array([level]))[0]
    return np.fmax(sizes / normal_quantile((1 + level) / 2), 1)


def _precision(centred: Array, apart: Array) -> Array:
    n, p = centred.shape
    centred = np.where(apart, 0, centred)
    precision = np.linalg.inv(centred.T @ centred / n + RIDGE * np.eye(p))
    # With few rows for its variables, a fit is too sure of itself. Leaving out each row in turn
    # (Sherman and Morrison) shows by how much.
    pulls = centred @ precision
    slack = n - 1 - np.einsum("ij,ij->i", pulls, centred)[:, None]
    held_out = (n * pulls / slack) ** 2 / (np.diag(precision) + pulls**2 / slack)
    precision /= max(1, held_out.sum() / (n * max(np.count_nonzero(~apart), 1)))
    precision[apart, apart] = 1
    return (precision + precision.T) / 2


def conditional_errors(Z: Array, precision: Array) -> Errors:
    """Distrust the missing and extreme cells of each centred row, and then the worst, again and again."""
    Z = np.ascontiguousarray(Z)
    missing = np.isnan(Z)
    doomed = ~(np.abs(Z) < EXTREME)
    scores = np.where(missing, 0, Z)
    pulls = scores @ precision
    weights = np.tile(np.diag(precision), (len(Z), 1))
    # Most rows have no cell to distrust, and are settled by that one product.
    rows = np.flatnonzero((doomed | (np.abs(pulls) > OFF * np.sqrt(np.diag(precision)))).any(axis=1))
    pulls[rows], weights[rows] = _swept(pulls[rows], doomed[rows], precision)
    distrusted = weights < 0
    z = pulls / np.sqrt(np.abs(weights))
    z[missing] = 0
    return Errors(scores, np.where(distrusted, pulls, pulls / weights), z, distrusted)


def _swept(pulls: Array, doomed: Array, precision: Array) -> tuple[Array, Array]:
    """The sweep operator (Goodnight 1979), on one more cell of every unsettled row at a time.

    A trusted cell's error is its pull over its weight, with a variance of 1 over the weight. A swept
    cell's error is its pull, with a variance of minus its weight. Each sweep takes the square of one vector
    from the row's precision matrix, so only those vectors are kept.
    """
    n, p = pulls.shape
    weights = np.tile(np.diag(precision), (n, 1))
    settled = np.empty((2, n, p))
    allowed = np.maximum(doomed.sum(axis=1), np.minimum(doomed.sum(axis=1) + MOST_DISTRUSTED, p // 2))
    rows = np.arange(n)
    vectors: list[Array] = []
    while len(rows):
        squares = pulls * pulls
        squares /= weights  # negative once swept
        squares[doomed] = np.inf
        cells = squares.argmax(axis=1)
        going = (squares[np.arange(len(rows)), cells] > OFF**2) & (allowed[rows] > len(vectors))
        if not going.all():
            settled[0, rows[~going]] = pulls[~going]
            settled[1, rows[~going]] = weights[~going]
            rows, cells, pulls, weights, doomed, *vectors = (
                each[going] for each in (rows, cells, pulls, weights, doomed, *vectors)
            )
        at = np.arange(len(rows)), cells
        pivots = weights[at]
        vector = precision[cells]
        for earlier in vectors:
            vector -= earlier[at][:, None] * earlier
        vector[at] -= 1
        vector /= np.sqrt(pivots)[:, None]
        vectors.append(vector)
        pulls -= vector * (pulls[at] / np.sqrt(pivots))[:, None]
        weights -= vector * vector
        weights[at] = -1 / pivots
        doomed[at] = False
    return settled[0], settled[1]
