"""A result: a model, and the place of every input row in it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from algorithms.diagnosis.judge import Limits, Vocabulary
from algorithms.numerics.arrays import Array
from algorithms.progress import Progress, preview_rows
from robustlens.data.dataset import Dataset
from robustlens.data.edits import Overlay
from robustlens.data.layout import Kind
from robustlens.data.memo import memo
from robustlens.data.table import Table, text_array
from robustlens.recipe import Recipe
from robustlens.results.appearance import Appearance
from robustlens.results.model import Model, Part
from robustlens.results.notes import Heading, Note
from robustlens.results.placement import Placement

NOT_ANALYSED = 4  # follows the four verdicts of a vocabulary
# Thousands of pixels make distances so alike that the stricter limit lies just past the cutoff, where
# ordinary images with a little more contrast reach it. So a clear image also needs this severity.
CLEAR_IMAGE = 1.25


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
    weights: Array | None = None  # if the method weighs rows: from 0 to 1, and NaN for those not fitted
    appearance: Appearance | None = None  # of images
    mirrored: dict[str, tuple[int, ...]] = field(default_factory=dict)  # by group: axes drawn backwards
    heading: Heading = field(default_factory=Heading)
    new: "Run | None" = None  # the verdicts of this run's frozen model on new samples
    batches: tuple[Table, ...] = ()  # if these are new samples: the tables that they came in, in order
    offset: int = 0  # if this is one piece of a long input: how many rows came before it
    # With groups, these index `model.parts`, or are -1.
    membership: Array | None = None  # the part that judged each row
    closest: Array | None = None  # the part that it fits best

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
        """Only without groups."""
        return self.model.only_part.limits

    @property
    def batch(self) -> "Run | None":
        """The earlier name of `new`."""
        return self.new

    @property
    def vocabulary(self) -> Vocabulary:
        return self.model.vocabulary

    @property
    def verdict_names(self) -> tuple[str, ...]:
        """As files have them."""
        return (*self.vocabulary.verdicts, "not analysed")

    @property
    def plain_verdicts(self) -> tuple[str, ...]:
        """As the window, the figures and the report have them."""
        return (*self.vocabulary.plain, "not analysed")

    @property
    def views(self) -> list["PartView"]:
        """One for each part of the model."""
        return [self.view(code) for code in range(len(self.model.parts))]

    def view(self, code: int) -> "PartView":
        # Made anew each time: a run that kept its views would be freed only by the garbage collector.
        known = memo(self)
        if ("view", code) not in known:
            known["view", code] = (*self._rows_of(code), {})
        return PartView(self, self.model.parts[code], *known["view", code])

    def _rows_of(self, code: int) -> tuple[Array, Array]:
        if self.membership is None:
            return np.arange(len(self)), self.fitted_rows
        own = self.membership == code
        return np.flatnonzero(own), self.fitted_rows[own[self.fitted_rows]]

    def view_of(self, row: int) -> "PartView":
        """That of the part that judged this row. A row that none could judge gets the first."""
        return self.view(0 if self.membership is None else max(int(self.membership[row]), 0))

    def by_part(self, rows: Array) -> list[tuple["PartView", Array]]:
        """`view_of` for many rows: each view, with the places of its rows in `rows`."""
        if self.membership is None or not len(rows):
            return [(self.view(0), np.arange(len(rows)))]
        codes = self.part_codes(rows)
        return [(self.view(code), np.flatnonzero(codes == code)) for code in np.unique(codes).tolist()]

    def part_codes(self, rows: Array) -> Array:
        """The place in `model.parts` of each row's part, as `view_of` chooses it."""
        if self.membership is None:
            return np.zeros(len(rows), np.intp)
        return np.maximum(self.membership[rows], 0).astype(np.intp)

    def _judged(self, figure: Callable[[Limits, Array], Array]) -> Array:
        """A figure for each row, from its distances and the limits of its part."""
        values = figure(self.model.parts[0].limits, self.distances)
        for view in self.views[1:] if self.model.groups else ():
            values[view.rows] = figure(view.part.limits, self.distances[view.rows])
        return values

    @cached_property
    def relative_distances(self) -> Array:
        """Each distance over its cutoff."""
        return self._judged(lambda limits, distances: distances / limits.cutoffs)

    @cached_property
    def severity(self) -> Array:
        return self._judged(Limits.severity)

    @cached_property
    def p_values(self) -> Array | None:
        if any(part.limits.known is None for part in self.model.parts):
            return None
        return self._judged(lambda limits, distances: np.asarray(limits.p_values(limits.severity(distances))))

    @cached_property
    def verdicts(self) -> Array:
        """Indices into `verdict_names`."""
        return np.where(np.isnan(self.severity), np.int8(NOT_ANALYSED), self._judged(Limits.verdicts))

    @cached_property
    def flagged(self) -> Array:
        return (self.verdicts > 0) & (self.verdicts != NOT_ANALYSED)

    @cached_property
    def clear(self) -> Array:
        clear = self._judged(Limits.is_clear)
        if self.model.layout.kind == Kind.IMAGES:
            return clear & (self.severity > CLEAR_IMAGE)
        return clear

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
        """A copy with another name, notes, stability or new samples. It shares all that is derived."""
        if "batch" in fields:
            fields["new"] = fields.pop("batch")
        memo(self)
        twin = replace(self, **fields)
        vars(twin).update(vars(self) | fields)
        return twin

    def name_of(self, row: int) -> str:
        return self.dataset.name_of(row, self.offset)

    def tier(self, rows: Array | slice | int) -> Array:
        return text_array(["", "borderline", "clear"])[np.where(self.clear[rows], 2, self.flagged[rows])]

    def plain_tier(self, row: int) -> str:
        """Files say "clear", which people read as "cleared"."""
        return "strong" if self.clear[row] else str(self.tier(row))

    @cached_property
    def _columns(self) -> Array | slice:
        return self.dataset.table.places(self.model.layout.names)

    def values(self, rows: Array) -> Array:
        """The model's variables as they were read, with the missing codes and the edits laid over them."""
        return self._overlay.over(self.dataset.table.numbers[rows][:, self._columns], rows)

    def variable(self, name: str) -> Array:
        """`values` for one variable and all rows, without a copy of the others."""
        table = self.dataset.table
        column = table.numbers[:, [table.positions[name]]]
        return self.recipe.overlay((name,)).over(column, np.arange(len(self)))[:, 0]

    @cached_property
    def _overlay(self) -> Overlay:
        return self.recipe.overlay(self.model.layout.names)

    @property
    def inputs(self) -> list[tuple[Table, slice]]:
        """The tables that the samples came in, each with its rows here."""
        tables = self.batches or (self.dataset.table,)
        ends = pairwise([0, *accumulate(map(len, tables))])
        return [(table, slice(start, stop)) for table, (start, stop) in zip(tables, ends, strict=True)]

    def sources(self, rows: Array) -> Array:
        """The name of the table that each of these samples came in."""
        names = text_array([table.name for table, _ in self.inputs])
        return names[np.searchsorted([own.stop for _, own in self.inputs], rows, side="right")]

    def group_names(self, codes: Array) -> Array:
        """Of `membership` or `closest`."""
        return text_array([*self.model.groups, ""])[codes]

    def prepared(self, rows: Array) -> Array:
        """Rows as the method saw them, computed again: keeping them would double the memory."""
        if self.membership is None:
            return self.view(0).prepared(rows)
        X = np.empty((len(rows), len(self.model.layout.names)))
        for view, places in self.by_part(rows):
            X[places] = view.prepared(rows[places])
        return X


@dataclass(frozen=True, eq=False)
class PartView:
    """One part of a run's model, with the rows that it judged. They keep their numbers in the run."""

    run: Run
    part: Part
    rows: Array
    fitted_rows: Array
    _memo: dict[Any, Any]

    def among(self, mask: Array) -> Array:
        """Its rows that a mask over the whole run marks."""
        return self.rows[mask[self.rows]]

    @property
    def regular_rows(self) -> Array:
        """The fitted ones that are not flagged."""
        return self.fitted_rows[~self.run.flagged[self.fitted_rows]]

    def prepared(self, rows: Array) -> Array:
        """Some of its rows, as the method saw them."""
        X = self.part.preparation.apply(self.run.values(rows))
        known = self.run.placement.filled_rows
        if len(known):
            places = np.searchsorted(known, rows).clip(max=len(known) - 1)
            completed = known[places] == rows
            X[completed] = self.run.placement.filled[places[completed]]
        return X
