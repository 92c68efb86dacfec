"""How a long job tells its caller where it is. The caller cancels by raising from its callback."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

# The numerics report their progress, so nothing of theirs can be imported here.
Array = NDArray[Any]

PREVIEW_ROWS = 2000
DRAWABLE_VARIABLES = 3


class Previewable(Protocol):
    """What a preview needs of a projection."""

    @property
    def center(self) -> Array: ...

    @property
    def components(self) -> Array: ...

    def scores(self, X: Array) -> Array: ...


@dataclass(frozen=True, eq=False)
class Preview:
    """The state of a fit at one iteration, in a size that does not grow with the data."""

    scores: Array  # the first two scores of the rows that `preview_rows` names
    center: Array | None = None  # centre and directions are kept only where they can be drawn
    directions: Array | None = None
    edge_weights: Array | None = None
    weights: Array | None = None  # how far the fit trusts each of those rows, from 0 to 1


@dataclass(frozen=True, eq=False)
class Progress:
    stage: str
    step: int = 0
    total: int = 0  # 0 when the number of steps is unknown
    objective: float | None = None
    preview: Preview | None = None
    sentence: str = ""  # the stage in plain words


Callback = Callable[[Progress], object]


@dataclass(frozen=True)
class WithoutPreviews:
    """A callback that shows no previews, so that none is computed for it."""

    callback: Callback

    def __call__(self, report: Progress) -> None:
        self.callback(report)


def preview_rows(n: int) -> Array:
    """The indices of the rows that a preview shows: all n, or as many as it may, evenly spaced."""
    return np.linspace(0, n - 1, min(n, PREVIEW_ROWS)).astype(np.intp)


class Cancelled(Exception):
    """For a callback to raise. No handler of damaged input takes it for damage."""


class Reporter:
    """Sends progress to an optional callback, and collects a fit's objectives, weights and warnings."""

    def __init__(self, callback: Callback | None = None) -> None:
        self.objectives: list[float] = []
        self.warnings: list[str] = []
        self.callback = callback
        self._stage = ""
        self._sentence = ""
        self._shown: Array | None = None
        self._nodes: Array | None = None
        self._latest: dict[str, Array] = {}  # shared with its twins

    def previewing(self, X: Array, rows: Array | None = None) -> Reporter:
        """A reporter for the same job whose previews project X, or these rows of it."""
        twin = copy(self)
        if self.callback and not isinstance(self.callback, WithoutPreviews):
            rows = np.arange(len(X)) if rows is None else rows
            twin._shown = X if len(rows) == len(X) <= PREVIEW_ROWS else X[rows[preview_rows(len(rows))]]
        return twin

    def by_nodes(self, nodes: Array) -> Reporter:
        """A reporter for the same job that is given weights of nodes. Each row has its node, or -1."""
        twin = copy(self)
        twin._nodes = nodes
        return twin

    @property
    def weights(self) -> Array | None:
        """The latest weight of each row, if the method has given any."""
        return self._latest.get("weights")

    def weigh(self, weights: Array) -> None:
        """Say how far each row is trusted, in the iterations that follow and in the result."""
        if self._nodes is not None:
            weights = np.append(weights, np.nan)[self._nodes]
        self._latest["weights"] = weights

    def stage(self, name: str, sentence: str = "") -> None:
        self._stage = name
        self._sentence = sentence or name
        self.step(0, 0)

    def step(self, step: int, total: int) -> None:
        if self.callback:
            self.callback(Progress(self._stage, step, total, sentence=self._sentence))

    def iteration(
        self,
        state: Previewable | Callable[[], Previewable],
        objective: float | None = None,
        edge_weights: Array | None = None,
        trusted: Callable[[], Array] | None = None,
    ) -> None:
        """Report an iteration. What is given as a function is computed only if somebody watches.

        `trusted` gives the weights of the previewed rows, in place of those from `weigh`.
        """
        if objective is not None:
            self.objectives.append(float(objective))
        if self.callback and self._shown is not None:
            projection = state() if callable(state) else state
            scores = projection.scores(self._shown)[:, :2].astype(float)
            weights = trusted().astype(np.float32) if trusted else self._previewed_weights()
            if self._shown.shape[1] <= DRAWABLE_VARIABLES:
                preview = Preview(scores, projection.center, projection.components, edge_weights, weights)
            else:
                preview = Preview(scores, edge_weights=edge_weights, weights=weights)
            self.callback(Progress(self._stage, len(self.objectives), 0, objective, preview, self._sentence))

    def _previewed_weights(self) -> Array | None:
        if self.weights is None:
            return None
        # A row outside the graph has no weight, and is not shown as distrusted.
        return np.nan_to_num(self.weights[preview_rows(len(self.weights))].astype(np.float32), nan=1)

    def as_step(self, step: int, total: int) -> Callback:
        """A callback for a whole job that is but one step of this one. It can still be cancelled within."""
        return lambda _: self.step(step, total)

    def warn(self, sentence: str) -> None:
        if sentence not in self.warnings:
            self.warnings.append(sentence)
