"""Delimited text. Its separator is found here, and its irregular lines are split."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO, cast

import numpy as np

from algorithms import InputError
from algorithms.progress import Reporter
from robustlens.data.source import ReadOptions
from robustlens.readers.format import Format
from robustlens.readers.reading import MOST_CELLS, Reading, check_size
from robustlens.readers.text.aligned import Aligned, alignment
from robustlens.readers.text.builder import HEAD_RECORDS, TableBuilder
from robustlens.readers.text.cells import is_number
from robustlens.readers.text.opening import BINARY, is_gzip, opened
from robustlens.readers.text.records import from_chosen, with_notes
from robustlens.readers.text.selection import Shortened, chosen_lines, lines_notes, none_chosen
from robustlens.readers.text.structure import Record

SEPARATORS = {"tab": "\t", "semicolon": ";", "pipe": "|", "comma": ",", "space": " "}
_OPENING_QUOTE = re.compile(r'(?:^|[,;|\s])"')
HEAD_LETTERS = 1 << 20
GRID_LETTERS = 1 << 22
GRID_LINES = 5000
ROOM_TO_SPARE = 1.5  # later lines may be shorter than the first


def read(source: Path | str, options: ReadOptions, progress: Reporter) -> Reading:
    (reading,) = pieces(source, options, progress)
    return reading


def pieces(source: Path | str, options: ReadOptions, progress: Reporter, cells: int = 0) -> Iterator[Reading]:
    """The table in one piece or, with no limit on its size, in pieces of about so many cells."""
    # Not before, since it needs pandas.
    from robustlens.readers.text import regular

    first, last = chosen_lines(options)
    with opened(source, options) as (whole, size, notes):
        above = [text for number, text in enumerate(islice(whole, first - 1), 1) if number == options.header]
        shortened = Shortened(whole, last - first + 1)
        file = cast(TextIO, shortened) if last else whole
        to_header = max((options.header or 0) - first, 0)
        lines = _first_lines(file, to_header)
        if options.lines and not any(map(str.strip, lines)):
            raise none_chosen(options)
        separator = _separator([*above, *lines[to_header:]], options)
        head, line = split_lines(lines, file, separator, first - 1)
        one_line_each = line - first + 1 == len(head)
        letters = sum(map(len, lines))
        if lines and (options.transpose or not cells) and not last:
            _check_estimated_size(head, lines, size)
        head[:0] = split_lines(above, [], separator, (options.header or 0) - 1)[0]
        if options.transpose:
            count = 0
            for text in regular.blocks(file, '"'):
                progress.step(letters := letters + len(text), size)
                records, line = split_lines(list(StringIO(text)), [], separator, line)
                check_size(count := count + sum(len(record.cells) for record in records))
                head += records
            reading = from_chosen(head, options, separator, progress)
        else:
            builder = TableBuilder(head, options, separator)
            rows = min(size * len(head) / letters, (cells or MOST_CELLS) / builder.width, last or size)
            builder.expect(room := int(ROOM_TO_SPARE * rows))
            at_once = not (cells or builder.sieve.rest) and letters < size <= regular.MOST_BYTES_AT_ONCE
            at_once = at_once and one_line_each and regular.is_plain_utf8(file) and not is_gzip(Path(source))
            if rest := regular.parsed_rest(Path(source), line, builder, separator) if at_once else None:
                builder.add_parsed(rest.numbers, rest.texts, line + 1)
                line += rest.lines
            ended = rest or builder.sieve.rest
            for data, parsed in () if ended else regular.parsed_blocks(file, line, builder, separator):
                progress.step(letters := letters + len(data), size)
                if cells and len(builder) * builder.width >= cells:
                    yield builder.take(last=False)
                    builder.expect(room)
                if parsed:
                    builder.add_parsed(parsed.numbers, parsed.texts, line + 1)
                    line += parsed.lines
                else:
                    records, line = split_lines(list(StringIO(data.decode(), None)), [], separator, line)
                    builder.add(records)
                check_size(0 if cells else len(builder) * builder.width)
                if builder.sieve.rest:
                    break
            end = builder.sieve.stopped_at or line + 1
            builder.check_lines(end - first + len(above))
            reading = builder.take()
        yield with_notes(reading, [*notes, *lines_notes(options, bool(last) and shortened.has_more())])


def grid(source: Path | str, options: ReadOptions) -> list[Record]:
    """The first lines, even if they make no table."""
    with opened(source, options) as (file, _, _):
        lines: list[str] = []
        letters = 0
        while len(lines) < GRID_LINES and letters < GRID_LETTERS and (line := file.readline(GRID_LETTERS)):
            lines.append(line)
            letters += len(line)
    first, last = options.lines or (1, 0)
    chosen = lines[max(first, options.header or 1) - 1 : last or None] or lines
    separator = _separator(chosen[:HEAD_RECORDS], options)
    try:
        return split_lines(lines, [], separator, 0)[0]
    except InputError:
        return [Record(number, line.rstrip("\n").split(separator)) for number, line in enumerate(lines, 1)]


def _first_lines(file: TextIO, to_header: int) -> list[str]:
    lines = list(islice(file, to_header + 12))
    letters = sum(map(len, lines))
    while len(lines) < to_header + HEAD_RECORDS and letters < HEAD_LETTERS and (line := file.readline()):
        lines.append(line)
        letters += len(line)
    if any("\0" in line for line in lines):
        raise InputError(BINARY)
    return lines


def _check_estimated_size(head: list[Record], lines: list[str], size: int) -> None:
    """The estimate is rough, so only a clear excess is refused on its word."""
    later = slice(len(head) // 2, len(head))
    estimate = size * sum(len(record.cells) for record in head[later]) / sum(map(len, lines[later]))
    if estimate > 1.2 * MOST_CELLS:
        check_size(estimate)


def _split(lines: Iterable[str], separator: str, strict: bool = False) -> Any:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=separator != "\t", strict=strict)


def split_lines(
    lines: list[str], rest: Iterable[str], separator: str, before: int
) -> tuple[list[Record], int]:
    """The lines as records, and the number of the last line read: a quoted cell can run on into the rest."""
    if isinstance(separator, Aligned):
        cut = [Record(number, separator.cells(line)) for number, line in enumerate(lines, before + 1)]
        return cut, before + len(lines)
    if separator != " " and not any('"' in line or "\0" in line for line in lines):
        numbered = enumerate(lines, before + 1)
        records = [Record(number, line.rstrip("\n").split(separator)) for number, line in numbered]
        return records, before + len(lines)
    reader = _split(chain(lines, rest), separator, strict=True)
    records = []
    while reader.line_num < len(lines):
        line = before + reader.line_num + 1
        try:
            records.append(Record(line, next(reader)))
        except csv.Error as error:
            raise InputError(
                f"Line {line} has a quotation mark that is not closed, or text after one."
            ) from error
        if any("\0" in cell for cell in records[-1].cells):
            raise InputError(f"Line {line} is damaged: it holds bytes that are not text.")
    return records, before + reader.line_num


def _separator(lines: list[str], options: ReadOptions) -> str:
    separator = SEPARATORS.get(options.separator) or _find_separator(lines)
    return (alignment(lines) or separator) if separator == " " else separator


def _rejoined(lines: list[str]) -> Iterator[str]:
    """A quoted cell can run over several lines, whose pieces would mislead."""
    held: list[str] = []
    for line in lines:
        odd = line.count('"') % 2
        if held and odd:
            yield "".join([*held, line]).replace("\n", " ")
            held = []
        elif held or (odd and _OPENING_QUOTE.search(line)):
            held.append(line)
        else:
            yield line
    yield from held


def _find_separator(lines: list[str]) -> str:
    """The one that cuts most lines equally, into numbers. Tabs, semicolons and pipes are rare in cells."""
    later = [line[:4000] for line in _rejoined(lines) if line.strip()]
    later = later[len(later) // 3 :][:20]
    merits = {}
    for separator in SEPARATORS.values():
        rows = [row for line in later for row in _split([line], separator) if len(row) > 1]
        numeric = [row for row in rows if any(map(is_number, row[:200]))]
        if rows:
            share = np.mean([is_number(cell) for row in numeric for cell in row[:200]] or [False])
            whole = [len(row) for row in numeric if len(row) < 100]
            alike = Counter(whole).most_common(1)[0][1] / len(whole) if whole else 1
            weight = 3 if separator in "\t;|" else 1
            merits[separator] = (weight * share * np.sqrt(alike) + 1e-3) * len(numeric or rows[:1])
    return max(merits, key=merits.__getitem__, default="\t")


FORMAT = Format(
    title="Delimited text",
    suffixes=(".csv", ".tsv", ".txt", ".dat", ".tab", ".prn", ".asc", ".xy", ".dpt", ".gz"),
    read=read,
    options=("separator", "decimal", "encoding", "header", "transpose", "arrangement", "below_limit"),
    pieces=pieces,
    grid=grid,
)
