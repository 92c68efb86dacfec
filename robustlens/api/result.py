"""Results and saved models, as Python callers hold them."""

from base64 import b64encode
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from html import escape
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from algorithms.progress import Callback, Reporter
from robustlens.analysis.batches import inputs_among, score_batches
from robustlens.analysis.models import frozen
from robustlens.analysis.scoring import check_time, options_for, with_codes_and_time
from robustlens.api.inputs import (
    Data,
    as_typed,
    dataset_from,
    heading_from,
    only_read_options,
    page_from,
    paths_in,
)
from robustlens.data.dataset import Names
from robustlens.data.table import Table
from robustlens.exports.catalogue import export_writer
from robustlens.exports.results import result_files
from robustlens.exports.targets import export_target
from robustlens.inspection.headline import all_counts, in_sentences
from robustlens.plots.page import USUAL_PAGE, Page
from robustlens.plots.samples import outlier_map
from robustlens.readers import read_table
from robustlens.readers.frames import has_row_numbers, label_column
from robustlens.results.model import Model
from robustlens.results.run import Run
from robustlens.results.samples import Lineup
from robustlens.results.summary import summary, with_notes
from robustlens.wording import counted
from robustlens.writers.atomic import Writer, make_folder, protect_inputs, write_files
from robustlens.writers.sheets import Sheet, loadings_sheet, samples_sheet


class SavedModel:
    """A model that judges new samples, without the data that it was fitted to."""

    def __init__(self, model: Model) -> None:
        self.model = model

    def score(
        self,
        data: Data,
        *,
        label: Names = None,
        missing: float | str | Iterable[float | str] | None = None,
        time: str | None = None,
        day_first: bool | None = None,
        month_first: bool = False,
        progress: Callback | None = None,
        **options: Any,
    ) -> "Result":
        """Judge new samples, as `robustlens score` does. Columns are matched by name."""
        heading = heading_from(options)
        page = page_from(options)
        column = as_typed("time", time) or ""
        codes = as_typed("missing", missing) or ()
        model = with_codes_and_time(self.model, codes, column, False if month_first else day_first)
        reading = options_for(model, only_read_options(options))
        if paths := paths_in(data):
            tables = [read_table(each, reading, progress) for each in inputs_among(paths, reading)]
        else:  # data in memory lie as the caller says, however the training file did
            tables = [dataset_from(data, replace(reading, transpose=options.get("transpose", False))).table]
        run = score_batches(model, tables, progress, label or _index_as_label(data, tables[0], model))
        check_time(run, column)
        return Result(run.amended(heading=heading), page)

    def __repr__(self) -> str:
        model = self.model
        training = self.model.saved_training()
        components = f"{model.k_in_words} component{'s' * (model.widest.k > 1)}"
        return (
            f"{model.method.title} model of {training.name}: {components}, "
            f"{counted(training.size, 'sample')}, {counted(len(model.layout.names), 'variable')}."
        )


class Result:
    """A fit, or a model's verdicts on new samples. It prints as its summary."""

    def __init__(self, run: Run, page: Page = USUAL_PAGE, inputs: Iterable[Path] = ()) -> None:
        """No export overwrites the run's data, or these further `inputs`."""
        self.run = run
        self._page = page
        self._inputs = [path.absolute() for path in inputs]

    @cached_property
    def samples(self) -> pd.DataFrame:
        """One row for each input row, as in samples.csv."""
        return _frame(samples_sheet(self.run, typed=False))

    @cached_property
    def loadings(self) -> pd.DataFrame:
        """The components, indexed by variable."""
        return _frame(loadings_sheet(self.run)).set_index("variable")

    @cached_property
    def summary(self) -> dict[str, Any]:
        """As in summary.json."""
        return summary(self.run, all_counts(self.run))

    @cached_property
    def model(self) -> SavedModel:
        """The model that `export` would save."""
        return SavedModel(frozen(self.run))

    def score(self, data: Data, **options: Any) -> "Result":
        """Judge new samples by `model`."""
        scored = self.model.score(data, **options)
        return Result(scored.run, scored._page, [*self._inputs, *places_of_data(self.run)])

    def export(self, target: str | PathLike[str], what: str = "", **options: Any) -> None:
        """Write what `--export` writes. The suffix decides what the file holds, unless `what` does.

        A report takes a `title`, an `analyst` and a `comment`; a figure, a `figure_size` in millimetres
        and a `dpi`.
        """
        what, path = export_target(f"{what}={fspath(target)}" if what else fspath(target))
        page = page_from(options, self._page)
        run = self.run.amended(heading=replace(self.run.heading, **options))
        self._write({path: export_writer(run, what, path.suffix.lower(), page)})

    def save(self, folder: str | PathLike[str]) -> None:
        """Write the result files, as `--out` does."""
        make_folder(Path(folder))
        self._write(result_files(self.run, Path(folder)))

    def _write(self, files: dict[Path, Writer]) -> None:
        protect_inputs([*self._inputs, *places_of_data(self.run)], files)
        write_files(files)

    def __repr__(self) -> str:
        return with_notes(in_sentences(self.run), self.run)

    def _repr_html_(self) -> str:
        from robustlens.writers.figure import rendered

        picture = b64encode(rendered(outlier_map(Lineup(self.run)), page=Page(dpi=150))).decode()
        lines = "".join(f"<p>{escape(line)}</p>" for line in repr(self).splitlines())
        return f'{lines}<img alt="Outlier map" width="650" src="data:image/png;base64,{picture}">'


def places_of_data(run: Run, project: Path | None = None) -> list[Path]:
    """Wherever the files of the run's samples may lie, the new samples included."""
    parts = Lineup(run, run.new).runs
    origins = [run.dataset.table.origin, *(batch.origin for part in parts for batch in part.batches)]
    return [place for origin in origins for place in origin.places(project)]


def _index_as_label(data: Data, table: Table, model: Model) -> str | None:
    """Mere row numbers give way to the label that the model remembers."""
    usual = model.saved_training().label_columns
    if usual and has_row_numbers(data) and all(map(table.has, usual)):
        return None
    column = label_column(data)
    return column if column and table.has(column) else None


def _frame(sheet: Sheet) -> pd.DataFrame:
    """Numbers come as numbers, with NaN where the file has an empty cell."""
    frame = pd.DataFrame(np.vstack(list(sheet.pieces(Reporter()))), columns=list(sheet.headings))
    return frame.fillna(np.nan).infer_objects()
