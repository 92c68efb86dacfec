"""Robust PCA by projection pursuit."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from algorithms.citation import Citation
from algorithms.families.pca_family import SubspaceEstimator
from algorithms.numerics.arrays import Array, evenly_spaced, norms, subsample, unit_rows
from algorithms.numerics.subspace import Projection, Subspace
from algorithms.numerics.univariate import mad, median
from algorithms.params import param
from algorithms.progress import Reporter
from algorithms.robust.greedy import deflated, joined, residual_axes, spread_of, with_spreads
from algorithms.robust.outlyingness import row_pairs
from algorithms.robust.pairwise import qn, qn_factor, qn_rank
from algorithms.robust.spatial import spatial_median

SEARCH_ROWS = 20_000
CANDIDATES = 300
PLANES = 20
CYCLES = 8
GRID = np.delete(np.linspace(-1, 1, 11), 5) * (5 / 5.5) * np.pi / 2

Index = Callable[[Array], Array]


@dataclass(kw_only=True, eq=False)
class ProjectionPursuitPCA(SubspaceEstimator):
    """Directions of largest robust spread (Croux and Ruiz-Gazen 2005; Croux, Filzmoser and Oliveira 2007)."""

    title = "Projection pursuit"
    summary = "Seeks the directions of widest robust spread, one by one."
    citation = Citation(
        "Croux, Filzmoser and Oliveira",
        2007,
        "Algorithms for projection-pursuit robust principal component analysis, Chemometrics and "
        "Intelligent Laboratory Systems 87, 218-225.",
    )
    objective_name = "Sum of spreads"
    plain_objective = "Spread"

    spread: str = param(
        "Spread",
        default="mad",
        choices={"mad": "MAD", "qn": "Qn"},
        advanced=True,
        help="How spread is measured. Qn is more precise, and slower.",
    )

    def _find(self, X: Array, most: int, progress: Reporter) -> Subspace:
        rng = np.random.default_rng(self.random_state)
        progress.stage("Finding the spatial median")
        sample = X[subsample(len(X), SEARCH_ROWS, rng)]
        center = spatial_median(sample, progress)
        Z = sample - center
        points, index = (Z, mad) if self.spread == "mad" else _qn_search(Z, rng)
        found = np.zeros((0, X.shape[1]))
        total = 0.0
        for number in range(min(self.n_components or most, most)):
            progress.stage(
                f"Component {number + 1}",
                f"Turning component {number + 1} to where most samples spread widest",
            )
            # Unit rows give a wild sample no more say than any other.
            axes = residual_axes(unit_rows(Z[evenly_spaced(len(Z), 5000)]), found, PLANES)
            if not len(axes):
                break
            rows = Z[evenly_spaced(len(Z), CANDIDATES)]
            rest = deflated(rows, found)
            candidates = np.vstack([axes, unit_rows(rest[norms(rest) > 1e-8 * norms(rows)])])
            for direction, reached in _climb(points, index, candidates, axes):
                progress.iteration(
                    Projection(center=center, components=joined(found, direction)), total + reached
                )
            found = joined(found, direction)
            total = total + reached
        scale = spread_of if self.spread == "mad" else _qn_of_each
        widest_first = np.argsort(-scale(found @ Z.T), kind="stable")
        return self._truncated(
            with_spreads(X, Projection(center=center, components=found[widest_first]), most, scale)
        )


def _climb(points: Array, index: Index, candidates: Array, axes: Array) -> Iterator[tuple[Array, float]]:
    """From the best candidate, turn towards each axis in turn, on a grid that halves with every cycle."""
    lengths = norms(points)
    unit = float(median(lengths[lengths > 0])) if lengths.any() else 1.0
    # Sorting is twice as fast in float32, and the search needs no more.
    narrow = np.clip(points.T / unit, -1e25, 1e25).astype(np.float32)
    spreads = np.concatenate(
        [index(some @ narrow) for some in np.array_split(candidates.astype(np.float32), 10) if len(some)]
    )
    direction = candidates[spreads.argmax()]
    best = float(spreads.max())
    yield direction, best * unit
    along_axes = axes.astype(np.float32) @ narrow
    y = direction.astype(np.float32) @ narrow
    for cycle in range(CYCLES):
        angles = GRID / 2**cycle
        for axis, along in zip(axes, along_axes, strict=True):
            cosine = direction @ axis
            if 1 - cosine**2 < 1e-4:
                continue
            # Unit vectors in the plane of the two, as mixtures of them.
            toward = np.sin(angles) / np.sqrt(1 - cosine**2)
            mixtures = np.column_stack([np.cos(angles) - cosine * toward, toward])
            turned = mixtures.astype(np.float32) @ np.stack([y, along])
            spreads = index(turned)
            if spreads.max() > best:
                winner = spreads.argmax()
                direction = mixtures[winner] @ [direction, axis]
                y = turned[winner]
                best = float(spreads[winner])
        yield direction, best * unit


def _qn_search(Z: Array, rng: np.random.Generator) -> tuple[Array, Index]:
    """Qn is a quantile of the differences between rows, so the search projects those, or a sample of them."""
    n = len(Z)
    first, second = row_pairs(n, SEARCH_ROWS, rng)
    rank = qn_rank(n) * len(first) // (n * (n - 1) // 2)

    def index(differences: Array) -> Array:
        return qn_factor(n) * np.partition(np.abs(differences), rank, axis=-1)[:, rank]

    return Z[first] - Z[second], index


def _qn_of_each(series: Array) -> Array:
    """Where many rows are equal, Qn is zero or rounding noise, and the MAD stands in."""
    spreads = np.array([qn(values) for values in series])
    usual = spread_of(series)
    return np.where(spreads > 1e-8 * usual, spreads, usual)
