"""DataFrames and arrays that hold no table of samples in rows, read as their files are."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from algorithms import InputError
from algorithms.params import validate
from algorithms.progress import Reporter
from robustlens.data.dataset import Dataset
from robustlens.data.source import Origin, ReadOptions
from robustlens.data.table import Table, with_finite_numbers
from robustlens.readers import frames
from robustlens.readers.arrangements import arranged
from robustlens.readers.choices import count_lacking, refuse_options
from robustlens.readers.cubes import cube_table, numbered
from robustlens.readers.reading import Reading, check_size


def dataset_from(data: Any, options: ReadOptions) -> Dataset:
    """In the arrangement that was asked for. New data need not come in the one that a model remembers."""
    if options.arrangement == "table":
        return _as_it_lies(data, options)
    if "arrangement" not in options.remembered:
        return _arranged(data, options)
    if options.arrangement == "cube":
        is_cube = frames.array_of(data).ndim == 3 if isinstance(data, frames.ARRAYS) else False
        return _arranged(data, options) if is_cube else _as_it_lies(data, options)
    dataset = _as_it_lies(data, options)
    if count_lacking(dataset.table, options):
        with suppress(InputError):  # what the table lacks says more than that it is not so arranged
            return min(dataset, _arranged(data, options), key=lambda each: count_lacking(each.table, options))
    return dataset


def _as_it_lies(data: Any, options: ReadOptions) -> Dataset:
    if options.transpose:
        return frames.transposed_dataset_from(data, options)
    return frames.dataset_from(data, options)


def _arranged(data: Any, options: ReadOptions) -> Dataset:
    validate(ReadOptions(arrangement=options.arrangement))
    name = "DataFrame" if isinstance(data, pd.DataFrame) else "Array"
    if frames.has_row_numbers(data):  # they would make each line a sample
        data = data.reset_index(drop=True)

    def read(chosen: ReadOptions) -> Reading:
        return Reading(frames.table_from(data, replace(chosen, value_column="")))

    table = _cube(data, options) if options.arrangement == "cube" else arranged(read, options, name).table
    return Dataset.of(replace(table, name=name, origin=Origin(options=options)))


def _cube(data: Any, options: ReadOptions) -> Table:
    refuse_options(options, "A cube", "lines", "drop", "value_column")
    needed = "A cube is an array of real numbers, lines × pixels × channels."
    if isinstance(data, pd.DataFrame):
        raise InputError(f"{needed} This is a DataFrame.")
    X = frames.array_of(data)
    if X.ndim != 3 or not X.size or X.dtype.kind not in "biuf":
        raise InputError(f"{needed} This one has the shape {X.shape}, and holds {X.dtype}.")
    check_size(X.size)
    cube = X.astype(float).filled(np.nan) if np.ma.is_masked(X) else X.data
    return with_finite_numbers(cube_table(cube, numbered(X.shape[2]), Reporter()))
