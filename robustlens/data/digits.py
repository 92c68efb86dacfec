"""The digits with which a column was written, so that a computed value does not claim more."""

from decimal import Decimal

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.data.table import Table, as_text

MOST_READ = 1000  # cells, spread over the column
USUAL = 0.9  # the share of cells that sets the digits: a slip or a computed cell has more than its column


def with_column_digits(table: Table, name: str, values: Array) -> Array:
    """Rounded to the column's decimals or to its significant digits, whichever is coarser.

    A column is written with a fixed number of one of them, and the other then hardly binds.
    A value that would become 0 keeps its first digit.
    """
    written = _written(table, name)
    if not written:
        return np.array(values, dtype=float)
    decimals = _usual([max(0, -int(number.as_tuple().exponent)) for number in written])
    significant = _usual([len(number.as_tuple().digits) for number in written])
    rounded = [_rounded(value, decimals, significant) for value in np.ravel(values).tolist()]
    return np.array(rounded, dtype=float).reshape(np.shape(values))


def _written(table: Table, name: str) -> list[Decimal]:
    """Zeros say nothing of the digits."""
    column = table.numbers[:, table.positions[name]]
    cells = column[np.isfinite(column) & (column != 0)]
    return [Decimal(as_text(cell)) for cell in cells[:: len(cells) // MOST_READ + 1].tolist()]


def _usual(counts: list[int]) -> int:
    return int(np.quantile(counts, USUAL, method="higher"))


def _rounded(value: float, decimals: int, significant: int) -> float:
    if not np.isfinite(value):
        return value
    first = -Decimal(value).adjusted()  # the decimal place of the first digit
    # Whole digits stay: 1,034 is not 1,030 because most of its column is below a thousand.
    places = min(decimals, max(0, first + significant - 1))
    return round(value, places) or round(value, first)
