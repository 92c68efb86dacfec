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
    # A method that follows time cannot judge a row again without its series, so what it found is kept.
    forecasts: Array | None = None  # prepared
    blame: Array | None = None  # each variable's part in the distance that counts against the row

    def of(self, rows: Array) -> "Placement":
        """Some of the rows, which are in order."""
        kept = np.isin(self.filled_rows, rows)
        filled_rows = np.searchsorted(rows, self.filled_rows[kept])
        forecasts, blame = (None if each is None else each[rows] for each in (self.forecasts, self.blame))
        return Placement(
            self.scores[rows], self.distances[rows], filled_rows, self.filled[kept], forecasts, blame
        )

    @staticmethod
    def joined(n: int, pieces: list[tuple[Array, "Placement"]]) -> "Placement":
        """n rows, from pieces that each come with their row numbers."""
        rows, first = pieces[0]
        k = max(piece.scores.shape[1] for _, piece in pieces)
        if len(rows) == n and np.all(rows[1:] > rows[:-1]) and first.scores.shape[1] == k:
            return first
        scores = np.full((n, k), np.nan)
        distances = np.full((n, 2), np.nan, order="F")
        for rows, piece in pieces:
            scores[rows, : piece.scores.shape[1]] = piece.scores
            distances[rows] = piece.distances
        filled_rows = np.concatenate([rows[piece.filled_rows] for rows, piece in pieces])
        order = np.argsort(filled_rows)
        filled = np.vstack([piece.filled for _, piece in pieces])
        forecasts = _spread(n, [(rows, piece.forecasts) for rows, piece in pieces])
        blame = _spread(n, [(rows, piece.blame) for rows, piece in pieces])
        return Placement(scores, distances, filled_rows[order], filled[order], forecasts, blame)


def _spread(n: int, pieces: list[tuple[Array, Array | None]]) -> Array | None:
    if (first := pieces[0][1]) is None:
        return None
    whole = np.full((n, first.shape[1]), np.nan, first.dtype)
    for rows, values in pieces:
        whole[rows] = values
    return whole
