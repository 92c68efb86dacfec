"""Building a table from rows of typed cells, a block at a time."""

import re
from collections.abc import Iterable

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from algorithms.numerics.blocks import blockwise
from robustlens.data.dataset import is_axis, is_named_like_id, spelling
from robustlens.data.source import ReadOptions
from robustlens.data.table import Table, text_array
from robustlens.readers.names import is_counter, unique_names
from robustlens.readers.reading import Reading
from robustlens.readers.text.cells import Kind, is_number, read_cell
from robustlens.readers.text.numbers import NumberReader
from robustlens.readers.text.structure import Record, clean_name, find_structure
from robustlens.readers.text.summaries import summary_rows
from robustlens.wording import listed

HEAD_RECORDS = 400
COUNTER_NOTE = "The first column only counts the rows, and was left out."
_PLAIN_CELLS = re.compile(r"(?:-?[0-9]++(?:[.,][0-9]++)?+(?:[eE][-+]?[0-9]++)?+(?:\0|$)|\0)*+")
_PADDED = re.compile(r"(?:^|\0)\s*0\d+\s*(?:\0|$)")
_REMARK = re.compile(r"(?i)\s*(?:[*#%†]|//|notes?\b|source\b|end\b)(?!\d+$)|.*[:=]\s|(?:\S+\s+){3}")
_AXIS_WORD = re.compile(r"(?i)wave|\bnm\b|cm-1|cm⁻¹|1/cm|raman|m/z|theta|λ")
_WITH_UNIT = re.compile(r"[-+<]?\d[\d.,]*\s*[^\W\d][^\d]*")


class TableBuilder:
    """`separator` is empty for cells that come from a workbook."""

    def __init__(self, head: list[Record], options: ReadOptions, separator: str) -> None:
        self._options, self._separator = options, separator
        self._structure = structure = find_structure(head, options, spaced=separator == " ")
        self.names, self._renamed = unique_names(structure.names)
        self.width = len(self.names)
        self._named = Record(0, structure.names).used or self.width
        self._counted_from: int | None = None
        self._skipped: list[Record] = []
        self._short: list[Record] = []
        self._numbers: list[Array] = []
        self._texts: list[Array] = []
        sample = self._grid(structure.body)
        if not len(sample):
            raise InputError("It has a header but no data.")
        self.numeric, self.textual = self._plan(sample)
        self.reader = NumberReader(sample, self.names, options, separator)
        self._add_grid(sample)

    def _plan(self, sample: Array) -> tuple[Array, Array]:
        """Which columns to read as numbers, and which to keep as text. In doubt, both."""
        if self._options.variables:
            wanted = set(map(spelling, self._options.variables))
            numeric = np.array([spelling(name) in wanted for name in self.names])
            return np.flatnonzero(numeric), np.flatnonzero(~numeric)
        numeric, textual = np.ones(self.width, bool), np.zeros(self.width, bool)
        for column, cells in enumerate(sample.T.tolist()):
            joined = "\0".join(cells)
            if not _PLAIN_CELLS.fullmatch(joined) or not joined.strip("\0"):
                kinds = {read_cell(cell).kind for cell in cells}
                numeric[column] = max(kinds) != Kind.WORD
                textual[column] = Kind.WORD in kinds or max(kinds) < Kind.NUMBER
            textual[column] |= are_codes(joined) or is_named_like_id(self.names[column])
        return np.flatnonzero(numeric), np.flatnonzero(textual)

    def add(self, records: Iterable[Record]) -> None:
        self._add_grid(self._grid(records))

    def add_parsed(self, numbers: Array, texts: Array) -> None:
        """Rows whose plain columns are numbers already. Those that are also text are still to read."""
        if len(both := np.intersect1d(self.numeric, self.textual)):
            cells = texts[:, np.searchsorted(self.textual, both)]
            numbers[:, np.searchsorted(self.numeric, both)] = self.reader.read(cells, both)
        self._numbers.append(numbers)
        self._texts.append(texts)

    def _add_grid(self, grid: Array) -> None:
        if len(grid):
            self._numbers.append(self.reader.read(grid[:, self.numeric], self.numeric))
            self._texts.append(grid[:, self.textual])

    def _grid(self, records: Iterable[Record]) -> Array:
        rows = []
        for record in records:
            cells, used = record.cells, record.used
            if not used:
                continue
            if self._is_remark(record, used):
                self._skipped.append(record)
                continue
            if used > self.width or (self._separator == " " and len(cells) < self.width):
                raise InputError(
                    f"Line {record.line} has {used} cells, where the others have {self.width}. "
                    "Look there for a stray or missing separator."
                )
            if len(cells) < self._named:
                self._short.append(record)
            rows.append(cells[: self.width] + [""] * (self.width - len(cells)))
        return np.array(rows, dtype=object).reshape(len(rows), self.width)

    def _is_remark(self, record: Record, used: int) -> bool:
        """A comment, a footnote or the header again. A sample that has only its label is none."""
        cells, names = record.cells, self._structure.names
        if (
            clean_name(cells[0]) == names[0]
            and list(map(clean_name, cells[:used])) == names[:used]
            and used > 1
        ):
            return True
        ragged = len(cells) < self._named
        if not ragged and used <= self.width and used > 2 and is_number(cells[used - 1]):
            return False
        filled = [cell for cell in cells[:used] if cell.strip()]
        if re.match(r"\s*(?:#(?!\d|\w+[!?/])|//|% )", cells[0]) and (ragged or used > self.width):
            return True
        if any(map(is_number, filled)) and not (ragged and _REMARK.match(cells[0])):
            return False
        worded = read_cell(filled[0]).kind is Kind.WORD
        return (
            worded
            and self.width > 1
            and (ragged or used > self.width or (len(filled) == 1 and bool(_REMARK.match(filled[0]))))
        )

    def __len__(self) -> int:
        return sum(map(len, self._numbers))

    def take(self, last: bool = True) -> Reading:
        """The rows added since the last call, as a table."""
        numbers, texts = _stacked(self._numbers), _stacked(self._texts)
        self._numbers, self._texts = [numbers[:0].copy()], [texts[:0].copy()]
        text = {
            j: text_array(list(map(str.strip, texts[:, place])))
            for place, j in enumerate(self.textual.tolist())
        }
        notes, doubts = list(self._structure.notes), list(self._structure.doubts)
        if last and text:
            count = summary_rows(next(iter(text.values())), notes, doubts)
            rows = slice(len(numbers) - count)
            numbers, text = numbers[rows], {j: cells[rows] for j, cells in text.items()}
        numeric = self._settle_columns(numbers, text, notes)
        places = np.searchsorted(self.numeric, numeric)
        numbers = numbers if len(places) == numbers.shape[1] else numbers.take(places, axis=1)
        more_notes, more_doubts = self.reader.remarks(numbers, numeric, text)
        if self._short:
            doubts.append(f"Too few cells, so the last ones count as missing: line {listed(self._short, 4)}.")
        if self._skipped:
            notes.append(f"Skipped as no sample: line {listed(self._skipped, 4)}.")
        if 0 in numeric and self.width > 2 and _AXIS_WORD.search(self.names[0]) and is_axis(numbers[:, 0]):
            doubts.append(
                f"Column {self.names[0]} looks like an axis. If the samples are in columns, transpose."
            )
        kept, units = sorted({*numeric, *text}), map(clean_name, self._structure.units)
        table = Table(
            name="",
            columns=tuple(self.names[j] for j in kept),
            numeric=tuple(self.names[j] for j in numeric),
            numbers=numbers,
            text={self.names[j]: cells for j, cells in text.items()},
            units={
                name: unit.strip("()[]")
                for name, unit in zip(self.names, units, strict=False)
                if unit.strip("-()[]")
            },
            notes=(*notes, *self._renamed, *more_notes),
        )
        return Reading(
            table,
            (*doubts, *more_doubts),
            self.reader.question,
            routine=(*self._structure.routine, COUNTER_NOTE),
            counted_from=self._counted_from,
        )

    def _settle_columns(self, numbers: Array, text: dict[int, Array], notes: list[str]) -> list[int]:
        """Decide the columns that were read both ways. Returns the numeric ones, and prunes `text`."""
        if self._options.variables:
            return self.numeric.tolist()
        numeric, empty, codes, worded = dict.fromkeys(self.numeric.tolist()), [], [], []
        for column in sorted({0, *text}):
            name, cells = self.names[column], text.get(column)
            values = numbers[:, np.searchsorted(self.numeric, column)] if column in numeric else np.zeros(0)
            present = np.count_nonzero(~np.isnan(values))
            if column == 0 and is_counter(self._structure.names[0], values, any(self._structure.names)):
                notes.append(COUNTER_NOTE)
                self._counted_from = int(values[0])
                del numeric[0]
                text.pop(0, None)
            elif cells is None:
                if not self._structure.names[0] and any(self._structure.names) and np.all(values % 1 == 0):
                    # The index of a filtered table.
                    text[0] = text_array([f"{value:.0f}" for value in values])
            elif not any(cells):
                numeric.pop(column, None)
                del text[column]
                if self._structure.names[column]:
                    empty.append(name)
            elif present <= self.reader.counts[Kind.WORD][column]:
                numeric.pop(column, None)
                some = [cell for cell in cells[:50] if cell]
                has_units = sum(bool(_WITH_UNIT.fullmatch(cell)) for cell in some) > len(some) / 2
                if present > len(cells) / 4 or has_units or (some and read_cell(some[0]).kind is Kind.MARKER):
                    worded.append(name)
            elif not is_named_like_id(name):
                if are_codes("\0".join(cells[:HEAD_RECORDS])):
                    codes.append(name)
                else:
                    del text[column]
        for names, what in (
            (empty, "Empty, and left out"),
            (codes, "Leading zeros suggest codes, so these are not variables"),
            (worded, "Too few plain numbers, so these were kept as text"),
        ):
            if names:
                notes.append(f"{what}: {listed(names)}.")
        return list(numeric)


def are_codes(joined: str) -> bool:
    """Whole numbers, some with leading zeros."""
    return not re.search("[.,]", joined) and bool(_PADDED.search(joined))


def _stacked(blocks: list[Array]) -> Array:
    """The blocks as one array. Each is released once it is copied, so that the data are never held twice."""
    whole = np.empty((sum(map(len, blocks)), blocks[0].shape[1]), dtype=blocks[0].dtype)
    end = len(whole)
    while blocks:
        block = blocks.pop()
        end -= len(block)
        _copy(block, whole[end : end + len(block)])
    return whole


def _copy(source: Array, target: Array) -> None:
    """In pieces that fit the cache, since pandas holds columns where we hold rows."""
    blockwise(lambda rows: np.copyto(target[rows], source[rows]), len(source), source.shape[1])
