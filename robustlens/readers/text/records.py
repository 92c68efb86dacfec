"""A table from cells that are all at hand: those of a workbook, or of text that is to be transposed."""

from dataclasses import replace
from itertools import zip_longest

import numpy as np

from algorithms import InputError
from algorithms.progress import Reporter
from robustlens.data.source import ReadOptions
from robustlens.readers.reading import Reading, check_size
from robustlens.readers.text.builder import HEAD_RECORDS, TableBuilder
from robustlens.readers.text.structure import Record

BLOCK_CELLS = 100_000


def from_records(records: list[Record], options: ReadOptions, separator: str, progress: Reporter) -> Reading:
    if options.transpose:
        records = _transposed(records, options)
        options = replace(options, header=None if options.header else options.header)
    check_size(sum(len(record.cells) for record in records))
    width = max((len(record.cells) for record in records), default=1) or 1
    head, step = min(HEAD_RECORDS, max(12, 4 * BLOCK_CELLS // width)), max(1, BLOCK_CELLS // width)
    builder = TableBuilder(records[:head], options, separator)
    for start in range(head, len(records), step):
        progress.step(start, len(records))
        builder.add(records[start : start + step])
    return builder.take()


def _transposed(records: list[Record], options: ReadOptions) -> list[Record]:
    """Titles and footnotes are dropped first. After this, a "line" is a column of the file."""
    records = [record for record in records if record.used and record.line >= (options.header or 0)]
    width = int(np.median([record.used for record in records] or [0]))
    full = [index for index, record in enumerate(records) if record.used > max(width / 2, 1)]
    if not full:
        raise InputError("It is empty, or has only one column.")
    records = records[full[0] : full[-1] + 1]
    if len(records) > 1 and len(records[0].cells) == len(records[1].cells) - 1 == width - 1:
        records[0].cells.insert(0, "")  # R's short header
    for record in records:
        if record.used > max(len(records[0].cells), width):
            raise InputError(f"Line {record.line} has {record.used} cells, where the others have {width}.")
    columns = zip_longest(*(record.cells for record in records), fillvalue="")
    return [Record(index + 1, list(cells)) for index, cells in enumerate(columns)]
