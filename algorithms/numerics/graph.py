"""The neighbour graph of the LPP family (Zhong, Li and Zhang 2014, eq. 2)."""

from dataclasses import dataclass

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced
from algorithms.numerics.univariate import median

MOST_DRAWN_EDGES = 10_000


@dataclass(frozen=True, eq=False)
class Graph:
    """Each edge is held once, in order of its first node."""

    size: int
    first: Array
    second: Array
    weights: Array

    @staticmethod
    def of(neighbours: Array, distances: Array, heat: float) -> "Graph":
        """Heat-kernel weights, with t as `heat` times the median squared distance to a neighbour."""
        n, count = neighbours.shape
        return Graph.tying(n, np.repeat(np.arange(n), count), neighbours.ravel(), distances.ravel(), heat)

    @staticmethod
    def tying(n: int, rows: Array, others: Array, lengths: Array, heat: float) -> "Graph":
        """The same for any ties among n nodes, each from one of `rows` to one of `others`."""
        squared = lengths**2
        keys, once = np.unique(np.minimum(rows, others) * n + np.maximum(rows, others), return_index=True)
        t = heat * max(float(median(squared)), np.finfo(float).tiny)
        return Graph(n, *np.divmod(keys, n), np.exp(-np.minimum(squared[once], 800 * t) / t))

    def degrees(self, weights: Array) -> Array:
        return np.bincount(self.first, weights, self.size) + np.bincount(self.second, weights, self.size)

    def part_sizes(self) -> Array:
        """How many nodes each connected part holds, largest first."""
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import connected_components

        edges = coo_array((np.ones(len(self.first)), (self.first, self.second)), shape=(self.size, self.size))
        return np.sort(np.bincount(connected_components(edges, directed=False)[1]))[::-1]

    def differences(self, Y: Array) -> Array:
        return Y.take(self.first, axis=0) - Y.take(self.second, axis=0)

    def scatter(self, Z: Array, weights: Array) -> Array:
        """Σ wᵢⱼ (zᵢ - zⱼ)(zᵢ - zⱼ)ᵀ over the edges, as ZᵀLZ with the sparse Laplacian L."""
        from scipy.sparse import csr_array

        starts = np.searchsorted(self.first, np.arange(self.size + 1))
        upper = csr_array((weights, self.second, starts), shape=(self.size, self.size))
        half = Z.T @ (self.degrees(weights)[:, None] / 2 * Z - upper @ Z)
        return half + half.T

    @property
    def drawn(self) -> Array:
        return evenly_spaced(len(self.weights), MOST_DRAWN_EDGES)

    def shades(self, weights: Array) -> Array:
        """The weights of the drawn edges, as shares of the largest."""
        return (weights[self.drawn] / (weights.max() or 1)).astype(np.float32)
