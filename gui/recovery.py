"""A spare copy of unsaved work, which outlives a crash.

A copy of large data takes seconds, so it lags. A postscript beside it has the edits and settings at once.
"""

import logging
import secrets
from contextlib import suppress
from datetime import datetime
from functools import partial

from PySide6.QtCore import QObject, QTimer

from gui.folders import own_folder
from gui.spare import Spare
from gui.worker import Worker
from gui.workspace import Workspace
from robustlens.data.source import PROJECT
from robustlens.data.table import Table
from robustlens.results.session import Session
from robustlens.storage import store
from robustlens.storage.postscript import has_same_work, write_postscript
from robustlens.wording import explained, file_stem
from robustlens.writers.atomic import write_files

DELAY_MS = 1500
# Large data are copied less eagerly: a further millisecond for so many cells.
CELLS_PER_MS = 2000
RETRY_MS = 10_000  # a full disk or a lost drive needs time to come right


class Recovery(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._document = workspace.document
        self._folder = own_folder() / "recovery"
        self._spare: Spare | None = None
        self._copied: Table | None = None  # the data that the copy is known to hold
        self._noted: Session | None = None  # the work that the postscript holds
        self.worker = Worker(self)
        self._sweeper = Worker(self)
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._write)
        self._retry = QTimer(self, singleShot=True)
        self._retry.timeout.connect(self._follow)
        self._failing = False
        self.worker.failed.connect(self._fail)
        self._document.opened.connect(self.discard)
        for signal in (self._document.opened, self._document.changed, workspace.selection.changed):
            signal.connect(self._follow)

    def abandoned(self) -> Spare | None:
        """The latest copy whose window is gone."""
        with suppress(OSError):
            for folder in sorted(self._folder.glob("*/"), reverse=True):
                spare = Spare(folder)
                if spare.claim():
                    if spare.project():
                        return spare
                    self.delete(spare)
        return None

    def adopt(self, spare: Spare) -> None:
        """Restored work keeps its copy until it is saved."""
        self._spare = spare
        self._copied = self._document.current.dataset.table

    def discard(self) -> None:
        self._soon.stop()
        self._retry.stop()
        self._failing = False
        self._forget_copy()
        self.worker.cancel()
        if self._spare:
            self.delete(self._spare)
            self._spare = None

    def delete(self, spare: Spare) -> None:
        """A large copy takes long to delete. The job never reports, so a later one cannot cut it short."""
        self._sweeper.start("Deleting a spare copy", lambda _: spare.discard(), lambda _: None)

    def _follow(self) -> None:
        if not self._document.modified:
            self.discard()
            return
        table = self._document.current.dataset.table
        if table is not self._copied and not self._failing and not self.worker.busy:
            self._soon.start(0)  # a postscript needs a copy to follow
        elif not self._soon.isActive():
            self._soon.start(DELAY_MS + table.numbers.size // CELLS_PER_MS)
        self._note()

    def _note(self) -> None:
        session = self._document.current
        if not self._spare or session.dataset.table is not self._copied:
            return
        if self._noted and has_same_work(session, self._noted):
            return
        try:
            write_postscript(session, self._spare.postscript)
            self._noted = session
        except OSError as error:
            self._fail(error)

    def _write(self) -> None:
        if self.worker.busy:
            self._soon.start()
            return
        project = self._workspace.project()
        table = project.session.dataset.table
        try:
            spare = self._spare or self._new_spare()
            spare.folder.mkdir(parents=True, exist_ok=True)  # again, if somebody has tidied it away
            if table is not self._copied:
                self._forget_copy()
                spare.postscript.unlink(missing_ok=True)
        except OSError as error:
            self._fail(error)
            return
        path = spare.project() or spare.folder / f"{file_stem(self._document.title)}{PROJECT}"
        task = partial(write_files, {path: partial(store, project)})
        self.worker.start("Keeping a spare copy", task, lambda _: self._succeed(table))

    def _forget_copy(self) -> None:
        self._copied = None
        self._noted = None

    def _new_spare(self) -> Spare:
        self._folder.mkdir(parents=True, exist_ok=True)
        spare = Spare(self._folder / f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}")
        spare.claim()
        self._spare = spare
        return spare

    def _succeed(self, table: Table) -> None:
        self._copied = table
        self._retry.stop()
        if self._failing:
            self._failing = False
            self._workspace.announced.emit("A spare copy of your work is kept again.")
        self._note()

    def _fail(self, error: Exception) -> None:
        self._failing = True
        self._retry.start(RETRY_MS)
        logging.warning("No spare copy", exc_info=error)
        self._workspace.announced.emit(f"No spare copy of your work could be kept. {explained(error)}")
