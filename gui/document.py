"""The open session, the one place where it changes, and its history."""

from collections import deque
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from robustlens.results.run import Run
from robustlens.results.samples import Lineup
from robustlens.results.session import Session

MOST_UNDONE = 100


class Document(QObject):
    opened = Signal()  # other data altogether
    changed = Signal()
    lineup_changed = Signal()  # the samples on show are others, or are judged otherwise

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.session: Session | None = None
        self.lineup: Lineup | None = None
        self.past: deque[tuple[str, Session]] = deque(maxlen=MOST_UNDONE)
        self.future: deque[tuple[str, Session]] = deque()
        self.path: Path | None = None  # of the project file
        self._name = ""  # of restored work, which has no project file
        self._saved: Session | None = None
        self._typing = ""

    @property
    def current(self) -> Session:
        """For callers that can only be reached while something is open."""
        assert self.session
        return self.session

    @property
    def run(self) -> Run | None:
        return self.session.run if self.session else None

    @property
    def title(self) -> str:
        if self.path:
            return self.path.name
        return self._name or self.current.dataset.table.name

    @property
    def modified(self) -> bool:
        return self.session is not self._saved

    def mark_saved(self, session: Session, path: Path) -> None:
        self._saved = session
        self.path = path
        self._typing = ""
        self.changed.emit()

    def open(
        self, session: Session | None, path: Path | None = None, modified: bool = False, name: str = ""
    ) -> None:
        self._saved = None if modified else session
        self._name = name
        self.path = path
        self.past.clear()
        self.future.clear()
        self._show(session)
        self.opened.emit()

    def edit(self, what: str, session: Session, typed: bool = False) -> None:
        """The keystrokes that go into one field, being `typed`, are undone together."""
        if all(
            new is old for new, old in zip(vars(session).values(), vars(self.current).values(), strict=True)
        ):
            return
        if not (typed and what == self._typing):
            self.past.append((what, self.current))
        self.future.clear()
        self._show(session)
        self._typing = what if typed else ""

    def complete(self, session: Session) -> None:
        """What follows from the last edit, and is undone with it."""
        self._show(session)

    def add_first_run(self, run: Run) -> None:
        """Opening the data again would give the same run, so it alone is no work to save or to undo."""
        session = self.current.with_run(run)
        if self.modified:
            self.edit("run", session)
        else:
            self._saved = session
            self._show(session)

    def change_recipe(self, what: str, **fields: Any) -> None:
        typed = not any(isinstance(value, tuple) for value in fields.values())
        self.edit(what, replace(self.current, recipe=replace(self.current.recipe, **fields)), typed)

    def change_parameters(self, what: str, **values: Any) -> None:
        self.edit(
            what, replace(self.current, recipe=self.current.recipe.with_parameters(**values)), typed=True
        )

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def _travel(self, source: deque[tuple[str, Session]], target: deque[tuple[str, Session]]) -> None:
        what, session = source.pop()
        target.append((what, self.current))
        self._show(session)

    def _show(self, session: Session | None) -> None:
        self.session = session
        self._typing = ""
        lineup = (
            Lineup(session.run, session.run.new, session.hide_excluded) if session and session.run else None
        )
        if _identity(lineup) != _identity(self.lineup):
            self.lineup = lineup
            self.lineup_changed.emit()
        self.changed.emit()


def _identity(lineup: Lineup | None) -> object:
    return lineup and (lineup.run, lineup.new, lineup.hide_excluded)
