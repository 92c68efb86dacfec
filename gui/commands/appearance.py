"""Choosing a light or a dark window."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QApplication

from gui import theme
from gui.workspace import Workspace

THEMES = {"system": "As the &System", "light": "&Light", "dark": "&Dark"}


class AppearanceCommands(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._settings = workspace.settings
        self._workspace = workspace
        chosen = self._settings.value("theme", "system")
        group = QActionGroup(workspace.window)
        for name, text in THEMES.items():
            action = workspace.actions.add(
                f"theme {name}", text, "The colours of the window", partial(self._choose, name)
            )
            action.setCheckable(True)
            action.setChecked(name == chosen)
            group.addAction(action)
        self._apply()
        QApplication.styleHints().colorSchemeChanged.connect(self._apply)

    def _choose(self, name: str) -> None:
        self._settings.setValue("theme", name)
        self._apply()

    def _apply(self) -> None:
        theme.apply(str(self._settings.value("theme", "system")))
        # A sheet looks its colours up once, when it is set.
        self._workspace.window.setStyleSheet(theme.style_sheet())
        self._workspace.theme_changed.emit()
