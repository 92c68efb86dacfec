"""Spectra from several files, as one table on a common axis."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.data.dataset import position_on_axis
from robustlens.data.source import ReadOptions
from robustlens.data.table import Table, as_text, table_of
from robustlens.readers.reading import Spectrum, check_size
from robustlens.wording import counted, listed


def read_spectra(
    files: Mapping[Path, Callable[[Path, ReadOptions], list[Spectrum]]],
    options: ReadOptions,
    progress: Reporter,
) -> tuple[Table, list[Path]]:
    """The table, and the file of each row. Each file comes with the function that reads it."""
    spectra: list[tuple[Array, Array]] = []
    used: list[Path] = []
    remarks: dict[str, list[str]] = {}
    for index, (path, spectra_in) in enumerate(files.items()):
        progress.step(index, len(files))
        for spectrum in spectra_in(path, options):
            spectra.append((spectrum.positions, spectrum.values))
            used.append(path)
            check_size(max(len(files), len(spectra)) * len(spectrum.values))
            for note in spectrum.notes:
                remarks.setdefault(note, []).append(path.name)
    if not spectra:
        raise InputError("None of its files holds a spectrum in two columns.")
    axis = np.frombuffer(Counter(x.tobytes() for x, _ in spectra).most_common(1)[0][0])
    wanted = np.array([position_on_axis(name) for name in options.variables], dtype=float)
    if len(wanted) and not np.isnan(wanted).any():  # on a model's axis, none depends on the others
        axis = np.unique(wanted)
    moved = [path.name for path, (x, _) in zip(used, spectra, strict=True) if not np.array_equal(x, axis)]
    values = np.array([y if np.array_equal(x, axis) else _resampled(x, y, axis) for x, y in spectra])
    notes = [f"{listed(names, 3)}: {note}" for note, names in list(remarks.items())[:10]]
    if moved:
        notes.append(
            f"Interpolated {counted(len(moved), 'spectrum', 'spectra')} "
            f"onto the common axis: {listed(moved)}."
        )
    table = table_of(values, [as_text(point) for point in axis.tolist()])
    return replace(table, notes=tuple(notes)), used


def _resampled(x: Array, y: Array, axis: Array) -> Array:
    """More than half a step beyond its ends, a spectrum is missing."""
    slack = np.median(np.diff(x)) / 2
    return np.where((axis >= x[0] - slack) & (axis <= x[-1] + slack), np.interp(axis, x, y), np.nan)
