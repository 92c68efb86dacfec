"""Guessing the header and the first sample from where the numbers and the words lie."""

import re
from itertools import pairwise
from statistics import multimode

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced
from robustlens.data.dataset import is_axis, is_named_like_id
from robustlens.readers.text.cells import Kind, read_cell
from robustlens.readers.text.structure import Record

_UNIT = re.compile(
    r"[(\[].*[)\]]|.*[/%°‰].*|-+|units?|pp[mbt]|[mµμnkc]?(?:g|m|l|s|mol)|mV|kV|mL|wt|a\.?u\.?|cps|counts|abs|cm-1|Hz|[kM]?Pa"
)


class Glance:
    """The kinds of some cells in each record, and what follows from them."""

    def __init__(self, records: list[Record], top: int) -> None:
        """The records before `top` are known not to belong to the table."""
        self._records = records
        widest = max(len(record.cells) for record in records)
        columns = np.union1d(np.arange(min(widest, 16)), evenly_spaced(widest, 24)).tolist()
        kinds = np.array(
            [[read_cell(r.cells[j]).kind if j < len(r.cells) else 0 for j in columns] for r in records]
        )
        kinds[:top] = Kind.EMPTY
        numbers = kinds >= Kind.NUMBER
        words = kinds == Kind.WORD
        counts = numbers.sum(axis=1)
        # The second largest count, so that one overlong row does not make all others look sparse.
        self.dense = counts > (np.sort(counts)[-2] if np.count_nonzero(counts) > 3 else counts.max()) / 2
        numeric = numbers[self.dense].sum(axis=0) >= np.maximum(words[self.dense].sum(axis=0), 1)
        sizes = [len(record.cells) for record, dense in zip(records, self.dense, strict=True) if dense]
        numeric &= np.array(columns) < max(multimode(sizes), default=0)
        filled, self._worded = ((each[:, numeric]).sum(axis=1) for each in (kinds > Kind.EMPTY, words))
        self.wordy = (self._worded > numbers[:, numeric].sum(axis=1)) & ~self.dense
        lengths = [record.used for record, dense in zip(records, self.dense, strict=True) if dense]
        self.width = max(multimode(lengths or [record.used for record in records]))
        # R's header is one cell short, and so can miss half of a narrow table's numeric columns.
        one_short = np.array([len(record.cells) == record.used == self.width - 1 > 1 for record in records])
        self._covering = (filled > numeric.sum() / 2) | one_short
        self.first = self._first_sample()
        # A second table has no say in the width of the first.
        runs = np.cumsum(self.wordy & self._covering)
        if len(own := np.flatnonzero(self.dense & (runs == runs[self.first]))) >= 3:
            self.width = max(multimode(records[index].used for index in own))

    def _first_sample(self) -> int:
        """The start of the first real run of numbers. A preamble can hold a stray line of them."""
        if not self.dense.any():
            return next(index for index, record in enumerate(self._records) if record.used >= self.width)
        runs = np.cumsum(self.wordy & self._covering)[self.dense]
        sizes = np.bincount(runs)
        return int(np.flatnonzero(self.dense)[np.argmax(sizes[runs] >= min(3, sizes.max()))])

    def header(self, spaced: bool) -> int | None:
        first = self.first
        records = self._records
        if not self.dense.any() or (is_axis(self._numbers(first)) and not is_axis(self._numbers(first + 1))):
            return first
        candidates = [
            index
            for index in range(first)
            if self._covering[index]
            and (self._worded[index] or self.dense[index])
            and not (
                spaced and len(uncommented(records[index].cells, spaced)) not in (self.width, self.width - 1)
            )
        ]
        while len(candidates) > 1 and any(
            records[b].line - records[a].line > 1 for a, b in pairwise(candidates)
        ):
            del candidates[0]
        if candidates:
            return max(reversed(candidates), key=lambda index: _merit(records[index].cells))
        return first if self._names_by_numbers(first) else None

    def _names_by_numbers(self, index: int) -> bool:
        """A few wavelengths or years, or pandas' 0, 1, 2."""
        numbers = self._numbers(index)
        corner = self._records[index].cells[0].strip()
        steps = np.diff(numbers)
        even = (
            len(steps) > 1
            and np.all(steps == steps[0])
            and np.all(numbers % 1 == 0)
            and self.is_ordered(index)
        )
        below = self._records[index + 1 : index + 2]
        blank_corner = (
            not corner and any(record.cells[0].strip() for record in below) and self.is_ordered(index)
        )
        return bool(
            even
            or blank_corner
            or is_named_like_id(corner)
            or (self._worded[index] and self.is_ordered(index))
        )

    def is_ordered(self, index: int) -> bool:
        """Whether this row's numbers rise or fall throughout, unlike those of the rows after it."""

        def ordered(at: int) -> bool:
            steps = np.diff(self._numbers(at))
            return len(steps) > 0 and bool(np.all(steps > 0) or np.all(steps < 0))

        whole = bool(np.all(self._numbers(index) % 1 == 0)) and np.any(self._numbers(index + 1) % 1 != 0)
        return ordered(index) and bool(whole or not any(ordered(index + step) for step in (1, 2, 3)))

    def _numbers(self, index: int) -> Array:
        cells = [
            read_cell(cell) for record in self._records[index : index + 1] for cell in record.cells[:500]
        ]
        comma = any(cell.kind is Kind.NUMBER and cell.point is None for cell in cells)
        values = [cell.comma if comma else cell.point for cell in cells if cell.kind is Kind.NUMBER]
        return np.array([value for value in values if value is not None])


def holds_only_units(record: Record) -> bool:
    return all(_UNIT.fullmatch(cell.strip()) for cell in record.cells if cell.strip())


def _merit(cells: list[str]) -> int:
    """Names differ from each other, and count for more if they do not look like units."""
    names = {cell.strip() for cell in cells[:200] if cell.strip()}
    return sum(2 if _UNIT.fullmatch(name) else 3 for name in names)


def uncommented(cells: list[str], spaced: bool) -> list[str]:
    """NumPy writes its header as a comment."""
    if spaced and cells[0] in ("#", "%"):
        return cells[1:]
    return [re.sub(r"^# (?=\S)", "", cells[0]), *cells[1:]]
