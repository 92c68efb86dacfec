"""A result: a model, and the place of every input row in it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from algorithms import METHODS, InputError
from algorithms.diagnosis.judge import Judge, Limits, Vocabulary
from algorithms.families.base import Estimator
from algorithms.numerics.arrays import Array
from algorithms.numerics.subspace import Projection
from algorithms.progress import Progress, preview_rows
from robustlens.data.dataset import Dataset
from robustlens.data.edits import Overlay
from robustlens.data.layout import Layout
from robustlens.data.source import Origin
from robustlens.data.table import text_array
from robustlens.preprocessing.preparation import Preparation
from robustlens.recipe import Recipe
from robustlens.results.training import Training

NOT_ANALYSED = 4  # follows the four verdicts of a vocabulary


@dataclass(frozen=True, eq=False, kw_only=True)
class Model:
    """All that is needed to project and judge a sample."""

    preparation: Preparation
    projection: Projection
    judge: Judge
    variances: Array
    spectrum: Array
    training: Training | None = None  # set once the model is frozen, and stands without its data
    group: str = ""  # the level whose samples it describes, if the recipe is by group
    groups: "tuple[Model, ...]" = ()  # one for each level. The fields above are then those of the largest k
    file: Origin | None = None  # the model file that it was loaded from

    def titled(self, title: str) -> str:
        """For a plot that shows one group only."""
        return f"{title}: {self.group}" if self.group else title

    def saved_training(self) -> Training:
        if not self.training:
            raise InputError(
                "This model still depends on its run, and has no limits for new samples. "
                "Use robustlens.analysis.models.frozen(run), or the result's own score and export."
            )
        return self.training

    @property
    def recipe(self) -> Recipe:
        return self.preparation.recipe

    @property
    def method(self) -> type[Estimator]:
        return METHODS[self.recipe.method]

    @property
    def layout(self) -> Layout:
        return self.preparation.layout

    @property
    def k(self) -> int:
        return self.projection.k

    @property
    def component_names(self) -> list[str]:
        return [f"C{index + 1}" for index in range(self.k)]

    @property
    def explained(self) -> float:
        return float(self.spectrum[: self.k].sum())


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
    def joined(n: int, parts: list[tuple[Array, "Placement"]]) -> "Placement":
        """n rows, from parts that each come with their row numbers."""
        rows, first = parts[0]
        k = max(part.scores.shape[1] for _, part in parts)
        if len(rows) == n and first.scores.shape[1] == k:
            return first
        scores = np.full((n, k), np.nan)
        distances = np.full((n, 2), np.nan, order="F")
        for rows, part in parts:
            scores[rows, : part.scores.shape[1]] = part.scores
            distances[rows] = part.distances
        filled_rows = np.concatenate([rows[part.filled_rows] for rows, part in parts])
        order = np.argsort(filled_rows)
        return Placement(
            scores, distances, filled_rows[order], np.vstack([p.filled for _, p in parts])[order]
        )


@dataclass(frozen=True)
class Note:
    text: str
    remedy: str = ""  # a key from `advice`
    column: str = ""


@dataclass(frozen=True)
class Batch:
    """A stretch of new samples that came together."""

    name: str
    size: int
    origin: Origin


@dataclass(frozen=True)
class Heading:
    """What the user writes at the top of a report."""

    title: str = ""
    analyst: str = ""
    comment: str = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class Run:
    """Rows keep their index in the dataset, so that a selection outlives any refit."""

    dataset: Dataset
    model: Model
    placement: Placement
    notes: tuple[Note, ...] = ()
    name: str = ""
    stability: Array | None = None  # the share of fits with nearby settings that flag each row
    iterations: tuple[Progress, ...] = ()
    fitted_rows: Array  # those that the method was given
    edges: Array | None = None
    batch: "Run | None" = None  # new samples, judged by this run's frozen model
    batches: tuple[Batch, ...] = ()  # of new samples: where their rows came from, in order
    heading: Heading = Heading()
    # With a model for each group, these index `model.groups`, or are -1.
    membership: Array | None = None  # the group that judged each row
    closest: Array | None = None  # the group that it fits best

    def __len__(self) -> int:
        return len(self.dataset)

    @property
    def recipe(self) -> Recipe:
        return self.model.recipe

    @property
    def is_fit(self) -> bool:
        """Whether the model was fitted to these samples. Otherwise they are new to it."""
        return self.model.training is None

    @property
    def scores(self) -> Array:
        return self.placement.scores

    @property
    def distances(self) -> Array:
        return self.placement.distances

    @property
    def limits(self) -> Limits:
        return self.model.judge.limits

    @property
    def vocabulary(self) -> Vocabulary:
        return self.model.judge.vocabulary

    @property
    def verdict_names(self) -> tuple[str, ...]:
        return (*self.vocabulary.verdicts, "not analysed")

    @cached_property
    def members(self) -> tuple["Run", ...]:
        """For each group, the run as its model sees it. The rows of the other groups are not analysed."""
        return tuple(self._member(code, model) for code, model in enumerate(self.model.groups))

    def _member(self, code: int, model: Model) -> "Run":
        own = np.asarray(self.membership) == code
        part = self.placement.of(rows := np.flatnonzero(own))
        placement = Placement.joined(len(self), [(rows, replace(part, scores=part.scores[:, : model.k]))])
        fitted = self.fitted_rows[own[self.fitted_rows]]
        return Run(dataset=self.dataset, model=model, placement=placement, fitted_rows=fitted)

    def judging(self, row: int) -> "Run":
        """The run as the model that judged this row sees it."""
        return self if self.membership is None else self.members[max(self.membership[row], 0)]

    def by_model(self, rows: Array) -> list[tuple["Run", Array]]:
        """`judging` for many rows: each such run, with the places of its rows in `rows`."""
        if self.membership is None or not len(rows):
            return [(self.judging(0), np.arange(len(rows)))]
        codes = np.maximum(self.membership[rows], 0)
        return [(self.members[code], np.flatnonzero(codes == code)) for code in np.unique(codes)]

    def _merged(self, figure: Callable[["Run"], Array]) -> Array:
        """A figure for each row, from the group that judged it."""
        values = figure(self.members[0]).copy()
        for code, member in enumerate(self.members):
            own = np.asarray(self.membership) == code
            values[own] = figure(member)[own]
        return values

    @cached_property
    def relative_distances(self) -> Array:
        """Each distance over its cutoff."""
        if self.members:
            return self._merged(lambda member: member.relative_distances)
        return self.distances / self.limits.cutoffs

    @cached_property
    def severity(self) -> Array:
        if self.members:
            return self._merged(lambda member: member.severity)
        return self.limits.severity(self.distances)

    @cached_property
    def p_values(self) -> Array | None:
        if self.members and self.limits.known is not None:
            return self._merged(lambda member: np.asarray(member.p_values))
        return self.limits.p_values(self.severity)

    @cached_property
    def verdicts(self) -> Array:
        """Indices into `verdict_names`."""
        if self.members:
            return self._merged(lambda member: member.verdicts)
        return np.where(np.isnan(self.severity), np.int8(NOT_ANALYSED), self.limits.verdicts(self.distances))

    @cached_property
    def flagged(self) -> Array:
        return (self.verdicts > 0) & (self.verdicts != NOT_ANALYSED)

    @cached_property
    def clear(self) -> Array:
        if self.members:
            return self._merged(lambda member: member.clear)
        return self.limits.is_clear(self.distances)

    @cached_property
    def worst_first(self) -> Array:
        return np.argsort(-self.severity)

    @property
    def previewed(self) -> Array:
        """The rows whose scores the iterations hold."""
        return self.fitted_rows[preview_rows(len(self.fitted_rows))]

    @cached_property
    def excluded(self) -> Array:
        return self.recipe.excludes(len(self))

    @property
    def warnings(self) -> list[str]:
        return [note.text for note in self.notes]

    def amended(self, **fields: Any) -> "Run":
        """A copy with another name, notes, stability or batch. It keeps what has been computed."""
        twin = replace(self, **fields)
        vars(twin).update(vars(self) | fields)
        return twin

    def tier(self, rows: Array | slice | int) -> Array:
        return text_array(["", "borderline", "clear"])[np.where(self.clear[rows], 2, self.flagged[rows])]

    @cached_property
    def _columns(self) -> Array | slice:
        return self.dataset.table.places(self.model.layout.names)

    def values(self, rows: Array) -> Array:
        """The model's variables as they were read, with the missing codes and the edits laid over them."""
        return self._overlay.over(self.dataset.table.numbers[rows][:, self._columns], rows)

    @cached_property
    def _overlay(self) -> Overlay:
        return self.recipe.overlay(self.model.layout.names)

    def sources(self, rows: Array) -> Array:
        """The name of the batch that each of these new samples came in."""
        ends = np.cumsum([batch.size for batch in self.batches])
        return text_array([batch.name for batch in self.batches])[np.searchsorted(ends, rows, side="right")]

    def group_names(self, codes: Array) -> Array:
        """Of `membership` or `closest`."""
        return text_array([*(model.group for model in self.model.groups), ""])[codes]

    def prepared(self, rows: Array) -> Array:
        """Rows as the method saw them, computed again: keeping them would double the memory."""
        if self.members:
            X = np.empty((len(rows), len(self.model.layout.names)))
            for member, places in self.by_model(rows):
                X[places] = member.prepared(rows[places])
            return X
        X = self.model.preparation.apply(self.values(rows))
        known = self.placement.filled_rows
        if len(known):
            places = np.searchsorted(known, rows).clip(max=len(known) - 1)
            completed = known[places] == rows
            X[completed] = self.placement.filled[places[completed]]
        return X
