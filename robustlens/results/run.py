"""A result: a model, and the place of every input row in it."""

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

    @staticmethod
    def joined(n: int, parts: list[tuple[Array, "Placement"]]) -> "Placement":
        """n rows, from parts that each come with their row numbers."""
        rows, first = parts[0]
        if len(rows) == n:
            return first
        scores, distances = np.full((n, first.scores.shape[1]), np.nan), np.full((n, 2), np.nan, order="F")
        for rows, part in parts:
            scores[rows], distances[rows] = part.scores, part.distances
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
    def severity(self) -> Array:
        return self.limits.severity(self.distances)

    @cached_property
    def p_values(self) -> Array | None:
        return self.limits.p_values(self.severity)

    @cached_property
    def verdicts(self) -> Array:
        """Indices into `verdict_names`."""
        return np.where(np.isnan(self.severity), np.int8(NOT_ANALYSED), self.limits.verdicts(self.distances))

    @cached_property
    def flagged(self) -> Array:
        return (self.verdicts > 0) & (self.verdicts != NOT_ANALYSED)

    @cached_property
    def clear(self) -> Array:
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
        return np.where(self.clear[rows], "clear", np.where(self.flagged[rows], "borderline", ""))

    @cached_property
    def _columns(self) -> Array | slice:
        return self.dataset.table.places(self.model.layout.names)

    def values(self, rows: Array) -> Array:
        """The model's variables as they were read, with the missing codes and the edits laid over them."""
        return self._overlay.over(self.dataset.table.numbers[rows][:, self._columns], rows)

    @cached_property
    def _overlay(self) -> Overlay:
        return self.recipe.overlay(self.model.layout.names)

    def by_model(self, rows: Array) -> list[tuple["Run", Array]]:
        """For each model that judged some of these rows: the run as it sees them, and their places in `rows`."""
        return [(self, np.arange(len(rows)))]

    def prepared(self, rows: Array) -> Array:
        """Rows as the method saw them, computed again: keeping them would double the memory."""
        X, known = self.model.preparation.apply(self.values(rows)), self.placement.filled_rows
        if len(known):
            places = np.searchsorted(known, rows).clip(max=len(known) - 1)
            completed = known[places] == rows
            X[completed] = self.placement.filled[places[completed]]
        return X
