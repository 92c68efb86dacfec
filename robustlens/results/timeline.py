"""When each sample was taken."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from robustlens.data.columns import has_decimal_commas
from robustlens.data.dataset import Dataset, is_named_like_id
from robustlens.data.memo import derived
from robustlens.data.table import Table, as_text
from robustlens.data.time_order import DAY, is_sorted, rises, unfolded
from robustlens.data.times import Times, looks_like_times, numbers_in, read_times, unix_seconds
from robustlens.recipe import Recipe
from robustlens.results.model import Model
from robustlens.results.run import Run

MOST_SEARCHED = 100  # columns of each kind
_TIME_NAME = re.compile(r"time|date|datum|clock|zeit|heure|hora|tijd", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Timeline:
    column: str
    values: Array  # seconds since 1970 if `is_dates`, else the column's own numbers; NaN where unknown
    is_dates: bool = False
    has_days: bool = False  # times of day alone count from the first midnight
    day_first: bool | None = None  # how day and month were read, where that matters
    ambiguous: bool = False  # they could be the other way round
    written: Array | None = None  # as the cells show them, which differs around a change of the clocks
    parts: tuple[str, ...] = ()  # the columns of the date and the time of day, if there are two
    utc: Array | None = None  # where the cells state their zones

    @property
    def elapsed(self) -> Array:
        """To measure steps by: a change of the clocks is no gap."""
        return self.values if self.utc is None else self.utc

    @property
    def title(self) -> str:
        return " + ".join(self.parts) or self.column

    @cached_property
    def newest_first(self) -> bool:
        return rises(self.values[::-1])

    @cached_property
    def order(self) -> Array:
        """The rows from the earliest to the latest, and then those without a time."""
        rows = np.arange(len(self.values))
        if self.newest_first:  # also among rows that share a time
            rows = rows[::-1]
        return rows[np.argsort(self.values[rows], kind="stable")]

    @property
    def _shown(self) -> Array:
        return self.values if self.written is None else self.written

    def spell(self, row: int) -> str:
        """Such as 2026-03-05 08:00, and as fine as the column is. Empty if unknown."""
        value = float(self._shown[row])
        if not self.is_dates or np.isnan(value):
            return as_text(value)
        day, clock = str(np.datetime64(round(1000 * value), "ms")).split("T")
        clock = clock[: self._clock_length]
        return f"{day} {clock}".strip() if self.has_days else clock or "00:00"

    def when(self, row: int) -> str:
        """For a sentence, in which a bare number needs the name of its column."""
        return self.spell(row) if self.is_dates else f"{self.column} {self.spell(row)}"

    @cached_property
    def _clock_length(self) -> int:
        known = self._shown[~np.isnan(self._shown)]
        lengths = {DAY: 0, 60: len("08:00"), 1: len("08:00:00")}
        return next((n for unit, n in lengths.items() if not np.any(known % unit)), len("08:00:00.000"))


def timeline(run: Run) -> Timeline | None:
    """The run's rows in time order (`order`), with their times (`values`). None if they have no times.

    New samples are read by the column, and the order of day and month, of their model's samples.
    """
    return timeline_for(run.dataset, run.model)


def timeline_for(dataset: Dataset, model: Model) -> Timeline | None:
    """The same, before the samples are judged."""
    recipe = model.recipe
    if not (training := model.training):
        return timeline_of(dataset, recipe)
    table = dataset.table
    column = recipe.time or training.time
    day_first = training.day_first if recipe.day_first is None else recipe.day_first
    return (table.has(column) and _read(table, column, day_first)) or _found(dataset, recipe, day_first)


def timeline_of(dataset: Dataset, recipe: Recipe) -> Timeline | None:
    table = dataset.table
    if not recipe.time:
        return _found(dataset, recipe, recipe.day_first)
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
    rising = [
        name
        for name in dataset.variables[:MOST_SEARCHED]
        if rises(table.column(name)[:100]) and rises(table.column(name))
    ]
    return [
        *(name for name in dated_columns(table) if _read(table, name, None)),
        *_numbers_aside(dataset),
        *rising,
    ]


def dated_columns(table: Table) -> list[str]:
    """The columns of text that look like dates or times."""
    worded = [name for name in table.text if name not in table.positions]
    return [name for name in worded[:MOST_SEARCHED] if looks_like_times(table.text[name])]


def candidates(dataset: Dataset, day_first: bool | None) -> Iterator[Timeline]:
    """The columns that read as times, sorted or not. Numbers count only if they are no variables."""
    names = [*dated_columns(dataset.table), *_numbers_aside(dataset)]
    lines = (_read(dataset.table, name, day_first) for name in names)
    return (line for line in lines if line and line.is_dates)


def _numbers_aside(dataset: Dataset) -> list[str]:
    names = dict.fromkeys((*dataset.label_columns, *dataset.metadata[:MOST_SEARCHED]))
    return [name for name in names if name in dataset.table.positions]


def _found(dataset: Dataset, recipe: Recipe, day_first: bool | None) -> Timeline | None:
    """A method that follows time would be misled by the order of the rows, so it takes unsorted times too."""
    line = _sorted(dataset, day_first)
    if line or not recipe.estimator().follows_time:
        return line
    dated = (each for each in candidates(dataset, day_first) if each.has_days)
    return max(dated, key=lambda each: len(np.unique(each.values)), default=None)


def _sorted(dataset: Dataset, day_first: bool | None) -> Timeline | None:
    """The first that rises, or else the first that falls."""
    falling = None
    for line in candidates(dataset, day_first):
        if rises(line.values):
            return line
        if line.newest_first and not falling:
            falling = line
    return falling


@derived
def _read(table: Table, column: str, day_first: bool | None) -> Timeline | None:
    if column in table.positions:
        return _of_numbers(column, table.numbers[:, table.positions[column]].copy())
    if not (times := _times(table, column, day_first)):
        return _of_numbers(column, numbers_in(table.text[column], has_decimal_commas(table)))
    other = _other_half(table, column, day_first)
    if other and (joined := _joined(table, column, other, day_first)):
        return joined
    return _of_times(column, times)


@derived
def _times(table: Table, column: str, day_first: bool | None) -> Times | None:
    return read_times(table.text[column], day_first)


def _of_numbers(column: str, values: Array) -> Timeline | None:
    if np.isnan(values).all():
        return None
    is_code = is_named_like_id(column) and not _TIME_NAME.search(column)
    if is_code or (seconds := unix_seconds(values)) is None:
        return Timeline(column, values)
    return Timeline(column, seconds, is_dates=True, has_days=True)


def _of_times(column: str, times: Times) -> Timeline:
    """As written, so that the chart reads like the file, unless only the offsets give the true order."""
    values = times.seconds
    has_offsets = times.has_days and np.any(np.abs(times.seconds - times.written) > 0)
    if times.has_days:
        local = unfolded(times.written)
        if not has_offsets or any(rises(local[::step]) and rises(values[::step]) for step in (1, -1)):
            values = local
    line = Timeline(column, values, True, times.has_days, times.day_first, times.ambiguous, times.written)
    return replace(line, utc=times.seconds - times.zone) if has_offsets or times.zone else line


def _other_half(table: Table, column: str, day_first: bool | None) -> str | None:
    """The nearest column of times of day for one of bare dates, and the other way round."""

    def half(name: str) -> str:
        times = _times(table, name, day_first)
        if times and not times.has_days:
            return "clock"
        return "date" if times and not np.any(times.written % DAY > 0) else ""

    if not (own := half(column)):
        return None
    place = table.columns.index
    # Of two that are as near, a clock follows its date.
    beside = place(column) + (0.25 if own == "date" else -0.25)
    others = sorted(dated_columns(table), key=lambda name: abs(place(name) - beside))
    return next((name for name in others if half(name) not in ("", own)), None)


def _joined(table: Table, column: str, other: str, day_first: bool | None) -> Timeline | None:
    """None where the clock is more likely a duration: it is not needed, or it spoils the order."""
    halves = [(name, times) for name in (column, other) if (times := _times(table, name, day_first))]
    (clock_name, clock), (date_name, dates) = sorted(halves, key=lambda half: half[1].has_days)
    days_repeat = np.any(np.diff(np.sort(dates.written)) == 0)
    if not (days_repeat or _TIME_NAME.search(clock_name)):
        return None
    seconds = dates.written + clock.written
    line = _of_times(column, replace(dates, seconds=seconds, written=seconds))
    if is_sorted(dates.written) and not is_sorted(line.values):
        return None
    return replace(line, parts=(date_name, clock_name))
