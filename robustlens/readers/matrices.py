"""NumPy and MATLAB files. Their shapes are checked before their contents are loaded."""

import re
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import isqrt
from pathlib import Path
from typing import IO

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.data.dataset import is_axis
from robustlens.data.layout import FEWEST_CHANNELS
from robustlens.data.source import ReadOptions
from robustlens.data.table import Table, as_text, pixel_names, table_of, with_finite_numbers
from robustlens.readers import matlab
from robustlens.readers.choices import dropped_among, dropped_notes, refuse_options
from robustlens.readers.cubes import AS_CUBE, ONLY_ARRAYS, cube_table, numbered
from robustlens.readers.format import Format
from robustlens.readers.names import unique_names
from robustlens.readers.reading import (
    Reading,
    Remedy,
    check_sheet,
    check_size,
    promised_by_npy,
    refusing_damage,
)
from robustlens.wording import flag, listed

FACES = "fea"  # what the usual face collections call their matrix
AXIS_NAME = re.compile(r"wave|lambda|shift|band|channel|energ|freq|mass|(?:\b|_)(?:wl|wn|wv|nm|mz)", re.I)
MAYBE_IN_COLUMNS = "A vector matches the columns, not the rows. If the samples are in columns, transpose."


@dataclass(frozen=True, eq=False)
class _Contents:
    """The variables of a file."""

    arrays: dict[str, Array]
    unread: list[str]
    is_matlab: bool
    lone_sample: str = ""  # the array that counts as a matrix, though it holds only one row or pixel

    @property
    def matrices(self) -> list[str]:
        return [
            name
            for name, array in self.arrays.items()
            if array.dtype.kind in "biuf" and (np.squeeze(array).ndim > 1 or name == self.lone_sample)
        ]

    @property
    def vectors(self) -> dict[str, Array]:
        return {
            name: array.ravel()
            for name, array in self.arrays.items()
            if np.squeeze(array).ndim == 1 and name != self.lone_sample
        }

    @property
    def vector_lengths(self) -> set[int]:
        return set(map(len, self.vectors.values()))

    @property
    def notes(self) -> list[str]:
        if not self.unread:
            return []
        return [f"Of a kind that cannot be read, such as a table or a string: {listed(self.unread)}."]


def read(path: Path, options: ReadOptions, progress: Reporter) -> Reading:
    """One matrix, stack of images or cube. Vectors that fit become its header and its metadata."""
    refuse_options(options, "A matrix", "lines", "value_column")
    contents = _with_lone_sample(_load(path), options)
    chosen = _chosen_matrix(contents, options)
    if options.arrangement == "cube":
        table, header = _cube(contents, chosen, options, progress)
    else:
        table, header = _rows(contents, chosen, options)

    notes = list(table.notes)
    doubts = []
    if unused := [name for name in contents.arrays if name not in (chosen, header, *table.text)]:
        left_out = f"The matrix {chosen} was read. Left out: {listed(unused)}."
        if len(contents.matrices) > 1 and not options.sheet and chosen != FACES:
            doubts.append(left_out)
        else:
            notes.append(left_out)
    remedies = {}
    if doubt := _doubt_of_orientation(contents, chosen, table, header, options):
        doubts.append(doubt)
        remedies[doubt] = Remedy("Transpose", {"transpose": not options.transpose})
    if offer := _offer_of_cube(contents, chosen, table, options):
        # Labels for the images speak against it, so then nobody is stopped to look.
        (notes if table.text and _axis_of_cube(contents, chosen) is None else doubts).append(offer)
        remedies[offer] = AS_CUBE
    table = _without_dropped(replace(table, notes=(*notes, *contents.notes)), options)
    return Reading(
        table,
        tuple(doubts),
        sheets=tuple(contents.matrices),
        sheet=chosen,
        remedies=remedies,
        is_likely_cube=bool(offer) and _is_likely_cube(contents, chosen, table),
    )


def _load(path: Path) -> _Contents:
    is_matlab = path.suffix.lower() == ".mat"
    with refusing_damage("a MATLAB file" if is_matlab else "a NumPy file of numbers"):
        variables = matlab.load(path) if is_matlab else _load_numpy(path)
    arrays = {name: array for name, array in variables.items() if array is not None}
    unread = [name for name in variables if name not in arrays]
    return _Contents(arrays, unread, is_matlab)


def _with_lone_sample(contents: _Contents, options: ReadOptions) -> _Contents:
    """A model can judge a cube of one pixel, or a table of one row."""
    is_cube = options.arrangement == "cube"
    if contents.matrices or not (is_cube or options.variables):
        return contents
    sides = (1, 1) if is_cube else (1,)
    found = [name for name, X in contents.arrays.items() if X.dtype.kind in "biuf" and X.shape[:-1] == sides]
    return replace(contents, lone_sample=found[0]) if len(found) == 1 else contents


def _chosen_matrix(contents: _Contents, options: ReadOptions) -> str:
    matrices = contents.matrices
    if not matrices:
        raise InputError(" ".join(["It holds no matrix of real numbers.", *contents.notes]))
    check_sheet(options.sheet, matrices)
    if options.sheet:
        return options.sheet
    if FACES in matrices:
        return FACES
    return max(matrices, key=lambda name: contents.arrays[name].size)


def _rows(contents: _Contents, chosen: str, options: ReadOptions) -> tuple[Table, str | None]:
    """A table or a stack of images, and the vector that names its columns."""
    X = _samples_first(contents, chosen, options)
    resizing: list[str] = []
    if X.ndim > 2 and options.image_shape:
        from robustlens.readers.pixels import stack_for_model

        X, resizing = stack_for_model(X, options.image_shape)
    header = _header_among(contents.vectors, X)
    table = _table(X, contents.vectors, header)
    return replace(table, notes=(*table.notes, *resizing)), header


def _cube(
    contents: _Contents, chosen: str, options: ReadOptions, progress: Reporter
) -> tuple[Table, str | None]:
    """A row for each pixel, and the vector that names its channels."""
    refuse_options(options, "A cube", "drop")
    cube = contents.arrays[chosen]
    if cube.ndim != 3 or not cube.size:
        raise InputError(f"{chosen} has the shape {cube.shape}. {ONLY_ARRAYS}")
    header = _axis_of_cube(contents, chosen)
    names = numbered(cube.shape[2]) if header is None else _texts(contents.vectors[header])
    return with_finite_numbers(cube_table(cube, names, progress)), header


def _axis_of_cube(contents: _Contents, chosen: str) -> str | None:
    """The vector of wavelengths or names. The places along a side as long as the spectra are neither."""
    *sides, channels = contents.arrays[chosen].shape
    fitting = [
        name
        for name, vector in contents.vectors.items()
        if len(vector) == channels and _could_name_channels(vector)
    ]
    if len(fitting) > 1 or channels in sides:
        fitting = [name for name in fitting if AXIS_NAME.search(name)]
    return next(iter(fitting), None)


def _could_name_channels(vector: Array) -> bool:
    if vector.dtype.kind in "US":
        return len(set(vector.tolist())) == len(vector)
    steps = np.diff(vector.astype(float))
    return bool(np.all(steps > 0) or np.all(steps < 0))


def _offer_of_cube(contents: _Contents, chosen: str, table: Table, options: ReadOptions) -> str:
    """Empty unless what was read as images has its longest axis last, or wavelengths for that axis."""
    shape = contents.arrays[chosen].shape
    if len(shape) != 3 or not table.image_shape or options.image_shape:
        return ""
    lines, pixels, channels = shape
    if channels <= max(lines, pixels) and not AXIS_NAME.search(_axis_of_cube(contents, chosen) or ""):
        return ""
    return (
        f"It was read as {len(table):,} images. If it is a map of {lines:,} lines of {pixels:,} pixels, "
        f"each with {channels:,} channels, read it as a cube{flag('--arrangement cube')}."
    )


def _is_likely_cube(contents: _Contents, chosen: str, table: Table) -> bool:
    """Images seldom come with wavelengths, or as narrow strips. But MATLAB stacks them last."""
    *sides, channels = contents.arrays[chosen].shape
    if AXIS_NAME.search(_axis_of_cube(contents, chosen) or ""):
        return True
    return not contents.is_matlab and not table.text and channels >= max(FEWEST_CHANNELS, 2 * max(sides))


def _samples_first(contents: _Contents, chosen: str, options: ReadOptions) -> Array:
    """The chosen array, with its samples along the first axis."""
    X = np.atleast_2d(np.squeeze(contents.arrays[chosen]))
    if not X.size:
        raise InputError(f"The matrix {chosen} is empty.")
    if X.ndim == 2 and options.transpose:
        return X.T
    if X.ndim == 2:
        return _as_images(X) if chosen == FACES else X
    is_stacked_last = contents.is_matlab and _is_stacked_last(X.shape, contents.vector_lengths)
    if is_stacked_last != options.transpose:
        X = np.moveaxis(X, -1, 0)
    if X.ndim > 4 or (X.ndim == 4 and X.shape[3] != 3):
        raise InputError(f"{chosen} has the shape {X.shape}, which is neither a table nor a stack of images.")
    return X


def _header_among(vectors: dict[str, Array], X: Array) -> str | None:
    """The first vector of names, or the first axis, that fits the columns and not the rows."""
    for name, vector in vectors.items():
        if len(vector) == X.shape[1] != len(X) and (vector.dtype.kind in "US" or is_axis(vector)):
            return name
    return None


def _table(X: Array, vectors: dict[str, Array], header: str | None) -> Table:
    image_shape = X.shape[1:] if X.ndim > 2 else None
    names: Sequence[str] = []
    if image_shape:
        names = pixel_names(image_shape)
    elif header is not None:
        names = unique_names(_texts(vectors[header]))[0]
    text = {name: _texts(vector) for name, vector in vectors.items() if len(vector) == len(X)}
    rows = np.ascontiguousarray(X, dtype=float).reshape(len(X), -1)
    return replace(with_finite_numbers(table_of(rows, names, **text)), image_shape=image_shape)


def _doubt_of_orientation(
    contents: _Contents, chosen: str, table: Table, header: str | None, options: ReadOptions
) -> str:
    """Empty unless a vector suggests that the samples lie along the other axis."""
    if options.arrangement == "cube":
        return ""
    lengths = contents.vector_lengths
    if not table.image_shape:
        fits_only_columns = not table.text and len(table.numeric) in lengths
        return MAYBE_IN_COLUMNS if fits_only_columns and header is None else ""
    stored = np.squeeze(contents.arrays[chosen]).shape
    fits_only_first = len(stored) == 3 and stored[0] in lengths and stored[-1] not in lengths
    if contents.is_matlab and fits_only_first and not options.transpose:
        count = len(table)
        return f"{chosen} was read as {count:,} images. If they are stacked along its other end, transpose."
    return ""


def _is_stacked_last(shape: tuple[int, ...], lengths: set[int]) -> bool:
    """As MATLAB stacks images, unless both a vector of labels and the shape speak for the first axis."""
    if len(shape) == 4:
        return shape[2] == 3
    return shape[0] not in lengths or shape[2] in lengths or (shape[0] < shape[2] != shape[1])


def _without_dropped(table: Table, options: ReadOptions) -> Table:
    """Numbers count the columns of the matrix as it is stored, and then its vectors."""
    if not options.drop or options.arrangement == "cube":
        return table
    if table.image_shape:
        refuse_options(options, "A stack of images", "drop")
        return table
    stored = [f"V{index + 1}" for index in range(len(table))] if options.transpose else table.numeric
    dropped = dropped_among([*stored, *table.text], options)
    kept = np.array([index for index, name in enumerate(stored) if name not in dropped], dtype=int)
    if not len(kept):
        raise InputError("Every column was dropped.")
    if options.transpose:
        table = table.take(kept)
    else:
        table = replace(table, numeric=tuple(stored[index] for index in kept), numbers=table.numbers[:, kept])
    text = {name: cells for name, cells in table.text.items() if name not in dropped}
    notes = (*table.notes, *dropped_notes(dropped))
    return replace(table, columns=(*text, *table.numeric), text=text, notes=notes)


def _texts(vector: Array) -> list[str]:
    return [
        as_text(value).strip()
        for value in (vector.astype(str) if vector.dtype.kind == "S" else vector).tolist()
    ]


def _as_images(X: Array) -> Array:
    """The usual face collections store square images column by column, without saying so."""
    side = isqrt(X.shape[1])
    if X.ndim != 2 or side < 8 or side**2 != X.shape[1]:
        return X
    some = X[:50].astype(float)
    adjacent, apart = (np.abs(some[:, lag:] - some[:, :-lag]).mean() for lag in (side, side // 2))
    return X.reshape(-1, side, side).transpose(0, 2, 1) if adjacent < 0.7 * apart else X


def _load_numpy(path: Path) -> matlab.Variables:
    def cells(file: IO[bytes]) -> int:
        count, kind = promised_by_npy(file)
        return count * max(1, kind.itemsize // 8)

    if not zipfile.is_zipfile(path):
        with path.open("rb") as file:
            check_size(cells(file))
        return {"array": np.load(path)}
    with zipfile.ZipFile(path) as archive:
        check_size(sum(cells(archive.open(name)) for name in archive.namelist()))
    with np.load(path) as stored:
        return dict(stored)


FORMAT = Format(
    title="NumPy and MATLAB matrices",
    suffixes=(".npy", ".npz", ".mat"),
    read=read,
    options=("transpose", "arrangement"),
    holds_cubes=True,
)
