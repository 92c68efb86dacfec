"""The table that a user puts together in the window: which rows, and which values."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.analysis.fitting import execute
from robustlens.exports.edited import EditedTable
from robustlens.results.run import Run
from robustlens.results.samples import Lineup
from robustlens.results.session import Session
from robustlens.wording import counted
from robustlens.writers.corrections import expectations, in_column_digits
from robustlens.writers.sheets import Sheet, calibration_sheet, prepared_sheet, selection_sheet


class Rows(StrEnum):
    ALL = "All"
    INCLUDED = "Without the excluded"
    REGULAR = "Without the flagged and the excluded"
    SELECTED = "The selected"


class Values(StrEnum):
    TYPED = "As typed, with your edits"
    NUMBERS = "As numbers, with your edits"
    PREPARED = "Prepared, as the method saw them"
    CALIBRATION = "Prepared, with the metadata, for a calibration"
    RESULTS = "Results, then the values as read"


PREPARED_SHEETS = {Values.PREPARED: prepared_sheet, Values.CALIBRATION: calibration_sheet}


@dataclass(frozen=True)
class Choice:
    rows: Rows = Rows.ALL
    values: Values = Values.TYPED
    replace_suspects: bool = False
    fill_gaps: bool = False


@dataclass(frozen=True, eq=False)
class ChosenTable:
    account: list[str]  # what the file will hold
    sheets: Callable[[str], dict[str, Sheet]]  # for a file with that suffix


class TableSource:
    """Its tables hold all the work on the data, even before any run or with an older one on show."""

    def __init__(self, session: Session, selected: Array) -> None:
        """`selected` counts the rows of the run on show, and then its new samples."""
        self.run = session.run
        self.selected = np.sort(selected)
        self._session = session.with_settings_of(self.run) if self.run else session
        self._lack = session.lack(self.run) if self.run else ""
        self._refit: Run | None = None
        # The samples that a saved model judged are the run's own.
        owner = self.run if self.run and not self.run.is_fit else self._session
        self.dataset = owner.dataset
        self.recipe = owner.recipe

    def table(self, choice: Choice, progress: Reporter) -> ChosenTable:
        """May take as long as a fit."""
        if choice.values is Values.RESULTS:
            return self._results(choice, progress)
        rows = self._rows(choice.rows, progress)
        guessing = choice.replace_suspects or choice.fill_gaps
        context = [f"Holds {len(rows):,} of {counted(len(self.dataset), 'row')}."]
        if choice.rows is Rows.SELECTED and len(rows) < len(self.selected):
            context.append("The selected new samples are exported only with their results.")
        if self._lack and (guessing or choice.rows is Rows.REGULAR or choice.values in PREPARED_SHEETS):
            context.append(f"The run on show was made {self._lack}, so this is from a new fit.")
        if choice.values in PREPARED_SHEETS:
            sheet = PREPARED_SHEETS[choice.values](self._fit(progress), rows)
            said = ["Any cell may differ from the file, through steps, scaling and filling.", *context]
            return ChosenTable(said, lambda _: {choice.values.name.lower(): sheet})
        guesses = []
        if guessing:
            exact = expectations(self._fit(progress), progress, choice.replace_suspects, choice.fill_gaps)
            guesses = list(in_column_digits(self.dataset.table, exact))
        table = EditedTable.of(self.dataset, self.recipe, rows, guesses, choice.values is Values.NUMBERS)
        said = table.account(progress) + context
        return ChosenTable(said, partial(table.sheets, account=said))

    def _results(self, choice: Choice, progress: Reporter) -> ChosenTable:
        """Those of the run on show, as the window has them."""
        run = self.run
        assert run
        if choice.rows is Rows.SELECTED:
            rows = self.selected
        elif choice.rows is Rows.REGULAR:
            rows = _some(~(run.excluded | run.flagged))
        else:
            rows = self._rows(choice.rows, progress)
        sheet = selection_sheet(Lineup(run, run.new), rows, with_variables=True)
        said = [f"The results of {counted(len(rows), 'row')}.", "Their values are as read, without edits."]
        if self._lack:
            said.append(f"This run was made {self._lack}.")
        return ChosenTable(said, lambda _: {"samples": sheet})

    def _rows(self, which: Rows, progress: Reporter) -> Array:
        every = np.arange(len(self.dataset))
        excluded = self.recipe.excludes(len(every))
        match which:
            case Rows.INCLUDED:
                return _some(~excluded)
            case Rows.REGULAR:
                return _some(~(excluded | self._fit(progress).flagged))
            case Rows.SELECTED:
                return _some(np.isin(every, self.selected))
        return every

    def _fit(self, progress: Reporter) -> Run:
        """The run on show, or a fit with its settings if it lacks work. The session gains no run."""
        assert self.run
        if self._lack and not self._refit:
            self._refit = execute(self.dataset, self.recipe, progress.callback, record=False)
        return self._refit or self.run


def _some(kept: Array) -> Array:
    if not kept.any():
        raise InputError("That leaves no row of the table. New samples are exported only with their results.")
    return np.flatnonzero(kept)
