"""What the methods that preserve neighbourhoods share: the graph, and the diagnosis."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from algorithms.diagnosis.neighbour_judge import NeighbourJudge, neighbour_limits, remoteness
from algorithms.errors import InputError
from algorithms.families.base import Estimator, Fit
from algorithms.families.classes import class_codes, class_graph
from algorithms.numerics.arrays import Array, evenly_spaced, squared_norms, subsample
from algorithms.numerics.graph import Graph
from algorithms.numerics.linalg import rank_up_to
from algorithms.numerics.neighbours import distinct_rows, nearest
from algorithms.numerics.span import in_row_span
from algorithms.numerics.subspace import Projection
from algorithms.params import param
from algorithms.progress import Reporter
from algorithms.robust.spatial import spatial_median

GRAPH_ROWS = 20_000
USUAL_COMPONENTS = 2
# A first PCA keeps this many dimensions more than the components wanted.
SPARE_DIMENSIONS = 40
# Below this share of the rows, repeats hardly change the graph.
MANY_REPEATS = 0.05


@dataclass(kw_only=True, eq=False)
class GraphEstimator(Estimator):
    counterpart: ClassVar[str] = "lpp"

    n_neighbors: int = param(
        "Neighbours",
        default=10,
        low=1,
        high=200,
        help="To how many of its nearest samples each sample is tied.",
    )
    graph: str = param(
        "Ties",
        default="neighbours",
        choices={"neighbours": "to neighbours", "classes": "within classes"},
        advanced=True,
        help="Tie each sample to its nearest samples, or to the nearest of its own class. "
        "The flags come from the neighbours either way.",
    )
    heat: float = param(
        "Reach of ties",
        default=1.0,
        low=0.01,
        high=100,
        advanced=True,
        help="The heat width: how slowly a tie weakens, relative to the typical distance of neighbours.",
    )

    @abstractmethod
    def _find(self, X: Array, k: int, graph: Graph, remote: Array, progress: Reporter) -> Projection:
        """Fit the projection to distinct rows, given their remoteness. X is never wide."""

    def _fit_given(self, X: Array, y: object, progress: Reporter) -> Fit:
        classes = class_codes(y, len(X)) if self.graph == "classes" else None
        return self._fit(X, progress, classes)

    def _fit(self, X: Array, progress: Reporter, classes: Array | None = None) -> Fit:
        k = rank_up_to(X, self.n_components or USUAL_COMPONENTS)
        progress.stage("Finding neighbours")
        rows, places = self._nodes(X, progress)
        nodes = X if len(rows) == len(X) else X[rows]
        count = min(self.n_neighbors, len(nodes) - 1)
        if count < self.n_neighbors:
            progress.warn(f"There are only {len(nodes)} distinct samples, so each has {count} neighbour(s).")
        neighbours, gaps = nearest(nodes, nodes, count, progress)
        if classes is None:
            graph = Graph.of(neighbours, gaps, self.heat)
            _report_parts(graph, progress)
        else:
            graph = class_graph(nodes, classes[rows], count, self.heat, progress)
        center = spatial_median(nodes, progress)
        distances = np.column_stack([remoteness(nodes, center), gaps.mean(axis=1)])
        judge = NeighbourJudge(
            limits=neighbour_limits(distances), center=center, reference=nodes, rows=rows, count=count
        )

        def find(Z: Array, progress: Reporter) -> Projection:
            return self._find(Z, k, graph, distances[:, 0], progress)

        weighing = progress.by_nodes(_node_of_each(len(X), rows, places))
        projection = in_row_span(nodes, weighing, find, shown=places).oriented()
        progress.stage("Measuring distances")
        variances, variance_ratios = _retained(nodes, judge.limits.severity(distances) <= 1, projection)
        self._review(variance_ratios, progress)
        return Fit(
            projection=projection,
            judge=judge,
            variances=variances,
            variance_ratios=variance_ratios,
            scores=projection.scores(X, progress),
            distances=judge.distances(X, progress) if len(X) > GRAPH_ROWS else distances[places],
            edges=rows[np.column_stack([graph.first, graph.second])[graph.drawn]],
        )

    def _nodes(self, X: Array, progress: Reporter) -> tuple[Array, Array]:
        """The rows that enter the graph, and the node of each row that was considered."""
        chosen = subsample(len(X), GRAPH_ROWS, np.random.default_rng(self.random_state))
        if len(chosen) < len(X):
            progress.warn(
                f"The graph joins a seeded sample of {GRAPH_ROWS:,} rows. All rows are judged against it."
            )
        distinct, places = distinct_rows(X if len(chosen) == len(X) else X[chosen])
        if len(distinct) < 2:
            raise InputError("Nearly all rows are identical, so they have no neighbourhoods to preserve.")
        if (repeats := len(chosen) - len(distinct)) >= MANY_REPEATS * len(chosen):
            progress.warn(
                f"{repeats:,} of {len(chosen):,} rows are duplicates of others. Equal rows count as one "
                "sample, so they add no weight and are not each other's neighbours."
            )
        return chosen[distinct], places

    def _review(self, variance_ratios: Array, progress: Reporter) -> None:
        """A chance to warn about the share of the variance that the projection retains."""


def _node_of_each(n: int, rows: Array, places: Array) -> Array:
    """For each of all n rows. Where the graph joins only a sample, the others have -1."""
    if len(places) == n:
        return places
    nodes = np.full(n, -1)
    nodes[rows] = np.arange(len(rows))
    return nodes


def _report_parts(graph: Graph, progress: Reporter) -> None:
    sizes = graph.part_sizes()
    if len(sizes) > 1:
        progress.warn(
            f"The neighbour graph falls into {len(sizes):,} unconnected parts, of {sizes[-1]:,} to "
            f"{sizes[0]:,} samples. No tie holds them together, so the gaps between them in the scores mean "
            "little, and a part does not count as isolated. More neighbours may join them."
        )


def _retained(X: Array, regular: Array, projection: Projection) -> tuple[Array, Array]:
    """Over the regular rows: the variance along each component, and the share that each adds."""
    chosen = np.flatnonzero(regular) if np.count_nonzero(regular) > 1 else np.arange(len(X))
    rows = X[chosen[evenly_spaced(len(chosen), 5000)]]
    rows -= rows.mean(axis=0)
    upright = np.linalg.qr(projection.components.T)[0]
    variances = squared_norms(projection.components @ rows.T) / (len(rows) - 1)
    return variances, squared_norms(upright.T @ rows.T) / (squared_norms(rows).sum() or 1)
