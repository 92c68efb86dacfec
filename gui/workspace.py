"""What all parts of the window share."""

import logging
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from algorithms import InputError
from algorithms.progress import Callback
from gui.actions import Actions
from gui.document import Document
from gui.messages import show_crash
from gui.replay import Replay
from gui.selection import Mode, Selection
from gui.turns import Turns
from gui.worker import Kind, Worker
from robustlens.results.session import Project
from robustlens.wording import EXPECTED_ERRORS, explained
from robustlens.writers.atomic import Writer, write_files

T = TypeVar("T")
WayOut = tuple[str, Callable[[], object]]  # a button to offer if a job is refused
MOST_RECENT = 8


class Workspace(QObject):
    refused = Signal(str)  # why the last request could not be met; empty once another is made
    offered = Signal(str, object)  # a way out of that refusal
    announced = Signal(str)  # a passing word for the status bar
    plot_menu_opening = Signal(QMenu, object)  # with its plot, for the commands that save or copy it
    plot_wanted = Signal(int, str)  # of a sample's value in a variable, beside those of the others
    rereading_wanted = Signal(object)  # of the open file, starting from these options
    fit_deferred = Signal()  # the data that were opened are too large to be fitted unasked
    theme_changed = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.window = window
        self._way_out: WayOut | None = None
        self._after_writing: Callable[[], object] | None = None
        self.settings = QSettings(
            QSettings.Format.IniFormat, QSettings.Scope.UserScope, "RobustLens", "RobustLens"
        )
        self.document = Document(self)
        self.selection = Selection(self)
        self.worker = Worker(self)
        self.actions = Actions(window)
        self.replay = Replay(self.document)
        self.turns = Turns(self)
        self.worker.failed.connect(self.report)
        self.document.lineup_changed.connect(self._fit_selection)
        self.document.opened.connect(self.selection.clear)
        self.document.opened.connect(self.worker.cancel)  # its result would belong to other data
        for signal in (self.document.changed, self.selection.changed, self.worker.busy_changed):
            signal.connect(self.actions.update)

    def front(self) -> QWidget:
        """The parent for a new dialog, which an open one would otherwise block."""
        return QApplication.activeModalWidget() or self.window

    def idle(self) -> bool:
        return not self.worker.busy

    def is_open(self) -> bool:
        return self.document.session is not None and self.idle()

    def has_data(self) -> bool:
        """Data that can be fitted: not the new samples of a saved model."""
        return self.is_open() and not self.document.current.saved_model

    def has_result(self) -> bool:
        return self.document.run is not None and self.idle()

    def has_fit(self) -> bool:
        """A result that can be refitted: not the verdicts of a saved model."""
        return self.document.run is not None and self.document.run.is_fit and self.idle()

    def has_batch(self) -> bool:
        return self.document.run is not None and self.document.run.new is not None and self.idle()

    def project(self) -> Project:
        return Project(self.document.current, self.selection.rows)

    def recent(self) -> list[Path]:
        stored = self.settings.value("recent", [], list)
        return [Path(name) for name in stored] if isinstance(stored, list) else []

    def remember(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *self.recent()])
        self.settings.setValue("recent", [str(each) for each in paths][:MOST_RECENT])

    def export(self, files: Mapping[Path, Writer], place: Path, account: Callable[[], str] = str) -> None:
        def task(progress: Callback) -> str:
            write_files(files, progress)
            return " ".join(filter(None, [account(), f"Exported to {place}"]))

        self.write("Exporting", task, self.announced.emit)

    def write(self, stage: str, task: Callable[[Callback], T], done: Callable[[T], object]) -> None:
        """A job that only the user may cut short. If it fails, what waits for it does not happen."""

        def finish(result: T) -> None:
            waiting = self._after_writing
            self._after_writing = None
            done(result)
            if waiting:
                waiting()

        self.start(stage, task, finish, kind=Kind.WRITES)

    def after_writing(self, then: Callable[[], object]) -> None:
        if self.worker.kind is Kind.WRITES:
            self._after_writing = then
        else:
            then()

    def load(
        self,
        stage: str,
        task: Callable[[Callback], T],
        done: Callable[[T], object],
        way_out: WayOut | None = None,
    ) -> None:
        self.start(stage, task, done, way_out, Kind.LOADS)

    def start(
        self,
        stage: str,
        task: Callable[[Callback], T],
        done: Callable[[T], object],
        way_out: WayOut | None = None,
        kind: Kind = Kind.COMPUTES,
    ) -> None:
        def begin() -> None:
            logging.info("Job: %s", stage)
            self.refused.emit("")
            self._way_out = way_out
            self._after_writing = None
            self.worker.start(stage, task, done, kind)

        self.after_writing(begin)

    def report(self, error: BaseException) -> None:
        self.refused.emit(self.explain(error))
        if self._way_out and isinstance(error, InputError):
            self.offered.emit(*self._way_out)
        self._way_out = None

    def explain(self, error: BaseException) -> str:
        """What to tell the user. A fault of the program gets a dialog instead."""
        if isinstance(error, EXPECTED_ERRORS):
            logging.warning("Refused: %r", error)
            return explained(error)
        logging.error("Unexpected error", exc_info=error)
        show_crash(self.window, error)
        return ""

    def _fit_selection(self) -> None:
        lineup = self.document.lineup
        self.selection.resize(*((len(lineup), len(lineup.run)) if lineup else (0, 0)))
        if lineup and lineup.hide_excluded:
            self.selection.select(lineup.hidden, Mode.SUBTRACT)
