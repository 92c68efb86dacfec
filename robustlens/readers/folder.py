"""Many files as one table: a folder of images or spectra, or the files that were chosen together."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path

from algorithms import InputError
from algorithms.progress import Reporter
from robustlens.data.source import MODEL, PROJECT, ReadOptions
from robustlens.data.table import Table, text_array
from robustlens.readers.choices import refuse_options
from robustlens.readers.cubes import ONLY_ARRAYS
from robustlens.readers.envi.files import header_of, is_header
from robustlens.readers.format import Format
from robustlens.readers.formats import PICTURES, format_claiming
from robustlens.readers.own import is_result_file
from robustlens.readers.reading import Question, Reading, Spectrum
from robustlens.readers.spectra import MOST_NOTES, read_spectra, spectra_table
from robustlens.readers.stacking import stacked
from robustlens.readers.text import delimited, spectrum
from robustlens.wording import counted, listed, natural_key

MOST_FILES = 200_000
MOST_UNKNOWN_BYTES = 4_000_000  # of a file of unknown kind that is tried as a spectrum
MOST_BESIDE_CUBE = 3  # files that could be samples, as a camera's previews could
NO_SAMPLES = (
    "It holds no images and no text files of spectra, or files of an instrument. "
    "To put tables one below the other, choose the files themselves."
)


class Files(tuple[Path, ...]):
    """Files, or folders, that are read together."""

    @property
    def folder(self) -> Path:
        return Path(os.path.commonpath([absolute(path).parent for path in self]))

    @property
    def name(self) -> str:
        return listed((path.name for path in self), 1 if len(self) > 2 else 2)


def absolute(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))


def files_in(paths: Iterable[Path], progress: Reporter) -> list[Path]:
    """Each file once, with the files of a folder in its place."""
    found = (_files(path, progress) if path.is_dir() else [path] for path in map(absolute, paths))
    return list(dict.fromkeys(file for files in found for file in files))


def one_or_several(paths: Iterable[os.PathLike[str] | str]) -> Path | Files:
    distinct = Files(dict.fromkeys(map(Path, paths)))
    return distinct[0] if len(distinct) == 1 else distinct


def cubes_among(source: Path | Files) -> Path | Files:
    """An ENVI pair goes by its header, if both were chosen, or if their folder holds little else."""
    if isinstance(source, Files):
        return (
            one_or_several(header_of(path) or path for path in source)
            if any(map(header_of, source))
            else source
        )
    headers = sorted(filter(is_header, source.glob("*.[hH][dD][rR]")))
    if not headers:
        return source
    others = (path for path in _files(source, Reporter()) if not header_of(path) and could_be_read(path))
    if len(list(islice(others, MOST_BESIDE_CUBE + 1))) > MOST_BESIDE_CUBE:
        return source
    if len(headers) > 1:
        names = listed(header.name for header in headers)
        raise InputError(f"{absolute(source).name} holds several ENVI files: {names}. Open one of them.")
    return headers[0]


def read_folder(folder: Path, options: ReadOptions, progress: Reporter) -> Reading:
    return _samples(_files(folder, progress), folder, options, progress)


def read_files(chosen: Files, options: ReadOptions, progress: Reporter) -> Reading:
    for path in chosen:
        path.stat()  # one that is not there is an error, and no stray
        if path.suffix.lower() in (PROJECT, MODEL):
            raise InputError(f"{path.name} is saved work, not data. Open it alone.")
    paths = list(map(absolute, chosen))
    files = files_in(chosen, progress)
    if any(path.is_dir() or is_sample(path, options) for path in paths):
        if options.arrangement == "cube":
            raise InputError(ONLY_ARRAYS)
        return _samples(files, chosen.folder, options, progress)
    refuse_options(options, "A set of tables", "value_column")
    readings = {}
    for path, name in _names(files, chosen.folder).items():
        kind = format_claiming(path) or delimited.FORMAT
        if options.arrangement == "cube" and not kind.holds_cubes:
            raise InputError(f"In {name}: {ONLY_ARRAYS}")
        try:
            readings[name] = kind.read(path, options, progress)
        except InputError as error:
            raise InputError(f"In {name}: {error}") from error
    return stacked(readings)


def is_text_spectrum(path: Path, options: ReadOptions) -> bool:
    try:
        return bool(spectrum.spectra(path, options, could_be_table=True))
    except Question:  # reading it as a table asks again
        return False
    except InputError:  # it lacks a column that the options name, so its shape must tell
        return bool(spectrum.spectra(path, replace(options, drop=(), value_column=""), could_be_table=True))


def is_sample(path: Path, options: ReadOptions) -> bool:
    if path.suffix.lower() in PICTURES:
        return True
    if (kind := format_claiming(path)) is delimited.FORMAT or (kind is None and _is_small(path)):
        return is_text_spectrum(path, options)
    return bool(kind and kind.spectra)


def could_be_read(path: Path) -> bool:
    """Whether a file within a folder may be one of its samples."""
    if not path.is_file() or is_result_file(path):
        return False
    if path.suffix.lower() in PICTURES:
        from robustlens.readers.pixels import is_own_figure

        return not is_own_figure(path)
    return bool(format_claiming(path)) or is_sample(path, ReadOptions())


def _is_small(path: Path) -> bool:
    return path.stat().st_size < MOST_UNKNOWN_BYTES


def _spectra_among(
    files: list[Path], pictures: int, options: ReadOptions, progress: Reporter
) -> tuple[dict[Path, list[Spectrum]], dict[Path, str]]:
    """Files of unknown kind count only if they are the most: else they are spare copies, or settings."""
    kinds = {path: format_claiming(path) for path in files}
    known = {
        path: kind.spectra or spectrum.spectra
        for path, kind in kinds.items()
        if kind and (kind.spectra or kind is delimited.FORMAT)
    }
    unknown = {path: spectrum.spectra for path, kind in kinds.items() if kind is None and _is_small(path)}
    found, refused = read_spectra(known, options, progress) if len(known) > pictures else ({}, {})
    if len(unknown) > max(len(found), pictures):
        both = known | unknown
        more, causes = read_spectra({path: both[path] for path in files if path in both}, options, progress)
        if len(more.keys() & unknown.keys()) > len(found) or not found:
            return more, causes
    return found, refused


def _samples(files: list[Path], folder: Path, options: ReadOptions, progress: Reporter) -> Reading:
    pictures = [path for path in files if path.suffix.lower() in PICTURES]
    others = [path for path in files if path.suffix.lower() not in PICTURES]
    found, refused = _spectra_among(others, len(pictures), options, progress)
    if pictures and len(pictures) >= len(found) + len(refused):
        refused = {}
        reading, used = _images(pictures, folder, options, progress)
    elif found:
        reading, used = _spectra(found, folder, options)
    else:
        raise InputError(" ".join(_causes(refused, folder)) or NO_SAMPLES)
    table = _with_subfolders(reading.table, used, folder)
    notes = _causes(refused, folder)
    if strays := sorted(path.relative_to(folder).as_posix() for path in set(files).difference(used, refused)):
        notes.append(
            f"Skipped {counted(len(strays), 'file')} of another kind, or unreadable: {listed(strays)}."
        )
    return replace(reading, table=replace(table, notes=(*notes, *table.notes)))


def _images(
    pictures: list[Path], folder: Path, options: ReadOptions, progress: Reporter
) -> tuple[Reading, list[Path]]:
    """The reading, and the file of each of its rows."""
    from robustlens.readers.images import read_images
    from robustlens.readers.photographs import read_photographs

    refuse_options(options, "A set of images", "lines", "drop", "value_column")
    read = read_photographs if options.features == "content" else read_images
    table, used = read(pictures, options, progress)
    names = _names(used, folder)
    text = {"file": text_array([names[path] for path in used])}
    return Reading(replace(table, columns=(*text, *table.columns), text=text)), used


def _spectra(
    found: dict[Path, list[Spectrum]], folder: Path, options: ReadOptions
) -> tuple[Reading, list[Path]]:
    """The reading, and the file of each of its rows."""
    if not any(spectra[0].offered for spectra in found.values()):
        refuse_options(options, "An instrument's file", "lines", "drop", "value_column")
    names = _names(list(found), folder)
    reading = spectra_table({names[path]: spectra for path, spectra in found.items()}, options)
    return reading, [path for path, spectra in found.items() for _ in spectra]


def _with_subfolders(table: Table, used: list[Path], folder: Path) -> Table:
    """A column `folder` after the label, if any row's file lies deeper."""
    if all(path.parent == folder for path in used):
        return table
    places = ["" if path.parent == folder else path.parent.relative_to(folder).as_posix() for path in used]
    label, *rest = table.columns
    return replace(table, columns=(label, "folder", *rest), text=table.text | {"folder": text_array(places)})


def _names(files: list[Path], folder: Path) -> dict[Path, str]:
    distinct = max(Counter(path.name for path in set(files)).values()) == 1
    return {path: path.name if distinct else path.relative_to(folder).as_posix() for path in files}


def _causes(refused: dict[Path, str], folder: Path) -> list[str]:
    by_cause: dict[str, list[str]] = {}
    for path, cause in refused.items():
        by_cause.setdefault(cause, []).append(path.relative_to(folder).as_posix())
    notes = [f"Skipped {listed(names)}: {cause}" for cause, names in by_cause.items()]
    rest = [name for names in list(by_cause.values())[MOST_NOTES:] for name in names]
    return [*notes[:MOST_NOTES], f"Also skipped, as unreadable: {listed(rest)}."] if rest else notes


def _files(folder: Path, progress: Reporter) -> list[Path]:
    files = []
    for count, path in enumerate(folder.rglob("*")):
        if count % 500 == 0:
            progress.step(0, 0)
        if count > MOST_FILES:
            raise InputError(f"It holds more than {MOST_FILES:,} files, which is the limit.")
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.is_file() and not hidden and not is_result_file(path):
            files.append(path)
    return sorted(files, key=lambda path: natural_key(path.as_posix()))


FOR_IMAGES = ("features", "image_side", "grey")
FOLDER = Format(title="Folder", suffixes=(), read=read_folder, options=(*FOR_IMAGES, "separator", "decimal"))
FILES = replace(
    FOLDER, title="Several files", read=read_files, options=(*delimited.FORMAT.options, *FOR_IMAGES)
)
