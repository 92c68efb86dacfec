"""A folder with one file for each sample: an image or a spectrum."""

from dataclasses import replace
from pathlib import Path

from algorithms import InputError
from algorithms.progress import Reporter
from robustlens.data.source import ReadOptions
from robustlens.data.table import text_array
from robustlens.readers.format import Format
from robustlens.readers.formats import PICTURES, format_claiming
from robustlens.readers.reading import Reading
from robustlens.readers.spectra import read_spectra
from robustlens.wording import counted, listed, natural_key

MOST_FILES = 200_000


def read(folder: Path, options: ReadOptions, progress: Reporter) -> Reading:
    files = _files(folder, progress)
    pictures = [path for path in files if path.suffix.lower() in PICTURES]
    spectra = {path: kind.spectra for path in files if (kind := format_claiming(path)) and kind.spectra}
    if not pictures and not spectra:
        raise InputError("It holds no images and no text files of spectra.")
    if len(pictures) >= len(spectra):
        from robustlens.readers.images import read_images

        table, used = read_images(pictures, options, progress)
    else:
        table, used = read_spectra(spectra, options, progress)
    relative = [path.relative_to(folder) for path in used]
    distinct = len({path.name for path in used}) == len(set(used))
    text = {"file": text_array([path.name if distinct else path.as_posix() for path in relative])}
    if any(path.parent.name for path in relative):
        text["folder"] = text_array([path.parent.as_posix() if path.parent.name else "" for path in relative])
    strays = sorted(path.relative_to(folder).as_posix() for path in set(files).difference(used))
    skipped = f"Skipped {counted(len(strays), 'file')} of another kind, or unreadable: {listed(strays)}."
    notes = (skipped, *table.notes) if strays else table.notes
    return Reading(replace(table, columns=(*text, *table.columns), text=text, notes=notes))


def _files(folder: Path, progress: Reporter) -> list[Path]:
    files = []
    for count, path in enumerate(folder.rglob("*")):
        if count % 500 == 0:
            progress.step(0, 0)
        if count > MOST_FILES:
            raise InputError(f"It holds more than {MOST_FILES:,} files, which is the limit.")
        if path.is_file() and not any(part.startswith(".") for part in path.relative_to(folder).parts):
            files.append(path)
    return sorted(files, key=lambda path: natural_key(path.as_posix()))


FOLDER = Format(
    title="Folder", suffixes=(), read=read, options=("image_side", "grey", "separator", "decimal")
)
