"""The contents of an input, before its columns have roles."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.numerics.blocks import blockwise
from robustlens.data.photographs import Photographs, joined_photographs
from robustlens.data.source import Origin
from robustlens.data.typed import USUAL_MARKERS, TypedCells, joined
from robustlens.wording import listed, natural_key

MOST_LEVELS = 60
ALL = slice(None)


@dataclass(frozen=True, eq=False, kw_only=True)
class Table:
    """Named columns. One that could be either numbers or codes, such as 007, is held both ways."""

    name: str
    columns: tuple[str, ...]  # all of them, in the input's order
    numeric: tuple[str, ...]  # the columns of `numbers`
    numbers: Array  # float64; NaN where a cell is missing
    text: dict[str, Array] = field(default_factory=dict)
    typed: TypedCells | None = None  # the text of numeric columns that are not in `text`
    units: dict[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()  # what reading dropped, changed or doubted
    image_shape: tuple[int, ...] | None = None  # set when each row of `numbers` is a picture
    photographs: Photographs | None = None  # set when each row of `numbers` is the content of a picture
    holds_spectra: bool = False  # set when the file says so, whatever its columns are called
    axis_unit: str = ""  # of the positions that name a spectrum's columns, such as nm or cm⁻¹
    origin: Origin = field(default_factory=Origin)

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def holds_images(self) -> bool:
        """As pixels, or by their content."""
        return bool(self.image_shape or self.photographs)

    @property
    def holds_image_files(self) -> bool:
        """Only those can be read again by their content, unlike a stack in a matrix."""
        return self.holds_images and bool(self.origin.is_folder or self.origin.files) and "file" in self.text

    @cached_property
    def lowest(self) -> Array:
        """Of each numeric column."""
        lows = blockwise(lambda rows: np.fmin.reduce(self.numbers[rows], initial=np.inf), *self.numbers.shape)
        return np.min(lows, axis=0)

    @cached_property
    def positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.numeric)}

    def column(self, name: str) -> Array:
        """To sort or plot by: the text of a column of words or codes, else numbers."""
        return self.text[name] if name in self.text else self.numbers[:, self.positions[name]]

    def places(self, names: Sequence[str]) -> Array | slice:
        """Where these columns lie in `numbers`; as a slice if possible, which needs no copy."""
        places = np.array([self.positions[name] for name in names], dtype=np.intp)
        adjacent = len(places) and np.all(np.diff(places) == 1)
        return slice(places[0], places[-1] + 1) if adjacent else places

    def has(self, name: str) -> bool:
        return name in self.text or name in self.positions

    def levels(self, name: str) -> tuple[list[str], Array] | None:
        """The values of a column that has a few, as typed and in order, and each row's place among them.

        Among numbers, NA and its like are empty cells.
        """
        if name not in self._levels:
            self._levels[name] = self._find_levels(name)
        return self._levels[name]

    def _find_levels(self, name: str) -> tuple[list[str], Array] | None:
        values = self.column(name)
        most = min(MOST_LEVELS, len(values) // 2)
        if len(set(map(as_text, values[:500].tolist()))) > most:
            return None
        if name in self.text:
            found, codes = _levels_of_text(values)
        else:
            found, codes = _levels_of_numbers(values, self.typed_cells([name])[:, 0], most)
        if not 1 < len(found) <= most:
            return None
        return [text or "(empty)" for text in found], codes.astype(np.int8)

    @cached_property
    def _levels(self) -> dict[str, tuple[list[str], Array] | None]:
        return {}

    def words(self, name: str, rows: Array | slice = ALL) -> Array:
        """Any column, or some rows of it, as it was typed. One that is not there is empty."""
        if name in self.text:
            return self.text[name][rows]
        words = self.typed_cells([name], rows)[:, 0]
        if name in self.positions:
            plain = words == ""
            words[plain] = list(map(as_text, self.column(name)[rows][plain].tolist()))
        return words

    def typed_cells(self, names: Sequence[str], rows: Array | slice = ALL) -> Array:
        """Of numeric columns, a matrix of the text that was kept. It is empty where only the number was."""
        if self.typed:
            return self.typed.cells(names, rows)
        return np.full((len(self.numbers[:, :0][rows]), len(names)), "", dtype=object)

    def take(self, rows: Array | slice) -> "Table":
        text = {name: cells[rows].copy() for name, cells in self.text.items()}
        typed = self.typed.take(rows) if self.typed else None
        photographs = self.photographs.take(rows) if self.photographs else None
        numbers = self.numbers[rows].copy()
        return replace(self, numbers=numbers, text=text, typed=typed, photographs=photographs)

    def renamed(self, names: Mapping[str, str]) -> "Table":
        return replace(
            self,
            columns=tuple(names.get(name, name) for name in self.columns),
            numeric=tuple(names.get(name, name) for name in self.numeric),
            text={names.get(name, name): cells for name, cells in self.text.items()},
            typed=self.typed.renamed(names) if self.typed else None,
            units={names.get(name, name): unit for name, unit in self.units.items()},
        )

    def heading(self, name: str) -> str:
        return f"{name} ({self.units[name]})" if name in self.units else name

    def cell(self, row: int, name: str) -> str:
        """As it was typed."""
        if name in self.text or not self.typed:
            return as_text(self.column(name)[row])
        return self.typed.cell(row, name) or as_text(self.column(name)[row])


def _levels_of_text(cells: Array) -> tuple[list[str], Array]:
    seen: dict[str, int] = {}
    codes = np.array([seen.setdefault(text, len(seen)) for text in cells])
    found = sorted(seen, key=natural_key)
    return found, np.argsort([seen[text] for text in found])[codes]


def _levels_of_numbers(values: Array, typed: Array, most: int) -> tuple[list[str], Array]:
    """In the order of the numbers; then words, and last the empty cells. None, if over `most`."""
    distinct, codes = np.unique(values, return_inverse=True)
    if len(distinct) > most:
        return [], codes
    plain = list(map(as_text, distinct.tolist()))
    if not any(typed):
        return plain, codes
    pairs = list(zip(codes.tolist(), typed.tolist(), strict=True))
    spelt = {(code, text): plain[code] if text in USUAL_MARKERS else text for code, text in set(pairs)}
    ranks = {text: (not text, code, natural_key(text), text) for (code, _), text in sorted(spelt.items())}
    found = sorted(ranks, key=ranks.__getitem__)
    places = {text: place for place, text in enumerate(found)}
    return found, np.array([places[spelt[pair]] for pair in pairs])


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
    counts = Counter() if counts is None else counts
    if any(blockwise(lambda rows: np.isinf(table.numbers[rows]).any(), *table.numbers.shape)):
        infinite = np.isinf(table.numbers)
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
        typed=joined([table.typed for table in tables], list(map(len, tables))),
        photographs=joined_photographs([table.photographs for table in tables]),
    )
