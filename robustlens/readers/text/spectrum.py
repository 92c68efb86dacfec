"""A text file as one spectrum: positions in its first column, and values in another."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.data.dataset import is_axis, is_named_like_id
from robustlens.data.source import ReadOptions
from robustlens.readers.choices import column_called, dropped_among
from robustlens.readers.reading import Question, Reading, Spectrum
from robustlens.readers.spectra import model_axis
from robustlens.readers.text import delimited
from robustlens.wording import listed

MOST_COLUMNS = 12  # more are samples side by side
COUNTER = "(counter)"  # stands for a first column that the table left out
_AXIS_NAME = re.compile(r"(?i)wave|\bnm\b|cm-1|cm⁻¹|1/cm|raman|m/z|theta|λ")


def spectra(path: Path, options: ReadOptions, could_be_table: bool = False) -> list[Spectrum]:
    """One or none. Where the file `could_be_table` instead, it takes more to count as a spectrum."""
    plain = replace(options, variables=(), transpose=False, arrangement="table", drop=(), value_column="")
    try:
        reading = delimited.read(path, plain, Reporter())
    except InputError:
        return []
    table = reading.table
    columns = {name: table.numbers[:, place] for name, place in table.positions.items()}
    names = list(table.columns)
    if reading.counted_from is not None:
        names.insert(0, COUNTER)
        if len(columns) == 1:
            columns = {COUNTER: reading.counted_from + np.arange(len(table), dtype=float), **columns}
    dropped = dropped_among(names, options)
    if len(kept := [name for name in columns if name not in dropped]) < 2:
        return []
    axis, *offered = kept
    rows = np.flatnonzero(~np.isnan(columns[axis]))
    positions = columns[axis][rows]
    labelled = any(name not in columns and name not in dropped for name in table.columns)
    if len(offered) == 1:
        fits = is_axis(positions) if could_be_table else _is_ordered(positions, labelled)
    else:
        fits = not labelled and _is_axis_of_several(axis, positions, len(kept), options, could_be_table)
    if not fits:
        return []
    if reading.question:
        raise Question(f"In {path.name}, {reading.question} Choose the decimal mark.")
    chosen = _value_column(names, offered, options)
    rows = rows[np.argsort(positions)]
    values = columns[chosen][rows]
    notes = _remarks(reading)
    return [Spectrum(columns[axis][rows], values, notes, offered=tuple(offered), column=chosen)]


def _is_ordered(positions: Array, labelled: bool) -> bool:
    """A list of peaks need not be evenly spaced, and a scan need not be in order."""
    if not len(np.unique(positions)) == len(positions) > 1:
        return False
    steps = np.diff(positions)
    return is_axis(np.sort(positions)) or (not labelled and bool(np.all(steps > 0) or np.all(steps < 0)))


def _is_axis_of_several(
    name: str, positions: Array, width: int, options: ReadOptions, could_be_table: bool
) -> bool:
    """An ordinary table can begin with a rising column too: a number, a year or a depth."""
    if not is_axis(positions) or is_named_like_id(name):
        return False
    if options.transpose or options.arrangement in ("pairs", "long"):  # the columns are several samples
        return False
    if options.value_column:
        return True
    counts = bool(np.all(np.abs(np.diff(positions)) == 1))
    expected = not could_be_table or model_axis(options) is not None
    return width <= MOST_COLUMNS and (bool(_AXIS_NAME.search(name)) or (expected and not counts))


def _value_column(names: list[str], offered: list[str], options: ReadOptions) -> str:
    chosen = column_called(options.value_column, names) if options.value_column else offered[-1]
    if chosen is not None and chosen in offered:
        return chosen
    if "value_column" in options.remembered and len(offered) == 1:
        return offered[0]
    raise InputError(f"There is no value column {options.value_column}. It has {listed(offered)}.")


def _remarks(reading: Reading) -> tuple[str, ...]:
    return tuple(note for note in (*reading.doubts, *reading.table.notes) if note not in reading.routine)
