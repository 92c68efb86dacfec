"""Corrections to single cells. They lie over the table, which stays as it was read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import isclose

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.data.table import Table

CONFIRMED = "this value is right"  # a reason that ends so vouches for a value that was edited before


@dataclass(frozen=True)
class Edit:
    row: int  # from 0
    variable: str
    value: float | None  # None is missing
    reason: str = ""


class Overlay:
    """Missing codes and edits, ready to lay over any rows of these variables. A cell's last edit counts."""

    def __init__(self, names: Sequence[str], codes: Sequence[float], edits: Sequence[Edit]) -> None:
        places = {name: place for place, name in enumerate(names)} if edits else {}
        latest = {(e.row, places[e.variable]): e.value for e in edits if e.variable in places}
        self._codes = stored_codes(codes)
        self._values = np.array(list(latest.values()), dtype=float)
        self._rows, self._columns = np.array(list(latest), dtype=np.intp).reshape(-1, 2).T

    def over(self, values: Array, rows: Array | None = None) -> Array:
        """`values` holds these rows, or all. It is never changed, and is copied only if need be."""
        if self._codes:
            values = np.where(np.isin(values, self._codes), np.nan, values)
        if not len(self._rows):
            return values
        values = values if self._codes else values.copy()
        if rows is None:
            values[self._rows, self._columns] = self._values
            return values
        order = np.argsort(rows)
        first, last = (np.searchsorted(rows[order], self._rows, side) for side in ("left", "right"))
        for edit in np.flatnonzero(last > first):
            values[order[first[edit] : last[edit]], self._columns[edit]] = self._values[edit]
        return values


def stored_codes(codes: Iterable[float]) -> tuple[float, ...]:
    """The values that stand for these codes. Data that were float32 hold -99.9 as -99.90000153."""
    values = []
    for code in codes:
        with np.errstate(over="ignore"):
            single = float(np.float32(code))
        values.append(code)
        # Beyond the range of float32, a code would turn into zero or infinity.
        if single != code and isclose(single, code, rel_tol=1e-7):
            values.append(single)
    return tuple(values)


def by_cell(edits: Iterable[Edit]) -> dict[tuple[int, str], Edit]:
    """The edit that counts, for each row and variable that has one."""
    return {(edit.row, edit.variable): edit for edit in edits}


def confirms(table: Table, edit: Edit) -> bool:
    """Whether it only gives a cell the value that it has in the file."""
    return bool(edit.value == table.numbers[edit.row, table.positions[edit.variable]])
