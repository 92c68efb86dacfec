"""Doubts on whether a file's samples are its rows, each with the options that would read it right."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from robustlens.data.dataset import Dataset, axis_of, given_name, is_named_like_id, position_on_axis
from robustlens.data.source import ReadOptions
from robustlens.data.table import Table, as_text
from robustlens.readers.arrangements import arranged, columns_of, plain
from robustlens.readers.axes import (
    FEWEST_CURVES,
    MOST_POINTS,
    are_like_curves,
    are_smooth,
    is_steady,
    only_count,
)
from robustlens.readers.long import long_position
from robustlens.readers.reading import Reading, Remedy
from robustlens.readers.sizes import annotations, column_naming_variables, count_unlike
from robustlens.readers.spectra import model_axis
from robustlens.wording import flag, listed

MOST_BEFORE_AXIS = 4
FEWEST_IN_SPECTRUM = 20
GLANCE_CELLS = 200_000
Pieces = Callable[[ReadOptions, int], Iterator[Reading]]  # by options, and cells at a time or 0 for all
Doubt = tuple[str, Remedy]

SPECTRUM = Remedy("Read as one spectrum", {"arrangement": "spectrum", "transpose": False})
PAIRS = Remedy("Read as pairs", {"arrangement": "pairs", "transpose": False})


def checked(pieces: Pieces, options: ReadOptions, cells: int, name: str) -> Iterator[Reading]:
    """The readings of a grid of cells, in the arrangement that was asked for or with doubts about it."""
    if options.arrangement == "cube":  # no grid, so its reader has arranged it
        yield from pieces(options, cells)
        return
    if options.arrangement != "table" and _follows_arrangement(pieces, options):
        yield arranged(lambda chosen: next(pieces(chosen, 0)), options, name)
        return
    doubt = None
    for index, reading in enumerate(_in_order(pieces, options, cells)):
        if options.transpose and not options.variables:
            reading = _under_its_axis(reading, pieces, options)
        if not index:
            doubt = _doubt_on(reading, pieces, options)
        if doubt:
            yield replace(
                reading, doubts=(doubt[0], *reading.doubts), remedies=reading.remedies | dict([doubt])
            )
        else:
            yield reading


def holds_several(flat: Reading) -> bool:
    """Whether the columns beside an axis are many spectra, and not the parts of one."""
    doubt = _doubt(flat, ReadOptions())
    return doubt is not None and doubt[1] is not SPECTRUM


def _follows_arrangement(pieces: Pieces, options: ReadOptions) -> bool:
    """New data need not come in the arrangement that a model remembers."""
    if "arrangement" not in options.remembered:
        return True
    head = _glance(pieces, replace(options, arrangement="table", transpose=False))
    return not head or _lacks_variables(head.table, options)


def _lacks_variables(table: Table, options: ReadOptions) -> bool:
    return len(table.numeric) < len(options.variables) / 2


def _glance(pieces: Pieces, options: ReadOptions) -> Reading | None:
    with suppress(InputError):
        return next(pieces(options, GLANCE_CELLS))
    return None


def _in_order(pieces: Pieces, options: ReadOptions, cells: int) -> Iterator[Reading]:
    """Without headers, a model's variables are the columns of numbers, wherever a label stands."""
    wanted = options.variables
    unnamed = wanted and not any(map(given_name, wanted))
    head = _glance(pieces, replace(options, variables=())) if unnamed else None
    found = head.table.numeric if head and not any(map(given_name, head.table.columns)) else ()
    if found == wanted or len(found) != len(wanted) or not found:
        yield from pieces(options, cells)
        return
    note = f"There is no header, so the {len(found)} columns of numbers were taken as the model's, in order."
    for reading in pieces(replace(options, variables=found), cells):
        others = {name: f"column {name[1:]}" for name in reading.table.columns}
        table = reading.table.renamed(others | dict(zip(found, wanted, strict=True)))
        yield replace(reading, table=replace(table, notes=(note, *table.notes)))


def _under_its_axis(reading: Reading, pieces: Pieces, options: ReadOptions) -> Reading:
    """Of transposed spectra, a saved index is no header, and numbers that name the samples no variable."""
    table = reading.table
    points = _points(table)
    if len(points) and len(table) > FEWEST_CURVES:
        lines = table.numbers[:, -len(points) :]
        at = 0 if only_count(points) else 1 if only_count(lines[0]) else None
        if at is not None and is_steady(lines[at]) and are_like_curves(lines[at + 1 :].T):
            again = next(pieces(replace(options, variables=tuple(map(as_text, lines[at].tolist()))), 0))
            routine = [doubt for doubt in again.doubts if doubt in again.routine]
            table = replace(again.table, notes=(*routine, *again.table.notes))
            return replace(again, table=table, doubts=tuple(d for d in again.doubts if d not in routine))
    if table.columns == table.numeric and len(points) == len(table.numeric) - 1 and is_steady(points):
        corner = table.columns[0]
        return replace(reading, table=replace(table, text=table.text | {corner: table.words(corner)}))
    return reading


def _points(table: Table) -> Array:
    """The positions that name its columns, after the first. NaN for a name that is none."""
    names = table.columns[1:]
    points = np.array([position_on_axis(name) for name in names], dtype=float)
    return points if all(name in table.positions for name in names) else points[:0]


def _doubt_on(reading: Reading, pieces: Pieces, options: ReadOptions) -> Doubt | None:
    table = reading.table
    suspect = _is_odd_transposed(table) if options.transpose else not options.variables
    if not (suspect or _lacks_variables(table, options)):
        return None
    flat = _glance(pieces, plain(options)) if options.variables or options.transpose else reading
    return _doubt(flat, options) if flat else None


def _is_odd_transposed(table: Table) -> bool:
    """Whether it is worth a second look: it has very few rows, or its first are an axis or annotations."""
    if len(table) <= 3 or any(map(is_steady, table.numbers[:MOST_BEFORE_AXIS, 1:])):
        return True
    # Annotations in words leave a note, as text among numbers or as skipped lines.
    return axis_of(table.numeric) is None and (bool(table.notes) or count_unlike(table.numbers.T) > 0)


def _doubt(flat: Reading, options: ReadOptions) -> Doubt | None:
    table = flat.table
    if not table.numeric:
        return None
    if _are_pairs(table.numbers[:, : len(table.numeric) // 2 * 2]):
        words = "The columns look like x,y pairs, one for each sample."
        return f"{words} If they are, say so{flag('--arrangement pairs')}.", PAIRS
    if position := long_position(table):
        return (
            f"This looks like the long format, with a line for each value and column {position} naming "
            f"the variables. If it is, say so{flag('--arrangement long')}.",
            Remedy("Read as long format", {"arrangement": "long", "transpose": False}),
        )
    if len(table.columns) <= 2 and not table.text:
        numbers = columns_of(flat, 2)
        is_curve = numbers.shape[1] == 2 and len(table) >= FEWEST_IN_SPECTRUM and is_steady(numbers[:, 0])
        read_right = options.transpose and given_name(table.columns[0])
        if is_curve and are_smooth(numbers[:, 1:]) and not read_right:
            words = "This looks like one spectrum, not a table of samples."
            return f"{words} If it is, say so{flag('--arrangement spectrum')}.", SPECTRUM
    return _axis_doubt(table, options) or _size_doubt(flat, options)


def _are_pairs(numbers: Array) -> bool:
    """Every other column is an axis. Two could be so by chance, so they must overlap."""
    x = numbers[:MOST_POINTS].T[::2]
    y = numbers[:MOST_POINTS].T[1::2]
    if len(x) < 2 or len(x) != len(y) or not all(map(is_steady, x[:20])) or all(map(is_steady, y[:20])):
        return False
    return len(x) > 2 or bool(np.nanmin(x[:20], axis=1).max() < np.nanmax(x[:20], axis=1).min())


def _axis_doubt(table: Table, options: ReadOptions) -> Doubt | None:
    """Of several steady columns, such as pixel and wavelength, the last is the axis."""
    first = table.numeric[: MOST_BEFORE_AXIS + 1]
    steady = [
        j for j, name in enumerate(first) if not is_named_like_id(name) and is_steady(table.numbers[:, j])
    ]
    if not steady or len(steady) == len(first):
        return None
    name = first[steady[-1]]
    points = table.numbers[:, steady[-1]]
    others = table.numbers[:, steady[-1] + 1 :]
    if (wanted := model_axis(options)) is None or np.isin(wanted, points).mean() < 0.5:
        if axis_of(table.numeric[steady[-1] + 1 :]) is not None or not are_like_curves(others):
            return None
        if Dataset.of(table).label or (only_count(points) and not are_smooth(others)):
            return None
    before = table.columns[: table.columns.index(name)]
    if options.transpose and not before:
        return None
    flags, remedy = _transposing(before, options)
    return (
        f"Column {name} looks like an axis. If the samples are in columns, transpose"
        f"{' and drop what precedes it' if before else ''}{flag(flags)}.",
        remedy,
    )


def _size_doubt(flat: Reading, options: ReadOptions) -> Doubt | None:
    if not (label := column_naming_variables(flat.table)):
        return None
    others = annotations(flat.table, label)
    if options.transpose and not others:
        return None
    # Lines above the header that describe the samples would be taken for their names.
    header = flat.extent.header if flat.extent and flat.extent.header > 1 else None
    flags, remedy = _transposing(others, options, header)
    dropping = f" and drop {listed(others)}, which would count as samples" if others else ""
    return (
        f"The rows differ in size far more than the columns do, so column {label} may name the variables. "
        f"If the samples are in columns, transpose{dropping}{flag(flags)}.",
        remedy,
    )


def _transposing(
    without: Sequence[str], options: ReadOptions, header: int | None = None
) -> tuple[str, Remedy]:
    """The flags that transpose a file without these columns, and the remedy that does the same."""
    drop = tuple(each if given_name(each) else each[1:] for each in without)
    flags = "--transpose" + "".join(f' --drop "{each}"' for each in drop)
    changes: dict[str, Any] = {"transpose": True}
    if drop:
        changes["drop"] = (*options.drop, *drop)
    if header:
        changes["header"] = header
        flags += f" --header {header}"
    return flags, Remedy("Transpose", changes)
