"""Finding the table in a file whose samples are in columns, and turning it."""

from collections import defaultdict
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import evenly_spaced
from robustlens.data.dataset import is_axis
from robustlens.data.source import ReadOptions
from robustlens.readers.choices import dropped_among, dropped_notes
from robustlens.readers.names import COUNTER_NOTE, is_counter, unique_names
from robustlens.readers.reading import Extent, Remedy
from robustlens.readers.text.cells import is_number, read_cell
from robustlens.readers.text.row_filter import RowFilter
from robustlens.readers.text.selection import chosen_lines
from robustlens.readers.text.structure import Record, Structure, chosen_header, clean_name
from robustlens.wording import listed


class Turned(NamedTuple):
    records: list[Record]  # a "line" is now a column of the file
    labels: tuple[int, ...]
    extent: Extent
    notes: list[str]
    doubts: list[str]
    remedies: dict[str, Remedy]


def transposed(records: list[Record], options: ReadOptions) -> Turned:
    records = [record for record in records if record.used]
    width = _width(records)
    full = [record.used > max(width / 2, 1) for record in records]
    if not any(full):
        raise InputError("It is empty, or has only one column.")
    start = chosen_header(records, options) if options.header else _start(records, full)
    table, remedies = _until_other(records[start:], width, options)
    end = max((index for index in range(len(table)) if full[start + index]), default=0) + 1
    table, below = table[:end], table[end:]
    notes, doubts = _skipped_remarks(records[:start], below)
    doubts = [*remedies, *doubts]
    columns = _columns(table, width)
    if short := [record for record in table[1:] if len(record.cells) < min(width, table[0].used)]:
        doubts.append(f"Too few cells, so the last ones count as missing: line {listed(short, 4)}.")
    columns, dropped = _without_dropped(columns, options)
    notes += dropped_notes(dropped)
    labels: tuple[int, ...] = ()
    if _counts_before_names(columns):
        notes.append(COUNTER_NOTE)
        del columns[0]
        labels = (0,)
    header = 0 if options.header == 0 else table[0].line
    return Turned(columns, labels, Extent(header, table[0].line, table[-1].line), notes, doubts, remedies)


def _skipped_remarks(above: list[Record], below: list[Record]) -> tuple[list[str], list[str]]:
    """Notes, and doubts where the skipped lines hold numbers. A setting above the data may hold one."""
    notes = []
    doubts = []
    for where, skipped, most_numbers in (("above", above, 1), ("below", below, 0)):
        words = f"Skipped {where} the data: line {listed(skipped, 4)}."
        if any(_numbers(record) > most_numbers for record in skipped):
            doubts.append(words)
        elif skipped:
            notes.append(words)
    return notes, doubts


def _columns(table: list[Record], width: int) -> list[Record]:
    rows = [record.cells for record in table]
    if len(rows) > 1 and len(rows[0]) == len(rows[1]) - 1 == width - 1:
        rows[0] = ["", *rows[0]]  # R's short header
    for record in table:
        if record.used > max(len(rows[0]), width):
            raise InputError(f"Line {record.line} has {record.used} cells, where the others have {width}.")
    return [Record(number, list(cells)) for number, cells in enumerate(zip_longest(*rows, fillvalue=""), 1)]


def _without_dropped(columns: list[Record], options: ReadOptions) -> tuple[list[Record], list[str]]:
    """The columns that stay, and the names of the others."""
    names, _ = unique_names([clean_name(column.cells[0]) for column in columns])
    dropped = dropped_among(names, options)
    kept = [column for column, name in zip(columns, names, strict=True) if name not in dropped]
    return kept, dropped


def _numbers(record: Record) -> int:
    return sum(map(is_number, record.cells[:30]))


def _width(records: list[Record]) -> int:
    """That of the lines which hold most of the numbers, however many lines of settings there are."""
    weights: dict[int, float] = defaultdict(float)
    for index in evenly_spaced(len(records), 1000) if records else ():
        count = _numbers(records[index])
        weights[records[index].used] += count if count > 1 else count / 100  # a setting has one
    return max(weights, key=lambda width: (weights[width], width), default=0)


def _start(records: list[Record], full: list[bool]) -> int:
    """The top of the first run of full lines that holds numbers."""
    numeric = (at for at in range(len(records)) if all(full[at : at + 2]) and _numbers(records[at]))
    start = next(numeric, full.index(True))
    while start and full[start - 1]:
        start -= 1
    return start


def _until_other(
    records: list[Record], width: int, options: ReadOptions
) -> tuple[list[Record], dict[str, Remedy]]:
    # Lines of text, such as each sample's group, can stand between the names and the numbers.
    body = records[next((at for at in range(1, len(records)) if _numbers(records[at])), len(records)) :]
    if not body or chosen_lines(options)[1]:
        return records, {}
    names = [*map(clean_name, records[0].cells), *[""] * (width - len(records[0].cells))]
    row_filter = RowFilter(Structure(names, body), may_stop=True, words_are_data=True)
    row_filter.samples(body)
    return [
        each for each in records if not row_filter.rest or each.line < row_filter.rest.line
    ], row_filter.ending()


def _counts_before_names(columns: list[Record]) -> bool:
    """Whether pandas' index stands before the column that names the variables."""
    if len(columns) < 3:
        return False
    first, second = (
        np.array(
            [cell.comma if cell.point is None else cell.point for cell in map(read_cell, each.cells[1:])],
            float,
        )
        for each in columns[:2]
    )
    names = bool(np.isnan(second).all()) and len(set(columns[1].cells)) == len(columns[1].cells)
    return is_counter(columns[0].cells[0].strip(), first, True) and (names or is_axis(second))
