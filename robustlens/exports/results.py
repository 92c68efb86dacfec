"""The folder of result files."""

import json
from collections import Counter
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from algorithms.progress import Reporter
from robustlens.analysis.models import frozen
from robustlens.inspection.headline import all_counts
from robustlens.results.run import Run
from robustlens.results.summary import summary
from robustlens.storage import store
from robustlens.writers.atomic import Writer
from robustlens.writers.delimited import write_delimited
from robustlens.writers.sheets import loadings_sheet, samples_sheet

SAMPLES_FILE = "samples.csv"
LOADINGS_FILE = "loadings.csv"
SUMMARY_FILE = "summary.json"
MODEL_FILE = "model.rlmodel"


class Results:
    """The files of one run, or of the pieces of a table that is too large to hold."""

    def __init__(self, runs: Iterable[Run]) -> None:
        self._runs = runs
        self.counts: Counter[str] = Counter()

    def files(self, folder: Path) -> dict[Path, Writer]:
        """The samples come first: the other files need all the pieces to have been seen."""
        return {
            folder / SAMPLES_FILE: self._write_samples,
            folder / LOADINGS_FILE: lambda *target: write_delimited(loadings_sheet(self.last), *target),
            folder / SUMMARY_FILE: lambda file, _: file.write(_json(summary(self.last, self.counts))),
        }

    def _write_samples(self, file: BinaryIO, progress: Reporter) -> None:
        for run in self._runs:
            done = self.counts["samples"]
            write_delimited(samples_sheet(run, offset=done), file, progress, head=not done)
            self.counts.update(all_counts(run))
            self.last = run


def result_files(run: Run, folder: Path) -> dict[Path, Writer]:
    model = {folder / MODEL_FILE: partial(write_model, run)} if run.is_fit else {}
    return Results([run]).files(folder) | model


def write_model(run: Run, file: BinaryIO, progress: Reporter) -> None:
    store(frozen(run, progress.callback), file, progress)


def _json(facts: dict[str, Any]) -> bytes:
    return json.dumps(facts, indent=2, ensure_ascii=False).encode(errors="replace")
