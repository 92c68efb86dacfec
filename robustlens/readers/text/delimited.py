"""Delimited text. Its encoding and separator are found here, and its irregular lines are split."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from io import StringIO
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

import numpy as np

from algorithms import InputError
from algorithms.progress import Reporter
from robustlens.data.source import ReadOptions
from robustlens.readers.format import Format
from robustlens.readers.reading import MOST_CELLS, Reading, check_size
from robustlens.readers.text.builder import HEAD_RECORDS, TableBuilder
from robustlens.readers.text.cells import is_number
from robustlens.readers.text.records import from_records
from robustlens.readers.text.structure import Record

SEPARATORS = {"tab": "\t", "semicolon": ";", "pipe": "|", "comma": ",", "space": " "}
ENCODING_BYTES, HEAD_LETTERS = 1 << 23, 1 << 20


def read(source: Path | str, options: ReadOptions, progress: Reporter) -> Reading:
    (reading,) = pieces(source, options, progress)
    return reading


def pieces(source: Path | str, options: ReadOptions, progress: Reporter, cells: int = 0) -> Iterator[Reading]:
    """The table in one piece or, with no limit on its size, in pieces of about so many cells."""
    # Not before, since it needs pandas.
    from robustlens.readers.text.regular import MOST_BYTES_AT_ONCE, blocks, parsed_blocks, parsed_rest

    with opened(source, options) as (file, size, notes):
        lines = _first_lines(file)
        separator = SEPARATORS.get(options.separator) or _find_separator(lines)
        head, line = split_lines(lines, file, separator, 0)
        letters = sum(map(len, lines))
        if lines and (options.transpose or not cells):
            _check_estimated_size(head, lines, size)
        if options.transpose:
            for text in blocks(file):
                progress.step(letters := letters + len(text), size)
                records, line = split_lines(list(StringIO(text)), [], separator, line)
                head += records
            reading = from_records(head, options, separator, progress)
        else:
            builder = TableBuilder(head, options, separator)
            at_once = not cells and letters < size <= MOST_BYTES_AT_ONCE and file.encoding == "utf-8-sig"
            rest = (
                parsed_rest(Path(source), line, builder, separator) if at_once and line == len(head) else None
            )
            if rest:
                builder.add_parsed(*rest)
            for text, parsed in () if rest else parsed_blocks(file, builder, separator):
                progress.step(letters := letters + len(text), size)
                if cells and len(builder) * builder.width >= cells:
                    yield builder.take(last=False)
                if parsed:
                    builder.add_parsed(*parsed)
                    line += len(parsed.numbers)
                else:
                    records, line = split_lines(list(StringIO(text)), [], separator, line)
                    builder.add(records)
                check_size(0 if cells else len(builder) * builder.width)
            reading = builder.take()
        table = replace(reading.table, notes=(*notes, *reading.table.notes))
        yield replace(reading, table=table, routine=(*notes, *reading.routine))


def _first_lines(file: TextIO) -> list[str]:
    lines = list(islice(file, 12))
    letters = sum(map(len, lines))
    while len(lines) < HEAD_RECORDS and letters < HEAD_LETTERS and (line := file.readline()):
        lines.append(line)
        letters += len(line)
    if any("\0" in line for line in lines):
        raise InputError("It is not a text file. If it is compressed, unpack it first.")
    return lines


def _check_estimated_size(head: list[Record], lines: list[str], size: int) -> None:
    """The estimate is rough, so only a clear excess is refused on its word."""
    later = slice(len(head) // 2, len(head))
    estimate = size * sum(len(record.cells) for record in head[later]) / sum(map(len, lines[later]))
    if estimate > 1.2 * MOST_CELLS:
        check_size(estimate)


@contextmanager
def opened(source: Path | str, options: ReadOptions) -> Iterator[tuple[TextIO, int, list[str]]]:
    """The text, its length in letters, and a note on its encoding."""
    if isinstance(source, str):
        yield StringIO(source, newline=None), len(source), []
        return
    size, encoding = source.stat().st_size, options.encoding
    if encoding == "auto":
        import charset_normalizer

        with source.open("rb") as raw:
            data = raw.read(ENCODING_BYTES)
        whole_lines = data if len(data) == size else data.rpartition(b"\n")[0]
        match = charset_normalizer.from_bytes(
            whole_lines, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1
        ).best()
        if match is None:
            raise InputError("It is not a text file, or its encoding is unusual. Choose the encoding.")
        encoding = match.encoding.replace("_", "-")
    guessed = options.encoding == "auto" and not encoding.startswith("utf")
    notes = [
        f"The text is not Unicode, and was read as {encoding}. If letters look wrong, change the encoding."
    ]
    try:
        with source.open(encoding="utf-8-sig" if encoding == "utf-8" else encoding) as file:
            yield file, size // (2 if encoding == "utf-16" else 1), notes if guessed else []
    except UnicodeError as error:
        raise InputError(
            f"Part of it is not {encoding} text. Choose the encoding, such as cp1252."
        ) from error


def _split(lines: Iterable[str], separator: str, strict: bool = False) -> Any:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=separator != "\t", strict=strict)


def split_lines(
    lines: list[str], rest: Iterable[str], separator: str, before: int
) -> tuple[list[Record], int]:
    """The lines as records, and the number of the last line read: a quoted cell can run on into the rest."""
    if separator != " " and not any('"' in line or "\0" in line for line in lines):
        numbered = enumerate(lines, before + 1)
        records = [Record(number, line.rstrip("\n").split(separator)) for number, line in numbered]
        return records, before + len(lines)
    reader, records = _split(chain(lines, rest), separator, strict=True), []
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


def _find_separator(lines: list[str]) -> str:
    """The one that cuts most lines equally, into numbers. Tabs, semicolons and pipes are rare in cells."""
    later = [line[:4000] for line in lines if line.strip()]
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
    suffixes=(".csv", ".tsv", ".txt", ".dat", ".tab", ".prn", ".asc", ".xy", ".dpt"),
    read=read,
    options=("separator", "decimal", "encoding", "header", "transpose", "below_limit"),
    pieces=pieces,
)
