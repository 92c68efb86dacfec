"""A column's numbers, however it was read."""

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced
from robustlens.data.memo import derived
from robustlens.data.table import Table
from robustlens.data.times import MOST_PROBED, numbers_in


@derived
def numbers_of(table: Table, name: str) -> Array:
    """New samples bring all but the model's variables as text. Words, or an absent column, give NaN."""
    if name in table.positions:
        return table.numbers[:, table.positions[name]]
    if name in table.text and _are_mostly_numbers(table.text[name]):
        return numbers_in(table.text[name])
    return np.full(len(table), np.nan)


def holds_numbers(table: Table, name: str) -> bool:
    return name in table.positions or not np.isnan(numbers_of(table, name)).all()


def _are_mostly_numbers(cells: Array) -> bool:
    filled = cells[cells != ""]
    some = filled[evenly_spaced(len(filled), MOST_PROBED)]
    return int(np.count_nonzero(~np.isnan(numbers_in(some)))) > len(some) / 2
