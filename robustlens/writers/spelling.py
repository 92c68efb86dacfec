"""Numeric cells as they were typed, spelt so that the written file reads back to the same numbers."""

from collections.abc import Sequence
from contextlib import suppress
from math import isnan, log

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.data.table import Table
from robustlens.readers.text.cells import Kind, read_cell
from robustlens.writers.sheets import as_typed


def with_point(text: str, value: float) -> str:
    """`value` is what the text was read as. Written files have decimal points: 1.234,50 becomes 1234.50."""
    with suppress(ValueError):
        if float(text) == value:
            return text
    cell = read_cell(text)
    has_comma = cell.point is None and cell.comma is not None
    if cell.is_ambiguous and cell.point and cell.comma and value and not isnan(value):
        # The two readings are a thousandfold apart, and a cell like <1,000 may have been halved.
        has_comma = abs(log(abs(cell.comma / value))) < abs(log(abs(cell.point / value)))
        if not has_comma:
            return text.replace(",", "")
    if not has_comma:
        return text
    return text.replace(".", "").replace(",", ".")


def is_plain(text: str) -> bool:
    """Whether the cell's number says all that its text does, unlike that of <0.05, 12% or n.d."""
    return read_cell(text).kind in (Kind.EMPTY, Kind.NUMBER)


def typed_column(texts: Array, values: Array, plain_as_numbers: bool) -> Array:
    """A cell whose text was not kept is its number."""
    cells = as_typed(values)
    kept = texts != ""
    if plain_as_numbers:
        kept[kept] = [not is_plain(text) for text in texts[kept].tolist()]
    cells[kept] = list(map(with_point, texts[kept].tolist(), values[kept].tolist()))
    return cells


def cells_at(table: Table, rows: Sequence[int], names: Sequence[str]) -> Array:
    """Single cells, as numbers where those say it all."""
    places = list(zip(rows, names, strict=True))
    texts = np.array([table.cell(row, name) for row, name in places], dtype=object)
    values = np.array([table.numbers[row, table.positions[name]] for row, name in places])
    return typed_column(texts, values, plain_as_numbers=True)
