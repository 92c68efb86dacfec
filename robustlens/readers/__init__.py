"""From files to tables. Each kind of file has a module, and a line in `formats.FORMATS`."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from algorithms import InputError
from algorithms.params import validate
from algorithms.progress import Callback, Reporter
from robustlens.data.source import MODEL, PROJECT, Origin, ReadOptions
from robustlens.data.table import Table
from robustlens.readers.folder import FOLDER
from robustlens.readers.format import Format
from robustlens.readers.formats import PICTURES, format_claiming, known_suffixes
from robustlens.readers.reading import Reading
from robustlens.readers.text import delimited

PIECE_CELLS = 1_000_000

Source = os.PathLike[str] | str


class Pasted(str):
    """The text of a table, even if it looks like the name of a file."""


def format_of(source: Path | Pasted) -> Format:
    if isinstance(source, Pasted):
        return delimited.FORMAT
    return FOLDER if source.is_dir() else format_claiming(source) or delimited.FORMAT


def read(source: Source, options: ReadOptions | None = None, progress: Callback | None = None) -> Reading:
    """Read a file, a folder or pasted text.

    A string of one line is a path if that exists or has a known suffix. Any other is pasted text.
    """
    (reading,) = _readings(_resolved(source), options or ReadOptions(), progress, cells=0)
    return reading


def read_table(source: Source, options: ReadOptions | None = None, progress: Callback | None = None) -> Table:
    """For callers that cannot ask: a file that could mean two things is refused."""
    return _certain(read(source, options, progress))


def read_pieces(path: Source, options: ReadOptions, progress: Callback | None = None) -> Iterator[Table]:
    """A file of any length, a piece at a time if its format allows. The last piece's notes cover them all."""
    return map(_certain, _readings(_resolved(path), options, progress, PIECE_CELLS))


def _resolved(source: Source) -> Path | Pasted:
    if isinstance(source, Pasted):
        return source
    if not isinstance(source, str):
        return Path(source)
    known = source.lower().endswith((*known_suffixes(), *PICTURES, PROJECT, MODEL))
    one_line = "\n" not in source and "\r" not in source
    exists = os.path.exists(source)  # noqa: PTH110 (Path.exists raises an error on a long text)
    return Path(source) if one_line and (known or exists) else Pasted(source)


def _readings(
    source: Path | Pasted, options: ReadOptions, progress: Callback | None, cells: int
) -> Iterator[Reading]:
    validate(options)
    path, reporter = source if isinstance(source, Path) else None, Reporter(progress)
    name = path.absolute().name if path else "Pasted table"
    reporter.stage(f"Reading {name}")
    if path and path.suffix.lower() in PICTURES:
        raise InputError(f"{name} is one image. Open the folder that holds all the images.")
    if path and path.suffix.lower() in (PROJECT, MODEL):
        raise InputError(f"{name} is saved work, not data. Open it in the window.")
    kind = format_of(source)
    origin = Origin(path=str(path or ""), is_folder=kind is FOLDER, options=options)
    try:
        for reading in (
            kind.pieces(source, options, reporter, cells)
            if cells and kind.pieces
            else [kind.read(source, options, reporter)]
        ):
            if options.sheet and not reading.sheets:
                raise InputError("It has no sheets to choose from.")
            notes = (*reading.doubts, *reading.table.notes)
            yield replace(reading, table=replace(reading.table, name=name, origin=origin, notes=notes))
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


def _certain(reading: Reading) -> Table:
    if reading.question:
        raise InputError(
            f"{reading.table.name}: {reading.question} Say which, with --decimal point or comma."
        )
    return reading.table
