"""Keeping the text of numeric cells: all of it in a small table, and in a large one what matters most."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.data.table import MOST_LEVELS, text_array
from robustlens.data.typed import BETWEEN, LONG_NUMBER, MOST_TYPED, USUAL_MARKERS, TypedCells
from robustlens.readers.names import unguarded

MOST_WATCHED = 4  # each slows the quick way through a file
WIDEST_WATCHED = 20_000  # the first rows of a wider table are too few to show groups
_LONG_WHOLE = re.compile(r"\0\s*[-+]?\d{16,}\s*(?:\0|$)")  # a fixed first letter is found quickly
_NOT_WHOLE = re.compile(r"\d[.,eE]")


class Spellings:
    """Both ways are followed until the table proves large, so that no column is kept half one way."""

    def __init__(self, sample: Array, may_be_metadata: bool, from_workbook: bool) -> None:
        """`sample` holds the first rows of the numeric columns, among which all places count."""
        self._width = sample.shape[1]
        self._from_workbook = from_workbook
        self.watched = _like_metadata(sample) if may_be_metadata else np.zeros(0, np.intp)
        self._rows = 0
        self._all: list[str] | None = []
        self._few: list[Array] = []

    def wants_all(self, rows: int) -> bool:
        """Whether the table is still small with so many more rows."""
        return self._all is not None and (self._rows + rows) * self._width <= MOST_TYPED

    def add_grid(self, cells: Array, values: Array, odd: Array) -> None:
        """Rows of which all cells are at hand. `odd` marks those that were no plain numbers."""
        if self._from_workbook:
            cells = _without_computed(cells, values)
        lines = list(map(BETWEEN.join, cells.tolist())) if self.wants_all(len(cells)) else None
        self.add(len(cells), lines, self.few_of(cells, values, odd, np.arange(self._width)))

    def few_of(self, cells: Array, values: Array, odd: Array, places: Array) -> dict[int, Array]:
        """The cells that even a large table keeps, by the `places` of their columns. The others are empty."""
        kept = odd | (values >= LONG_NUMBER)
        kept[kept] = [_is_worth_keeping(cell) for cell in cells[kept].tolist()]
        kept[:, np.isin(places, self.watched)] = True
        columns = np.flatnonzero(kept.any(axis=0))
        return {int(places[at]): np.where(kept[:, at], cells[:, at], "") for at in columns}

    def add(self, rows: int, lines: list[str] | None, few: dict[int, Array]) -> None:
        """`lines` hold all cells, if `wants_all`. `few` holds those for a large table, by their place."""
        if self._all is not None and lines is not None and self.wants_all(rows):
            self._all += lines
        else:
            self._all = None
        self._rows += rows
        self._few.append(_lines_of(few, rows))

    def take(self, names: Sequence[str], rows: int) -> TypedCells | None:
        """The first so many of the rows that were added since the last call."""
        if self._all is None:
            lines = np.concatenate([text_array([]), *self._few])[:rows]
        else:
            lines = text_array([_unguarded(line) for line in self._all[:rows]])
            self._all = []
        self._few = []
        return TypedCells(tuple(names), lines) if any(lines) else None


@lru_cache(maxsize=1 << 12)
def _is_worth_keeping(cell: str) -> bool:
    """Not what the quick way takes for a number or a gap, since its text is unknown there."""
    try:
        float(cell)
    except ValueError:
        return cell.strip() not in USUAL_MARKERS
    return bool(_LONG_WHOLE.match(BETWEEN + cell)) or "inf" in cell.lower()


def _like_metadata(sample: Array) -> Array:
    """The columns of very long whole numbers, and then those of a few values that are not all whole."""
    if sample.shape[1] > WIDEST_WATCHED:
        return np.zeros(0, np.intp)
    most = min(MOST_LEVELS, len(sample) // 2)
    ranks = {}
    for place, cells in enumerate(sample.T.tolist()):
        distinct = set(cells)
        text = BETWEEN + BETWEEN.join(distinct)
        if _LONG_WHOLE.search(text):
            ranks[place] = 0
        elif len(distinct) <= most and _NOT_WHOLE.search(text):
            ranks[place] = len(distinct)
    return np.array(sorted(sorted(ranks, key=ranks.__getitem__)[:MOST_WATCHED]), dtype=np.intp)


def _lines_of(columns: dict[int, Array], rows: int) -> Array:
    """Rows that are alike share one string."""
    lines = np.full(rows, "", dtype=object)
    if not columns:
        return lines
    places = sorted(columns)
    written = np.logical_or.reduce([cells != "" for cells in columns.values()])
    template = "".join(BETWEEN * gap + "%s" for gap in np.diff([0, *places]).tolist())
    cells = list(zip(*(columns[place][written].tolist() for place in places), strict=True))
    spelt = {row: _unguarded(template % row) for row in set(cells)}
    lines[written] = list(map(spelt.__getitem__, cells))
    return lines


def _unguarded(line: str) -> str:
    return BETWEEN.join(map(unguarded, line.split(BETWEEN))) if "'" in line else line


def _without_computed(cells: Array, values: Array) -> Array:
    """Nobody typed a workbook's 0.30000000000000004, and no spreadsheet shows it."""
    pairs = zip(cells.ravel().tolist(), values.ravel().tolist(), strict=True)
    kept = ["" if len(cell) > 16 and cell == repr(value) else cell for cell, value in pairs]
    return text_array(kept).reshape(cells.shape)
