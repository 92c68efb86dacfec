"""Parquet files, whose columns say what they hold."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from algorithms import InputError
from algorithms.progress import Reporter
from robustlens.data.source import ReadOptions
from robustlens.data.table import as_text, text_array
from robustlens.readers.format import Format
from robustlens.readers.names import unique_names
from robustlens.readers.reading import Reading, check_size, refusing_damage
from robustlens.readers.text.structure import clean_name
from robustlens.readers.typed import holds_codes, only_counts, table_of_columns


def read(path: Path, options: ReadOptions, progress: Reporter) -> Reading:
    with _opened(path, options) as file:
        check_size(file.metadata.num_rows * file.metadata.num_columns)
        with refusing_damage("a Parquet file"):
            columns = file.read()
    return _reading(columns, options, Counter())


def pieces(path: Path, options: ReadOptions, progress: Reporter, cells: int) -> Iterator[Reading]:
    with _opened(path, options) as file:
        if not file.metadata.num_rows:
            raise InputError("It has no data.")
        size, done = max(1, cells // max(file.metadata.num_columns, 1)), 0
        infinities: Counter[str] = Counter()
        # One group at a time: over a whole file the library keeps all that it has read.
        for group in range(file.num_row_groups):
            batches = file.iter_batches(size, row_groups=[group], use_threads=False)
            while True:
                with refusing_damage("a Parquet file"):
                    batch = next(batches, None)
                if batch is None:
                    break
                progress.step(done := done + len(batch), file.metadata.num_rows)
                yield _reading(batch, options, infinities)


def _opened(path: Path, options: ReadOptions) -> Any:
    try:
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise InputError("Parquet needs an extra: install robustlens[parquet].") from None
    if options.transpose:
        raise InputError("A Parquet file cannot be transposed.")
    with refusing_damage("a Parquet file"):
        return ParquetFile(path, buffer_size=1 << 16, pre_buffer=False)


def _reading(columns: Any, options: ReadOptions, infinities: Counter[str]) -> Reading:
    from pyarrow import types

    if not len(columns):
        raise InputError("It has no data.")
    names, notes = unique_names([clean_name(name) for name in columns.column_names])
    numbers, text, wanted = {}, {}, set(options.variables)
    for name, column in zip(names, columns.columns, strict=True):
        if any(test(column.type) for test in (types.is_integer, types.is_floating, types.is_decimal)):
            numbers[name] = np.asarray(column.cast("float64", safe=False), dtype=float)
        if not wanted and name in numbers and only_counts(name, numbers[name]):
            del numbers[name]
        elif name not in numbers or holds_codes(name, wanted):
            text[name] = text_array(["" if cell is None else as_text(cell) for cell in column.to_pylist()])
    return Reading(table_of_columns(names, len(columns), numbers, text, notes, infinities))


FORMAT = Format(title="Parquet", suffixes=(".parquet", ".pq"), read=read, pieces=pieces)
