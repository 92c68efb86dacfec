"""Judging rows by their distances within and from a subspace (Hubert, Rousseeuw and Vanden Branden 2005)."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from algorithms.diagnosis.calibration import calibrated, fold_distances
from algorithms.diagnosis.judge import Attribution, FittedRows, Judge, Vocabulary
from algorithms.diagnosis.textbook import TEXTBOOK
from algorithms.numerics.arrays import Array, squared_norms
from algorithms.numerics.blocks import blockwise
from algorithms.numerics.span import RowSpan, in_row_span
from algorithms.numerics.subspace import Subspace, classical_subspace
from algorithms.progress import Reporter

GOOD_LEVERAGE = 1
# Among many variables, no single cell moves the fit much.
MOST_IMPUTED_CELLS = 3
MOST_IMPUTED_VARIABLES = 60


@dataclass(frozen=True, eq=False, kw_only=True)
class SubspaceJudge(Judge):
    key = "subspace judge"
    vocabulary = Vocabulary(
        distances=("Score distance", "Orthogonal distance"),
        verdicts=("regular", "good leverage", "orthogonal outlier", "bad leverage"),
        measures=("Far from the middle", "Off the pattern"),
        flags=("extreme", "unusual"),
        meanings=(
            "It follows the pattern of the other samples, within their usual range.",
            "It follows the pattern of the other samples, but lies unusually far along it.",
            "It breaks the pattern of the other samples, though its overall position is ordinary.",
            "It breaks the pattern of the other samples, and also lies far outside their range.",
        ),
        expectation="expected from the other variables",
        elsewhere=(
            "The score distance, squared, is Hotelling's T² (unless the fit allows for skew). The orthogonal "
            "distance, squared, is Q, also called SPE; DModX is proportional to the distance itself."
        ),
    )
    subspace: Subspace

    def check(self, p: int) -> None:
        self.subspace.check(p)

    def for_new_samples(self, rows: FittedRows, progress: Reporter) -> tuple["SubspaceJudge", Array]:
        """Textbook cutoffs flag new samples too readily, so they are calibrated."""
        level = self.limits.level
        if self.limits.kind != TEXTBOOK.key or level is None:
            return self, rows.distances
        subspace, limits, distances = calibrated(
            rows.values(), self.subspace, rows.regular, level, rows.seed, progress
        )
        return SubspaceJudge(subspace=subspace, limits=limits), distances

    def trusting(self, X: Array, progress: Reporter) -> "SubspaceJudge":
        """Classical PCA: a robust judge over classical folds would flag far too many."""
        start = self.subspace
        most = max(self.subspace.k, len(self.subspace.variance_ratios))
        Z = X if start.spread is None else X / start.spread
        subspace = in_row_span(
            Z, progress, lambda rows, progress: classical_subspace(rows, most, None, progress)
        )
        if start.spread is not None:
            subspace = replace(subspace, center=subspace.center * start.spread, spread=start.spread)
        return SubspaceJudge(subspace=subspace.first(start.k).oriented(), limits=self.limits)

    def held_out(self, X: Array, folds: list[Array], progress: Reporter) -> Array:
        Z = X[np.concatenate(folds)] / (1 if self.subspace.spread is None else self.subspace.spread)
        Y = RowSpan(Z, progress).coordinates if Z.shape[1] > len(Z) else Z
        places = np.split(np.arange(len(Y)), np.cumsum([len(fold) for fold in folds[:-1]]))
        return fold_distances(Y, self.subspace.k, np.ones(len(Y), dtype=bool), places, progress)[0]

    @property
    def own_subspace(self) -> Subspace:
        return self.subspace

    def distances(self, X: Array, progress: Reporter | None = None) -> Array:
        return self.subspace.measure(X, progress)[1]

    def fill(self, X: Array, progress: Reporter | None = None) -> Array:
        """The conditional mean under probabilistic PCA: least squares, shrunk where few cells are left."""
        subspace = self.subspace
        P = self.subspace.components
        shrinkage = np.diag(self._shrinkage)

        def complete(block: slice) -> Array:
            known = ~np.isnan(X[block])
            rows = np.where(known, subspace.centred(X[block]), 0)
            scores = np.linalg.solve((known[:, None] * P) @ P.T + shrinkage, (rows @ P.T)[..., None])[..., 0]
            return np.where(known, X[block], subspace.restored(scores @ P))

        return np.vstack(blockwise(complete, len(X), P.size, progress))

    @property
    def _shrinkage(self) -> Array:
        k, p = self.subspace.components.shape
        noise = self.limits.cutoffs[1] ** 2 / (2 * max(p - k, 1))
        return np.maximum(noise / self.subspace.variances, 1e-10)

    def attribute(self, X: Array, verdicts: Array) -> Attribution:
        subspace = self.subspace
        P = self.subspace.components
        rows = subspace.centred(X)
        along = (verdicts == GOOD_LEVERAGE)[:, None]
        residuals, surprises = self._residuals(rows)
        pulls = rows @ P.T / subspace.variances @ P
        off = (
            residuals * surprises
            if X.shape[1] > subspace.k + 1
            else self._joint_contributions(residuals, pulls)
        )
        contributions = np.where(along, rows * pulls, off)
        if X.shape[1] <= MOST_IMPUTED_VARIABLES:
            rows = self._imputed(rows)
            residuals, surprises = self._residuals(rows)
        return Attribution(
            fitted=subspace.restored(rows - residuals),
            expected=subspace.restored(np.where(along, 0, rows - surprises)),
            contributions=contributions,
        )

    def _joint_contributions(self, residuals: Array, pulls: Array) -> Array:
        """How far both squared distances, over their cutoffs, would fall if a cell alone were put right.

        A residual of one dimension blames every variable equally, so the score distance must decide.
        """
        P = self.subspace.components
        (within, beyond) = self.limits.cutoffs
        weight = (beyond / within) ** 2
        curvature = 1 - squared_norms(P.T) + weight * (1 / self.subspace.variances @ P**2)
        return (residuals + weight * pulls) ** 2 / np.maximum(curvature, 1e-12)

    def _residuals(self, rows: Array) -> tuple[Array, Array]:
        """Each cell's residual, and its residual from a fit to the other variables alone."""
        P = self.subspace.components
        residuals = rows - rows @ P.T @ P
        return residuals, residuals * self._inflation

    @cached_property
    def _inflation(self) -> Array:
        freedom = 1 - squared_norms(self.subspace.components.T)
        return np.divide(1, freedom, out=np.zeros_like(freedom), where=freedom > 1e-6)

    def _imputed(self, rows: Array) -> Array:
        """The worst few cells, replaced from the rest. One wild cell would distort what all others expect.

        As in `fill`, but by the precision matrix Ω: the cells S become -Ω[S, S]⁻¹ Ω[S, rest] x[rest].
        """
        P = self.subspace.components
        (n, p) = rows.shape
        shrunk = P.T / (1 + self._shrinkage)
        apart = np.eye(p) - P.T @ P
        precision = np.eye(p) - shrunk @ P
        imputed = rows.copy()
        active = np.arange(n)
        cells = np.empty((n, 0), dtype=np.intp)
        for _ in range(min(MOST_IMPUTED_CELLS, (p - len(P)) // 2)):
            blame = imputed[active] @ apart
            off = squared_norms(blame) > self.limits.cutoffs[1] ** 2
            blame *= blame
            blame *= self._inflation
            np.put_along_axis(blame, cells, -1, axis=1)
            active = active[off]
            cells = np.column_stack([cells, blame.argmax(axis=1)])[off]
            imputed[active[:, None], cells] = 0
            scores = imputed[active] @ P.T
            pulls = shrunk[cells] @ scores[..., None]
            among = precision[cells[:, :, None], cells[:, None]]
            imputed[active[:, None], cells] = np.linalg.solve(among, pulls)[..., 0]
        return imputed
