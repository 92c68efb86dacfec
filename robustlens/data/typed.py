"""How the cells of numeric columns were typed, which their numbers cannot say: 1.10, <0.05, QC."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from algorithms.numerics.arrays import Array

BETWEEN = "\0"  # no reader lets it into a cell
# Up to this many numbers a table keeps the text of all. Beyond, that would cost too much time and memory.
MOST_TYPED = 1_000_000
LONG_NUMBER = 1e15  # from here on, a float's 15 digits do not spell a whole number
# The spellings that pandas may take as missing by itself.
USUAL_MARKERS = ("", "NA", "NaN", "nan", "N/A", "n/a", "#N/A", "null", "NULL", "None")


@dataclass(frozen=True, eq=False)
class TypedCells:
    """One string for each row holds its cells. A cell that is empty or lacking is as its number spells it."""

    columns: tuple[str, ...]
    lines: Array

    @staticmethod
    def of(columns: Mapping[str, Iterable[str]]) -> "TypedCells | None":
        """From the cells of each column. None, if there are no columns."""
        if not columns:
            return None
        rows = zip(*columns.values(), strict=True)
        lines = [BETWEEN.join(cell.replace(BETWEEN, "") for cell in row) for row in rows]
        return TypedCells(tuple(columns), np.array(lines, dtype=object))

    @cached_property
    def places(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.columns)}

    def cell(self, row: int, name: str) -> str:
        if (place := self.places.get(name)) is None:
            return ""
        cells: list[str] = self.lines[row].split(BETWEEN, place + 1)
        return cells[place].strip() if place < len(cells) else ""

    def cells(self, names: Sequence[str], rows: Array | slice) -> Array:
        """A matrix of strings, with a column for each name."""
        lines = self.lines[rows]
        found = np.full((len(lines), len(names)), "", dtype=object)
        known = [at for at, name in enumerate(names) if name in self.places]
        written = np.flatnonzero(lines != "")
        if not known or not len(written):
            return found
        places = [self.places[names[at]] for at in known]
        width = max(places) + 1
        padding = BETWEEN * width
        split = ((line + padding).split(BETWEEN, width) for line in lines[written].tolist())
        chosen = [cells[place].strip() for cells in split for place in places]
        found[np.ix_(written, np.array(known))] = np.array(chosen, dtype=object).reshape(len(written), -1)
        return found

    def take(self, rows: Array | slice) -> "TypedCells":
        return replace(self, lines=self.lines[rows].copy())

    def only(self, names: Collection[str]) -> "TypedCells":
        """The other columns lose their names, which are then free."""
        return replace(self, columns=tuple(name if name in names else "" for name in self.columns))

    def renamed(self, names: Mapping[str, str]) -> "TypedCells":
        return replace(self, columns=tuple(names.get(name, name) for name in self.columns))


def joined(parts: Sequence[TypedCells | None], lengths: Sequence[int]) -> TypedCells | None:
    """One below the other, with columns matched by name. `lengths` are the parts' numbers of rows."""
    present = [part for part in parts if part and len(part.lines)]
    if not present:
        return None
    columns = present[0].columns
    if any(part.columns != columns for part in present):
        columns = tuple(dict.fromkeys(name for part in present for name in part.columns))
    lines: list[str] = []
    for part, length in zip(parts, lengths, strict=True):
        if part is None:
            lines += [""] * length
        elif part.columns == columns:
            lines += part.lines.tolist()
        else:
            lines += [BETWEEN.join(row).rstrip(BETWEEN) for row in part.cells(columns, slice(None)).tolist()]
    return TypedCells(columns, np.array(lines, dtype=object))
