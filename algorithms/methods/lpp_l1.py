"""Locality preserving projections by the L1 norm."""

from dataclasses import dataclass

import numpy as np

from algorithms.citation import Citation
from algorithms.families.lpp_family import GraphEstimator
from algorithms.numerics.arrays import Array
from algorithms.numerics.graph import Graph
from algorithms.numerics.subspace import Projection
from algorithms.progress import Reporter
from algorithms.robust.greedy import maximise_l1


@dataclass(kw_only=True, eq=False)
class LPPL1(GraphEstimator):
    """Maximises Σ (1 - sᵢⱼ) |yᵢ - yⱼ| over all pairs (Zhong, Li and Zhang 2014, eq. 5)."""

    title = "LPP-L1"
    summary = "Spreads out the samples that are not neighbours. It is only mildly robust."
    citation = Citation(
        "Pang and Yuan", 2010, "Outlier-resisting graph embedding, Neurocomputing 73, 968-974."
    )
    objective_name = "Sum of |differences|"
    plain_objective = "Differences"

    def _find(self, X: Array, k: int, graph: Graph, remote: Array, progress: Reporter) -> Projection:
        def coefficients(y: Array) -> Array:
            """Σⱼ (1 - sᵢⱼ) sign(yᵢ - yⱼ). Over all pairs the signs sum to twice the midrank, less n + 1."""
            _, places, counts = np.unique(y, return_inverse=True, return_counts=True)
            all_pairs = (2 * np.cumsum(counts) - counts - len(y))[places]
            pull = graph.weights * np.sign(graph.differences(y))
            return (
                all_pairs - np.bincount(graph.first, pull, len(y)) + np.bincount(graph.second, pull, len(y))
            )

        return maximise_l1(X, k, coefficients, progress, graph.shades(graph.weights))
