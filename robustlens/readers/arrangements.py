"""Files that hold no table of samples in rows: one spectrum, x,y pairs, or the long format."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from robustlens.data.dataset import given_name
from robustlens.data.source import ReadOptions
from robustlens.data.table import Table
from robustlens.readers.long import widened
from robustlens.readers.reading import Reading, Spectrum
from robustlens.readers.spectra import spectra_table

Reader = Callable[[ReadOptions], Reading]


def plain(options: ReadOptions) -> ReadOptions:
    """For the file's columns as they stand."""
    return replace(options, arrangement="table", transpose=False, variables=())


def arranged(read: Reader, options: ReadOptions, name: str) -> Reading:
    """The file with a row for each sample. An arrangement says where those are, so nothing is transposed."""
    flat = read(plain(options))
    if options.arrangement == "long":
        table = widened(flat.table, _value_column(flat.table, options))
    elif options.arrangement == "pairs":
        table, flat = _pairs(flat, read, options)
    else:
        table = spectra_table({name: [_one_spectrum(flat, options)]}, options).table
    notes = (*flat.table.notes, *table.notes)
    return replace(flat, table=replace(table, notes=notes), counted_from=None)


def columns_of(reading: Reading, width: int) -> Array:
    """The numbers, with an axis that was taken for a counter of rows if they would be a column short."""
    numbers = reading.table.numbers
    if reading.counted_from is None or numbers.shape[1] != width - 1:
        return numbers
    return np.column_stack([reading.counted_from + np.arange(len(numbers)), numbers])


def _value_column(table: Table, options: ReadOptions) -> str:
    by_number = {str(number): name for number, name in enumerate(table.columns, 1)}
    if not table.numeric:
        raise InputError("It has no column of numbers.")
    chosen = options.value_column or table.numeric[-1]
    name = chosen if table.has(chosen) else by_number.get(chosen, "")
    if name not in table.positions:
        raise InputError(f"It has no column {chosen!r} of numbers.")
    return name


def _one_spectrum(flat: Reading, options: ReadOptions) -> Spectrum:
    value = _value_column(flat.table, options)
    numbers = columns_of(flat, 2)
    if numbers.shape[1] < 2:
        raise InputError("One spectrum needs a column of positions and a column of values.")
    spectrum = _spectrum(numbers[:, 0], flat.table.numbers[:, flat.table.positions[value]], "The spectrum")
    return replace(spectrum, notes=(f"Its values are column {value}.",) if numbers.shape[1] > 2 else ())


def _spectrum(x: Array, y: Array, what: str) -> Spectrum:
    known = ~np.isnan(x)
    positions, order = np.unique(x[known], return_index=True)
    if not len(positions) == known.sum() > 1:
        raise InputError(f"{what} has no axis: its first column must hold distinct positions.")
    return Spectrum(positions, y[known][order])


def _pairs(flat: Reading, read: Reader, options: ReadOptions) -> tuple[Table, Reading]:
    """With the reading whose header names the samples, which often stands above that of x and y."""
    names = flat.table.numeric
    if not names or len(names) % 2:
        raise InputError(
            f"Pairs need an even number of numeric columns, and it has {len(names)}. Drop the odd one."
        )
    top = flat.extent.header or flat.extent.first if flat.extent else 0
    if not _labels(names) and options.header is None and top > 1:
        with suppress(InputError):  # the line above may be anything
            above = read(replace(plain(options), header=top - 1))
            if _labels(above.table.numeric) and above.table.numbers.shape == flat.table.numbers.shape:
                flat = above
    labels = _labels(flat.table.numeric) or [str(number + 1) for number in range(len(names) // 2)]
    x = flat.table.numbers.T[::2]
    y = flat.table.numbers.T[1::2]
    spectra = {label: [_spectrum(x[j], y[j], f"Pair {label}")] for j, label in enumerate(labels)}
    return spectra_table(spectra, options).table.renamed({"file": "sample"}), flat


def _labels(names: Sequence[str]) -> list[str]:
    """The names of the y columns, or else of the x columns, if those tell most of the pairs apart."""
    for side in (names[1::2], names[::2]):
        if len(set(map(given_name, side)) - {""}) > len(side) / 2:
            return list(side)
    return []
