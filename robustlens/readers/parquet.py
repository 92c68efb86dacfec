"""Parquet files, whose columns say what they hold."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.data.source import ReadOptions
from robustlens.data.table import text_array
from robustlens.data.typed import MOST_TYPED
from robustlens.readers.choices import dropped_among, dropped_notes, refuse_options
from robustlens.readers.format import Format
from robustlens.readers.names import unique_names
from robustlens.readers.reading import Reading, check_size, refusing_damage
from robustlens.readers.spelt import SpeltNumbers, cell_text
from robustlens.readers.text.structure import clean_name
from robustlens.readers.typed import has_long_numbers, holds_codes, only_counts, table_of_columns


def read(path: Path, options: ReadOptions, progress: Reporter) -> Reading:
    with _opened(path, options) as file:
        check_size(file.metadata.num_rows * file.metadata.num_columns)
        with refusing_damage("a Parquet file"):
            columns = file.read()
        return _reading(columns, _index(file), 0, options, Counter(), SpeltNumbers(options))


def pieces(path: Path, options: ReadOptions, progress: Reporter, cells: int) -> Iterator[Reading]:
    with _opened(path, options) as file:
        if not file.metadata.num_rows:
            raise InputError("It has no data.")
        size = max(1, cells // max(file.metadata.num_columns, 1))
        done = 0
        infinities: Counter[str] = Counter()
        spelt = SpeltNumbers(options)
        index = _index(file)
        # One group at a time: over a whole file the library keeps all that it has read.
        for group in range(file.num_row_groups):
            batches = file.iter_batches(size, row_groups=[group], use_threads=False)
            while True:
                with refusing_damage("a Parquet file"):
                    batch = next(batches, None)
                if batch is None:
                    break
                progress.step(done := done + len(batch), file.metadata.num_rows)
                yield _reading(batch, index, done - len(batch), options, infinities, spelt)


def _opened(path: Path, options: ReadOptions) -> Any:
    try:
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise InputError("Parquet needs an extra: install robustlens[parquet].") from None
    refuse_options(options, "A Parquet file", "lines", "value_column")
    if options.transpose:
        raise InputError("A Parquet file cannot be transposed.")
    with refusing_damage("a Parquet file"):
        return ParquetFile(path, buffer_size=1 << 16, pre_buffer=False)


def _index(file: Any) -> dict[str, range | None]:
    """The levels of pandas' index. A range is not stored as a column, but only described."""
    with refusing_damage("a Parquet file"):
        levels = (file.schema_arrow.pandas_metadata or {}).get("index_columns", [])
        index: dict[str, range | None] = {clean_name(each): None for each in levels if isinstance(each, str)}
        for each in levels:
            if isinstance(each, dict) and each["name"] is not None:
                counts = range(each["start"], each["stop"], each["step"])
                if len(counts) == file.metadata.num_rows:  # else another program has changed the rows
                    index[clean_name(str(each["name"]))] = counts
    return index


def _reading(
    columns: Any,
    index: dict[str, range | None],
    before: int,
    options: ReadOptions,
    infinities: Counter[str],
    spelt: SpeltNumbers,
) -> Reading:
    from pyarrow import array

    if not len(columns):
        raise InputError("It has no data.")
    ranges = {name: counts[before : before + len(columns)] for name, counts in index.items() if counts}
    names, notes = unique_names([*map(clean_name, columns.column_names), *ranges])
    counted = names[columns.num_columns :]
    levels = {*index.keys() - ranges.keys(), *counted}
    dropped = dropped_among(names, options)
    numbers = {}
    text = {}
    typed = {}
    small = len(columns) * len(names) <= MOST_TYPED
    wanted = set(options.variables)
    for name, column in zip(names, [*columns.columns, *map(array, ranges.values())], strict=True):
        if name in dropped:
            continue
        if _is_numeric(column) or (column.type == "bool" and name in wanted):
            numbers[name] = np.asarray(column.cast("float64", safe=False), dtype=float)
        if not wanted and name in numbers and len(levels) < 2 and only_counts(name, numbers[name]):
            del numbers[name]
        elif name not in numbers or holds_codes(name, wanted) or (name in levels and name not in wanted):
            text[name] = _texts(column)
        elif _says_more(column, numbers[name], small):
            typed[name] = _texts(column)
    worded = [name for name in text if name not in numbers]
    # Beside a model's variables all stays text, so that every piece has the same columns of numbers.
    unsure = {
        name: text[name] for name in worded if (spelt.is_wanted(name) if wanted else name not in levels)
    }
    notes = [*notes, *dropped_notes(dropped), *spelt.move(list(unsure), numbers, text)]
    typed |= {name: cells for name, cells in unsure.items() if name in numbers}
    names = [*counted, *names[: columns.num_columns]]
    table = table_of_columns(names, len(columns), numbers, text, notes, infinities, typed)
    return Reading(table, question=spelt.question)


def _is_numeric(column: Any) -> bool:
    from pyarrow import types

    return any(test(column.type) for test in (types.is_integer, types.is_floating, types.is_decimal))


def _says_more(column: Any, values: Array, small: bool) -> bool:
    """Than its floats do: by the digits of a long whole number, or the last zeros of a decimal."""
    from pyarrow import types

    if types.is_floating(column.type):
        return False
    return has_long_numbers(values) or (small and types.is_decimal(column.type))


def _texts(column: Any) -> Array:
    return text_array([cell_text(cell) for cell in column.to_pylist()])


FORMAT = Format(
    title="Parquet",
    suffixes=(".parquet", ".pq"),
    read=read,
    pieces=pieces,
    options=("decimal", "below_limit"),
)
