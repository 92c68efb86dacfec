"""The samples on show, under one numbering that every view and the selection share."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.data.columns import numbers_of
from robustlens.data.table import text_array
from robustlens.results.run import NOT_ANALYSED, PartView, Run
from robustlens.results.short_names import short_name

FITTED, EXCLUDED, NEW = range(3)
STATUS_NAMES = ("", "excluded", "new sample")


class Lineup:
    """A run's samples, followed by any new ones that its model has judged."""

    def __init__(
        self, run: Run, batch: Run | None = None, hide_excluded: bool = False, group: str = ""
    ) -> None:
        self.run = run
        self.new = batch
        self.hide_excluded = hide_excluded
        self.group = group  # if it is given, the samples of other groups are hidden
        self._neighbours: dict[int, Array] = {}

    @property
    def runs(self) -> list[Run]:
        return [self.run, self.new] if self.new else [self.run]

    @property
    def starts(self) -> list[tuple[Run, int]]:
        """Each run, with the number that its first row has here."""
        return list(zip(self.runs, (0, len(self.run)), strict=False))

    def __len__(self) -> int:
        return sum(map(len, self.runs))

    def locate(self, row: int) -> tuple[Run, int]:
        """The run that judged a sample, and its row there."""
        if self.new and row >= len(self.run):
            return self.new, row - len(self.run)
        return self.run, row

    def within(self, group: str = "") -> "Lineup":
        """Only one group: the named one, the one on show, or that with the most components."""
        if not self.run.model.groups:
            return self
        group = group or self.group or self.run.model.widest.group
        return Lineup(self.run, self.new, self.hide_excluded, group)

    @property
    def view(self) -> PartView:
        """The part that judged the samples on show. With groups, choose one by `within` first."""
        groups = self.run.model.groups
        return self.run.view(groups.index(self.group) if groups else 0)

    def split(self, rows: Array) -> list[tuple[Run, Array]]:
        """`locate` for many rows, which are in order."""
        old, new = np.split(rows, [np.searchsorted(rows, len(self.run))])
        return list(zip(self.runs, (old, new - len(self.run)), strict=False))

    def label(self, row: int) -> str:
        run, row = self.locate(row)
        return run.dataset.name_of(row)

    def short_label(self, row: int) -> str:
        """For a plot or a caption. A long label loses what all share."""
        run, row = self.locate(row)
        return short_name(run.dataset, row)

    def cell(self, name: str, row: int) -> str:
        run, row = self.locate(row)
        return run.dataset.table.cell(row, name) if run.dataset.table.has(name) else ""

    def column(self, name: str | None) -> Array:
        """An input column, or with None the row numbers."""
        if name is None:
            return np.arange(len(self))
        own = self.run.dataset.table.column(name)
        if not self.new:
            return own
        if own.dtype == object:
            return np.r_[own, text_array([self.cell(name, row) for row in range(len(own), len(self))])]
        return np.r_[own, numbers_of(self.new.dataset.table, name)]

    def prepared(self) -> Array:
        return np.vstack([run.prepared(np.arange(len(run))) for run in self.runs])

    def neighbours(self, row: int) -> Array:
        """The training samples that a sample was compared with, nearest first."""
        if not self.run.is_fit:
            return self.run.fitted_rows
        if row not in self._neighbours:
            run, index = self.locate(row)
            view = run.view_of(index)
            X = view.prepared(np.array([] if run.verdicts[index] == NOT_ANALYSED else [index], dtype=np.intp))
            training = self.within(view.part.group).view.fitted_rows
            self._neighbours[row] = training[view.part.judge.neighbours(X).ravel()]
        return self._neighbours[row]

    def _joined(self, of: Callable[[Run], Array]) -> Array:
        return np.concatenate([of(run) for run in self.runs]) if self.new else of(self.run)

    @cached_property
    def status(self) -> Array:
        return self._joined(
            lambda run: run.excluded.view(np.int8) if run.is_fit else np.full(len(run), NEW, np.int8)
        )

    @cached_property
    def hidden(self) -> Array:
        hidden = (self.status == EXCLUDED) & self.hide_excluded
        if self.group:
            code = self.run.model.groups.index(self.group)
            hidden |= self._joined(lambda run: np.asarray(run.membership)) != code
        return hidden

    @property
    def _hides(self) -> bool:
        return bool(self.group or (self.hide_excluded and self.run.recipe.excluded))

    def shown(self, values: Array) -> Array:
        """Coordinates, with NaN for the hidden samples, so that they stretch no axis."""
        return np.where(self.hidden, np.nan, values) if self._hides else values

    @cached_property
    def scores(self) -> Array:
        return self._joined(lambda run: run.scores)

    @cached_property
    def distances(self) -> Array:
        return self._joined(lambda run: run.distances)

    @cached_property
    def relative_distances(self) -> Array:
        return self._joined(lambda run: run.relative_distances)

    @cached_property
    def verdicts(self) -> Array:
        return self._joined(lambda run: run.verdicts)

    @cached_property
    def severity(self) -> Array:
        return self._joined(lambda run: run.severity)

    @cached_property
    def stability(self) -> Array:
        return self._joined(lambda run: np.full(len(run), np.nan) if run.stability is None else run.stability)

    @cached_property
    def weights(self) -> Array:
        """NaN for a sample that no fit has weighed."""
        return self._joined(lambda run: np.full(len(run), np.nan) if run.weights is None else run.weights)

    @cached_property
    def clear(self) -> Array:
        return self._joined(lambda run: run.clear)

    @cached_property
    def flagged(self) -> Array:
        """Of those that are not hidden."""
        return self._joined(lambda run: run.flagged) & ~self.hidden

    @cached_property
    def worst_first(self) -> Array:
        """Without the hidden ones."""
        return self.visible(np.argsort(-self.severity) if self.new else self.run.worst_first)

    @property
    def flagged_rows(self) -> Array:
        """Worst first."""
        return self.worst_first[: np.count_nonzero(self.flagged)]

    def visible(self, rows: Array) -> Array:
        return rows[~self.hidden[rows]] if self._hides else rows

    def search(self, text: str) -> Array:
        """The samples whose label or metadata equal the text or, failing that, hold it."""
        wanted = text.strip().casefold()
        found = []
        for run in self.runs:
            dataset = run.dataset
            marks = [_matches(dataset.labels, wanted if dataset.label else wanted.removeprefix("row "))]
            for name in dataset.metadata[:100]:
                if levels := dataset.table.levels(name):
                    marks.append(_matches(text_array(levels[0]), wanted)[levels[1]])
                elif name in dataset.table.text:
                    marks.append(_matches(dataset.table.text[name], wanted))
            found.append(np.max(marks, axis=0))
        marks = np.concatenate(found) * ~self.hidden
        return np.flatnonzero((marks == marks.max()) & (marks > 0) & bool(wanted))


def _matches(texts: Array, wanted: str) -> Array:
    """2 for a text that equals the wanted one, 1 for a text that holds it."""
    return np.array([(wanted in text) + (wanted == text) for text in map(str.casefold, texts)], dtype=np.int8)
