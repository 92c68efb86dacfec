"""Building a table from rows of typed cells, a block at a time."""

import re
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from robustlens.data.dataset import is_named_like_id, spelling
from robustlens.data.source import ReadOptions
from robustlens.data.table import Table, text_array
from robustlens.data.typed import TypedCells
from robustlens.readers.choices import dropped_among, dropped_notes
from robustlens.readers.names import COUNTER_NOTE, is_counter, unguarded, unique_names
from robustlens.readers.reading import Extent, Reading
from robustlens.readers.text.cells import Kind, read_cell
from robustlens.readers.text.header import find_structure
from robustlens.readers.text.numbers import NumberReader
from robustlens.readers.text.row_filter import RowFilter
from robustlens.readers.text.rows import Rows
from robustlens.readers.text.selection import chosen_lines
from robustlens.readers.text.signs import Signs
from robustlens.readers.text.spellings import Spellings
from robustlens.readers.text.structure import Record, clean_name
from robustlens.readers.text.summaries import summary_rows
from robustlens.wording import listed

HEAD_RECORDS = 400
_PLAIN_CELLS = re.compile(r"(?:-?[0-9]++(?:[.,][0-9]++)?+(?:[eE][-+]?[0-9]++)?+(?:\0|$)|\0)*+")
_PADDED = re.compile(r"(?:^|\0)\s*0\d+\s*(?:\0|$)")

_WITH_UNIT = re.compile(r"[-+<]?\d[\d.,]*\s*[^\W\d][^\d]*")

EMPTY = "Empty, and left out"
CODES = "Leading zeros suggest codes, so these are not variables"
WORDED = "Too few plain numbers, so these were kept as text"


class Parsed(NamedTuple):
    """Rows whose plain columns are numbers already. Those that are also text are still to read."""

    numbers: Array
    texts: Array
    lines: int  # counted in the bytes, and not by pandas
    typed_lines: list[str] | None  # these two are what `Spellings.add` takes
    typed_few: dict[int, Array]


class TableBuilder:
    """`separator` is empty for cells that come from a workbook."""

    def __init__(
        self, head: list[Record], options: ReadOptions, separator: str, labels: Collection[int] = ()
    ) -> None:
        self._options = options
        self._separator = separator
        self._structure = structure = find_structure(head, options, spaced=separator == " ")
        # An older model can know a name with its apostrophe.
        names = [name if name in options.variables else unguarded(name) for name in structure.names]
        self.names, self._renamed = unique_names(names)
        self.width = len(self.names)
        self._labels = {*labels, *structure.labels}
        self._dropped = [self.names.index(name) for name in dropped_among(self.names, options)]
        self.row_filter = RowFilter(
            structure, may_stop=not options.transpose and not chosen_lines(options)[1]
        )
        start = structure.body[0].line
        self._lines_above = sum(each.height for each in head if each.line < start and not each.used)
        self._lines_above += sum(each.height for each in structure.above)
        self._taken = 0
        self._counted_from: int | None = None
        self._short: list[Record] = []
        self._texts: list[Array] = []
        sample = self._grid([record for record in head if record.line >= start])
        if not len(sample):
            raise InputError("It has a header but no data.")
        self.signs = Signs(sample, self.names, self._dropped)
        self.numeric, self.textual = self._plan(sample)
        self._numbers = Rows(len(self.numeric))
        self.reader = NumberReader(sample, self.names, options, separator)
        self.spellings = Spellings(sample[:, self.numeric], not options.variables, not separator)
        self._add_grid(sample)

    def _plan(self, sample: Array) -> tuple[Array, Array]:
        """Which columns to read as numbers, and which to keep as text. In doubt, both."""
        kept = ~np.isin(np.arange(self.width), self._dropped)
        if self._options.variables:
            wanted = set(map(spelling, self._options.variables))
            numeric = np.array([spelling(name) in wanted for name in self.names])
            return np.flatnonzero(numeric & kept), np.flatnonzero(~numeric & kept)
        numeric = np.ones(self.width, bool)
        textual = np.zeros(self.width, bool)
        for column, cells in enumerate(sample.T.tolist()):
            joined = "\0".join(cells)
            if not _PLAIN_CELLS.fullmatch(joined) or not joined.strip("\0"):
                kinds = {read_cell(cell).kind for cell in cells}
                numeric[column] = max(kinds) != Kind.WORD
                textual[column] = Kind.WORD in kinds or max(kinds) < Kind.NUMBER
            textual[column] |= are_codes(joined) or self._is_label(column)
        return np.flatnonzero(numeric & kept), np.flatnonzero(textual & kept)

    def _is_label(self, column: int) -> bool:
        return column in self._labels or is_named_like_id(self.names[column])

    def expect(self, rows: int) -> None:
        """A guess, which saves copying them if it is not too low."""
        self._numbers.reserve(rows)

    def add(self, records: list[Record]) -> None:
        self._add_grid(self._grid(records))

    def add_parsed(self, parsed: Parsed, first_line: int) -> None:
        few = parsed.typed_few
        if len(both := np.intersect1d(self.numeric, self.textual)):
            cells = parsed.texts[:, np.searchsorted(self.textual, both)]
            places = np.searchsorted(self.numeric, both)
            values, odd = self.reader.read_marked(cells, both)
            parsed.numbers[:, places] = values
            # A label stays text, so it need not be kept twice.
            unsure = np.array([not self._is_label(column) for column in both.tolist()])
            few = few | self.spellings.few_of(
                cells[:, unsure], values[:, unsure], odd[:, unsure], places[unsure]
            )
        self.row_filter.passed(first_line, parsed.lines)
        self._numbers.add(parsed.numbers)
        self._texts.append(parsed.texts)
        self.spellings.add(parsed.lines, parsed.typed_lines, few)

    def _add_grid(self, grid: Array) -> None:
        if len(grid):
            self.signs.join(grid)
            cells = grid[:, self.numeric]
            values, odd = self.reader.read_marked(cells, self.numeric)
            self._numbers.add(values)
            self.spellings.add_grid(cells, values, odd)
            self._texts.append(grid[:, self.textual])

    def _grid(self, records: list[Record]) -> Array:
        rows = []
        for record in self.row_filter.samples(records):
            cells = record.cells
            used = record.used
            if used > self.width or (self._separator == " " and len(cells) < self.width):
                raise InputError(
                    f"Line {record.line} has {used} cells, where the others have {self.width}. "
                    "Look there for a stray or missing separator."
                )
            if len(cells) < self.row_filter.named:
                self._short.append(record)
            rows.append(cells[: self.width] + [""] * (self.width - len(cells)))
        return np.array(rows, dtype=object).reshape(len(rows), self.width)

    def check_lines(self, read: int) -> None:
        """Every line that was read must be a sample, part of the header, blank, or named as skipped."""
        known = self._lines_above + self.row_filter.other_lines + self._taken + len(self)
        if known != read:
            raise InputError(
                f"{read:,} lines were read, but {known:,} are accounted for, so samples could be lost. "
                "Save the file again from a spreadsheet."
            )

    def __len__(self) -> int:
        return len(self._numbers)

    def take(self, last: bool = True) -> Reading:
        """The rows added since the last call, as a table."""
        numbers = self._numbers.take()
        texts = np.concatenate(self._texts)
        self._texts = [texts[:0].copy()]
        self._taken += len(numbers)
        text = {j: _tidied(texts[:, place]) for place, j in enumerate(self.textual.tolist())}
        notes = list(self._structure.notes)
        doubts = list(self._structure.doubts)
        notes += dropped_notes([self.names[column] for column in self._dropped])
        count = 0
        ending = self.row_filter.ending()
        if last and text:
            count = summary_rows(next(iter(text.values())), notes, doubts)
            rows = slice(len(numbers) - count)
            numbers = numbers[rows]
            text = {j: cells[rows] for j, cells in text.items()}
        typed = self.spellings.take([self.names[j] for j in self.numeric.tolist()], len(numbers))
        numeric = self._settle_columns(numbers, text, typed, notes)
        places = np.searchsorted(self.numeric, numeric)
        numbers = numbers if len(places) == numbers.shape[1] else numbers.take(places, axis=1)
        self.signs.remark(text, notes, doubts)
        more_notes, more_doubts = self.reader.remarks(numbers, numeric, text)
        if self._short:
            doubts.append(f"Too few cells, so the last ones count as missing: line {listed(self._short, 4)}.")
        if self.row_filter.skipped:
            notes.append(f"Skipped as no sample: line {listed(self.row_filter.skipped, 4)}.")
        kept = sorted({*numeric, *text})
        units = map(clean_name, self._structure.units)
        table = Table(
            name="",
            columns=tuple(self.names[j] for j in kept),
            numeric=tuple(self.names[j] for j in numeric),
            numbers=numbers,
            text={self.names[j]: cells for j, cells in text.items()},
            typed=typed and typed.only({self.names[j] for j in numeric if j not in text}),
            units={
                name: unguarded(unit).strip("()[]")
                for name, unit in zip(self.names, units, strict=False)
                if unguarded(unit).strip("-()[]")
            },
            notes=(*notes, *self._renamed, *more_notes),
        )
        return Reading(
            table,
            (*doubts, *ending, *more_doubts),
            self.reader.question,
            routine=(*self._structure.routine, COUNTER_NOTE),
            counted_from=self._counted_from,
            remedies=self._structure.remedies | ending,
            extent=Extent(
                header := self._structure.header,
                max(header, chosen_lines(self._options)[0]) if header else self._structure.body[0].line,
                self.row_filter.latest[-1 - count],
            ),
        )

    def _settle_columns(
        self, numbers: Array, text: dict[int, Array], typed: TypedCells | None, notes: list[str]
    ) -> list[int]:
        """Decide the columns that were read both ways. Returns the numeric ones, and prunes `text`."""
        if self._options.variables:
            return self.numeric.tolist()
        numeric = dict(zip(self.numeric.tolist(), numbers.T, strict=True))
        doubtful = list(text)
        if 0 in numeric:
            self._settle_first(numeric, text, typed, notes)
        remarks: dict[str, list[str]] = {EMPTY: [], CODES: [], WORDED: []}
        for column in doubtful:
            if column in text and (remark := self._settle(column, numeric, text)):
                remarks[remark].append(self.names[column])
        notes += [f"{remark}: {listed(names)}." for remark, names in remarks.items() if names]
        return list(numeric)

    def _settle_first(
        self, numeric: dict[int, Array], text: dict[int, Array], typed: TypedCells | None, notes: list[str]
    ) -> None:
        """A first column of numbers can be a saved index."""
        values = numeric[0]
        name = self._structure.names[0]
        has_header = any(self._structure.names)
        if is_counter(name, values, has_header):
            notes.append(COUNTER_NOTE)
            self._counted_from = int(values[0])
            del numeric[0]
            text.pop(0, None)
        elif 0 not in text and has_header and not name and np.all(values % 1 == 0):
            # The index of a filtered table.
            text[0] = text_array([f"{value:.0f}" for value in values])
            if typed:
                cells = typed.cells(self.names[:1], slice(None))[:, 0]
                text[0] = np.where(cells == "", text[0], cells)

    def _settle(self, column: int, numeric: dict[int, Array], text: dict[int, Array]) -> str | None:
        """Take a column out of `numeric`, `text` or both. Returns what a note should say of it."""
        cells = text[column]
        if not any(cells):
            numeric.pop(column, None)
            del text[column]
            return EMPTY if self._structure.names[column] else None
        present = int(np.count_nonzero(~np.isnan(numeric[column]))) if column in numeric else 0
        if present <= self.reader.counts[Kind.WORD][column]:
            numeric.pop(column, None)
            return WORDED if _seems_measured(cells, present) else None
        if self._is_label(column):
            return None
        if are_codes("\0".join(cells[:HEAD_RECORDS])):
            return CODES
        del text[column]
        return None


def _seems_measured(cells: Array, numbers: int) -> bool:
    """Whether a column of text, with so many numbers in it, may have been meant as a variable."""
    some = [cell for cell in cells[:50] if cell]
    has_units = sum(bool(_WITH_UNIT.fullmatch(cell)) for cell in some) > len(some) / 2
    begins_with_marker = bool(numbers and some) and read_cell(some[0]).kind is Kind.MARKER
    return numbers > len(cells) / 4 or has_units or begins_with_marker


def are_codes(joined: str) -> bool:
    """Whole numbers, some with leading zeros."""
    return not re.search("[.,]", joined) and bool(_PADDED.search(joined))


def _tidied(cells: Array) -> Array:
    # One search is much quicker than a call for each cell.
    joined = "".join(cells.tolist())
    if "'" in joined:
        return text_array([unguarded(cell).strip() for cell in cells])
    has_spaces = joined.split(maxsplit=1) != [joined]
    return text_array(list(map(str.strip, cells))) if has_spaces else np.ascontiguousarray(cells)
