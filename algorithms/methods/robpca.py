"""ROBPCA: projection pursuit finds the subspace, and the MCD finds the shape within it."""

from dataclasses import dataclass, replace

import numpy as np

from algorithms.arrays import Array, smallest
from algorithms.diagnostics import USUAL_LEVEL
from algorithms.mcd import coverage_param, reweighted_mcd, subset_size
from algorithms.outlyingness import outlyingness, pair_directions
from algorithms.params import param
from algorithms.pca_family import SubspaceEstimator
from algorithms.progress import Reporter, preview_rows
from algorithms.subspace import Subspace, classical_subspace, principal_subspace
from algorithms.subspace_judge import orthogonal_cutoffs
from algorithms.univariate import univariate_mcd

MCD_STARTS = 100


@dataclass(kw_only=True, eq=False)
class ROBPCA(SubspaceEstimator):
    """Robust PCA of Hubert, Rousseeuw and Vanden Branden (2005)."""

    title = "ROBPCA"
    summary = "The usual choice. It resists outliers in tables, spectra and images of any width."
    citation = (
        "Hubert, Rousseeuw and Vanden Branden (2005), ROBPCA: a new approach to robust principal "
        "component analysis, Technometrics 47, 64-79."
    )
    objective_name = "Log determinant"

    alpha: float = coverage_param()
    n_directions: int | None = param(
        "Directions",
        default=None,
        low=10,
        high=20_000,
        advanced=True,
        help="In how many directions to look for outlying samples. "
        "Automatic: through every pair of up to 150 samples, else 250.",
    )

    def _find(self, X: Array, most: int, progress: Reporter) -> Subspace:
        rng = np.random.default_rng(self.random_state)
        h = subset_size(len(X), min(self.n_components or most, most), self.alpha)
        progress.stage("Classical start")
        progress.iteration(lambda: first_glance(X))

        progress.stage("Finding the least outlying samples")
        directions = pair_directions(X, self.n_directions, rng)
        core = smallest(outlyingness(X, directions, h, rng, progress), h)
        first = self._truncated(classical_subspace(X, most, core, progress))
        progress.iteration(lambda: first)

        progress.stage("Refitting to the samples near the subspace")
        second = classical_subspace(X, first.k, near_subspace(X, first, h, progress), progress)
        progress.iteration(lambda: second)

        def watch(mean: Array, covariance: Array, log_determinant: float) -> None:
            progress.iteration(lambda: within(second, mean, covariance), log_determinant)

        shape = reweighted_mcd(second.scores(X, progress), h, MCD_STARTS, rng, progress, watch, core)
        return replace(within(second, *shape), spectrum=first.spectrum)


def first_glance(X: Array) -> Subspace:
    """Classical PCA of the previewed rows. It is only shown, as what the fit turns away from."""
    rows = X[preview_rows(len(X))]
    return classical_subspace(rows if np.ptp(rows, axis=0).any() else X, 2)


def near_subspace(X: Array, subspace: Subspace, h: int, progress: Reporter) -> Array:
    distances = subspace.measure(X, progress)[1][:, 1]
    return distances <= orthogonal_cutoffs(distances, lambda values: univariate_mcd(values, h), USUAL_LEVEL)


def within(subspace: Subspace, mean: Array, covariance: Array) -> Subspace:
    """Move and turn a subspace within itself, to the mean and the axes of its scores."""
    inner = principal_subspace(mean, covariance, subspace.k)
    center = subspace.center + mean @ subspace.components
    return replace(inner, center=center, components=inner.components @ subspace.components)
