"""The contents of an input, before its columns have roles."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.numerics.blocks import blockwise
from robustlens.data.source import Origin
from robustlens.wording import listed, natural_key

MOST_LEVELS = 60


@dataclass(frozen=True, eq=False, kw_only=True)
class Table:
    """Named columns. One that could be either numbers or codes, such as 007, is held both ways."""

    name: str
    columns: tuple[str, ...]  # all of them, in the input's order
    numeric: tuple[str, ...]  # the columns of `numbers`
    numbers: Array  # float64; NaN where a cell is missing
    text: dict[str, Array] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()  # what reading dropped, changed or doubted
    image_shape: tuple[int, ...] | None = None  # set when each row of `numbers` is a picture
    axis_unit: str = ""  # of the positions that name a spectrum's columns, such as nm or cm⁻¹
    origin: Origin = field(default_factory=Origin)

    def __len__(self) -> int:
        return len(self.numbers)

    @cached_property
    def lowest(self) -> Array:
        """Of each numeric column."""
        lows = blockwise(lambda rows: np.fmin.reduce(self.numbers[rows], initial=np.inf), *self.numbers.shape)
        return np.min(lows, axis=0)

    @cached_property
    def positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.numeric)}

    def column(self, name: str) -> Array:
        """Text as it was typed, where there is any; else numbers."""
        return self.text[name] if name in self.text else self.numbers[:, self.positions[name]]

    def places(self, names: Sequence[str]) -> Array | slice:
        """Where these columns lie in `numbers`; as a slice if possible, which needs no copy."""
        places = np.array([self.positions[name] for name in names], dtype=np.intp)
        adjacent = len(places) and np.all(np.diff(places) == 1)
        return slice(places[0], places[-1] + 1) if adjacent else places

    def has(self, name: str) -> bool:
        return name in self.text or name in self.positions

    def levels(self, name: str) -> tuple[list[str], Array] | None:
        """The values of a column that has a few, in order, and each row's place among them."""
        if name not in self._levels:
            self._levels[name] = _levels_of(self.column(name))
        return self._levels[name]

    @cached_property
    def _levels(self) -> dict[str, tuple[list[str], Array] | None]:
        return {}

    def words(self, name: str) -> Array:
        """Any column as text. One that is not there is empty."""
        if name in self.text:
            return self.text[name]
        return text_array(
            list(map(as_text, self.column(name).tolist())) if self.has(name) else [""] * len(self)
        )

    def take(self, rows: Array | slice) -> "Table":
        text = {name: cells[rows].copy() for name, cells in self.text.items()}
        return replace(self, numbers=self.numbers[rows].copy(), text=text)

    def renamed(self, names: Mapping[str, str]) -> "Table":
        columns, numeric = (tuple(names.get(n, n) for n in each) for each in (self.columns, self.numeric))
        text = {names.get(name, name): cells for name, cells in self.text.items()}
        units = {names.get(name, name): unit for name, unit in self.units.items()}
        return replace(self, columns=columns, numeric=numeric, text=text, units=units)

    def heading(self, name: str) -> str:
        return f"{name} ({self.units[name]})" if name in self.units else name

    def cell(self, row: int, name: str) -> str:
        return as_text(self.column(name)[row])


def _levels_of(values: Array) -> tuple[list[str], Array] | None:
    most = min(MOST_LEVELS, len(values) // 2)
    if len(set(map(as_text, values[:500].tolist()))) > most:
        return None
    if values.dtype == object:
        seen: dict[str, int] = {}
        codes = np.array([seen.setdefault(text, len(seen)) for text in values])
        found = sorted(seen, key=natural_key)
        codes = np.argsort([seen[text] for text in found])[codes]
    else:
        distinct, codes = np.unique(values, return_inverse=True)
        found = list(map(as_text, distinct.tolist()))
    return ([text or "(empty)" for text in found], codes.astype(np.int8)) if 1 < len(found) <= most else None


def as_text(value: object) -> str:
    if isinstance(value, float):
        return "" if np.isnan(value) else f"{value:.15g}"
    return str(value)


def text_array(values: object) -> Array:
    """Python strings in an array; NumPy's own would give each the width of the longest."""
    return np.array(values, dtype=object)


def table_of(numbers: Array, names: Sequence[str] = (), /, **text: Sequence[str]) -> Table:
    """A table from a matrix, with columns of text before it."""
    numeric = tuple(names or (f"V{index + 1}" for index in range(numbers.shape[1])))
    columns = {name: text_array(cells) for name, cells in text.items()}
    return Table(name="", columns=(*columns, *numeric), numeric=numeric, numbers=numbers, text=columns)


def pixel_names(shape: tuple[int, ...]) -> list[str]:
    colors = (" red", " green", " blue") if len(shape) == 3 else ("",)
    return [
        f"pixel {row + 1},{column + 1}{color}" for row, column in np.ndindex(shape[:2]) for color in colors
    ]


def with_finite_numbers(table: Table, counts: Counter[str] | None = None) -> Table:
    """Infinities become missing cells. `counts` keeps their tally over the pieces of a table."""
    infinite = np.isinf(table.numbers)
    counts = Counter() if counts is None else counts
    if infinite.any():
        counts += Counter(dict(zip(table.numeric, infinite.sum(axis=0).tolist(), strict=True)))
        table = replace(table, numbers=np.where(infinite, np.nan, table.numbers))
    columns = listed(f"{name} ({count:,})" for name, count in counts.items())
    return (
        replace(table, notes=(*table.notes, f"Infinite values became missing, in {columns}."))
        if counts
        else table
    )


def concatenated(tables: Sequence[Table]) -> Table:
    """One below the other, with columns matched by name. A column that a table lacks is empty there."""
    first = tables[0]
    columns = tuple(dict.fromkeys(name for table in tables for name in table.columns))
    numeric = tuple(name for name in first.numeric if all(name in table.positions for table in tables))
    worded = set(columns).difference(numeric).union(*(table.text for table in tables))
    return replace(
        first,
        columns=columns,
        numeric=numeric,
        numbers=np.vstack([table.numbers[:, table.places(numeric)] for table in tables]),
        text={name: np.concatenate([t.words(name) for t in tables]) for name in columns if name in worded},
    )
