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
    lines = [line.expandtabs().rstrip() for line in lines if line.strip() and not line.startswith(("#", "%"))]
    counts = [sum(map(is_number, line.split())) for line in lines]
    dense = [index for index, count in enumerate(counts) if count > max(counts) / 2]
    if len(dense) < 3:
        return None
    rows = [lines[index] for index in dense]
    for header in [*lines[max(dense[0] - 1, 0) : dense[0]], ""]:
        table = [header, *rows] if header else rows
        if len({len(line.split()) for line in table}) == 1:
            return None
        found = Aligned(" ")
        found.spans = _spans(header, rows)
        cells = [[cell.split() for cell in found.cells(line)] for line in rows]
        if len(found.spans) > 1 and not any(sum(map(is_number, words)) > 1 for row in cells for words in row):
            plain = all(len(words) == 1 for row in cells for words in row)
            return None if plain and len(header.split()) <= len(found.spans) else found
    return None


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
