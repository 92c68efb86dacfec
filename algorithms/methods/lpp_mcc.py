"""Locality preserving projections by the maximum correntropy criterion.

Both forms are reconstructions from what Zhong, Li and Zhang (2014) state of their method.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from algorithms.citation import Citation
from algorithms.diagnosis.neighbour_judge import bulk_location_scale
from algorithms.families.lpp_family import SPARE_DIMENSIONS, GraphEstimator
from algorithms.families.pca_family import first_glance
from algorithms.numerics.arrays import Array, squared_norms
from algorithms.numerics.graph import Graph
from algorithms.numerics.subspace import Projection, classical_subspace
from algorithms.params import param, plain
from algorithms.progress import Reporter

MOST_STEPS = 100
SETTLED = 1e-5
RIDGE_ROWS = 5
RIDGE_ROWS_OF_CLASSES = 0.1
MANY_GATED = 0.05


@dataclass(kw_only=True, eq=False)
class LPPMCC(GraphEstimator):
    """Maximises the correntropy between projected neighbours, by half-quadratic steps."""

    title = "LPP-MCC"
    summary = "Keeps neighbours together, and lets false ties and remote samples fade."
    citation = Citation(
        "Zhong, Li and Zhang",
        2014,
        "Robust locality preserving projection based on maximum correntropy criterion, Journal of Visual "
        "Communication and Image Representation 25, 1676-1685. The steps are a reconstruction.",
    )
    objective_name = "Correntropy"
    plain_objective = "Agreement"

    form: str = param(
        "Form",
        default="stabilised",
        choices=plain("stabilised", "literal"),
        advanced=True,
        help="Literal is the plainest reading of the paper, but can collapse onto flat directions.",
    )
    gate: bool = param(
        "Fade remote samples",
        default=True,
        advanced=True,
        help="In the stabilised form, fade out samples far from the bulk, even if they form a group.",
    )
    kernel: float = param(
        "Tie tolerance",
        default=1.0,
        low=0.01,
        high=100,
        advanced=True,
        help="The kernel width. A smaller one gives up sooner on neighbours that land far apart.",
    )
    ridge: float = param(
        "Steadying",
        default=1.0,
        low=0,
        high=100,
        advanced=True,
        help="The ridge: how firmly the stabilised form avoids directions that hardly vary. 0 turns it off.",
    )

    def _find(self, X: Array, k: int, graph: Graph, remote: Array, progress: Reporter) -> Projection:
        progress.stage("Weighing the samples")
        stabilised = self.form == "stabilised"
        s = _gated(graph, remote, progress) if stabilised and self.gate else graph.weights
        gated = s
        s = s / s.sum()
        if stabilised:
            reduced = classical_subspace(X, k + SPARE_DIMENSIONS, graph.degrees(s) / 2, progress)
            Y = reduced.scores(X)
            whitening = 1 / np.sqrt(reduced.variances)
            rows = RIDGE_ROWS_OF_CLASSES if self.graph == "classes" else RIDGE_ROWS
            ridge = self.ridge * rows / len(X) * np.trace(graph.scatter(Y, s)) * whitening**2
        else:
            reduced = classical_subspace(X, X.shape[1], progress=progress)
            Y = reduced.scores(X)
            whitening = np.ones(reduced.k)
            ridge = np.zeros(reduced.k)

        progress.stage("Classical start", "Starting from classical PCA, with every tie at full strength")
        progress.weigh(np.ones(len(X)))
        progress.iteration(lambda: first_glance(X), edge_weights=graph.shades(graph.weights))

        progress.stage(
            "Half-quadratic steps", "Letting ties fade where they join samples that do not belong together"
        )
        for V, objective, p in _half_quadratic(Y * whitening, k, graph, s, ridge, self.kernel):
            upright = np.linalg.qr(whitening[:, None] * V)[0]
            projection = Projection(center=reduced.center, components=upright.T @ reduced.components)
            progress.weigh(_share_left(graph, gated * p))
            progress.iteration(projection, objective, graph.shades(s * p))
        return projection

    def _review(self, variance_ratios: Array, progress: Reporter) -> None:
        if self.form == "literal":
            progress.warn(
                f"The literal form can collapse onto directions that hardly vary. Here it retains "
                f"{variance_ratios.sum():.2%} of the variance; if that is little, use the stabilised form."
            )


def _gated(graph: Graph, remote: Array, progress: Reporter) -> Array:
    location, scale = bulk_location_scale(remote)
    u = np.exp(-0.5 * np.clip((remote - location) / scale - 3, 0, 40) ** 2)
    if (share := np.mean(u < 0.5)) > MANY_GATED:
        progress.warn(
            f"{share:.0%} of the samples were faded out as remote. If they are a real group, "
            "turn off “Fade remote samples”."
        )
    weights = graph.weights * u[graph.first] * u[graph.second]
    return weights if weights.any() else graph.weights


def _share_left(graph: Graph, left: Array) -> Array:
    """Of the strength of each node's ties. A node whose ties have no strength has no say."""
    strength = graph.degrees(graph.weights)
    return np.divide(graph.degrees(left), strength, out=np.zeros(graph.size), where=strength > 0)


def _half_quadratic(
    Z: Array, k: int, graph: Graph, s: Array, ridge: Array, kernel: float
) -> Iterator[tuple[Array, float, Array]]:
    """Each step's directions V, its objective J, and its auxiliary weights p."""
    p = np.ones(len(s))
    sigma2 = 0.0
    J = -np.inf
    for _ in range(MOST_STEPS):
        V = np.linalg.eigh(graph.scatter(Z, s * p) + np.diag(ridge))[1][:, :k]
        e = squared_norms(graph.differences(Z @ V))
        sigma2 = sigma2 or 2 * kernel * (_weighted_median(e, s) or float(s @ e) or 1.0)
        p = np.exp(-np.minimum(e, 2000 * sigma2) / (2 * sigma2))
        before = J
        J = 2 * sigma2 * float(s @ (p - 1)) - float(ridge @ squared_norms(V))
        yield V, J, p
        if J - before <= SETTLED * abs(J):
            break


def _weighted_median(values: Array, weights: Array) -> float:
    return float(np.quantile(values, 0.5, weights=weights, method="inverted_cdf"))
