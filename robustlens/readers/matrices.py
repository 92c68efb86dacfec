"""NumPy and MATLAB files. Their shapes are checked before their contents are loaded."""

import zipfile
from dataclasses import replace
from math import isqrt, prod
from pathlib import Path
from typing import IO

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.data.dataset import is_axis
from robustlens.data.source import ReadOptions
from robustlens.data.table import as_text, pixel_names, table_of, with_finite_numbers
from robustlens.readers.format import Format
from robustlens.readers.names import unique_names
from robustlens.readers.reading import Reading, check_sheet, check_size, promised_by_npy, refusing_damage
from robustlens.wording import listed


def read(path: Path, options: ReadOptions, progress: Reporter) -> Reading:
    matlab = path.suffix.lower() == ".mat"
    with refusing_damage("a MATLAB file" if matlab else "a NumPy file of numbers"):
        arrays = _load_matlab(path) if matlab else _load_numpy(path)
    tables = [
        name for name, array in arrays.items() if array.dtype.kind in "biuf" and np.squeeze(array).ndim > 1
    ]
    if not tables:
        raise InputError("It holds no matrix of real numbers.")
    check_sheet(options.sheet, tables)
    chosen = options.sheet or ("fea" if "fea" in tables else max(tables, key=lambda name: arrays[name].size))
    X = np.squeeze(arrays[chosen])
    vectors = {name: array.ravel() for name, array in arrays.items() if np.squeeze(array).ndim == 1}
    lengths = {len(vector) for vector in vectors.values()}
    if X.ndim > 2 and (matlab and len(X) not in lengths) != options.transpose:
        X = np.moveaxis(X, -1, 0)  # MATLAB stacks images along the last axis
    elif X.ndim == 2 and options.transpose:
        X = X.T
    elif chosen == "fea":
        X = _as_images(X)
    if X.ndim > 4 or (X.ndim == 4 and X.shape[3] != 3):
        raise InputError(f"{chosen} has the shape {X.shape}, which is neither a table nor a stack of images.")
    shape, n = X.shape[1:] if X.ndim > 2 else None, len(X)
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
    if X.ndim == 2 and not text and X.shape[1] in lengths and not headers:
        doubts = [
            *doubts,
            "A vector matches the columns, not the rows. If the samples are in columns, transpose.",
        ]
    table = replace(
        table, image_shape=shape, notes=(*table.notes, *(note for note in notes if note not in doubts))
    )
    return Reading(table, tuple(doubts), sheets=tuple(tables), sheet=chosen)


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


def _load_numpy(path: Path) -> dict[str, Array]:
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


def _load_matlab(path: Path) -> dict[str, Array]:
    import h5py
    from scipy.io import loadmat, whosmat

    if h5py.is_hdf5(path):  # version 7.3, which stores its arrays transposed
        with h5py.File(path) as file:
            stored = {name: item for name, item in file.items() if isinstance(item, h5py.Dataset)}
            check_size(sum(item.size for item in stored.values()))
            numeric = {
                n: i
                for n, i in stored.items()
                if i.dtype.kind in "biuf" and i.attrs.get("MATLAB_class") != b"char"
            }
            return {name: np.asarray(item).T for name, item in numeric.items()}
    contents = [
        (name, shape) for name, shape, kind in whosmat(path) if kind not in ("struct", "object", "function")
    ]
    check_size(sum(prod(shape) for _, shape in contents))
    loaded = loadmat(path, variable_names=[name for name, _ in contents], simplify_cells=True)
    arrays = {
        n: loaded[n].toarray() if hasattr(loaded[n], "toarray") else np.asarray(loaded[n])
        for n, _ in contents
    }
    return {
        name: array.astype(str)
        if array.dtype == object and all(isinstance(x, str) for x in array.flat)
        else array
        for name, array in arrays.items()
    }


FORMAT = Format(
    title="NumPy and MATLAB matrices", suffixes=(".npy", ".npz", ".mat"), read=read, options=("transpose",)
)
