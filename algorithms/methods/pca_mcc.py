"""PCA by the maximum correntropy criterion."""

from dataclasses import dataclass

import numpy as np

from algorithms.citation import Citation
from algorithms.families.pca_family import SubspaceEstimator
from algorithms.numerics.arrays import Array
from algorithms.numerics.subspace import Subspace, classical_subspace
from algorithms.numerics.univariate import median
from algorithms.progress import Reporter
from algorithms.robust.greedy import with_spreads

MOST_STEPS = 100
SETTLED = 1e-5


@dataclass(kw_only=True, eq=False)
class PCAMCC(SubspaceEstimator):
    """The half-quadratic method of He, Hu, Zheng and Kong (2011), with a fixed kernel width."""

    title = "PCA-MCC"
    summary = "Gives less weight to samples that it reconstructs badly. Good for noisy images."
    citation = Citation(
        "He, Hu, Zheng and Kong",
        2011,
        "Robust principal component analysis based on maximum correntropy criterion, IEEE Transactions on"
        " Image Processing 20, 1485-1494.",
    )
    objective_name = "Correntropy"
    plain_objective = "Agreement"

    def _find(self, X: Array, most: int, progress: Reporter) -> Subspace:
        progress.stage("Classical start", f"Starting from classical PCA, which trusts all {len(X):,} samples")
        progress.weigh(np.ones(len(X)))
        subspace = self._truncated(classical_subspace(X, most, progress=progress))
        errors = subspace.measure(X, progress)[1][:, 1] ** 2
        sigma2 = float(median(errors))
        reached = 0.0
        if sigma2 == 0:  # no residual to weigh
            progress.iteration(subspace, 1)
            return subspace
        progress.iteration(subspace)
        progress.stage("Reweighting", "Giving less weight to the samples that fit badly, and refitting")
        for _ in range(MOST_STEPS):
            weights = np.exp(-errors / (2 * sigma2))
            before = reached
            reached = float(weights.mean())
            progress.weigh(weights)
            progress.iteration(subspace, reached)
            if reached <= before * (1 + SETTLED):
                break
            subspace = classical_subspace(X, subspace.k, weights / weights.sum(), progress)
            errors = subspace.measure(X, progress)[1][:, 1] ** 2
        return with_spreads(X, subspace, most)
