"""The open session, and the one place where it changes."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from workflow.lineup import Lineup
from workflow.run import Run
from workflow.session import Session


class Document(QObject):
    opened = Signal()  # other data altogether
    changed = Signal()
    lineup_changed = Signal()  # the result on show is another

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.session: Session | None = None
        self.lineup: Lineup | None = None

    @property
    def current(self) -> Session:
        """For callers that can only be reached while something is open."""
        assert self.session
        return self.session

    @property
    def run(self) -> Run | None:
        return self.session.run if self.session else None

    def open(self, session: Session | None) -> None:
        self._show(session)
        self.opened.emit()

    def edit(self, what: str, session: Session) -> None:
        self._show(session)

    def change_recipe(self, what: str, **fields: Any) -> None:
        self.edit(what, replace(self.current, recipe=replace(self.current.recipe, **fields)))

    def change_parameters(self, what: str, **values: Any) -> None:
        self.edit(what, replace(self.current, recipe=self.current.recipe.with_parameters(**values)))

    def _show(self, session: Session | None) -> None:
        before, self.session = self.run, session
        if self.run is not before:
            self.lineup = Lineup(self.run) if self.run else None
            self.lineup_changed.emit()
        self.changed.emit()
