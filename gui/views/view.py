"""A widget that follows the document, but only while it can be seen."""

from PySide6.QtCore import SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from gui.workspace import Workspace


class View(QWidget):
    """Several changes in a row cause one refresh."""

    def __init__(self, workspace: Workspace, *causes: SignalInstance) -> None:
        super().__init__()
        self.workspace = workspace
        self.document = workspace.document
        self.selection = workspace.selection
        self._out_of_date = True
        for signal in (*causes, workspace.theme_changed):
            signal.connect(self.invalidate)
        self.selection.changed.connect(self._catch_up_soon)

    def refresh(self) -> None:
        """Show the document."""

    def show_selection(self) -> None:
        """Called after every refresh, and when the selection changes."""

    def invalidate(self) -> None:
        self._out_of_date = True
        self._catch_up_soon()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up_soon()

    def _catch_up_soon(self) -> None:
        self.workspace.turns.add(self._catch_up)

    def _catch_up(self) -> None:
        # With no result there is little to draw, and even a hidden view should let go of the last one.
        if not self.isVisible() and self.document.lineup:
            return
        if self._out_of_date:
            self._out_of_date = False
            self.refresh()
        self.show_selection()
