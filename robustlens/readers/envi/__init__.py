"""ENVI: a hyperspectral cube, or a library of spectra."""

from dataclasses import replace
from math import prod
from pathlib import Path
from typing import NamedTuple

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.data.dataset import spelling
from robustlens.data.source import ReadOptions
from robustlens.data.table import Table, as_text, table_of, with_finite_numbers
from robustlens.readers.choices import refuse_options
from robustlens.readers.cubes import are_channels, cube_table, numbered
from robustlens.readers.envi.files import DATA_SUFFIXES, HEADER, companions, data_files, header_of
from robustlens.readers.envi.header import Header
from robustlens.readers.format import Format
from robustlens.readers.names import unique_names
from robustlens.readers.reading import Reading, check_size
from robustlens.wording import counted, listed

# Any value but 0 in these means that the numbers are not stored plainly.
UNSUPPORTED = ("file compression", "major frame offsets", "minor frame offsets")


class Bands(NamedTuple):
    """Those that become variables."""

    places: Array  # in the file
    names: list[str]
    are_bad: Array
    notes: list[str]


def read(path: Path, options: ReadOptions, progress: Reporter) -> Reading:
    refuse_options(options, "An ENVI file", "lines", "drop", "value_column")
    header_file = _header_file(path)
    header = Header.of(header_file)
    check_size(prod(header.shape), "Crop the cube, or bin its pixels or bands.")
    data, *others = _data_files(header_file)
    stored = _stored(header, data)
    if header.is_library:
        table, bands = _library(header, stored, options)
    else:
        bands = _bands(header, stored.shape[2], options)
        table = cube_table(stored, bands.names, progress, bands.places)
    values = table.numbers[:, -len(bands.names) :]
    values[:, bands.are_bad] = np.nan
    notes = (*bands.notes, *_blank_ignored(values, header), *_scale(values, header), *_unapplied(header))
    doubts = [f"The numbers are those of {data.name}, not of {other.name}." for other in others]
    unit = header.unit if "wavelength" in header.fields else ""
    return Reading(with_finite_numbers(replace(table, notes=notes, axis_unit=unit)), tuple(doubts))


def _header_file(path: Path) -> Path:
    path.stat()  # one that is not there is no fault of the format
    if header := header_of(path):
        return header
    if path.suffix.lower() == HEADER:
        raise InputError("It is no ENVI header, since it does not begin with the word ENVI.")
    raise InputError(f"An ENVI data file needs its header beside it: {path.stem}{HEADER}.")


def _data_files(header: Path) -> list[Path]:
    if found := data_files(header):
        return found
    raise InputError(
        f"Its data file is missing. It must lie beside the header, and be called {header.stem}, "
        f"alone or with one of these endings: {' '.join(DATA_SUFFIXES)}."
    )


def _stored(header: Header, data: Path) -> Array:
    """As lines × pixels × bands, in the file's own type of number."""
    for name in UNSUPPORTED:
        if set(header.fields.get(name, ())) - {"0"}:
            raise InputError(f"Its header has “{name}”, which cannot be read. Save the cube without.")
    offset = header.count("header offset", least=0, default="0")
    promised = offset + prod(header.shape) * header.dtype.itemsize
    size = data.stat().st_size
    if size != promised:
        fault = "is cut short" if size < promised else "is too long"
        raise InputError(
            f"The data file {data.name} {fault}: it has {size:,} bytes, and the header describes "
            f"{promised:,}. Copy it again, or check the header's lines, samples, bands, data type and offset."
        )
    numbers = np.fromfile(data, header.dtype, offset=offset)
    return numbers.reshape([header.shape[axis] for axis in header.order]).transpose(np.argsort(header.order))


def _library(header: Header, stored: Array, options: ReadOptions) -> tuple[Table, Bands]:
    """Each line is a spectrum, and what a cube calls pixels are its bands."""
    count, width, depth = stored.shape
    if depth != 1:
        raise header.wrong("bands", "1 in a spectral library")
    bands = _bands(header, width, options)
    labels = header.words("spectra names", count)
    text = {"spectrum": labels} if labels else {}
    table = table_of(stored[:, bands.places, 0].astype(float, order="C"), bands.names, **text)
    return replace(table, holds_spectra=are_channels(bands.names)), bands


def _bands(header: Header, count: int, options: ReadOptions) -> Bands:
    """A bad band is left out. If a model needs it, it stays, to be missing in every pixel."""
    wavelengths = header.numbers("wavelength", count)
    names, notes = unique_names(_names(header, count, wavelengths))
    multipliers = header.numbers("bbl", count)
    bad = np.zeros(count, dtype=bool) if multipliers is None else multipliers == 0
    if bad.all():
        raise InputError("Its header marks every band as bad.")
    if bad.any():
        which = listed([names[place] for place in np.flatnonzero(bad)])
        notes.append(f"Left out {counted(int(bad.sum()), 'band')} that the header marks as bad: {which}.")
    needed = set(map(spelling, options.variables))
    places = np.flatnonzero(~bad | [spelling(name) in needed for name in names])
    if wavelengths is not None and len(set(np.sign(np.diff(wavelengths[places]))) - {0}) > 1:
        places = places[np.argsort(wavelengths[places], kind="stable")]
        notes.append("The bands were put in order of wavelength, since the file's overlap.")
    return Bands(places, [names[place] for place in places], bad[places], notes)


def _names(header: Header, count: int, wavelengths: Array | None) -> list[str]:
    if wavelengths is not None:
        if not np.isfinite(wavelengths).all():
            raise header.wrong("wavelength", "finite throughout")
        return list(map(as_text, wavelengths.tolist()))
    # Names may hold commas, and then no longer tell which band has which.
    given = [] if header.is_library else header.fields.get("band names", [])
    only_count = all(name.lower().startswith("band") for name in given)
    return given if len(given) == count and not only_count else numbered(count)


def _blank_ignored(values: Array, header: Header) -> list[str]:
    """In place. The value is compared as it is stored: before any scaling, and at the file's precision."""
    ignored = header.numbers("data ignore value", 1)
    if ignored is None:
        return []
    if header.dtype.kind == "f":
        with np.errstate(over="ignore"):
            ignored = ignored.astype(header.dtype)
    blank = values == ignored
    values[blank] = np.nan
    if not blank.any():
        return []
    value = header.text("data ignore value")
    return [f"Missing, by the header's ignore value {value}: {counted(int(blank.sum()), 'cell')}."]


def _scale(values: Array, header: Header) -> list[str]:
    """In place."""
    factor = header.numbers("reflectance scale factor", 1)
    if factor is None or factor[0] == 1:
        return []
    if not 0 < factor[0] < np.inf:
        raise header.wrong("reflectance scale factor", "above 0")
    with np.errstate(over="ignore"):
        values /= factor
    return [f"The values were divided by {as_text(factor.item())}, the header's reflectance scale factor."]


def _unapplied(header: Header) -> list[str]:
    """These serve a calibration, which is a step of its own in ENVI as well."""
    found = [name for name in header.fields if name.endswith(("gain values", "offset values"))]
    return [f"Not applied, from the header: {listed(found)}."] if found else []


FORMAT = Format(
    title="ENVI cubes and libraries",
    suffixes=(HEADER, ".bil", ".bip", ".bsq", ".sli"),
    read=read,
    holds_cubes=True,
    recognises=lambda path: header_of(path) is not None,
    companions=companions,
)
