"""Files that each hold one spectrum: positions, then values."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.data.dataset import position_on_axis
from robustlens.data.source import ReadOptions
from robustlens.data.table import Table, as_text, table_of
from robustlens.readers.reading import check_size
from robustlens.readers.text import delimited
from robustlens.wording import counted, listed


def read_spectra(paths: list[Path], options: ReadOptions, progress: Reporter) -> tuple[Table, list[Path]]:
    """The table, and the files that are in it."""
    spectra: dict[Path, Array] = {}
    remarks: dict[str, list[str]] = {}
    for index, path in enumerate(paths):
        progress.step(index, len(paths))
        try:
            reading = delimited.read(path, replace(options, variables=(), transpose=False), Reporter())
        except InputError:
            continue
        if reading.question:
            raise InputError(f"In {path.name}, {reading.question} Choose the decimal mark.")
        numbers = reading.table.numbers
        if numbers.shape[1] == 1 and any("counts the rows" in note for note in reading.table.notes):
            numbers = np.column_stack([np.arange(1.0, len(numbers) + 1), numbers])
        numbers = numbers[~np.isnan(numbers[:, 0])] if numbers.size else numbers
        if numbers.shape[1] == 2 and len(np.unique(numbers[:, 0])) == len(numbers) > 1:
            spectra[path] = numbers[np.argsort(numbers[:, 0])].T
            check_size(len(paths) * len(numbers))
            for note in (*reading.doubts, *reading.table.notes):
                if not note.startswith(("No header", "Skipped above", "The first column", "The text is not")):
                    remarks.setdefault(note, []).append(path.name)
    if not spectra:
        raise InputError("None of its files holds a spectrum in two columns.")
    axis = np.frombuffer(Counter(x.tobytes() for x, _ in spectra.values()).most_common(1)[0][0])
    wanted = np.array([position_on_axis(name) for name in options.variables], dtype=float)
    if len(wanted) and not np.isnan(wanted).any():  # on a model's axis, none depends on the others
        axis = np.unique(wanted)
    moved = [path.name for path, (x, _) in spectra.items() if not np.array_equal(x, axis)]
    values = np.array([y if np.array_equal(x, axis) else _resampled(x, y, axis) for x, y in spectra.values()])
    notes = [f"{listed(names, 3)}: {note}" for note, names in list(remarks.items())[:10]]
    if moved:
        notes.append(
            f"Interpolated {counted(len(moved), 'spectrum', 'spectra')} "
            f"onto the common axis: {listed(moved)}."
        )
    table = table_of(values, [as_text(point) for point in axis.tolist()])
    return replace(table, notes=tuple(notes)), list(spectra)


def _resampled(x: Array, y: Array, axis: Array) -> Array:
    """More than half a step beyond its ends, a spectrum is missing."""
    slack = np.median(np.diff(x)) / 2
    return np.where((axis >= x[0] - slack) & (axis <= x[-1] + slack), np.interp(axis, x, y), np.nan)
