"""The variables of a MATLAB file. A struct's fields are named as in MATLAB: data.X."""

import zlib
from collections.abc import Iterator
from io import BytesIO
from math import prod
from pathlib import Path
from typing import Any

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.readers.reading import check_size

Variables = dict[str, Array | None]  # None for one of a kind that cannot be read
HEADER_BYTES = 128
COMPRESSED = 15
OPAQUE = 17


def load(path: Path) -> Variables:
    import h5py

    return _load_hdf5(path) if h5py.is_hdf5(path) else _load_classic(path)


def _load_classic(path: Path) -> Variables:
    """One variable at a time, since SciPy cannot list a file that holds a string or a table."""
    from scipy.io import loadmat, whosmat
    from scipy.io.matlab import matfile_version, varmats_from_mat

    with path.open("rb") as file:
        is_first_version = matfile_version(file)[0] == 0
        parts = [("all", BytesIO(path.read_bytes()))] if is_first_version else varmats_from_mat(file)
    variables: Variables = {}
    cells = 0.0
    for name, part in parts:
        if not name:  # what MATLAB keeps for itself about objects
            continue
        size, is_object = (0, False) if is_first_version else _announced(part)
        unpacked = size / 16
        if is_object:
            check_size(unpacked)
            # Before 1.18, SciPy leaves an object's name inside it.
            variables[_object_name(loadmat(part)) if name == "None" else name] = None
            continue
        check_size(cells := cells + max(unpacked, sum(prod(shape) for _, shape, _ in whosmat(part))))
        for key, value in loadmat(part, simplify_cells=True).items():
            variables.update(() if key.startswith("__") else _flattened(key, value))
    check_size(sum(array.size for array in variables.values() if array is not None))
    return variables


def _announced(part: BytesIO) -> tuple[int, bool]:
    """The bytes once unpacked, on which the shape of a struct says nothing, and whether it is an object."""
    start = part.getbuffer()[: HEADER_BYTES + 4096].tobytes()
    number = np.dtype("<u4" if start[HEADER_BYTES - 2 : HEADER_BYTES] == b"IM" else ">u4")
    element = start[HEADER_BYTES:]
    if np.frombuffer(element, number, 1)[0] == COMPRESSED:
        element = zlib.decompressobj().decompress(element[8:], 20)
    _, size, _, _, flags = np.frombuffer(element, number, 5).tolist()
    return size, flags & 0xFF == OPAQUE


def _object_name(loaded: dict[str, Any]) -> str:
    return str(loaded["None"][0][0].decode("latin-1"))


def _flattened(name: str, value: Any) -> Iterator[tuple[str, Array | None]]:
    if isinstance(value, dict) and value:
        for field, inner in value.items():
            yield from _flattened(f"{name}.{field}", inner)
    elif hasattr(value, "toarray"):
        check_size(prod(value.shape))
        yield name, value.toarray()
    elif isinstance(value, list):  # an array of structs
        yield name, None
    else:
        array = np.asarray(value)
        if array.dtype == object and all(isinstance(cell, str) for cell in array.flat):
            array = array.astype(str)
        elif array.dtype == object and array.ndim == 1 and all(map(_is_single, array)):
            array = np.array([str(cell) if np.size(cell) else "" for cell in array])
        yield name, array if array.dtype.kind in "biufUS" else None


def _is_single(cell: object) -> bool:
    return np.isscalar(cell) or (isinstance(cell, np.ndarray) and not cell.size)


def _load_hdf5(path: Path) -> Variables:
    """Version 7.3, which stores its arrays transposed."""
    import h5py

    with h5py.File(path) as file:
        names: list[str] = []
        file.visit(names.append)
        items = {
            name.replace("/", "."): item
            for name in names
            if not name.startswith("#")
            and not _is_sparse((item := file[name]).parent)
            and (isinstance(item, h5py.Dataset) or _is_sparse(item))
        }
        check_size(sum(prod(_shape(item)) for item in items.values()))
        return {name: _stored_array(item) for name, item in items.items()}


def _is_sparse(item: Any) -> bool:
    return "MATLAB_sparse" in item.attrs


def _shape(item: Any) -> tuple[int, ...]:
    return (int(item.attrs["MATLAB_sparse"]), len(item["jc"]) - 1) if _is_sparse(item) else item.shape


def _stored_array(item: Any) -> Array | None:
    from scipy.sparse import csc_array

    if _is_sparse(item):
        if "data" not in item:
            return np.zeros(_shape(item))
        check_size(max(item["data"].size, item["ir"].size))
        if item["data"].dtype.kind not in "biuf":
            return None
        matrix = csc_array((item["data"][:], item["ir"][:], item["jc"][:]), shape=_shape(item))
        matrix.check_format()  # unchecked, a damaged index would be written outside the array
        return np.asarray(matrix.toarray())
    # Text, objects and empty arrays are stored as numbers, too.
    coded = {"MATLAB_object_decode", "MATLAB_empty"} & set(item.attrs)
    if coded or item.dtype.kind not in "biuf" or item.attrs.get("MATLAB_class") in (b"char", "char"):
        return None
    return np.asarray(item).T
