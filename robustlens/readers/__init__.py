"""From files to tables. Each kind of file has a module, imported when it is first needed."""

from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from algorithms import InputError
from algorithms.params import validate
from algorithms.progress import Callback, Reporter
from robustlens.data.source import MODEL, PROJECT, Origin, ReadOptions
from robustlens.data.table import Table
from robustlens.readers.reading import Reading

SUFFIXES = {
    "delimited": (".csv", ".tsv", ".txt", ".dat", ".tab", ".prn", ".asc", ".xy", ".dpt"),
    "workbook": (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    "matrices": (".npy", ".npz", ".mat"),
    "parquet": (".parquet", ".pq"),
}
PICTURES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".gif", ".pgm", ".ppm", ".pbm", ".webp")
PIECE_CELLS = 1_000_000
OPTIONS = {
    "delimited": ("separator", "decimal", "encoding", "header", "transpose", "below_limit"),
    "workbook": ("decimal", "header", "transpose", "below_limit"),
    "matrices": ("transpose",),
    "parquet": (),
    "folder": ("image_side", "grey", "separator", "decimal"),
}


def kind_of(path: Path) -> str:
    if path.is_dir():
        return "folder"
    return next((kind for kind, suffixes in SUFFIXES.items() if path.suffix.lower() in suffixes), "delimited")


def read(source: Path | str, options: ReadOptions | None = None, progress: Callback | None = None) -> Reading:
    """Read a file or folder or, given a string, pasted text."""
    (reading,) = _readings(source, options or ReadOptions(), progress, cells=0)
    return reading


def read_table(
    source: Path | str, options: ReadOptions | None = None, progress: Callback | None = None
) -> Table:
    """For callers that cannot ask: a file that could mean two things is refused."""
    return _certain(read(source, options, progress))


def read_pieces(path: Path, options: ReadOptions, progress: Callback | None = None) -> Iterator[Table]:
    """Delimited text and Parquet of any length, a piece at a time. The last piece's notes cover them all."""
    return map(_certain, _readings(path, options, progress, PIECE_CELLS))


def _readings(
    source: Path | str, options: ReadOptions, progress: Callback | None, cells: int
) -> Iterator[Reading]:
    validate(options)
    path, reporter = source if isinstance(source, Path) else None, Reporter(progress)
    name = path.absolute().name if path else "Pasted table"
    reporter.stage(f"Reading {name}")
    if path and path.suffix.lower() in PICTURES:
        raise InputError(f"{name} is one image. Open the folder that holds all the images.")
    if path and path.suffix.lower() in (PROJECT, MODEL):
        raise InputError(f"{name} is saved work, not data. Open it in the window.")
    kind = kind_of(path) if path else "delimited"
    reader = import_module(f"{__name__}.{'text.' if kind == 'delimited' else ''}{kind}")
    origin = Origin(path=str(path or ""), is_folder=kind == "folder", options=options)
    try:
        streams = cells and hasattr(reader, "pieces")
        for reading in (
            reader.pieces(source, options, reporter, cells)
            if streams
            else [reader.read(source, options, reporter)]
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
