"""Tables as delimited text that is safe to open in a spreadsheet."""

import re
from collections.abc import Sequence
from math import inf
from types import NoneType
from typing import Any, BinaryIO

import numpy as np
import orjson

from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.writers.sheets import Sheet

# A spreadsheet runs text that begins so, unless it is a plain number.
_FORMULA = re.compile(r"(?![-+][\d.]+(?:[eE][-+]?\d+)?\Z)(?:\s*[=+\-@]|[\t\r])")
_NEEDS_QUOTES = re.compile('["\r\n]')


def write_delimited(
    sheet: Sheet, file: BinaryIO, progress: Reporter, separator: str = ",", head: bool = True
) -> None:
    if head:
        file.write(_lines([sheet.head], separator))
    for piece in sheet.slices(progress):
        file.write(_lines(sheet.blocks(piece), separator))


def _lines(blocks: Sequence[Array], separator: str) -> bytes:
    parts = []
    for block in (block.reshape(len(block), -1) for block in blocks if block.size):
        if block.dtype != object and not np.isinf(block).any():
            exact = np.ascontiguousarray(block, dtype=float if block.dtype.kind == "f" else np.int64)
            parts.append(_numbers(exact, separator)[1:-1].split(f"]{separator}["))
        else:
            parts += [_column(cells, separator) for cells in block.T.tolist()]
    lines = (
        map(separator.join, zip(*parts, strict=True))
        if len(parts) > 1
        else (line or '""' for line in parts[0])  # a blank line would be no row
    )
    return "\r\n".join([*lines, ""]).encode(errors="replace")  # a file's name need not be valid Unicode


def _numbers(values: Any, separator: str) -> str:
    """A JSON list is nearly CSV, and orjson spells the shortest exact digits ten times as fast as Python."""
    text = orjson.dumps(values, option=orjson.OPT_SERIALIZE_NUMPY).decode()
    return text[1:-1].replace("null", "").replace(",", separator)


def _column(cells: list[Any], separator: str) -> list[str]:
    kinds = set(map(type, cells))
    if kinds == {str}:
        if "".join(cells).isalnum():
            return cells
        spelt = {cell: _field(cell, separator) for cell in set(cells)}
        return list(map(spelt.__getitem__, cells))
    if kinds <= {int, float, NoneType} and {inf, -inf}.isdisjoint(cells):  # JSON has no infinity
        return _numbers(cells, separator).split(separator)
    return [_field(cell, separator) for cell in cells]


def _field(cell: Any, separator: str) -> str:
    if not isinstance(cell, str):
        return "" if cell is None else str(cell)
    text = f"'{cell}" if _FORMULA.match(cell) else cell
    return '"' + text.replace('"', '""') + '"' if separator in text or _NEEDS_QUOTES.search(text) else text
