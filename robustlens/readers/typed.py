"""Tables from columns that say what they hold, as those of Parquet files and DataFrames do."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.data.dataset import is_named_like_id
from robustlens.data.table import Table, with_finite_numbers
from robustlens.data.typed import LONG_NUMBER, TypedCells
from robustlens.readers.names import is_counter

PANDAS_INDEX = "__index_level_0__"


def only_counts(name: str, values: Array) -> bool:
    """A saved index. Under the name X it could as well be a coordinate."""
    return name != "X" and is_counter(name, values, has_header=True)


def holds_codes(name: str, variables: Collection[str]) -> bool:
    """Whether a column of numbers is also kept as text."""
    return name not in variables and (is_named_like_id(name) or name == PANDAS_INDEX)


def has_long_numbers(values: Array) -> bool:
    """Whether whole numbers may have lost digits as these floats."""
    return bool(np.any(np.abs(values) >= LONG_NUMBER))


def table_of_columns(
    names: Sequence[str],
    rows: int,
    numbers: dict[str, Array],
    text: dict[str, Array],
    notes: Sequence[str],
    infinities: Counter[str] | None = None,
    typed: Mapping[str, Array] | None = None,
) -> Table:
    """The numbers are copied. `typed` holds the text of numeric columns whose numbers do not spell it."""
    numeric = tuple(name for name in names if name in numbers)
    table = Table(
        name="",
        columns=tuple(name for name in names if name in numbers or name in text),
        numeric=numeric,
        numbers=np.column_stack([*(numbers[name] for name in numeric), np.zeros((rows, 0))]),
        text={name: text[name] for name in names if name in text},
        typed=TypedCells.of({name: cells for name, cells in (typed or {}).items() if name not in text}),
        notes=tuple(notes),
    )
    return with_finite_numbers(table, infinities)
