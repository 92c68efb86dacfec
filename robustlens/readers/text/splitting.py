"""Finding the separator of delimited text, and cutting its lines into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import numpy as np

from algorithms import InputError
from robustlens.data.source import ReadOptions
from robustlens.readers.text.aligned import Aligned, alignment
from robustlens.readers.text.cells import is_number
from robustlens.readers.text.structure import Record

SEPARATORS = {"tab": "\t", "semicolon": ";", "pipe": "|", "comma": ",", "space": " "}
_OPENING_QUOTE = re.compile(r'(?:^|[,;|\s])"')


def _split(lines: Iterable[str], separator: str, strict: bool = False) -> Any:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=separator != "\t", strict=strict)


def split_ignoring_quotes(lines: list[str], separator: str, before: int) -> list[Record]:
    """Quicker than the csv module, and no line can make it fail."""
    numbered = enumerate(lines, before + 1)
    return [Record(number, line.rstrip("\n").split(separator)) for number, line in numbered]


def split_lines(
    lines: list[str], rest: Iterable[str], separator: str, before: int
) -> tuple[list[Record], int]:
    """The lines as records, and the number of the last line read: a quoted cell can run on into the rest."""
    if isinstance(separator, Aligned):
        cut = [Record(number, separator.cells(line)) for number, line in enumerate(lines, before + 1)]
        return cut, before + len(lines)
    if separator != " " and not any('"' in line or "\0" in line for line in lines):
        return split_ignoring_quotes(lines, separator, before), before + len(lines)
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


def separator_of(lines: list[str], options: ReadOptions) -> str:
    separator = SEPARATORS.get(options.separator) or _find_separator(lines)
    if separator == " ":
        return alignment(lines) or separator
    return separator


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
