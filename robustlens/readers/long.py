"""The long format: one line for each value, with its sample and its position or variable."""

import re

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from robustlens.data.dataset import is_named_like_id
from robustlens.data.table import Table, as_text
from robustlens.readers.axes import are_smooth, is_steady, only_count
from robustlens.readers.names import unique_names
from robustlens.readers.reading import check_size
from robustlens.wording import flag

MOST_COLUMNS = 8  # of a table that is searched for the format unasked
HEAD_ROWS = 50_000
FULL = 0.7  # the share of its cells that the wide table must have, to be offered
FULL_IF_NAMED = 0.15  # the same where words name the variables, as few samples are tested for everything
FIRST_ROWS = 30  # among which something must repeat
_NAMES_VARIABLES = re.compile(r"(?i)analy[st]|param|variable|compound|element|determin|substance|gene|test")


def long_position(table: Table) -> str | None:
    """The column that names the variables, if the table looks long."""
    if not (3 <= len(table.columns) <= MOST_COLUMNS and table.numeric and len(table) > 3):
        return None
    value = table.numeric[-1]
    is_only_value = [name for name in table.numeric if not is_named_like_id(name)] == [value]
    # Beside other measurements, only a sample's lines in a row are sign enough.
    top = table.take(slice(FIRST_ROWS if is_only_value else 2))
    if all(len(set(top.column(name).tolist())) == len(top) for name in table.columns if name != value):
        return None
    head = table.take(slice(HEAD_ROWS))
    for position in _positions(head, value):
        worded = position not in head.positions
        if (not worded or is_only_value) and (places := _places(head, position, value)):
            rows, columns, _ = places
            shape = rows.max() + 1, columns.max() + 1
            if min(shape) > 1 and len(head) >= (FULL_IF_NAMED if worded else FULL) * shape[0] * shape[1]:
                return position if worded or _is_axis_of_curves(head, position, rows, columns) else None
    return None


def _is_axis_of_curves(table: Table, position: str, rows: Array, columns: Array) -> bool:
    """With nothing but a sample, a steady position and a value, the curves may be noisy."""
    if len(table.columns) == 3 and is_steady(np.unique(table.column(position))):
        return True
    return are_smooth(table.numbers[rows == 0, -1:][np.argsort(columns[rows == 0])])


def widened(table: Table, value: str) -> Table:
    """One row for each sample. What tells the samples apart becomes their label and metadata."""
    likeliest = _positions(table, value)[:MOST_COLUMNS]
    found = ((name, places) for name in likeliest if (places := _places(table, name, value)))
    if not (best := next(found, None)):
        raise InputError(
            "It is not in the long format, where each line holds a sample, a position or variable, and "
            f"their one value. Look for repeated lines, and drop any column of other values{flag('--drop')}."
        )
    position, (rows, columns, keys) = best
    firsts, heads = (np.unique(codes, return_index=True)[1] for codes in (rows, columns))
    check_size(len(firsts) * len(heads))
    numbers = np.full((len(firsts), len(heads)), np.nan)
    numbers[rows, columns] = table.numbers[:, table.positions[value]]
    names, renamed = unique_names([*keys, *map(as_text, table.column(position)[heads].tolist())])
    samples = table.take(firsts)
    notes = [f"Column {position} names the variables, and column {value} holds their values."]
    notes += [
        f"Column {name} describes the variables, and was left out."
        for name in table.columns
        if name not in (position, value, *keys)
    ]
    return Table(
        name="",
        columns=tuple(names),
        numeric=tuple(names[len(keys) :]),
        numbers=numbers,
        text={name: samples.words(name) for name in keys},
        notes=(*notes, *renamed),
    )


def _positions(table: Table, value: str) -> list[str]:
    """The columns that could name the variables, the likeliest first."""
    ranks = {}
    for name in table.columns:
        if name != value and not is_named_like_id(name):
            cells = table.column(name)
            if cells.dtype == object:
                ranks[name] = (2, 0 if _NAMES_VARIABLES.search(name) else len(set(cells)))
            elif not np.isnan(levels := np.unique(cells)).any():
                rank = 3 if not is_steady(levels) else 1 if only_count(levels) else 0
                ranks[name] = (rank, -int(np.count_nonzero(cells[1:] != cells[:-1])))
    return sorted(ranks, key=ranks.__getitem__)


def _keys(table: Table, name: str) -> Array:
    """The samples 1.1 and 1.10 are two."""
    has_text = any(table.typed_cells([name])[:, 0])
    return table.words(name) if has_text else table.column(name)


def _places(table: Table, position: str, value: str) -> tuple[Array, Array, list[str]] | None:
    """Each line's row and column in the wide table, and the columns that tell the samples apart."""
    import pandas as pd

    def codes(cells: Array, sort: bool = False) -> Array:
        return np.asarray(pd.factorize(cells, sort=sort, use_na_sentinel=False)[0])

    columns = codes(table.column(position), sort=position not in table.text)
    heads = np.unique(columns, return_index=True)[1]
    rows = np.zeros(len(table), np.intp)
    keys: list[str] = []
    for name in (name for name in table.columns if name not in (position, value)):
        own = codes(_keys(table, name))
        if not own.any() or np.any(own != own[heads][columns]):  # else it is such as the variable's unit
            rows = codes(rows * len(table) + own)
            keys = [*keys, name]
    distinct = codes(rows * len(heads) + columns).max() + 1 == len(table)
    return (rows, columns, keys) if distinct and len(table) > 1.5 * (rows.max() + 1) else None
