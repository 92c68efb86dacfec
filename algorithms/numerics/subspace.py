"""A fitted projection, and the affine subspace that every method of the PCA family returns."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from algorithms.errors import InputError
from algorithms.numerics.arrays import Array, squared_norms
from algorithms.numerics.blocks import blockwise
from algorithms.numerics.checks import ANY, LONGEST, bounded_by, finite, positive, require
from algorithms.numerics.linalg import (
    count_significant,
    leading_eigenpairs,
    moments,
    storage_noise,
    with_positive_peaks,
)
from algorithms.progress import Reporter

MOST_AUTOMATIC_COMPONENTS = 10
AUTOMATIC_VARIANCE_SHARE = 0.8
# A residual below this share of a row's size is rounding noise.
NEGLIGIBLE_RESIDUAL = 1e-8
# A difference of two squares that is a smaller share of them has lost more than three digits.
RESOLVED_SHARE = 1e-3


@dataclass(frozen=True, eq=False, kw_only=True)
class Projection:
    center: Array
    components: Array  # k × p, unit rows
    spread: Array | None = None  # divides each centred variable, for fits to a correlation matrix

    @property
    def k(self) -> int:
        return len(self.components)

    def centred(self, X: Array) -> Array:
        return X - self.center if self.spread is None else (X - self.center) / self.spread

    def restored(self, centred: Array) -> Array:
        return self.center + (centred if self.spread is None else centred * self.spread)

    def scores(self, X: Array, progress: Reporter | None = None) -> Array:
        basis = np.ascontiguousarray(self.components.T)
        return np.concatenate(
            blockwise(lambda block: self.centred(X[block]) @ basis, len(X), X.shape[1], progress)
        )

    def oriented(self) -> Self:
        return replace(self, components=with_positive_peaks(self.components))

    def check(self, p: int) -> None:
        """Raise a ValueError unless the arrays are sound, and fit p variables."""
        require(self.k, "the number of components")
        finite((p,), self.center)
        finite((ANY, p), self.components)
        bounded_by(LONGEST, self.center)
        bounded_by(1.001, self.components)
        positive((p,), self.spread)


@dataclass(frozen=True, eq=False, kw_only=True)
class Subspace(Projection):
    """A projection with orthonormal components and a variance along each."""

    variances: Array
    spectrum: Array  # the `variance_ratios`, by their name in stored files

    @property
    def variance_ratios(self) -> Array:
        """The share of the total variance on each leading component. They may go on beyond k."""
        return self.spectrum

    def check(self, p: int) -> None:
        super().check(p)
        positive((self.k,), self.variances)
        finite((ANY,), self.variance_ratios)

    def first(self, k: int) -> Self:
        return replace(self, components=self.components[:k], variances=self.variances[:k])

    @property
    def noise(self) -> float:
        """The orthogonal distance that rounding alone can give a typical row."""
        center = self.center if self.spread is None else self.center / self.spread
        return NEGLIGIBLE_RESIDUAL * float(np.sqrt(self.variances.max())) + storage_noise(center)

    def measure(self, X: Array, progress: Reporter | None = None) -> tuple[Array, Array]:
        """The scores of the rows, and their score and orthogonal distances as an n × 2 array."""
        scores = np.empty((len(X), self.k))
        distances = np.empty((len(X), 2), order="F")
        basis = np.ascontiguousarray(self.components.T)
        precision = 1 / self.variances
        noise = self.noise

        def fill(block: slice) -> None:
            rows = self.centred(X[block])
            t = np.matmul(rows, basis, out=scores[block])
            along = squared_norms(t)
            off = squared_norms(rows) - along  # Pythagoras, which saves half of the work
            close = off < RESOLVED_SHARE * along
            off[close] = squared_norms(rows[close] - t[close] @ self.components)
            residual = np.sqrt(off)
            distances[block, 0] = np.sqrt(t**2 @ precision)
            distances[block, 1] = residual * (residual > noise + NEGLIGIBLE_RESIDUAL * np.sqrt(along))

        blockwise(fill, len(X), X.shape[1], progress)
        return scores, distances


def principal_subspace(center: Array, covariance: Array, k: int) -> Subspace:
    """The leading eigenvectors of a covariance matrix: k of them, or as many as its rank allows."""
    variances, components = leading_eigenpairs(covariance, k)
    return significant_subspace(center, components, variances, np.trace(covariance))


def significant_subspace(center: Array, components: Array, variances: Array, total: float) -> Subspace:
    """Without the components that are only rounding noise. `total` is the variance in all directions."""
    rank = count_significant(variances, center)
    if rank == 0:
        raise InputError(
            "Most rows are identical, so those that the fit trusts have no spread. If the variables seldom "
            "leave one value, as with rare yes-or-no answers, use classical PCA or add measured variables. "
            "If the rows only seem identical beside one huge value, correct that value."
        )
    variances = variances[:rank]
    ratios = variances / total
    return Subspace(center=center, components=components[:rank], variances=variances, spectrum=ratios)


def classical_subspace(
    X: Array, k: int, weights: Array | None = None, progress: Reporter | None = None
) -> Subspace:
    """Classical PCA of the rows that `weights` chooses or weighs."""
    return principal_subspace(*moments(X, weights, progress), k)


def automatic_k(variance_ratios: Array) -> int:
    """The fewest components that explain 80% of the variance: at most 10, and 2 if the rank exceeds 2."""
    enough = int(np.searchsorted(np.cumsum(variance_ratios), AUTOMATIC_VARIANCE_SHARE - 1e-12)) + 1
    rank = len(variance_ratios)
    fewest = 2 if rank > 2 else 1
    return min(max(enough, fewest), rank, MOST_AUTOMATIC_COMPONENTS)
