"""Columns that are lined up with spaces, so that a cell can hold a space itself, or be empty."""

import re
from itertools import pairwise

import numpy as np

from robustlens.readers.text.cells import is_number

WIDEST_LINE = 4000


class Aligned(str):
    """The space as a separator, with the stretches of a line in which the columns lie."""

    spans: list[tuple[int, int]]

    def cells(self, line: str) -> list[str]:
        """A line that ignores the columns, such as a title, is split at every space."""
        line = line.expandtabs().rstrip()
        cells: list[list[str]] = [[] for _ in self.spans]
        for word in re.finditer(r"\S+", line):
            places = [
                j for j, (start, end) in enumerate(self.spans) if word.start() < end and start < word.end()
            ]
            if len(places) != 1:
                return line.split()
            cells[places[0]].append(word[0])
        return [" ".join(words) for words in cells]


def alignment(lines: list[str]) -> Aligned | None:
    """Only where splitting at every space gives lines of unequal length, and the columns give a table."""
    if any('"' in line or len(line) > WIDEST_LINE for line in lines):
        return None
    above, rows = _table_lines(lines)
    if len(rows) < 3:
        return None
    # The line above may be a title, so the rows are also tried alone.
    for header in [*above, ""]:
        if _split_evenly([header, *rows]):
            return None
        found = Aligned(" ")
        found.spans = _spans(header, rows)
        cells = [cell.split() for line in rows for cell in found.cells(line)]
        if len(found.spans) > 1 and all(_count_numbers(words) <= 1 for words in cells):
            one_word_each = all(len(words) == 1 for words in cells)
            if one_word_each and len(header.split()) <= len(found.spans):
                return None
            return found
    return None


def _table_lines(lines: list[str]) -> tuple[list[str], list[str]]:
    """The line above the rows, if there is one, and the rows: the lines that are rich in numbers."""
    lines = [line.expandtabs().rstrip() for line in lines if line.strip() and not line.startswith(("#", "%"))]
    counts = [_count_numbers(line.split()) for line in lines]
    dense = [index for index, count in enumerate(counts) if count > max(counts) / 2]
    if not dense:
        return [], []
    return lines[: dense[0]][-1:], [lines[index] for index in dense]


def _split_evenly(lines: list[str]) -> bool:
    return len({len(line.split()) for line in lines if line}) == 1


def _count_numbers(words: list[str]) -> int:
    return sum(map(is_number, words))


def _spans(header: str, rows: list[str]) -> list[tuple[int, int]]:
    ink = np.zeros(max(map(len, [header, *rows])) + 1, bool)
    for line in (header, *rows):
        ink[: len(line)] |= np.array([letter != " " for letter in line], bool)
    edges = np.flatnonzero(np.diff(ink, prepend=False)).reshape(-1, 2).tolist()
    spans = [(edges[0][0], edges[0][1])]
    for (_, gap), (start, end) in pairwise(edges):
        sides = (slice(*spans[-1]), slice(start, end))
        unnamed = bool(header) and not all(header[side].strip() for side in sides)
        worded = not all(is_number(row[sides[0]]) for row in rows) and (
            not header[sides[1]].strip() or not all(is_number(row[sides[1]]) for row in rows)
        )
        unfilled = not all(any(row[side].strip() for row in rows) for side in sides)
        # One space between words that happen to line up, with one name over both, is no gutter.
        if start - gap == 1 and ((unnamed and worded) or unfilled):
            spans[-1] = (spans[-1][0], end)
        else:
            spans.append((start, end))
    return spans
