"""NumPy and MATLAB files. Their shapes are checked before their contents are loaded."""

import zipfile
from dataclasses import replace
from math import isqrt
from pathlib import Path
from typing import IO

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.data.dataset import is_axis
from robustlens.data.source import ReadOptions
from robustlens.data.table import Table, as_text, pixel_names, table_of, with_finite_numbers
from robustlens.readers import matlab
from robustlens.readers.choices import dropped_among, dropped_notes, refuse_options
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
from robustlens.wording import listed


def read(path: Path, options: ReadOptions, progress: Reporter) -> Reading:
    refuse_options(options, "A matrix", "lines", "value_column")
    is_matlab = path.suffix.lower() == ".mat"
    with refusing_damage("a MATLAB file" if is_matlab else "a NumPy file of numbers"):
        variables = matlab.load(path) if is_matlab else _load_numpy(path)
    arrays = {name: array for name, array in variables.items() if array is not None}
    unread = [name for name in variables if name not in arrays]
    remarks = (
        [f"Of a kind that cannot be read, such as a table or a string: {listed(unread)}."] if unread else []
    )
    tables = [
        name for name, array in arrays.items() if array.dtype.kind in "biuf" and np.squeeze(array).ndim > 1
    ]
    if not tables:
        raise InputError(" ".join(["It holds no matrix of real numbers.", *remarks]))
    check_sheet(options.sheet, tables)
    chosen = options.sheet or ("fea" if "fea" in tables else max(tables, key=lambda name: arrays[name].size))
    X = np.squeeze(arrays[chosen])
    vectors = {name: array.ravel() for name, array in arrays.items() if np.squeeze(array).ndim == 1}
    lengths = {len(vector) for vector in vectors.values()}
    is_unsure = is_matlab and X.ndim == 3 and len(X) in lengths and X.shape[-1] not in lengths
    if X.ndim > 2 and (is_matlab and _is_stacked_last(X.shape, lengths)) != options.transpose:
        X = np.moveaxis(X, -1, 0)
    elif X.ndim == 2 and options.transpose:
        X = X.T
    elif chosen == "fea":
        X = _as_images(X)
    if X.ndim > 4 or (X.ndim == 4 and X.shape[3] != 3):
        raise InputError(f"{chosen} has the shape {X.shape}, which is neither a table nor a stack of images.")
    if X.ndim > 2 and options.image_shape:
        from robustlens.readers.pixels import stack_for_model

        X, resizing = stack_for_model(X, options.image_shape)
        remarks += resizing
    shape = X.shape[1:] if X.ndim > 2 else None
    n = len(X)
    headers = [
        name
        for name, v in vectors.items()
        if len(v) == X.shape[1] != n and (v.dtype.kind in "US" or is_axis(v))
    ]
    names = pixel_names(shape) if shape else unique_names(_texts(vectors[headers[0]]))[0] if headers else []
    text = {name: _texts(vector) for name, vector in vectors.items() if len(vector) == n}
    table = with_finite_numbers(table_of(np.ascontiguousarray(X, dtype=float).reshape(n, -1), names, **text))
    unused = [name for name in arrays if name != chosen and name not in text and name not in headers[:1]]
    notes = [f"The matrix {chosen} was read. Left out: {listed(unused)}."] if unused else []
    doubts = notes if len(tables) > 1 and not options.sheet and chosen != "fea" else []
    swap = ""
    if X.ndim == 2 and not text and X.shape[1] in lengths and not headers:
        swap = "A vector matches the columns, not the rows. If the samples are in columns, transpose."
    elif is_unsure and not options.transpose:
        swap = f"{chosen} was read as {n:,} images. If they are stacked along its other end, transpose."
    remedies = {swap: Remedy("Transpose", {"transpose": not options.transpose})} if swap else {}
    notes = [*table.notes, *(note for note in notes if note not in doubts), *remarks]
    table = _without_dropped(replace(table, image_shape=shape, notes=tuple(notes)), options)
    return Reading(table, (*doubts, *remedies), sheets=tuple(tables), sheet=chosen, remedies=remedies)


def _is_stacked_last(shape: tuple[int, ...], lengths: set[int]) -> bool:
    """As MATLAB stacks images, unless both a vector of labels and the shape speak for the first axis."""
    if len(shape) == 4:
        return shape[2] == 3
    return shape[0] not in lengths or shape[2] in lengths or (shape[0] < shape[2] != shape[1])


def _without_dropped(table: Table, options: ReadOptions) -> Table:
    """Numbers count the columns of the matrix as it is stored, and then its vectors."""
    if not options.drop:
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
    title="NumPy and MATLAB matrices", suffixes=(".npy", ".npz", ".mat"), read=read, options=("transpose",)
)
