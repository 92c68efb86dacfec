"""From files to tables. Each kind of file has a module, and a line in `formats.FORMATS`."""

import os
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain
from pathlib import Path

from algorithms import InputError
from algorithms.params import validate
from algorithms.progress import Callback, Reporter
from robustlens.data.source import MODEL, PROJECT, Origin, ReadOptions
from robustlens.data.table import Table
from robustlens.readers import workbook
from robustlens.readers.arrangements import plain
from robustlens.readers.checks import checked, holds_several
from robustlens.readers.choices import count_lacking, refuse_options
from robustlens.readers.cubes import AS_CUBE, AS_IMAGES, ONLY_ARRAYS
from robustlens.readers.digests import Digests
from robustlens.readers.folder import FILES, FOLDER, Files, cubes_among, is_text_spectrum
from robustlens.readers.format import Format
from robustlens.readers.formats import PICTURES, companions_of, format_claiming, known_suffixes
from robustlens.readers.reading import NO_PHOTOGRAPHS, Reading, Remedy
from robustlens.readers.spectra import model_axis
from robustlens.readers.text import delimited

PIECE_CELLS = 1_000_000
MOST_SPECTRUM_BYTES = 4_000_000

Source = os.PathLike[str] | str | Files


class Pasted(str):
    """The text of a table, even if it looks like the name of a file."""


def format_of(source: Path | Files | Pasted) -> Format:
    if isinstance(source, Pasted):
        return delimited.FORMAT
    if isinstance(source, Files):
        return FILES
    return FOLDER if source.is_dir() else format_claiming(source) or delimited.FORMAT


def read(
    source: Source,
    options: ReadOptions | None = None,
    progress: Callback | None = None,
    suggested: bool = False,
) -> Reading:
    """Read a file, a folder, several files or pasted text.

    A string of one line is a path if that exists or has a known suffix. Any other is pasted text.
    With `suggested`, the sheet with the data is chosen over its summary, and large images are shrunk.
    """
    options = options or ReadOptions()
    source = _resolved(source)
    if suggested and not options.sheet and isinstance(source, Path) and format_of(source) is workbook.FORMAT:
        return _past_summary(source, options, progress)
    if suggested and format_of(source) in (FOLDER, FILES):
        options = replace(options, may_shrink=True)
    (reading,) = _as_remembered(source, options, progress, cells=0)
    return reading


def _past_summary(path: Path, options: ReadOptions, progress: Callback | None) -> Reading:
    try:
        first = read(path, options, progress)
    except InputError:
        # The options can name lines or columns that only the data have.
        first = read(path, None, progress)
        if not first.data_sheet:
            raise
    if not first.data_sheet:
        return first
    data = read(path, replace(options, sheet=first.data_sheet), progress)
    doubt = f"Sheet {data.sheet} was read, since {first.sheet} looks like its summary."
    return _with_choice(data, doubt, Remedy(f"Read sheet {first.sheet}", {"sheet": first.sheet}))


def read_as_likely(source: Source, options: ReadOptions, progress: Callback | None = None) -> Reading:
    """For a user who can take it back: an array that is very likely a cube is read as one."""
    reading = read(source, options, progress, suggested=not options.variables)
    if not reading.is_likely_cube:
        return reading
    cube = read(source, replace(options, **AS_CUBE.changes), progress)
    return _with_choice(cube, "The array was read as a map with a spectrum in each pixel.", AS_IMAGES)


def _with_choice(reading: Reading, doubt: str, remedy: Remedy) -> Reading:
    return replace(
        reading,
        table=replace(reading.table, notes=(doubt, *reading.table.notes)),
        doubts=(doubt, *reading.doubts),
        choices=(doubt, *reading.choices),
        remedies=reading.remedies | {doubt: remedy},
    )


def read_table(
    source: Source,
    options: ReadOptions | None = None,
    progress: Callback | None = None,
    suggested: bool = False,
) -> Table:
    """For callers that cannot ask: a file that could mean two things is refused."""
    return _certain(read(source, options, progress, suggested))


def read_pieces(path: Source, options: ReadOptions, progress: Callback | None = None) -> Iterator[Table]:
    """A file of any length, a piece at a time if its format allows. The last piece's notes cover them all."""
    return map(_certain, _as_remembered(_resolved(path), options, progress, PIECE_CELLS))


def _resolved(source: Source) -> Path | Files | Pasted:
    if isinstance(source, Files | Pasted):
        return source
    if not isinstance(source, str):
        return Path(source)
    known = source.lower().endswith((*known_suffixes(), *PICTURES, PROJECT, MODEL))
    one_line = "\n" not in source and "\r" not in source
    exists = os.path.exists(source)  # noqa: PTH110 (Path.exists raises an error on a long text)
    return Path(source) if one_line and (known or exists) else Pasted(source)


def _as_remembered(
    source: Path | Files | Pasted, options: ReadOptions, progress: Callback | None, cells: int
) -> Iterator[Reading]:
    """New data are read as the model's were. If that does not give its variables, they are read afresh."""
    if not isinstance(source, Pasted):
        source = cubes_among(source)
    options = _keeping_first_samples(source, _without_idle_cube(source, options))
    unset = ReadOptions()
    afresh = replace(options, remembered=(), **{name: getattr(unset, name) for name in options.remembered})
    best: tuple[int, Reading, Iterator[Reading]] | None = None
    refusals = []
    for attempt in dict.fromkeys((options, afresh)):
        readings = _readings(source, attempt, progress, cells)
        try:
            first = next(readings)
        except InputError as error:
            refusals.append(error)
            continue
        lacking = count_lacking(first.table, options)
        if not best or lacking < best[0]:
            best = lacking, first, readings
        if not lacking:
            break
    if not best:
        raise refusals[0]
    return chain([best[1]], best[2])


def _without_idle_cube(source: Path | Files | Pasted, options: ReadOptions) -> ReadOptions:
    """A model of a cube also judges tables, and a fault in one is not that it is no cube."""
    if options.arrangement != "cube" or "arrangement" not in options.remembered:
        return options
    first = source[0] if isinstance(source, Files) else source
    return options if format_of(first).holds_cubes else replace(options, arrangement="table")


def _keeping_first_samples(source: Path | Files | Pasted, options: ReadOptions) -> ReadOptions:
    """Without a header, no name shows that a remembered first line lies in the middle of the samples."""
    if "lines" not in options.remembered or not options.lines:
        return options
    first, last = options.lines
    top = replace(options, header=0, lines=(1, first))
    try:
        reading = next(_readings(source, top, None, cells=0))
    except InputError:
        return options
    if count_lacking(reading.table, options) or not reading.extent:
        return options
    # Numbers that a gap or a remark sets apart from the samples are part of a preamble.
    if len(reading.table.numbers) != first - reading.extent.first + 1:
        return options
    return replace(options, lines=(reading.extent.first, last))


def _readings(
    source: Path | Files | Pasted, options: ReadOptions, progress: Callback | None, cells: int
) -> Iterator[Reading]:
    validate(options)
    if isinstance(source, Path) and _is_one_new_spectrum(source, options):
        source = Files([source])
    name = _name_of(source)
    reporter = Reporter(progress)
    reporter.stage(f"Reading {name}")
    if isinstance(source, Path):
        _refuse_what_is_no_table(source, name)
    kind = format_of(source)
    origin = _origin_of(source, kind, options)
    if kind is FILES and options.arrangement in ("pairs", "long"):
        raise InputError(f"{name}: Pairs and the long format are read from one file at a time.")
    if options.arrangement == "cube" and not kind.holds_cubes and kind is not FILES:
        raise InputError(f"{name}: {ONLY_ARRAYS}")

    def pieces(chosen: ReadOptions, cells: int) -> Iterator[Reading]:
        if cells and kind.pieces:
            return kind.pieces(source, chosen, reporter, cells)
        return iter([kind.read(source, chosen, reporter)])

    try:
        with closing(Digests(origin, reporter)) as digests:
            if "transpose" in kind.options and kind is not FILES:
                readings = checked(pieces, options, cells, name)
            else:
                readings = pieces(options, cells)
            for reading in readings:
                _refuse_idle_options(reading, kind, options)
                notes = (*reading.doubts, *reading.table.notes)
                found = replace(digests.origin(), options=_as_followed(options, reading.table))
                table = replace(reading.table, name=name, origin=found, notes=notes)
                yield replace(reading, table=table)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


def _as_followed(options: ReadOptions, table: Table) -> ReadOptions:
    """With the side that the reader chose, so that the same options give the same table."""
    side = options.image_side or table.origin.options.image_side
    return replace(options, may_shrink=False, image_side=side)


def _name_of(source: Path | Files | Pasted) -> str:
    if isinstance(source, Pasted):
        return "Pasted table"
    if isinstance(source, Files):
        return source.name
    return source.absolute().name


def _refuse_what_is_no_table(path: Path, name: str) -> None:
    if path.suffix.lower() in PICTURES:
        raise InputError(f"{name} is one image. Open the folder that holds all the images.")
    if path.suffix.lower() in (PROJECT, MODEL):
        raise InputError(f"{name} is saved work, not data. Open it in the window.")


def _origin_of(source: Path | Files | Pasted, kind: Format, options: ReadOptions) -> Origin:
    if isinstance(source, Pasted):
        return Origin(options=options)
    if isinstance(source, Files):
        origin = Origin(path=str(source.folder), files=tuple(map(str, source)), options=options)
    else:
        origin = Origin(path=str(source), is_folder=kind is FOLDER, options=options)
    origin = replace(origin, companions=tuple(map(str, companions_of(map(Path, origin.typed_paths)))))
    if all(Path(path).is_absolute() for path in origin.typed_paths):
        return origin
    return replace(origin, working_folder=str(Path.cwd()))


def _refuse_idle_options(reading: Reading, kind: Format, options: ReadOptions) -> None:
    if options.features == "content" and not reading.table.photographs:
        raise InputError(NO_PHOTOGRAPHS)
    if options.sheet and not reading.sheets and kind is not FILES:
        raise InputError("It has no sheets to choose from.")
    if kind.grid and options.arrangement == "table":
        refuse_options(options, "A plain table", "value_column")


def _is_one_new_spectrum(path: Path, options: ReadOptions) -> bool:
    """For a model of spectra, text in two columns is a spectrum, as it is in a folder."""
    if model_axis(options) is None or options.transpose or format_of(path) is not delimited.FORMAT:
        return False
    is_small = path.is_file() and path.stat().st_size < MOST_SPECTRUM_BYTES
    if not (is_small and options.arrangement == "table" and is_text_spectrum(path, options)):
        return False
    return bool(options.value_column) or not holds_several(delimited.read(path, plain(options), Reporter()))


def _certain(reading: Reading) -> Table:
    if reading.question:
        raise InputError(
            f"{reading.table.name}: {reading.question} Say which, with --decimal point or comma."
        )
    return reading.table
