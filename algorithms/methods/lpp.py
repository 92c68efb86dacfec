"""Locality preserving projections."""

from dataclasses import dataclass

import numpy as np

from algorithms.citation import Citation
from algorithms.families.lpp_family import SPARE_DIMENSIONS, GraphEstimator
from algorithms.numerics.arrays import Array, unit_rows
from algorithms.numerics.graph import Graph
from algorithms.numerics.subspace import Projection, classical_subspace
from algorithms.progress import Reporter


@dataclass(kw_only=True, eq=False)
class LPP(GraphEstimator):
    """He and Niyogi (2003): the lowest solutions of XᵀLX w = λ XᵀDX w."""

    title = "LPP"
    summary = "Keeps neighbours together, and so shows clusters. It is not robust."
    citation = Citation(
        "He and Niyogi",
        2003,
        "Locality preserving projections, Advances in Neural Information Processing Systems 16.",
    )
    objective_name = "Sum of eigenvalues"
    plain_objective = "Neighbour gaps"
    iterates = False

    def _find(self, X: Array, k: int, graph: Graph, remote: Array, progress: Reporter) -> Projection:
        progress.stage("Solving the eigenproblem")
        reduced = classical_subspace(X, k + SPARE_DIMENSIONS, progress=progress)
        weights = graph.weights / (2 * graph.weights.sum())
        degrees = graph.degrees(weights)
        center = degrees @ X
        Y = (X - center) @ reduced.components.T
        # Whitening by XᵀDX turns the generalised eigenproblem into an ordinary one.
        weighted = classical_subspace(Y, reduced.k, degrees)
        whitener = weighted.components / np.sqrt(weighted.variances)[:, None]
        values, vectors = np.linalg.eigh(graph.scatter(Y @ whitener.T, weights))
        projection = Projection(
            center=center, components=unit_rows(vectors.T[:k] @ whitener @ reduced.components)
        )
        progress.iteration(projection, values[:k].sum())
        return projection
