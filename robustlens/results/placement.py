"""Where samples lie in a model."""

from dataclasses import dataclass

import numpy as np

from algorithms.numerics.arrays import Array


@dataclass(frozen=True, eq=False)
class Placement:
    """Where some rows lie in a model. A row that could not be judged is NaN."""

    scores: Array
    distances: Array  # n × 2
    filled_rows: Array  # those that had missing cells, in order
    filled: Array  # the same rows, prepared and completed

    def of(self, rows: Array) -> "Placement":
        """Some of the rows, which are in order."""
        kept = np.isin(self.filled_rows, rows)
        filled_rows = np.searchsorted(rows, self.filled_rows[kept])
        return Placement(self.scores[rows], self.distances[rows], filled_rows, self.filled[kept])

    @staticmethod
    def joined(n: int, pieces: list[tuple[Array, "Placement"]]) -> "Placement":
        """n rows, from pieces that each come with their row numbers."""
        rows, first = pieces[0]
        k = max(piece.scores.shape[1] for _, piece in pieces)
        if len(rows) == n and first.scores.shape[1] == k:
            return first
        scores = np.full((n, k), np.nan)
        distances = np.full((n, 2), np.nan, order="F")
        for rows, piece in pieces:
            scores[rows, : piece.scores.shape[1]] = piece.scores
            distances[rows] = piece.distances
        filled_rows = np.concatenate([rows[piece.filled_rows] for rows, piece in pieces])
        order = np.argsort(filled_rows)
        return Placement(
            scores, distances, filled_rows[order], np.vstack([p.filled for _, p in pieces])[order]
        )
