"""From files to tables. Each kind of file has a module, imported when it is first needed."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

from algorithms import InputError
from algorithms.params import validate
from algorithms.progress import Callback, Reporter
from workflow.origin import Origin, ReadOptions
from workflow.readers.reading import Reading
from workflow.table import Table

SUFFIXES = {
    "delimited": (".csv", ".tsv", ".txt", ".dat", ".tab", ".prn", ".asc", ".xy", ".dpt"),
    "workbook": (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    "matrices": (".npy", ".npz", ".mat"),
    "parquet": (".parquet", ".pq"),
}
PICTURES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".gif", ".pgm", ".ppm", ".pbm", ".webp")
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
    options, reporter = options or ReadOptions(), Reporter(progress)
    validate(options)
    pasted = isinstance(source, str)
    name = "Pasted table" if isinstance(source, str) else source.absolute().name
    reporter.stage(f"Reading {name}")
    if isinstance(source, Path) and source.suffix.lower() in PICTURES:
        raise InputError(f"{name} is one image. Open the folder that holds all the images.")
    reader = import_module(f"{__name__}.{kind_of(source) if isinstance(source, Path) else 'delimited'}")
    try:
        reading: Reading = reader.read(source, options, reporter)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    if options.sheet and not reading.sheets:
        raise InputError(f"{name} has no sheets to choose from.")
    origin = Origin(path="" if pasted else str(source), options=options)
    notes = (*reading.doubts, *reading.table.notes)
    return replace(reading, table=replace(reading.table, name=name, origin=origin, notes=notes))


def read_table(
    source: Path | str, options: ReadOptions | None = None, progress: Callback | None = None
) -> Table:
    """For callers that cannot ask: a file that could mean two things is refused."""
    reading = read(source, options, progress)
    if reading.question:
        raise InputError(
            f"{reading.table.name}: {reading.question} Say which, with --decimal point or comma."
        )
    return reading.table
