"""The bar that fixes the chosen cells, wherever those are chosen. Its commands are the Edit menu's."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QWidget

from gui.fitting import update_run
from gui.widgets import button, describe, row
from gui.workspace import Workspace
from robustlens.data.edits import Edit
from robustlens.inspection.fixing import Fixes, Place, Values
from robustlens.wording import counted

# The keys of the actions, in the groups that a menu shows.
COMMANDS = (
    ("correct slips", "accept expected", "confirm value"),
    ("times ten", "tenth", "set value", "paste cells", "mark missing"),
    ("swap columns",),
    ("revert cells",),
)
BUTTON_TEXTS = {
    "set value": "Set value…",
    "mark missing": "Mark missing",
    "accept expected": "Accept expected",
    "confirm value": "This value is right",
    "revert cells": "Revert",
}


class Chosen(NamedTuple):
    row: int
    name: str
    expected: float | None = None
    unslipped: float | None = None  # the value, if a slipped decimal point explains the cell

    @property
    def place(self) -> Place:
        return self.row, self.name


Block = Callable[[int, int], list[Place]]  # where a block of this height and width goes, row by row


class CellEditor(QWidget):
    edited = Signal()
    choice_changed = Signal()

    def __init__(
        self,
        workspace: Workspace,
        chosen: Callable[[], list[Chosen]],
        buttons: Sequence[str],
        block: Block | None = None,
    ) -> None:
        """The commands in `buttons` get one each. Without `block`, a paste goes to the chosen cells."""
        super().__init__()
        self._workspace = workspace
        self._document = workspace.document
        self._chosen = chosen
        self.block = block
        self.cells: list[Chosen] = []
        self.reason = QLineEdit(placeholderText="Reason (optional)")
        self.reason.setObjectName("editReason")
        describe(self.reason, "Reason", "It is kept with the next edit, and listed in the report.")
        self._menu = QMenu(self, toolTipsVisible=True)
        self.add_commands(self._menu)
        more = QPushButton("More", autoDefault=False)
        describe(more, "More", "Every way to fix the chosen cells. A right click on them has these too.")
        more.setMenu(self._menu)
        self.setLayout(row(*map(self._button, buttons), more, self.reason, spacing=4))
        self._document.opened.connect(self._forget)

    def add_commands(self, menu: QMenu) -> None:
        for group in COMMANDS:
            menu.addSeparator()
            menu.addActions([self._workspace.actions[key] for key in group])

    def serve(self, grid: QWidget) -> None:
        """A right click on the grid opens the menu."""
        grid.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        grid.customContextMenuRequested.connect(lambda: self._menu.popup(grid.cursor().pos()))

    def can_edit(self) -> bool:
        """A saved model's samples are new to it, and are judged as they are."""
        session = self._document.session
        return session is not None and (session.run is None or session.run.is_fit)

    def update_buttons(self) -> None:
        self.cells = []
        if self.can_edit():
            rows = len(self._document.current.dataset)
            self.cells = [cell for cell in self._chosen() if cell.row < rows]
        self._workspace.actions.update()
        self.choice_changed.emit()

    def fixes(self) -> Fixes:
        return Fixes(self._document.current.dataset, self._document.current.recipe)

    def take_reason(self, usual: str = "") -> str:
        """Once only, or it would be given for edits that have another."""
        reason = self.reason.text().strip() or usual
        self.reason.clear()
        return reason

    def set_values(self, new: Values, usual_reason: str = "") -> None:
        edits = self.fixes().with_values(new, self.take_reason(usual_reason))
        self.keep(f"edit of {counted(len(new), 'cell')}", edits)

    def keep(self, what: str, edits: tuple[Edit, ...]) -> None:
        """The edit comes first, so that it outlives a fit that fails or is cancelled."""
        session = self._document.current
        if edits == session.recipe.edits:
            self._workspace.announced.emit("No value was changed.")
            return
        self._workspace.refused.emit("")
        self._document.edit(what, replace(session, recipe=replace(session.recipe, edits=edits)))
        self.edited.emit()
        if self._workspace.has_fit():
            update_run(self._workspace, self._document.complete)

    def showEvent(self, event: QShowEvent) -> None:
        self._workspace.actions.update()

    def hideEvent(self, event: QHideEvent) -> None:
        self._workspace.actions.update()

    def _forget(self) -> None:
        self.cells = []
        self._workspace.actions.update()

    def _button(self, key: str) -> QPushButton:
        action = self._workspace.actions[key]
        made = button(BUTTON_TEXTS[key], action.toolTip(), action.trigger)
        made.setEnabled(action.isEnabled())
        action.enabledChanged.connect(made.setEnabled)
        return made
