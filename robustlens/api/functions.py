"""Reading, fitting and loading, by the same path as the commands."""

from os import PathLike, fspath
from pathlib import Path
from typing import Any

import pandas as pd

from algorithms import InputError
from algorithms.progress import Callback
from robustlens.analysis.options import OPTIONS, FitOptions
from robustlens.api.inputs import (
    Data,
    as_typed,
    dataset_from,
    heading_from,
    only_read_options,
    page_from,
    several,
)
from robustlens.api.result import Result, SavedModel, places_of_data
from robustlens.data.dataset import Names, Role, column_names
from robustlens.data.source import MODEL
from robustlens.examples import load_example
from robustlens.exports.targets import distinct_exports, export_target
from robustlens.readers.frames import frame_of
from robustlens.results.model import Model
from robustlens.results.session import Project
from robustlens.storage import load as load_stored

SYNONYMS = {"seed": "random_state", "k": "n_components"}


def read(data: Data, *, label: Names = None, **options: Any) -> pd.DataFrame:
    """Read a file or a folder as the window does: samples in rows, and their labels as the index.

    The options are those of the commands, such as `sheet`, `transpose` and `decimal`. What the reader
    skipped, changed or doubted is in the result's `attrs["notes"]`.
    """
    dataset = dataset_from(data, only_read_options(options))
    frame = frame_of(dataset.with_role(column_names(label), Role.LABEL))
    frame.attrs["notes"] = list(dataset.table.notes)
    return frame


def fit(data: Data | None = None, *, progress: Callback | None = None, **keywords: Any) -> Result:
    """Analyse a path, a DataFrame or an array, as `robustlens fit` does.

    Each option of that command is a keyword, with underscores: `n_components` for -k, and a list for one
    that can be repeated. Any other keyword is a parameter of the method.

    >>> result = fit(example="wine", n_components=3, transform=["log"], alpha=0.8)
    >>> result.loadings.shape
    (13, 3)
    """
    out = keywords.pop("out", None)
    targets = [export_target(fspath(target)) for target in several(keywords.pop("export", ()))]
    exports = distinct_exports(targets, None if out is None else Path(out), with_model=True)
    typed = keywords.pop("set", ())
    if keywords.pop("month_first", False):
        keywords["day_first"] = False
    heading = heading_from(keywords)
    page = page_from(keywords)
    given = {name: as_typed(name, value) for name, value in keywords.items() if name in OPTIONS}
    parameters = {SYNONYMS.get(name, name): value for name, value in keywords.items() if name not in OPTIONS}
    options = FitOptions.of(given, parameters).with_typed(several(typed))
    if (data is None) == (not options.example):
        raise InputError("Give either the data or an example.")
    if data is None:
        dataset = load_example(options.example)
    else:
        dataset = dataset_from(data, options.reading, progress, options.suggested)
    lists = [Path(path) for path in (options.edits, options.exclusions) if path]
    result = Result(options.run(dataset, progress).amended(heading=heading), page, lists)
    if out is not None:
        result.save(out)
    for what, path in exports:
        result.export(path, what)
    return result


def load(path: str | PathLike[str]) -> Result | SavedModel:
    """Open an .rlmodel file, or an .rlproject file as the result that it had on show."""
    path = Path(fspath(path))
    if path.suffix.lower() == MODEL:
        return SavedModel(load_stored(Model, path))
    if not (run := load_stored(Project, path).session.run):
        raise InputError(f"{path.name} holds data, but no result. Open it in the window, and press Run.")
    return Result(run, inputs=places_of_data(run, path))
