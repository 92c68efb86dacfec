"""Judging rows by their distances within and from a subspace (Hubert, Rousseeuw and Vanden Branden 2005)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Array, squared_norms
from algorithms.blocks import blockwise
from algorithms.diagnostics import CLEAR_RISK, Attribution, Judge, Limits, Vocabulary
from algorithms.progress import Reporter
from algorithms.quantiles import chi2_quantile, normal_quantile
from algorithms.subspace import Subspace

LocationScale = Callable[[Array], tuple[Array, Array]]
GOOD_LEVERAGE = 1


def orthogonal_cutoffs(distances: Array, estimate: LocationScale, *levels: float) -> Array:
    """Distances to the power 2/3 are close to Gaussian (Wilson and Hilferty)."""
    location, scale = estimate(np.cbrt(distances) ** 2)
    # The margin keeps distances that are equal but for rounding on the same side.
    scale = np.maximum(scale, 1e-9 * location)
    return np.array([(location + scale * normal_quantile(level)) ** 1.5 for level in levels])


def textbook_limits(subspace: Subspace, distances: Array, estimate: LocationScale, level: float) -> Limits:
    levels = level, 1 - CLEAR_RISK / len(distances)
    within = [np.sqrt(chi2_quantile(each, subspace.k)) for each in levels]
    beyond = np.maximum(orthogonal_cutoffs(distances[:, 1], estimate, *levels), subspace.noise)
    cutoffs, clear = np.column_stack([within, beyond])
    return Limits(cutoffs, clear, "textbook", level)


@dataclass(frozen=True, eq=False, kw_only=True)
class SubspaceJudge(Judge):
    vocabulary = Vocabulary(
        distances=("Score distance", "Orthogonal distance"),
        verdicts=("regular", "good leverage", "orthogonal outlier", "bad leverage"),
        meanings=(
            "It follows the pattern of the other samples, within their usual range.",
            "It follows the pattern of the other samples, but lies unusually far along it.",
            "It breaks the pattern of the other samples, though its overall position is ordinary.",
            "It breaks the pattern of the other samples, and also lies far outside their range.",
        ),
        expectation="expected from the other variables",
    )
    subspace: Subspace

    def distances(self, X: Array, progress: Reporter | None = None) -> Array:
        return self.subspace.measure(X, progress)[1]

    def fill(self, X: Array, progress: Reporter | None = None) -> Array:
        """The conditional mean under probabilistic PCA: least squares, shrunk where few cells are left."""
        subspace, P = self.subspace, self.subspace.components
        noise = self.limits.cutoffs[1] ** 2 / (2 * max(X.shape[1] - subspace.k, 1))
        shrinkage = np.diag(np.maximum(noise / subspace.variances, 1e-10))

        def complete(block: slice) -> Array:
            known = ~np.isnan(X[block])
            rows = np.where(known, subspace.centred(X[block]), 0)
            scores = np.linalg.solve((known[:, None] * P) @ P.T + shrinkage, (rows @ P.T)[..., None])[..., 0]
            return np.where(known, X[block], subspace.restored(scores @ P))

        return np.vstack(blockwise(complete, len(X), P.size, progress))

    def attribute(self, X: Array, verdicts: Array) -> Attribution:
        P, rows = self.subspace.components, self.subspace.centred(X)
        scores = rows @ P.T
        fitted = scores @ P
        residuals = rows - fitted
        # A wrong cell drags the fit towards itself. Dividing by 1 - leverage gives the residual
        # from a fit to the other variables alone.
        freedom = 1 - squared_norms(P.T)
        surprises = np.divide(residuals, freedom, out=np.zeros_like(rows), where=freedom > 1e-6)
        along = (verdicts == GOOD_LEVERAGE)[:, None]
        return Attribution(
            fitted=self.subspace.restored(fitted),
            expected=self.subspace.restored(np.where(along, 0, rows - surprises)),
            contributions=np.where(
                along, rows * (scores / self.subspace.variances @ P), residuals * surprises
            ),
        )
