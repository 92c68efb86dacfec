"""A column's numbers, however it was read."""

import re

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced
from robustlens.data.memo import derived
from robustlens.data.table import Table
from robustlens.data.times import MOST_PROBED, numbers_in

FIRST = 50  # rows, and columns
_WITH_COMMA = re.compile(r"-?\d+,\d+")


@derived
def numbers_of(table: Table, name: str) -> Array:
    """New samples bring all but the model's variables as text. Words, or an absent column, give NaN."""
    if name in table.positions:
        return table.numbers[:, table.positions[name]]
    if name in table.text and _are_mostly_numbers(table, name):
        return numbers_in(table.text[name], has_decimal_commas(table))
    return np.full(len(table), np.nan)


def holds_numbers(table: Table, name: str) -> bool:
    return name in table.positions or not np.isnan(numbers_of(table, name)).all()


@derived
def has_decimal_commas(table: Table) -> bool:
    """As the first numbers were typed and read."""
    typed = table.typed_cells(table.numeric[:FIRST], slice(FIRST))
    numbers = table.numbers[:FIRST, :FIRST]
    return any(
        _WITH_COMMA.fullmatch(cell) and float(cell.replace(",", ".")) == number
        for cell, number in zip(typed.ravel(), numbers.ravel(), strict=True)
    )


def _are_mostly_numbers(table: Table, name: str) -> bool:
    cells = table.text[name]
    filled = cells[cells != ""]
    some = filled[evenly_spaced(len(filled), MOST_PROBED)]
    return int(np.count_nonzero(~np.isnan(numbers_in(some, has_decimal_commas(table))))) > len(some) / 2
