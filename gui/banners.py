"""Messages in a frame."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from gui.widgets import button, label, row
from gui.workspace import Workspace

# The style sheet gives each its colour.
NOTE = "note"
PROBLEM = "problem"
OFFER = "offer"


class Banner(QFrame):
    def __init__(self, tone: str, *parts: QWidget) -> None:
        super().__init__()
        self.setProperty("tone", tone)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        line = row(*parts)
        line.setContentsMargins(10, 4, 4, 4)
        line.setStretch(0, 1)
        self.setLayout(line)


class ErrorBanner(Banner):
    def __init__(self, workspace: Workspace) -> None:
        self.message = label()
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._act: Callable[[], object] = lambda: None
        self._way_out = button("Mend", "See what went wrong, and put it right.", lambda: self._act())
        super().__init__(
            PROBLEM, self.message, self._way_out, button("Dismiss", "Hide this message.", lambda: self.hide())
        )
        self.setObjectName("errorBanner")
        workspace.refused.connect(self._say)
        workspace.offered.connect(self._offer)
        self.hide()

    def _offer(self, text: str, action: Callable[[], object]) -> None:
        self._act = action
        self._way_out.setText(text)
        self._way_out.setAccessibleName(text)
        self._way_out.show()

    def _say(self, message: str) -> None:
        self._way_out.hide()
        self.message.setText(message)
        self.setVisible(bool(message))
