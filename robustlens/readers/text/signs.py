"""Columns of < and >, which laboratories put beside the values that are only limits."""

import re
from collections.abc import Sequence

from algorithms.numerics.arrays import Array
from robustlens.data.dataset import given_name
from robustlens.readers.text.cells import Kind, is_number, read_cell
from robustlens.wording import listed

SIGNS = frozenset("<>≤≥")
MOST_OTHER_CODES = 5  # such as = or E


class Signs:
    """All such columns stand on one side of their values. The first rows tell which."""

    def __init__(self, sample: Array, names: Sequence[str], dropped: Sequence[int]) -> None:
        self._sample = sample
        self._names = names
        self.values: dict[int, int] = {}  # the column of values, by that of its signs
        self._is_guess = False
        kept = [column for column in range(len(names)) if column not in dropped]
        found = [column for column in kept if are_signs(sample[:, column])]
        if not found:
            return
        # One whose first rows are empty is known by its name.
        titles = {given_name(names[column]) for column in found} - {""}
        found += [j for j in kept if given_name(names[j]) in titles and not any(map(str.strip, sample[:, j]))]
        sides = [side for side in (1, -1) if all(self._holds_numbers(column + side) for column in found)]
        if not sides:
            return
        if len(sides) > 1:
            sides = [side for side in sides if self._are_named_after(found, side)] or sides
        self._is_guess = len(sides) > 1
        side = min(sides, key=lambda side: self._count_limits(found, side))
        self.values = {column: column + side for column in sorted(found)}

    def _holds_numbers(self, column: int) -> bool:
        return 0 <= column < len(self._names) and any(map(is_number, self._sample[:, column]))

    def _are_named_after(self, columns: list[int], side: int) -> bool:
        def words(column: int) -> set[str]:
            return set(re.findall(r"[^\W_]+", self._names[column]))

        return all((words(j) & words(j + side)) - words(j - side) for j in columns)

    def _count_limits(self, columns: list[int], side: int) -> int:
        """Limits repeat, and measurements seldom do."""
        return len({(j, row[j + side]) for row in self._sample for j in columns if row[j].strip() in SIGNS})

    def join(self, grid: Array) -> None:
        """Put each sign before its value, as if they were typed in one cell."""
        for column, beside in self.values.items():
            for row in grid:
                if row[column].strip() in SIGNS and read_cell(row[beside]).kind in (
                    Kind.NUMBER,
                    Kind.PERCENT,
                ):
                    row[beside] = row[column].strip() + row[beside].strip()

    def remark(self, text: dict[int, Array], notes: list[str], doubts: list[str]) -> None:
        """`text` holds the columns of text, by their place."""
        pairs = [f"{self._names[j]} to {self._names[k]}" for j, k in self.values.items() if j in text]
        if pairs:
            words = (
                f"A column of < or > marks the values beside it as limits, and was applied: {listed(pairs)}."
            )
            (doubts if self._is_guess else notes).append(words)
        idle = [self._names[j] for j, cells in text.items() if j not in self.values and are_signs(cells)]
        if idle:
            doubts.append(
                f"The signs < or > in {listed(idle)} were not applied, so limits count as measurements. "
                "Put each in the cell of its value, as in <0.5."
            )


def are_signs(cells: Array) -> bool:
    """The first cells rule out most columns, however long."""
    if len(cells) and is_number(cells[0]):
        return False
    for some in (cells[:20], cells):
        codes = {cell.strip() for cell in set(some.tolist())}
        if len(codes - SIGNS) > MOST_OTHER_CODES or any(len(code) > 2 or is_number(code) for code in codes):
            return False
    return not SIGNS.isdisjoint(codes)
