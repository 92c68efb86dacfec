"""Delimited text. Regular blocks go straight to pandas; any other goes cell by cell."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO, StringIO
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

import charset_normalizer
import numpy as np
import pandas as pd

from algorithms import InputError
from algorithms.progress import Reporter
from workflow.origin import ReadOptions
from workflow.readers.builder import HEAD_RECORDS, TableBuilder, from_records
from workflow.readers.cells import USUAL_MARKERS, is_number
from workflow.readers.reading import MOST_CELLS, Reading, check_size
from workflow.readers.structure import Record

SEPARATORS = {"tab": "\t", "semicolon": ";", "pipe": "|", "comma": ",", "space": " "}
ENCODING_BYTES, BLOCK_LETTERS = 1 << 24, 1 << 22
# A data frame costs time for every column, so wider rows are quicker cell by cell.
WIDEST_FRAME = 1500
_QUOTED = re.compile(r'"[^"\n]*"')


def read(source: Path | str, options: ReadOptions, progress: Reporter) -> Reading:
    (reading,) = pieces(source, options, progress)
    return reading


def pieces(source: Path | str, options: ReadOptions, progress: Reporter, cells: int = 0) -> Iterator[Reading]:
    """The table in one piece or, with no limit on its size, in pieces of about so many cells."""
    with _opened(source, options) as (file, size, notes):
        lines = list(islice(file, 12))
        while (
            len(lines) < HEAD_RECORDS
            and sum(map(len, lines)) < BLOCK_LETTERS // 4
            and (more := file.readline())
        ):
            lines.append(more)
        if any("\0" in line for line in lines):
            raise InputError("It is not a text file. If it is compressed, unpack it first.")
        separator = SEPARATORS.get(options.separator) or _find_separator(lines)
        head, line = _records(lines, file, separator, 0)
        letters = sum(map(len, lines))
        if lines and not cells:
            later = [(len(record.cells), len(text)) for record, text in zip(head, lines, strict=False)][
                len(head) // 2 :
            ]
            estimate = size * sum(count for count, _ in later) / sum(length for _, length in later)
            # The estimate is rough, so only a clear excess is refused on its word.
            check_size(estimate if estimate > 1.2 * MOST_CELLS else 0)
        builder = None if options.transpose else TableBuilder(head, options, separator)
        while lines := file.readlines(BLOCK_LETTERS):
            progress.step(letters, size)
            letters += sum(map(len, lines))
            if builder is not None and cells and len(builder) * builder.width >= cells:
                yield builder.take(last=False)
            if builder is not None and _add_regular(builder, lines, separator):
                line += len(lines)
            else:
                records, line = _records(lines, file, separator, line)
                (head.extend if builder is None else builder.add)(records)
            check_size(0 if cells or builder is None else len(builder) * builder.width)
        reading = from_records(head, options, separator, progress) if builder is None else builder.take()
        yield replace(reading, table=replace(reading.table, notes=(*notes, *reading.table.notes)))


@contextmanager
def _opened(source: Path | str, options: ReadOptions) -> Iterator[tuple[TextIO, int, list[str]]]:
    """The text, its length in letters, and a note on its encoding."""
    if isinstance(source, str):
        yield StringIO(source, newline=None), len(source), []
        return
    size, encoding = source.stat().st_size, options.encoding
    if encoding == "auto":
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
            yield file, size // (2 if encoding == "utf-16" else 1), notes * guessed
    except UnicodeError as error:
        raise InputError(
            f"Part of it is not {encoding} text. Choose the encoding, such as cp1252."
        ) from error


def _split(lines: Iterable[str], separator: str, strict: bool = False) -> Any:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=separator != "\t", strict=strict)


def _records(lines: list[str], rest: TextIO, separator: str, before: int) -> tuple[list[Record], int]:
    """The lines as records, and the number of the last line read: a quoted cell can run on into the rest."""
    if separator != " " and not any('"' in line or "\0" in line for line in lines):
        numbered = enumerate(lines, before + 1)
        return [
            Record(number, line.rstrip("\n").split(separator)) for number, line in numbered
        ], before + len(lines)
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
    later = later[len(later) // 3 :][:60]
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


def _add_regular(builder: TableBuilder, lines: list[str], separator: str) -> bool:
    """Add the lines if every one has all its cells and plain numbers; else leave them, and say so."""
    plain, text = np.setdiff1d(builder.numeric, builder.textual), "".join(lines)
    comma = builder.reader.comma[plain]
    if (
        separator == " "
        or builder.width > WIDEST_FRAME
        or not len(plain)
        or comma.any() != comma.all()
        or "\0" in text
    ):
        return False
    if '"' in text:
        lines = _QUOTED.sub("", text).removesuffix("\n").split("\n")
    if any(line.count(separator) != builder.width - 1 or '"' in line for line in lines) or (
        comma[0] and separator == ","
    ):
        return False
    frame = pd.read_csv(
        BytesIO(text.encode()),
        sep=separator,
        header=None,
        names=range(builder.width),
        decimal="," if comma[0] else ".",
        # The space, which is stripped later, keeps the text "NA" from being taken as missing.
        converters=dict.fromkeys(builder.textual.tolist(), " ".__add__),
        na_values=USUAL_MARKERS,
        keep_default_na=False,
        skipinitialspace=separator != "\t",
        low_memory=False,
    )
    if len(frame) != len(lines) or any(kind.kind not in "if" for kind in frame.dtypes.iloc[plain]):
        return False
    values = frame.iloc[:, plain].to_numpy(dtype=float)
    if not np.isfinite(values).all() and (np.isinf(values).any() or np.isnan(values).all(axis=1).any()):
        return False
    numbers = np.empty((len(frame), len(builder.numeric)))
    numbers[:, np.searchsorted(builder.numeric, plain) if len(plain) < numbers.shape[1] else slice(None)] = (
        values
    )
    builder.add_parsed(numbers, frame.iloc[:, builder.textual].to_numpy(dtype=object))
    return True
