"""Tables from DataFrames and arrays, and DataFrames from data sets."""

import datetime
from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from algorithms import InputError
from algorithms.numerics.arrays import Array
from robustlens.data.dataset import Dataset, Role, is_named_like_id
from robustlens.data.source import Origin, ReadOptions
from robustlens.data.table import Table, pixel_names, table_of, text_array, with_finite_numbers
from robustlens.data.typed import MOST_TYPED
from robustlens.readers.choices import dropped_among, dropped_notes, refuse_options
from robustlens.readers.names import unique_names
from robustlens.readers.reading import check_size
from robustlens.readers.spelt import SpeltNumbers, cell_text
from robustlens.readers.text.structure import clean_name
from robustlens.readers.typed import has_long_numbers, holds_codes, only_counts, table_of_columns
from robustlens.wording import listed

ATTRS = "robustlens"  # the key in DataFrame.attrs for what columns cannot say
ARRAYS = (np.ndarray, list, tuple)
_NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal", "boolean")


def table_from(data: object, options: ReadOptions | None = None) -> Table:
    """A copy of a DataFrame, an array or a list of rows. No row is ever left out."""
    options = options or ReadOptions()
    refuse_options(options, "A DataFrame or an array", "lines", "value_column")
    origin = Origin(options=ReadOptions(match=options.match, below_limit=options.below_limit))
    if isinstance(data, pd.DataFrame):
        return replace(_from_frame(data, options), name="DataFrame", origin=origin)
    return replace(_from_array(data, options), name="Array", origin=origin)


def dataset_from(data: object, options: ReadOptions | None = None) -> Dataset:
    """With the index as the label, and the roles that `frame_of` recorded for the columns still there."""
    dataset = Dataset.of(table_from(data, options))
    recorded = _recorded(data)
    table = dataset.table
    dataset = dataset.with_role(filter(table.has, recorded.get("metadata", ())), Role.METADATA)
    dataset = dataset.with_role(table.positions.keys() & recorded.get("variables", ()), Role.VARIABLE)
    return (
        dataset.with_role([label], Role.LABEL)
        if (label := label_column(data)) and table.has(label)
        else dataset
    )


def transposed_dataset_from(data: Any, options: ReadOptions) -> Dataset:
    """Columns are dropped first, as those of a file are."""
    frame = pd.DataFrame(data)
    is_frame = isinstance(data, pd.DataFrame)
    names = _names(frame)[0] if is_frame else [f"V{j + 1}" for j in range(frame.shape[1])]
    dropped = dropped_among(names, options)
    turned = frame.loc[:, [name not in dropped for name in names]].T
    dataset = dataset_from(turned if is_frame else turned.to_numpy(), replace(options, drop=()))
    notes = (*dropped_notes(dropped), *dataset.table.notes)
    return replace(dataset, table=replace(dataset.table, notes=notes))


def label_column(data: object) -> str | None:
    """The name of the column that a DataFrame's index becomes, unless that only counts the rows."""
    if not isinstance(data, pd.DataFrame):
        return None
    return next(iter(_index_columns(data.index, _names(data)[0])), None)


def has_row_numbers(data: object) -> bool:
    """Whether it is a DataFrame with an unnamed index of integers, as a selection of rows is."""
    return isinstance(data, pd.DataFrame) and data.index.name is None and data.index.dtype.kind in "iu"


def array_of(data: object) -> Any:
    """A masked array, which shares the memory of `data` if it can."""
    if not isinstance(data, ARRAYS):
        raise InputError(f"The data must be a path, a DataFrame or an array, not {type(data).__name__}.")
    try:
        return np.ma.asarray(data)
    except ValueError:
        raise InputError("The rows differ in length.") from None


def frame_of(dataset: Dataset) -> pd.DataFrame:
    """Samples in rows, under their labels."""
    table = dataset.table
    index = (
        pd.Index(dataset.labels, name=dataset.label_heading)
        if dataset.label
        else pd.RangeIndex(1, len(table) + 1)
    )
    frame = pd.DataFrame(dataset.values, index, list(dataset.variables), copy=True)
    others = {name: table.column(name) for name in dataset.metadata}
    frame = pd.concat([frame, pd.DataFrame(others, index).replace("", np.nan)], axis=1)
    frame = frame[[name for name in table.columns if name != dataset.label_heading]]
    frame.attrs[ATTRS] = {
        "metadata": list(dataset.metadata),
        "variables": list(filter(is_named_like_id, dataset.variables)),  # the others need no telling
        "units": dict(table.units),
        "image_shape": table.image_shape,
    }
    return frame


def _recorded(data: object) -> dict[str, Any]:
    return dict(data.attrs.get(ATTRS, {})) if isinstance(data, pd.DataFrame) else {}


def _from_array(data: object, options: ReadOptions) -> Table:
    X = array_of(data)
    if X.ndim not in (2, 3, 4) or X.shape[3:] not in ((), (1,), (3,)) or not X.size:
        raise InputError(
            f"The array has the shape {X.shape}, which is neither a table nor a stack of images."
        )
    check_size(X.size)
    dropping = ReadOptions(drop=options.drop, remembered=options.remembered)
    if X.dtype.kind in "OU" and X.ndim == 2:
        cells = pd.DataFrame(np.array(data, dtype=object)).mask(np.ma.getmaskarray(X))
        return _from_frame(cells.rename(columns=lambda j: f"V{j + 1}"), dropping)
    if X.dtype.kind not in "biuf":
        raise InputError(f"The array holds {X.dtype}, not real numbers.")
    shape = (X.shape[1:3] if X.shape[3:] == (1,) else X.shape[1:]) if X.ndim > 2 else None
    numbers = np.array(X.astype(float, copy=False).filled(np.nan), float, order="C").reshape(len(X), -1)
    if shape:
        refuse_options(options, "A stack of images", "drop")
        return _from_stack(numbers.reshape(-1, *shape), options)
    table = table_of(numbers)
    if dropped := dropped_among(table.numeric, options):
        kept = [name for name in table.numeric if name not in dropped]
        table = replace(table_of(numbers[:, table.places(kept)], kept), notes=tuple(dropped_notes(dropped)))
    return with_finite_numbers(table)


def _from_stack(stack: Array, options: ReadOptions) -> Table:
    from robustlens.readers.pixels import stack_for_model

    stack, notes = stack_for_model(stack, options.image_shape or stack.shape[1:])
    table = table_of(stack.reshape(len(stack), -1), pixel_names(stack.shape[1:]))
    return with_finite_numbers(replace(table, image_shape=stack.shape[1:], notes=tuple(notes)))


def _from_frame(frame: pd.DataFrame, options: ReadOptions) -> Table:
    if frame.empty:
        raise InputError("The DataFrame has no data.")
    check_size(frame.size)
    names, notes = _names(frame)
    recorded = _recorded(frame)
    index = _index_columns(frame.index, names)
    dropped = dropped_among([*names, *index], options)
    index = {name: cells for name, cells in index.items() if name not in dropped}
    notes += dropped_notes(dropped)
    wanted = set(options.variables)
    numbers, text, typed = _columns(frame, names, dropped, wanted)
    if not wanted:
        notes += _drop_empty(numbers, text)
    kept_as_text = {*numbers, *recorded.get("metadata", ())}.difference(wanted - numbers.keys())
    spelt = {name: cells for name, cells in text.items() if name not in kept_as_text}
    reader = SpeltNumbers(options)
    notes += reader.move(list(spelt), numbers, text)
    if reader.question:
        raise InputError(f"{reader.question} Convert the text to numbers first.")
    typed = {name: cells for name, cells in (typed | spelt).items() if name in numbers}
    table = table_of_columns([*index, *names], len(frame), numbers, index | text, notes, typed=typed)
    shape = recorded.get("image_shape")
    return replace(
        table,
        units={name: unit for name, unit in recorded.get("units", {}).items() if table.has(name)},
        image_shape=tuple(shape) if shape and _holds_pixels(table, tuple(shape)) else None,
    )


def _columns(
    frame: pd.DataFrame, names: list[str], dropped: Collection[str], wanted: set[str]
) -> tuple[dict[str, Array], dict[str, Array], dict[str, Array]]:
    """The numbers, the text, and the text of those numbers that a float does not spell."""
    numbers = {}
    text = {}
    typed = {}
    # Without attrs, which pandas would copy for every column.
    for name, (_, column) in zip(names, pd.DataFrame(frame).items(), strict=True):
        if name in dropped:
            continue
        if (values := _numbers(column)) is None:
            text[name] = _texts(column)
        elif wanted or name != names[0] or not only_counts(name, values):
            numbers[name] = values
            if holds_codes(name, wanted):
                text[name] = _texts(column)
            elif _says_more(column, values, frame.size <= MOST_TYPED):
                typed[name] = _texts(column)
    return numbers, text, typed


def _says_more(column: pd.Series, values: Array, small: bool) -> bool:
    """Than its floats do: by the digits of a long whole number, or the last zeros of a decimal."""
    if column.dtype.kind in "bf":
        return False
    return has_long_numbers(values) or (small and infer_dtype(column) == "decimal")


def _drop_empty(numbers: dict[str, Array], text: dict[str, Array]) -> list[str]:
    """Returns the notes."""
    empty = [name for name, values in numbers.items() if np.isnan(values).all()]
    empty += [name for name, cells in text.items() if name not in numbers and not any(cells)]
    for name in empty:
        numbers.pop(name, None)
        text.pop(name, None)
    return [f"Empty, and left out: {listed(empty)}."] if empty else []


def _holds_pixels(table: Table, shape: tuple[int, ...]) -> bool:
    """Attrs outlive a selection or a reordering of the columns."""
    pixels = dict.fromkeys(pixel_names(shape))
    return [name for name in table.numeric if name in pixels] == list(pixels)


def _names(frame: pd.DataFrame) -> tuple[list[str], list[str]]:
    return unique_names([clean_name(_spelt(name)) for name in frame.columns])


def _index_columns(index: pd.Index, taken: list[str]) -> dict[str, Array]:
    """The labels, and after them the levels of a MultiIndex."""
    n = len(index)
    if (
        index.name is None
        and index.dtype.kind in "iu"
        and any(index.equals(pd.RangeIndex(k, n + k)) for k in (0, 1))
    ):
        return {}
    columns = [(index.name, index.to_flat_index())]
    if index.nlevels > 1:
        columns += [
            (name or f"level {k + 1}", index.get_level_values(k)) for k, name in enumerate(index.names)
        ]
    names, _ = unique_names([*taken, *(clean_name(_spelt(name)) or "label" for name, _ in columns)])
    return {name: _texts(cells) for name, (_, cells) in zip(names[len(taken) :], columns, strict=True)}


def _numbers(column: pd.Series) -> Array | None:
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = column.astype(object)
    if column.dtype.kind == "c":
        raise InputError(f"Column {column.name!r} holds complex numbers.")
    if column.dtype.kind in "biuf" or infer_dtype(column.dropna()) in _NUMBERS:
        return np.asarray(column.to_numpy(dtype=float, na_value=np.nan))
    return None


def _texts(cells: pd.Series | pd.Index) -> Array:
    return text_array([_spelt(cell) for cell in cells.tolist()])


def _spelt(value: Any) -> str:
    """As a file would have it."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, tuple):
        return " ".join(filter(None, map(_spelt, value)))
    if pd.isna(value) is True:
        return ""
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return cell_text(value)
