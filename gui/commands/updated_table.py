"""An exported table holds all the user's work on the data, even if the run on show is older."""

from dataclasses import replace
from functools import partial
from typing import BinaryIO

from algorithms.progress import Reporter
from robustlens.analysis.fitting import execute
from robustlens.exports.catalogue import export_writer, what_it_did
from robustlens.results.run import Run
from robustlens.results.session import Session
from robustlens.writers.atomic import Writer

NEED_A_FIT = ("cleaned", "corrected", "prepared")
OF_THE_DATA = ("edits", "included", *NEED_A_FIT)  # the other exports are a run's own results


class UpdatedTable:
    """The session and its runs stay as they are."""

    def __init__(self, session: Session, run: Run, what: str) -> None:
        self._session = session.with_settings_of(run)
        self._run = run
        self._what = what
        self._account = ""

    def writer(self, suffix: str) -> Writer:
        return partial(self._write, suffix)

    def account(self) -> str:
        """What was done, once the table is written."""
        return self._account

    def _write(self, suffix: str, file: BinaryIO, progress: Reporter) -> None:
        session = self._session
        if self._what in NEED_A_FIT:
            run = execute(session.dataset, session.recipe, progress.callback, record=False)
            preface = f"The run on show was made {session.lack(self._run)}, so this is from a new fit. "
        else:
            run = self._unfitted()
            preface = ""
        export_writer(run, self._what, suffix)(file, progress)
        self._account = preface + what_it_did(run, self._what)

    def _unfitted(self) -> Run:
        """For tables that use nothing of the model, and so must not fail with a fit."""
        model = self._run.model.with_recipe(self._session.recipe)
        return replace(self._run, dataset=self._session.dataset, model=model)
