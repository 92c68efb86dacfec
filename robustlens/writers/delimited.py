"""Tables as delimited text that is safe to open in a spreadsheet."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from math import inf
from types import NoneType
from typing import Any, BinaryIO

import numpy as np
import orjson

from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.writers.sheets import Sheet

COMPUTED_CELLS = 600_000  # at a time, so that their reasons can keep every core busy
# The text of so many cells stays in the processor's cache. Each call also costs time for every column.
SPELT_CELLS = 30_000
FEWEST_SPELT = 50  # rows
# A spreadsheet runs text that begins so, unless it is a plain number.
_FORMULA = re.compile(r"(?![-+][\d.,]+(?:[eE][-+]?\d+)?\Z)(?:\s*[=+\-@]|[\t\r])")
_NEED_QUOTES = '"\r\n'
_SPECIAL = f"=+-@\t{_NEED_QUOTES}"  # text without these is neither a formula nor in need of quotes


def write_delimited(
    sheet: Sheet, file: BinaryIO, progress: Reporter, separator: str = ",", head: bool = True
) -> None:
    if head:
        file.write(_lines([sheet.head], separator))
    size = max(FEWEST_SPELT, SPELT_CELLS // len(sheet.headings))
    for piece in sheet.slices(progress, COMPUTED_CELLS):
        blocks = sheet.blocks(piece)
        for start in range(0, len(blocks[0]), size):
            file.write(_lines([block[start : start + size] for block in blocks], separator))


def _lines(blocks: Sequence[Array], separator: str) -> bytes:
    parts: list[list[str]] = []
    for kind, alike in groupby((block.reshape(len(block), -1) for block in blocks if block.size), _kind):
        if kind is object:
            parts += [_column(cells.tolist(), separator) for block in alike for cells in block.T]
        else:
            parts.append(_rows(np.ascontiguousarray(np.hstack(list(alike), dtype=kind)), separator))
    lines = (
        map(separator.join, zip(*parts, strict=True))
        if len(parts) > 1
        else (line or '""' for line in parts[0])  # a blank line would be no row
    )
    return "\r\n".join([*lines, ""]).encode(errors="replace")  # a file's name need not be valid Unicode


def _kind(block: Array) -> type:
    if block.dtype == object or np.isinf(block).any():  # JSON has no infinity
        return object
    return float if block.dtype.kind == "f" else int


def _rows(numbers: Array, separator: str) -> list[str]:
    """A JSON list is nearly CSV, and orjson spells the shortest exact digits ten times as fast as Python."""
    is_column = numbers.shape[1] == 1
    text = orjson.dumps(numbers.ravel() if is_column else numbers, option=orjson.OPT_SERIALIZE_NUMPY).decode()
    if np.isnan(numbers).any():
        text = text.replace("null", "")
    if is_column:
        return text[1:-1].split(",")
    rows = text[2:-2].split("],[")
    return rows if separator == "," else [row.replace(",", separator) for row in rows]


def _column(cells: list[Any], separator: str) -> list[str]:
    with suppress(TypeError):  # unless all are text
        text = "".join(cells)
        if not any(mark in text for mark in _SPECIAL + separator):
            return cells
        if any(mark in text for mark in _NEED_QUOTES):
            return [cell and _field(cell, separator) for cell in cells]
        # A million reasons have only separators to quote, and a letter at the start makes no formula.
        safe = (cell if not cell or cell[0].isalpha() else _defused(cell) for cell in cells)
        return [f'"{cell}"' if separator in cell else cell for cell in safe]
    distinct = set(cells)
    if set(map(type, distinct)) <= {int, float, NoneType} and distinct.isdisjoint({inf, -inf}):
        return orjson.dumps(cells).decode()[1:-1].replace("null", "").split(",")
    return [_field(cell, separator) for cell in cells]


def _field(cell: Any, separator: str) -> str:
    if not isinstance(cell, str):
        return "" if cell is None else str(cell)
    text = _defused(cell)
    if separator in text or '"' in text or "\r" in text or "\n" in text:
        return '"' + text.replace('"', '""') + '"'
    return text


def _defused(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text
