"""Judging single cells, and then each row by what is left when a few wrong cells are forgiven."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from algorithms.diagnosis.judge import CLEAR_RISK, Attribution, Cells, CutoffKind, FittedRows, Judge, Limits
from algorithms.diagnosis.subspace_judge import GOOD_LEVERAGE, SubspaceJudge
from algorithms.errors import InputError
from algorithms.numerics.arrays import Array
from algorithms.numerics.blocks import blockwise
from algorithms.numerics.checks import require
from algorithms.numerics.quantiles import normal_quantile
from algorithms.numerics.univariate import median, median_mad
from algorithms.progress import Reporter
from algorithms.robust.cell_model import CellModel, ImputingSubspace, Reading
from algorithms.robust.factors import CELL_CUTOFF, Factors

ROW_LEVEL = 0.995

CELLWISE = CutoffKind(
    key="cellwise",
    description="limits at the {level:g} level, from the bulk of the distances that are left when a few "
    "wrong cells in each sample are set aside",
    levelled=True,
)


@dataclass(frozen=True, eq=False, kw_only=True)
class CellJudge(Judge):
    key = "cell judge"
    parts = {"cell model": CellModel, "factors": Factors, "mending subspace": ImputingSubspace}  # noqa: RUF012
    vocabulary = replace(
        SubspaceJudge.vocabulary,
        meanings=(
            "Apart from any suspect cells, it follows the pattern of the other samples, within their range.",
            SubspaceJudge.vocabulary.meanings[1],
            "It breaks the pattern of the other samples, by more than a few wrong cells can explain.",
            SubspaceJudge.vocabulary.meanings[3],
        ),
    )
    model: CellModel
    usual_share: float  # of flagged cells in a row

    @classmethod
    def of(cls, model: CellModel, reading: Reading) -> tuple[Self, Array]:
        """The judge whose limits suit the rows that were read, and their distances."""
        counts = reading.observed.sum(axis=1)
        some = counts > 0
        share = float(median(reading.flagged.sum(axis=1)[some] / counts[some]))
        distances = _distances(reading, share)
        limits = _limits(distances[some] ** 2, model.factors.k)
        return cls(model=model, usual_share=share, limits=limits), distances

    def check(self, p: int) -> None:
        self.model.check(p)
        require(0 <= self.usual_share <= 1, "the share of flagged cells")

    def distances(self, X: Array, progress: Reporter | None = None) -> Array:
        return _distances(self.model.read(X, progress), self.usual_share)

    def cells(self, X: Array) -> Cells:
        reading = self.model.read(X)
        return Cells(reading.expected, reading.z, reading.flagged)

    def fill(self, X: Array, progress: Reporter | None = None) -> Array:
        return np.where(np.isnan(X), self.model.read(X, progress).expected, X)

    def attribute(self, X: Array, verdicts: Array) -> Attribution:
        model = self.model
        along = (verdicts == GOOD_LEVERAGE)[:, None]
        reading = model.read(X)
        middle = model.center + model.scale * model.factors.mean
        imputed = reading.imputed(X)
        remoteness = reading.observed * ((imputed - middle) / model.scale) ** 2 / model.factors.variances
        return Attribution(
            fitted=imputed,
            expected=np.where(along, middle, reading.expected),
            contributions=np.where(along, remoteness, reading.z**2),
        )

    def for_new_samples(self, rows: FittedRows, progress: Reporter) -> tuple[Self, Array]:
        return replace(self, model=replace(self.model, for_new_rows=True)), rows.distances

    def trusting(self, X: Array, progress: Reporter) -> Self:
        raise InputError(
            "Cellwise PCA doubts every cell, so it cannot set its limits by known-good samples. "
            "Choose another method, or do not mark the samples as known to be good."
        )


def _distances(reading: Reading, r: float) -> Array:
    """The score distance, and the root mean z² without the worst flagged cells, as many as chance allows."""

    def residual(block: slice) -> Array:
        z2 = np.sort(reading.z[block] ** 2, axis=1)
        c = reading.observed[block].sum(axis=1)
        allowed = np.clip(r * c + 3 * np.sqrt(r * c * (1 - r)), c / 4, c / 2).astype(int)
        forgiven = np.minimum(np.count_nonzero(z2 > CELL_CUTOFF**2, axis=1), allowed)
        return z2.cumsum(axis=1)[np.arange(len(z2)), -1 - forgiven] / np.maximum(c - forgiven, 1)

    return np.sqrt(np.column_stack([reading.t2, np.concatenate(blockwise(residual, *reading.z.shape))]))


def _limits(squares: Array, k: int) -> Limits:
    """The cube root of a sum of squares is close to Gaussian (Wilson and Hilferty)."""
    u = 2 / (9 * k)
    (middle, spread) = median_mad(np.cbrt(squares[:, 1]))

    def at(level: float) -> Array:
        z = normal_quantile(level)
        within = median(squares[:, 0]) * (1 + z * np.sqrt(u) / (1 - u)) ** 3
        # The margin keeps distances that are equal but for rounding on the same side.
        return np.sqrt(np.maximum([within, (middle + z * spread + 1e-9) ** 3], 1))

    return Limits(at(ROW_LEVEL), at(1 - CLEAR_RISK / len(squares)), CELLWISE.key, ROW_LEVEL)
