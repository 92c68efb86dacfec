"""PCA that resists wrong cells, odd rows and missing cells together."""

from dataclasses import dataclass, replace

import numpy as np

from algorithms.diagnosis.cell_judge import CellJudge
from algorithms.errors import InputError
from algorithms.families.base import FEWEST_ROWS, Estimator, Fit
from algorithms.families.pca_family import OrthonormalEstimator
from algorithms.numerics.arrays import Array, subsample
from algorithms.numerics.linalg import rank_up_to
from algorithms.numerics.span import in_row_span
from algorithms.numerics.subspace import MOST_AUTOMATIC_COMPONENTS, Projection, classical_subspace
from algorithms.numerics.univariate import MAD_TO_SD, MEAN_DEVIATION_TO_SD
from algorithms.progress import Reporter
from algorithms.robust.cell_fit import descend, enough_components, starting_rows, starts
from algorithms.robust.cell_model import FARTHEST, CellModel, ImputingSubspace, standardised
from algorithms.robust.factors import Factors

MOST_FITTED_ROWS = 5000
# The fit holds a k × k matrix for each variable and each fitted row.
MOST_PRODUCTS = 40_000_000
LEAST_NOISE_VARIANCE = 0.01


@dataclass(kw_only=True, eq=False)
class CellwisePCA(OrthonormalEstimator):
    """A factor model that leaves out the cells it cannot predict. X may hold NaN for missing cells.

    It is our own combination of ideas from MacroPCA and cellMCD, and gives the results of neither.
    """

    title = "Cellwise PCA"
    summary = "Finds single wrong cells, says what they should be, and tells them from wholly odd samples."
    # Plain text, so that no report names these authors as the method's.
    citation = (
        "Cellwise PCA is RobustLens's own method. It draws on Hubert, Rousseeuw and Van den Bossche (2019), "
        "Technometrics 61, 459-473, and on Raymaekers and Rousseeuw (2024), Journal of the American "
        "Statistical Association 119, 2610-2621."
    )
    objective_name = "Cost per cell"
    plain_objective = "Misfit"
    judges_cells = True
    attributes = Estimator.attributes | {
        "cell_outliers_": "Whether each training cell is flagged.",
        "expected_": "For each training cell, the value that the trusted other cells of its row suggest.",
    }

    def _fit(self, X: Array, progress: Reporter) -> Fit:
        model, most = self._model(X, progress)
        progress.stage("Judging cells")
        reading = model.read(X, progress)
        judge, distances = CellJudge.of(model, reading)
        imputed = reading.imputed(X)
        regular = imputed[(judge.limits.severity(distances) <= 1) & reading.observed.any(axis=1)]
        if len(regular) < 2 or not np.ptp(regular, axis=0).any():
            raise InputError("Most rows are identical, so those that the fit trusts have no spread.")
        subspace = in_row_span(
            regular,
            progress,
            lambda rows, progress: classical_subspace(rows, most, None, progress),
        )
        subspace = subspace.first(model.factors.k).oriented()
        projection = ImputingSubspace(**vars(subspace), model=model)
        progress.iteration(projection)
        self.cell_outliers_ = reading.flagged
        self.expected_ = reading.expected
        return Fit(
            projection=projection,
            judge=judge,
            variances=subspace.variances,
            variance_ratios=subspace.variance_ratios,
            scores=subspace.scores(imputed),
            distances=distances,
        )

    def _model(self, X: Array, progress: Reporter) -> tuple[CellModel, int]:
        """The fitted model, and how many variance ratios there may be."""
        progress.stage("Choosing rows to start from")
        rng = np.random.default_rng(self.random_state)
        rows = np.flatnonzero(~np.isnan(X).all(axis=1))
        if len(rows) < FEWEST_ROWS:
            raise InputError(
                f"At least {FEWEST_ROWS} rows with values are needed, but there are {len(rows)}."
            )
        sample = X[rows[subsample(len(rows), MOST_FITTED_ROWS, rng)]]
        center, scale, floor = _column_summaries(sample)
        Y, observed = standardised(sample, center, scale)
        most = rank_up_to(
            np.where(observed, sample, center), max(self.n_components or 0, MOST_AUTOMATIC_COMPONENTS)
        )
        k = min(self.n_components, most) if self.n_components else enough_components(Y, most)
        if k > (affordable := max(int(np.sqrt(MOST_PRODUCTS / max(Y.shape))), MOST_AUTOMATIC_COMPONENTS)):
            raise InputError(f"On data of this size, {self.title} takes at most {affordable} components.")
        shown = progress.previewing(np.where(np.isnan(X), center, X)) if progress.callback else progress

        def show(factors: Factors, objective: float | None = None) -> None:
            def axes() -> Projection:
                components = np.linalg.svd(factors.B.T * scale, full_matrices=False)[2]
                return Projection(center=center + scale * factors.mean, components=components).oriented()

            shown.iteration(axes, objective)

        first = starting_rows(Y, k, rng)
        shown.stage("Robust start", "Starting from the samples that stand out least")
        for factors in starts(Y[first], observed[first], k, floor):
            show(factors)
        model = CellModel(center=center, scale=scale, factors=factors, rows=len(first))

        shown.stage("Setting wrong cells aside")
        reading = model.read(sample, shown)
        judge, distances = CellJudge.of(model, reading)
        regular = judge.limits.severity(distances) <= 1
        regular[first] |= regular.sum() < k + 2
        errors = _medians(np.where(observed, np.abs(reading.z), np.nan)[regular])
        factors = replace(factors, v=factors.v * np.maximum(MAD_TO_SD * errors, 1) ** 2)
        kept = observed & ~reading.flagged
        factors = descend(factors, Y[regular], observed[regular], kept[regular], floor, show)
        return replace(model, factors=factors, rows=int(regular.sum())), most


def _medians(X: Array) -> Array:
    """Of each column's values, or zero if it has none. `np.nanmedian` is slow, and warns."""
    return _middles(np.sort(X, axis=0))


def _middles(ordered: Array) -> Array:
    counts = np.count_nonzero(~np.isnan(ordered), axis=0)
    middles = np.take_along_axis(ordered, np.array([(counts - 1) // 2, counts // 2]), axis=0)
    return np.nan_to_num(middles.mean(axis=0))


def _column_summaries(X: Array) -> tuple[Array, Array, Array]:
    """Each column's median and spread, and the least noise variance that it may have once standardised.

    Rounded values, and those at a detection limit, agree better than they were measured. So the noise is
    never finer than the usual step between distinct values. Nothing can be wrong in a column with no values.
    """
    X = np.sort(X, axis=0)
    center = _middles(X)
    counts = np.count_nonzero(~np.isnan(X), axis=0)
    deviations = np.abs(X - center)
    rounding = np.maximum(4 * np.finfo(float).eps * np.abs(center), 1e-290)
    scale = MAD_TO_SD * _medians(deviations)
    fallback = MEAN_DEVIATION_TO_SD * np.nansum(deviations, axis=0) / np.maximum(counts, 1)
    scale = np.where(scale > rounding, scale, np.where(fallback > rounding, fallback, 1))
    steps = np.diff(X, axis=0)
    step = np.minimum(_medians(np.where(steps > rounding, steps, np.nan)), FARTHEST * scale) / scale
    return center, scale, np.where(counts > 0, np.maximum(step**2, LEAST_NOISE_VARIANCE), FARTHEST**2)
