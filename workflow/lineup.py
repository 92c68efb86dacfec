"""The samples on show, under one numbering that every view and the selection share."""

from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Array
from workflow.run import NOT_ANALYSED, Run


@dataclass(frozen=True, eq=False)
class Lineup:
    run: Run

    def __len__(self) -> int:
        return len(self.run)

    def locate(self, row: int) -> tuple[Run, int]:
        """The run that judged a sample, and its row there."""
        return self.run, row

    def label(self, row: int) -> str:
        run, row = self.locate(row)
        return run.dataset.label_of(row)

    def prepared(self) -> Array:
        return self.run.prepared(np.arange(len(self.run)))

    def neighbours(self, row: int) -> Array:
        """The training samples that a sample was compared with, nearest first."""
        run, row = self.locate(row)
        if run.verdicts[row] == NOT_ANALYSED:
            return np.zeros(0, dtype=np.intp)
        return self.run.fitted_rows[run.model.judge.neighbours(run.prepared(np.array([row])))[0]]

    def cell(self, name: str, row: int) -> str:
        run, row = self.locate(row)
        return run.dataset.table.cell(row, name)

    def column(self, name: str | None) -> Array:
        """An input column, or with None the row numbers."""
        return np.arange(len(self)) if name is None else self.run.dataset.table.column(name)

    @property
    def clear(self) -> Array:
        return self.run.clear

    @property
    def scores(self) -> Array:
        return self.run.scores

    @property
    def distances(self) -> Array:
        return self.run.distances

    @property
    def verdicts(self) -> Array:
        return self.run.verdicts

    @property
    def severity(self) -> Array:
        return self.run.severity

    @property
    def flagged(self) -> Array:
        return self.run.flagged

    @property
    def worst_first(self) -> Array:
        return self.run.worst_first
