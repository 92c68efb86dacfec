"""PCA by the L1 norm of the scores."""

from dataclasses import dataclass

import numpy as np

from algorithms.citation import Citation
from algorithms.families.pca_family import SubspaceEstimator
from algorithms.numerics.arrays import Array
from algorithms.numerics.subspace import Subspace
from algorithms.progress import Reporter
from algorithms.robust.greedy import maximise_l1, with_spreads


@dataclass(kw_only=True, eq=False)
class PCAL1(SubspaceEstimator):
    """The greedy method of Kwak (2008)."""

    title = "PCA-L1"
    summary = "Maximises absolute, not squared, scores. It is only mildly robust."
    citation = Citation(
        "Kwak",
        2008,
        "Principal component analysis based on L1-norm maximization, IEEE Transactions on Pattern "
        "Analysis and Machine Intelligence 30, 1672-1680.",
    )
    objective_name = "Sum of |scores|"
    plain_objective = "Spread"

    def _find(self, X: Array, most: int, progress: Reporter) -> Subspace:
        projection = maximise_l1(X, min(self.n_components or most, most), np.sign, progress)
        return self._truncated(with_spreads(X, projection, most))
