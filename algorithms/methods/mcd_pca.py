"""PCA of the minimum covariance determinant."""

from dataclasses import dataclass

import numpy as np

from algorithms.citation import Citation
from algorithms.errors import InputError
from algorithms.families.pca_family import SubspaceEstimator, start_classically
from algorithms.numerics.arrays import Array
from algorithms.numerics.linalg import rank_up_to
from algorithms.numerics.subspace import Subspace, principal_subspace
from algorithms.progress import Reporter
from algorithms.robust import correlation
from algorithms.robust.mcd import coverage_param, most_central, reweighted_mcd, subset_size

STARTS = 500
ROWS_PER_VARIABLE = 5


@dataclass(kw_only=True, eq=False)
class MCDPCA(SubspaceEstimator):
    """Eigenvectors of the reweighted FAST-MCD covariance of Rousseeuw and Van Driessen (1999)."""

    title = "MCD-PCA"
    summary = "Very resistant, for tables with many more samples than variables."
    citation = Citation(
        "Rousseeuw and Van Driessen",
        1999,
        "A fast algorithm for the minimum covariance determinant estimator, Technometrics 41, 212-223.",
    )
    objective_name = "Log determinant"
    plain_objective = "Spread (log)"

    alpha: float = coverage_param()
    matrix: str = correlation.matrix_param()

    def _subspace(self, X: Array, progress: Reporter) -> Subspace:
        n, p = X.shape
        if n <= p:
            raise InputError(f"MCD-PCA needs more samples than variables, but has {n} and {p}. Use ROBPCA.")
        if n < ROWS_PER_VARIABLE * p:
            progress.warn(
                f"With {n} samples for {p} variables the MCD is unsteady. ROBPCA suits such data better."
            )
        return super()._subspace(X, progress)

    def _find(self, X: Array, most: int, progress: Reporter) -> Subspace:
        start_classically(X, progress)
        h = subset_size(len(X), X.shape[1], self.alpha)

        def watch(mean: Array, covariance: Array, log_determinant: float) -> None:
            progress.iteration(
                lambda: principal_subspace(mean, covariance, 2),
                log_determinant,
                trusted=lambda: most_central(X, mean, covariance, h / len(X)),
            )

        rng = np.random.default_rng(self.random_state)
        mean, covariance = reweighted_mcd(X, h, STARTS, rng, progress, watch)
        _report_exact_fit(X, correlation.from_covariance(mean, covariance, X.shape[1]), progress)
        if self.matrix == "correlation":
            return self._truncated(correlation.from_covariance(mean, covariance, most))
        return self._truncated(principal_subspace(mean, covariance, most))


def _report_exact_fit(X: Array, whole: Subspace, progress: Reporter) -> None:
    if whole.k < X.shape[1] and whole.k < rank_up_to(X, whole.k + 1):
        inside = np.count_nonzero(whole.measure(X)[1][:, 1] == 0)
        progress.warn(
            f"Exact fit: {inside:,} of the {len(X):,} samples lie exactly in {whole.k} dimension(s). "
            "Most samples share a value, or some variables are exact sums of others."
        )
