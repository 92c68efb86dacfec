"""When each sample was taken."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from robustlens.data.dataset import Dataset
from robustlens.data.memo import derived
from robustlens.data.table import Table, as_text
from robustlens.data.times import DAY, looks_like_times, read_times, rises
from robustlens.recipe import Recipe
from robustlens.results.run import Run

MOST_SEARCHED = 100  # columns of each kind


@dataclass(frozen=True, eq=False)
class Timeline:
    column: str
    values: Array  # seconds since 1970 if `is_dates`, else the column's own numbers; NaN where unknown
    is_dates: bool = False
    has_days: bool = False  # times of day alone count from the first midnight
    day_first: bool | None = None  # how day and month were read, where that matters
    ambiguous: bool = False  # they could be the other way round

    @cached_property
    def order(self) -> Array:
        """The rows from the earliest to the latest, and then those without a time."""
        return np.argsort(self.values, kind="stable")

    def spell(self, row: int) -> str:
        """Such as 2026-03-05 08:00, and as fine as the column is. Empty if unknown."""
        value = float(self.values[row])
        if not self.is_dates or np.isnan(value):
            return as_text(value)
        day, clock = str(np.datetime64(round(1000 * value), "ms")).split("T")
        clock = clock[: self._clock_length]
        return f"{day} {clock}".strip() if self.has_days else clock or "00:00"

    @cached_property
    def _clock_length(self) -> int:
        known = self.values[~np.isnan(self.values)]
        lengths = {DAY: 0, 60: len("08:00"), 1: len("08:00:00")}
        return next((n for unit, n in lengths.items() if not np.any(known % unit)), len("08:00:00.000"))


def timeline(run: Run) -> Timeline | None:
    """New samples are read by the column, and the order of day and month, of their model's samples."""
    if not (training := run.model.training):
        return timeline_of(run.dataset, run.recipe)
    table = run.dataset.table
    column = run.recipe.time or training.time
    day_first = training.day_first if run.recipe.day_first is None else run.recipe.day_first
    return (table.has(column) and _read(table, column, day_first)) or _rising(table, day_first)


def timeline_of(dataset: Dataset, recipe: Recipe) -> Timeline | None:
    table = dataset.table
    if not recipe.time:
        return _rising(table, recipe.day_first)
    if not table.has(recipe.time):
        raise InputError(f"There is no column {recipe.time!r} to order the samples by.")
    if not (found := _read(table, recipe.time, recipe.day_first)):
        raise InputError(
            f"Column {recipe.time!r} holds neither times nor numbers, so it cannot order the samples. "
            "Times look like 2026-03-05 08:00, 5.3.2026 or 08:00."
        )
    return found


def time_columns(dataset: Dataset) -> list[str]:
    """Those that could order the samples: times, then numbers that are no variables or that rise."""
    table = dataset.table
    aside = [name for name in (dataset.label, *dataset.metadata[:MOST_SEARCHED]) if name in table.positions]
    rising = [
        name
        for name in dataset.variables[:MOST_SEARCHED]
        if rises(table.column(name)[:100]) and rises(table.column(name))
    ]
    return [*(name for name in _dated(table) if _read(table, name, None)), *filter(None, aside), *rising]


def _dated(table: Table) -> list[str]:
    worded = [name for name in table.text if name not in table.positions]
    return [name for name in worded[:MOST_SEARCHED] if looks_like_times(table.text[name])]


def _rising(table: Table, day_first: bool | None) -> Timeline | None:
    lines = (_read(table, name, day_first) for name in _dated(table))
    return next((line for line in lines if line and rises(line.values)), None)


@derived
def _read(table: Table, column: str, day_first: bool | None) -> Timeline | None:
    if column in table.positions:
        values = table.numbers[:, table.positions[column]].copy()
        return None if np.isnan(values).all() else Timeline(column, values)
    if times := read_times(table.text[column], day_first):
        return Timeline(column, times.seconds, True, times.has_days, times.day_first, times.ambiguous)
    return None
