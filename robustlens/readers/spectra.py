"""Spectra from one file or several, as one table on a common axis."""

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
from robustlens.data.table import Table, as_text, text_array, with_finite_numbers
from robustlens.readers.reading import Question, Reading, Spectrum, check_size
from robustlens.wording import counted, flag, listed

ALONE = (
    "This is one spectrum. A saved model can judge it, but a fit compares many: "
    "open their folder, or choose several files at once."
)
MOST_NOTES = 10  # of each kind


def read_spectra(
    files: Mapping[Path, Callable[[Path, ReadOptions], list[Spectrum]]],
    options: ReadOptions,
    progress: Reporter,
) -> tuple[dict[Path, list[Spectrum]], dict[Path, str]]:
    """The spectra in each file, and why others were refused. Each comes with the function that reads it."""
    found = {}
    refused = {}
    cells = 0
    for index, (path, spectra_in) in enumerate(files.items()):
        progress.step(index, len(files))
        try:
            spectra = spectra_in(path, options)
        except Question:
            raise
        except InputError as error:
            refused[path] = str(error)
            continue
        if spectra:
            found[path] = spectra
            check_size(cells := cells + sum(len(each.values) for each in spectra))
    units = Counter(each.unit for spectra in found.values() for each in spectra if each.unit)
    usual = max(units, key=units.__getitem__, default="")
    for path, spectra in list(found.items()):
        if others := {each.unit for each in spectra} - {usual, ""}:
            refused[path] = f"Its axis is in {min(others)}, and that of the others in {usual}."
            del found[path]
    widths = Counter(len(spectra[0].offered) or 1 for spectra in found.values())
    for path, spectra in list(found.items()):
        if len(spectra[0].offered) not in (0, 1, widths.most_common(1)[0][0]):
            refused[path] = "Its columns are not those of the others."
            del found[path]
    return found, refused


def spectra_table(files: Mapping[str, list[Spectrum]], options: ReadOptions) -> Reading:
    """A row for each spectrum, labelled by the name of its file and, if that has several, by its number."""
    spectra = [each for found in files.values() for each in found]
    sources = [name for name, found in files.items() for _ in found]
    labels = _labels(files)
    unit = _common_unit(spectra)
    axis = _common_axis(spectra, options)
    values, changes = _on_axis(spectra, axis, text_array(labels))

    text = {"file" if len(spectra) == len(files) else "spectrum": text_array(labels)}
    if len(spectra) > len(files) > 1:
        text["source"] = text_array(sources)
    words, measures = _facts(spectra)
    points = [as_text(point) for point in axis.tolist()]
    notes = [*_remarks(sources, spectra), *changes]
    if len(spectra) == 1 and not options.variables:
        notes.append(ALONE)
    table = Table(
        name="",
        columns=(*text, *words, *points),
        numeric=(*measures, *points),
        numbers=np.column_stack([*measures.values(), values]) if measures else values,
        text=text | words,
        notes=tuple(notes),
        axis_unit=unit,
    )
    reading = Reading(with_finite_numbers(table), _mixed_quantities(labels, spectra))
    return _with_value_columns(reading, spectra, options)


def _labels(files: Mapping[str, list[Spectrum]]) -> list[str]:
    return [
        f"{name} #{number}" if len(found) > 1 else name
        for name, found in files.items()
        for number in range(1, len(found) + 1)
    ]


def _common_unit(spectra: list[Spectrum]) -> str:
    units = {each.unit for each in spectra} - {""}
    if len(units) > 1:
        raise InputError(f"Its spectra have axes in different units: {listed(sorted(units))}.")
    return min(units, default="")


def _on_axis(spectra: list[Spectrum], axis: Array, labels: Array) -> tuple[Array, list[str]]:
    """A row of values for each spectrum, and notes on those that were interpolated or are empty."""
    check_size(len(spectra) * len(axis))
    moved = np.array([not np.array_equal(each.positions, axis) for each in spectra])
    empty = np.array([not np.nan_to_num(each.values).any() for each in spectra])
    values = np.array(
        [_resampled(s, axis) if off else s.values for s, off in zip(spectra, moved, strict=True)]
    )
    values[empty] = np.nan
    notes = []
    if moved.any():
        notes.append(f"Interpolated {_count(moved)} onto the common axis: {listed(labels[moved])}.")
    if empty.any():
        notes.append(f"Empty, and so not analysed: {_count(empty)}, {listed(labels[empty])}.")
    return values, notes


def _with_value_columns(reading: Reading, spectra: list[Spectrum], options: ReadOptions) -> Reading:
    """Says which column was taken, where there was a choice."""
    several = [each for each in spectra if len(each.offered) > 1]
    if not several:
        return reading
    offered = several[0].offered
    taken = list(dict.fromkeys(each.column for each in several))
    words = f"The values are those of column {listed(taken)}"
    if options.value_column and len(taken) == 1:
        table = replace(reading.table, notes=(f"{words}.", *reading.table.notes))
        return replace(reading, table=table, value_columns=offered)
    doubt = f"{words}. The files offer {listed(offered)}: choose one{flag('--value-column')}."
    return replace(reading, doubts=(doubt, *reading.doubts), value_columns=offered)


def model_axis(options: ReadOptions) -> Array | None:
    wanted = np.array([position_on_axis(name) for name in options.variables], dtype=float)
    return np.unique(wanted) if len(wanted) and not np.isnan(wanted).any() else None


def _common_axis(spectra: list[Spectrum], options: ReadOptions) -> Array:
    if (axis := model_axis(options)) is not None:  # there, no spectrum depends on the others
        return axis
    return np.frombuffer(Counter(each.positions.tobytes() for each in spectra).most_common(1)[0][0])


def _resampled(spectrum: Spectrum, axis: Array) -> Array:
    """More than half a step beyond its ends, a spectrum is missing."""
    x = spectrum.positions
    y = spectrum.values
    slack = np.median(np.diff(x)) / 2
    return np.where((axis >= x[0] - slack) & (axis <= x[-1] + slack), np.interp(axis, x, y), np.nan)


def _facts(spectra: list[Spectrum]) -> tuple[dict[str, Array], dict[str, Array]]:
    """All as text, which makes them metadata; and those that are numbers as such, too."""
    names = dict.fromkeys(name for each in spectra for name, fact in each.facts.items() if fact != "")
    columns = {name: [each.facts.get(name, np.nan) for each in spectra] for name in names}
    return (
        {name: text_array([as_text(cell) for cell in cells]) for name, cells in columns.items()},
        {
            name: np.array(cells)
            for name, cells in columns.items()
            if all(isinstance(c, float) for c in cells)
        },
    )


def _remarks(sources: list[str], spectra: list[Spectrum]) -> list[str]:
    remarks: dict[str, dict[str, None]] = {}
    for source, spectrum in zip(sources, spectra, strict=True):
        for note in spectrum.notes:
            remarks.setdefault(note, {})[source] = None
    return [f"{listed(names, 3)}: {note}" for note, names in list(remarks.items())[:MOST_NOTES]]


def _mixed_quantities(labels: list[str], spectra: list[Spectrum]) -> tuple[str, ...]:
    kinds: dict[str, list[str]] = {}
    for label, spectrum in zip(labels, spectra, strict=True):
        if spectrum.quantity:
            kinds.setdefault(spectrum.quantity, []).append(label)
    each = listed(f"{kind} ({listed(names, 3)})" for kind, names in kinds.items())
    return (
        (f"The spectra measure different things, and are not converted: {each}.",) if len(kinds) > 1 else ()
    )


def _count(marked: Array) -> str:
    return counted(int(marked.sum()), "spectrum", "spectra")
