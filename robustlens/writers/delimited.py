"""Tables as delimited text that is safe to open in a spreadsheet."""

import csv
import re
from io import StringIO
from typing import Any, BinaryIO

from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.writers.sheets import Sheet

# A spreadsheet runs text that begins so, unless it is a plain number.
_FORMULA = re.compile(r"(?![-+][\d.]+(?:[eE][-+]?\d+)?\Z)(?:\s*[=+\-@]|[\t\r])")


def write_delimited(
    sheet: Sheet, file: BinaryIO, progress: Reporter, separator: str = ",", head: bool = True
) -> None:
    if head:
        file.write(_lines(sheet.head, separator))
    for cells in sheet.pieces(progress):
        file.write(_lines(cells, separator))


def _lines(cells: Array, separator: str) -> bytes:
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows(map(_guarded, cells.tolist()))
    return text.getvalue().encode(errors="replace")  # a file's name need not be valid Unicode


def _guarded(cells: list[Any]) -> list[Any]:
    return [f"'{cell}" if type(cell) is str and _FORMULA.match(cell) else cell for cell in cells]
