"""Telling the samples from the other lines below a header, and finding where the table ends."""

import re
from collections import deque
from itertools import islice
from statistics import median_low

import numpy as np

from robustlens.data.dataset import is_axis
from robustlens.readers.reading import Remedy
from robustlens.readers.text.cells import Kind, is_number, read_cell
from robustlens.readers.text.structure import Record, Structure, clean_name
from robustlens.readers.text.summaries import LONGEST_FOOTER, is_summary

LOOK_AHEAD = 10
_COMMENT = re.compile(r"\s*(?:#(?!\d|\w+[!?/])|//|% )")
_REMARK = re.compile(r"(?i)\s*(?:[*#%†]|//|notes?\b|source\b|end\b)(?!\d+$)|.*[:=]\s|(?:\S+\s+){3}")


class RowFilter:
    """Each line that it is shown is a sample, blank or skipped, until the table ends."""

    def __init__(self, structure: Structure, may_stop: bool, words_are_data: bool = False) -> None:
        self._structure = structure
        self._may_stop = may_stop
        self._words_are_data = words_are_data
        self.width = len(structure.names)
        self.named = Record(0, structure.names).used or self.width
        self._usual = median_low(_filled(record) for record in structure.body[:9])
        self._has_numeric_header = sum(map(is_number, structure.names[:20])) > len(structure.names[:20]) / 2
        self.skipped: list[Record] = []
        self.other_lines = 0  # blank, skipped, or the later lines of a quoted cell
        self.latest: deque[int] = deque(maxlen=LONGEST_FOOTER + 1)  # the lines in which samples end
        self.stopped_at = 0
        self.rest: Record | None = None  # the first line of what follows the table
        self._spaced_out = False  # the last sample came after a gap too, so that gaps mean nothing

    def samples(self, records: list[Record]) -> list[Record]:
        kept = []
        for index, record in enumerate([] if self.rest else records):
            apart = bool(self.latest) and record.line > self.latest[-1] + 1
            if not (used := record.used):
                self.other_lines += record.height
            elif self._may_stop and self.latest and self._begins_other(records, index, apart):
                self._stop(record)
                break
            elif self._is_remark(record, used):
                self.skipped.append(record)
                self.other_lines += record.height
            else:
                kept.append(record)
                self.other_lines += (height := record.height) - 1
                self.latest.append(record.line + height - 1)
                self._spaced_out = apart
        return kept

    def passed(self, first: int, count: int) -> None:
        """So many lines were samples, and needed no look."""
        self.latest.extend(range(first, first + count)[-LONGEST_FOOTER - 1 :])
        self._spaced_out = False

    def ending(self) -> dict[str, Remedy]:
        """The doubt on what follows the table, with the way to read that."""
        if not self.rest:
            return {}
        doubt = (
            f"Reading stopped at line {self.rest}, where another table or settings begin. "
            "All from there on was skipped. To read otherwise, choose the lines."
        )
        changes = {"lines": (self.rest.line, 0), "header": None, "drop": ()}
        return {doubt: Remedy(f"Read from line {self.rest.line}", changes)}

    def _stop(self, record: Record) -> None:
        self.stopped_at = record.line
        self.rest = record
        while self.skipped and self.skipped[-1].line > self.latest[-1]:
            self.rest = self.skipped.pop()

    def _begins_other(self, records: list[Record], index: int, apart: bool) -> bool:
        record = records[index]
        apart = apart and not self._spaced_out
        if self._has_numeric_header and self._is_other_axis(records, index, apart):
            return True
        if not apart and is_number(record.cells[record.used - 1]):
            return False
        later = (records[at] for at in range(index + 1, len(records)) if records[at].used)
        if self._is_other_header(record, apart):
            following = list(islice(later, 2))
            if any(_has_numbers(each) and _filled(each) <= _filled(record) + 1 for each in following):
                return True
        if not apart or self._fits(record) or self._is_remark(record, record.used):
            return False
        ahead = [each for each in islice(later, LOOK_AHEAD) if _has_numbers(each)]
        return sum(map(self._fits, ahead)) <= len(ahead) / 2 and not is_summary(record.cells[0].strip())

    def _is_other_axis(self, records: list[Record], index: int, apart: bool) -> bool:
        """A header of numbers has the corner of the first, or is evenly spaced where a sample is not."""
        record = records[index]
        corner = self._structure.names[0]
        has_corner = record.cells[0].strip() == corner
        after_title = index > 0 and records[index - 1].used == 1
        if not (apart or has_corner or after_title) or self._repeats_header(record):
            return False
        if has_corner and corner and not is_number(corner):
            return _has_numbers(record)
        return _is_even(record) and not any(map(_is_even, records[index + 1 : index + 2]))

    def _is_other_header(self, record: Record, apart: bool) -> bool:
        """With no gap above it, a line of words could also be a sample that was lost."""
        if _has_numbers(record) or self._repeats_header(record) or _COMMENT.match(record.cells[0]):
            return False
        words = {cell.strip() for cell in record.cells if read_cell(cell).kind is Kind.WORD}
        if apart or clean_name(record.cells[0]) == self._structure.names[0] != "":
            return len(words) > 1
        return not self._words_are_data and len(words) >= max(4, self._usual)

    def _fits(self, record: Record) -> bool:
        return (
            record.used <= self.width
            and len(record.cells) >= self.named
            and _filled(record) > self._usual / 2
        )

    def _repeats_header(self, record: Record) -> bool:
        cells = record.cells
        names = self._structure.names
        used = record.used
        if cells == self._structure.units:
            return True
        return (
            used > 1
            and clean_name(cells[0]) == names[0]
            and list(map(clean_name, cells[:used])) == names[:used]
        )

    def _is_remark(self, record: Record, used: int) -> bool:
        """A comment, a footnote or the header again. A sample that has only its label is none."""
        if self._repeats_header(record):
            return True
        cells = record.cells
        ragged = len(cells) < self.named
        if not ragged and used <= self.width and used > 2 and is_number(cells[used - 1]):
            return False
        filled = [cell for cell in cells[:used] if cell.strip()]
        if _COMMENT.match(cells[0]) and (ragged or used > self.width):
            return True
        if any(map(is_number, filled)) and not (ragged and _REMARK.match(cells[0])):
            return False
        worded = read_cell(filled[0]).kind is Kind.WORD
        return (
            worded
            and self.width > 1
            and (ragged or used > self.width or (len(filled) == 1 and bool(_REMARK.match(filled[0]))))
        )


def _is_even(record: Record) -> bool:
    cells = [read_cell(cell) for cell in record.cells[1:200] if is_number(cell)]
    points = np.array([cell.comma if cell.point is None else cell.point for cell in cells], dtype=float)
    steps = np.diff(points)
    return is_axis(points) or bool(len(steps) > 2 and steps[0] and np.all(steps == steps[0]))


def _filled(record: Record) -> int:
    return sum(map(bool, map(str.strip, record.cells)))


def _has_numbers(record: Record) -> bool:
    return any(map(is_number, record.cells))
