"""Every action, with the rule for when it can work."""

import sys
from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QToolButton, QWidget

from gui import theme

PRIMARY = "run"  # its button has the accent colour
# Qt's Ctrl is the Command key there, and its Meta is Control. The system keeps Command-H and Command-Tab,
# and the key that is labelled "delete" is Backspace.
ON_MACOS = {
    "Ctrl+H": "Ctrl+Shift+H",
    "Ctrl+Tab": "Meta+Tab",
    "Ctrl+Shift+Tab": "Meta+Shift+Tab",
    "Del": "Backspace",
    "Shift+Del": "Shift+Backspace",
}


class Actions:
    def __init__(self, window: QWidget) -> None:
        self._window = window
        self._icons: dict[str, str] = {}
        self._rules: dict[str, Callable[[], object]] = {}
        self.all: dict[str, QAction] = {}

    def __getitem__(self, key: str) -> QAction:
        return self.all[key]

    def add(
        self,
        key: str,
        text: str,
        tip: str,
        slot: Callable[[], object],
        *,
        when: Callable[[], object] = lambda: True,
        keys: str | QKeySequence.StandardKey = "",
        icon: str = "",
    ) -> QAction:
        action = self.all[key] = QAction(text, self._window)
        action.setObjectName(key)
        if sys.platform == "darwin" and isinstance(keys, str):
            keys = ON_MACOS.get(keys, keys)
        action.setShortcut(QKeySequence(keys))
        shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{tip} ({shortcut})" if shortcut else tip)
        action.triggered.connect(lambda: slot())
        self._window.addAction(action)
        self._rules[key] = when
        if icon:
            self._icons[key] = icon
        return action

    def button(self, key: str) -> QToolButton:
        made = QToolButton()
        made.setDefaultAction(self[key])
        made.setAccessibleName(self[key].iconText())
        return made

    def update(self) -> None:
        for key, rule in self._rules.items():
            self[key].setEnabled(bool(rule()))

    def repaint(self) -> None:
        for key, name in self._icons.items():
            self[key].setIconVisibleInMenu(False)
            self[key].setIcon(theme.icon(name, "white" if key == PRIMARY else None))
