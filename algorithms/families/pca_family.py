"""What the methods that fit a subspace share: the choice of k, and the diagnosis."""

from abc import abstractmethod
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from algorithms.diagnosis.adaptive import adaptive_limits
from algorithms.diagnosis.judge import USUAL_LEVEL, FittedRows
from algorithms.diagnosis.subspace_judge import SubspaceJudge
from algorithms.diagnosis.textbook import textbook_limits
from algorithms.errors import InputError
from algorithms.families.base import Estimator, Fit
from algorithms.numerics.arrays import Array, as_matrix
from algorithms.numerics.linalg import rank_up_to
from algorithms.numerics.span import in_row_span
from algorithms.numerics.subspace import MOST_AUTOMATIC_COMPONENTS, Subspace, automatic_k, classical_subspace
from algorithms.numerics.univariate import median_mad
from algorithms.params import param, plain
from algorithms.progress import Reporter, preview_rows


def level_param() -> float:
    """The setting `level`, for each method whose cutoffs have one."""
    return param(
        "Cutoff level",
        default=USUAL_LEVEL,
        low=0.9,
        high=0.9999,
        advanced=True,
        help="The share of clean samples that should stay under each cutoff.",
    )


@dataclass(kw_only=True, eq=False)
class OrthonormalEstimator(Estimator):
    """Its components are orthonormal, so scores can be mapped back."""

    def inverse_transform(self, X: ArrayLike) -> Array:
        """The points of the subspace that have these scores, in the units of the variables."""
        subspace = self._fitted().projection
        scores = as_matrix(X)
        if scores.shape[1] != subspace.k:
            raise InputError(f"X has {scores.shape[1]} columns, but the fit has {subspace.k} component(s).")
        return subspace.restored(scores @ subspace.components)


@dataclass(kw_only=True, eq=False)
class SubspaceEstimator(OrthonormalEstimator):
    cutoffs: str = param(
        "Cutoffs",
        default="textbook",
        choices=plain("textbook", "calibrated", "adaptive"),
        advanced=True,
        help="Textbook cutoffs match the literature. Calibrated ones also hold on small or wide data. "
        "Adaptive ones widen for data with long tails.",
    )
    level: float = level_param()

    @abstractmethod
    def _find(self, X: Array, most: int, progress: Reporter) -> Subspace:
        """Fit the subspace. X is never wide. `most`, at most the rank, bounds k and the variance ratios."""

    def _fit(self, X: Array, progress: Reporter) -> Fit:
        subspace = self._subspace(X, progress).oriented()
        progress.stage("Measuring distances")
        scores, distances = subspace.measure(X, progress)
        judge, distances = self._diagnose(X, subspace, scores, distances, progress)
        if self.cutoffs != "textbook" and judge.limits.level is None:
            progress.warn(f"Cutoffs that allow for skew have no level, and were not {self.cutoffs}.")
        elif self.cutoffs == "adaptive":
            judge = replace(judge, limits=adaptive_limits(judge.limits, distances))
        elif self.cutoffs == "calibrated":
            regular = judge.limits.severity(distances) <= 1
            rows = FittedRows(values=lambda: X, distances=distances, regular=regular, seed=self.random_state)
            try:
                judge, distances = judge.for_new_samples(rows, progress)
            except InputError:
                if self.n_components or subspace.k <= 2:
                    raise
                # Noise can make the automatic k larger than a few samples can calibrate.
                k = max(2, min(subspace.k // 2, len(X) // 5))
                progress.warn(
                    f"The samples are too few to calibrate {subspace.k} components, so {k} are used."
                )
                return replace(self, n_components=k)._fit(X, progress)
            subspace = judge.subspace
            scores = judge.subspace.scores(X, progress)
        progress.stage("Final fit", _outcome(progress.weights))
        progress.iteration(subspace)
        return Fit(
            projection=subspace,
            judge=judge,
            variances=subspace.variances,
            variance_ratios=subspace.variance_ratios,
            scores=scores,
            distances=distances,
        )

    def _subspace(self, X: Array, progress: Reporter) -> Subspace:
        most = self._most_components(X)
        return in_row_span(X, progress, lambda rows, progress: self._find(rows, most, progress))

    def _most_components(self, X: Array) -> int:
        return rank_up_to(X, max(self.n_components or 0, MOST_AUTOMATIC_COMPONENTS))

    def _diagnose(
        self, X: Array, subspace: Subspace, scores: Array, distances: Array, progress: Reporter
    ) -> tuple[SubspaceJudge, Array]:
        limits = textbook_limits(subspace, distances, self._location_scale, self.level)
        return SubspaceJudge(subspace=subspace, limits=limits), distances

    def _location_scale(self, values: Array) -> tuple[Array, Array]:
        """The estimates behind the cutoff on the orthogonal distance."""
        return median_mad(values)

    def _truncated(self, subspace: Subspace) -> Subspace:
        return subspace.first(self.n_components or automatic_k(subspace.variance_ratios))


def _outcome(weights: Array | None) -> str:
    if weights is None:
        return "The final fit"
    if weights.dtype == bool:
        return f"The final fit trusts {np.count_nonzero(weights):,} of the {len(weights):,} samples"
    faded = np.count_nonzero(weights < 0.5)
    return f"The final fit gives under half weight to {faded:,} of the {len(weights):,} samples"


def start_classically(X: Array, progress: Reporter) -> None:
    """Report the first iteration of a method that goes on to distrust some rows."""
    progress.stage("Classical start", f"Starting from classical PCA, which trusts all {len(X):,} samples")
    progress.weigh(np.ones(len(X), bool))
    progress.iteration(lambda: first_glance(X))


def first_glance(X: Array) -> Subspace:
    """Classical PCA of the previewed rows. It is only shown, as what a robust fit turns away from."""
    rows = X[preview_rows(len(X))]
    return classical_subspace(rows if np.ptp(rows, axis=0).any() else X, 2)
