"""The data that Python callers hand over."""

from collections.abc import Mapping, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd
from numpy.typing import ArrayLike

from algorithms import InputError
from algorithms.progress import Callback
from robustlens.analysis.options import READING, read_options
from robustlens.data.dataset import Dataset
from robustlens.data.source import ReadOptions
from robustlens.readers import frames, read_table
from robustlens.readers.folder import one_or_several

Data: TypeAlias = str | PathLike[str] | Sequence[str | PathLike[str]] | pd.DataFrame | ArrayLike


def only_read_options(given: Mapping[str, Any]) -> ReadOptions:
    for name in given.keys() - READING:
        raise InputError(f"There is no option {name!r} for reading. Choose from {', '.join(READING)}.")
    return read_options(given)


def dataset_from(data: Data, options: ReadOptions, progress: Callback | None = None) -> Dataset:
    if isinstance(data, str | PathLike):
        return Dataset.of(read_table(Path(fspath(data)), options, progress))
    if isinstance(data, list | tuple) and data and all(isinstance(each, str | PathLike) for each in data):
        return Dataset.of(read_table(one_or_several(data), options, progress))
    if options.transpose:
        data = data.T if isinstance(data, pd.DataFrame) else pd.DataFrame(data).T.to_numpy()
    return frames.dataset_from(data, options)
