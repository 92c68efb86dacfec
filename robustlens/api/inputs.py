"""The data and options that Python callers hand over."""

from collections.abc import Mapping, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from algorithms import InputError
from algorithms.progress import Callback
from robustlens.analysis.options import READING, read_options, row_spans
from robustlens.data.dataset import Dataset
from robustlens.data.source import ReadOptions
from robustlens.data.table import as_text
from robustlens.plots.page import PAGE_OPTIONS, USUAL_PAGE, Page
from robustlens.readers import arranged_frames, read_table
from robustlens.readers.folder import one_or_several
from robustlens.readers.reading import NO_PHOTOGRAPHS
from robustlens.results.notes import Heading

Data: TypeAlias = str | PathLike[str] | Sequence[str | PathLike[str]] | pd.DataFrame | ArrayLike
NAME_LISTS = ("ignore", "variable", "exclude", "range", "group_components")
ONE_ONLY = ("by", "classes", "time", "value_column", "sheet", "edits", "exclusions")


def only_read_options(given: Mapping[str, Any]) -> ReadOptions:
    for name in given.keys() - READING:
        raise InputError(f"There is no option {name!r} for reading. Choose from {', '.join(READING)}.")
    return read_options(given)


def heading_from(keywords: dict[str, Any]) -> Heading:
    """Takes the report's keywords out of the others."""
    return Heading(*(str(keywords.pop(name, "")) for name in ("title", "analyst", "comment")))


def paths_in(data: Data) -> list[Path]:
    items = data if isinstance(data, list | tuple) else [data]
    return [Path(fspath(each)) for each in items if isinstance(each, str | PathLike)]


def dataset_from(
    data: Data, options: ReadOptions, progress: Callback | None = None, suggested: bool = False
) -> Dataset:
    if paths := paths_in(data):
        return Dataset.of(read_table(one_or_several(paths), options, progress, suggested))
    if options.features == "content":
        raise InputError(NO_PHOTOGRAPHS)
    return arranged_frames.dataset_from(data, options)


def page_from(keywords: dict[str, Any], page: Page = USUAL_PAGE) -> Page:
    """Takes the figures' keywords out of the others."""
    return page.given({name: keywords.pop(name, None) for name in PAGE_OPTIONS})


def several(value: Any) -> list[Any]:
    return list(value) if np.iterable(value) and not isinstance(value, str) else [value]


def as_typed(name: str, value: Any) -> Any:
    """Python callers give numbers for names and one item for a list, where a command line has only text."""
    if value is None:
        return None
    if name in ONE_ONLY and isinstance(value, list | tuple):
        raise InputError(f"{name} takes one name, not a list.")
    if name in NAME_LISTS:
        return [as_text(each) for each in several(value)]
    if name == "cut":
        bands = [value] if len(value) and np.ndim(value[0]) == 0 else value
        return [list(map(as_text, ends)) for ends in bands]
    if name == "exclude_row":
        return [span for each in several(value) for span in row_spans(str(each))]
    if name in ("transform", "missing"):
        return several(value)
    return value.item() if isinstance(value, np.generic) else value
