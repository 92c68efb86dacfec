"""A table from cells that are all at hand: those of a workbook, or of text that is to be transposed."""

from collections.abc import Collection
from dataclasses import replace

from algorithms.progress import Reporter
from robustlens.data.source import ReadOptions
from robustlens.readers.reading import Reading, check_size
from robustlens.readers.text.builder import HEAD_RECORDS, TableBuilder
from robustlens.readers.text.selection import chosen_lines, lines_notes, none_chosen
from robustlens.readers.text.structure import Record
from robustlens.readers.text.transposing import transposed

BLOCK_CELLS = 100_000


def from_records(
    records: list[Record],
    options: ReadOptions,
    separator: str,
    progress: Reporter,
    labels: Collection[int] = (),
) -> Reading:
    """`labels` are the columns that the file declares to be no variables."""
    first, last = chosen_lines(options)
    notes = lines_notes(options, any(0 < last < record.line and record.used for record in records))
    records = [
        each for each in records if first <= each.line <= (last or each.line) or each.line == options.header
    ]
    if options.lines and not any(record.used for record in records):
        raise none_chosen(options)
    return with_notes(from_chosen(records, options, separator, progress, labels), notes)


def from_chosen(
    records: list[Record],
    options: ReadOptions,
    separator: str,
    progress: Reporter,
    labels: Collection[int] = (),
) -> Reading:
    """The records are only those of the chosen lines."""
    if not options.transpose:
        return _built(records, options, separator, progress, labels)
    turned = transposed(records, options)
    options = replace(options, header=None if options.header else options.header, drop=())
    reading = _built(turned.records, options, separator, progress, turned.labels)
    reading = replace(
        reading, doubts=(*turned.doubts, *reading.doubts), remedies=turned.remedies, extent=turned.extent
    )
    return with_notes(reading, turned.notes)


def with_notes(reading: Reading, notes: list[str]) -> Reading:
    """Notes on how the file is laid out."""
    table = replace(reading.table, notes=(*notes, *reading.table.notes))
    return replace(reading, table=table, routine=(*notes, *reading.routine))


def _built(
    records: list[Record], options: ReadOptions, separator: str, progress: Reporter, labels: Collection[int]
) -> Reading:
    check_size(sum(len(record.cells) for record in records))
    width = max((len(record.cells) for record in records), default=1) or 1
    head = min(HEAD_RECORDS, max(12, 4 * BLOCK_CELLS // width))
    step = max(1, BLOCK_CELLS // width)
    head += sum(record.line < options.header for record in records) if options.header else 0
    builder = TableBuilder(records[:head], options, separator, labels)
    for start in range(head, len(records), step):
        progress.step(start, len(records))
        builder.add(records[start : start + step])
    return builder.take()
