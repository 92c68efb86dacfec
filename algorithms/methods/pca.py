"""Classical PCA, the baseline."""

from dataclasses import dataclass

from algorithms.citation import Citation
from algorithms.families.pca_family import SubspaceEstimator
from algorithms.numerics.arrays import Array
from algorithms.numerics.subspace import Subspace, classical_subspace
from algorithms.progress import Reporter


@dataclass(kw_only=True, eq=False)
class PCA(SubspaceEstimator):
    """Eigenvectors of the ordinary covariance matrix."""

    title = "Classical PCA"
    summary = "The ordinary kind. Outliers pull it towards themselves, and so can hide."
    citation = Citation("Jolliffe", 2002, "Principal Component Analysis, 2nd edition, Springer.")
    iterates = False

    def _find(self, X: Array, most: int, progress: Reporter) -> Subspace:
        progress.stage("Computing the covariance")
        return self._truncated(classical_subspace(X, most, progress=progress))

    def _location_scale(self, values: Array) -> tuple[Array, Array]:
        return values.mean(), values.std(ddof=1)
