"""Choosing a light or a dark window."""

from functools import partial

from PySide6.QtGui import QActionGroup

from gui import theme
from gui.workspace import Workspace

THEMES = {"system": "As the &System", "light": "&Light", "dark": "&Dark"}


class AppearanceCommands:
    def __init__(self, workspace: Workspace) -> None:
        self._settings = workspace.settings
        chosen, group = self._settings.value("theme", "system"), QActionGroup(workspace.window)
        for name, text in THEMES.items():
            action = workspace.actions.add(
                f"theme {name}", text, "The colours of the window", partial(self._choose, name)
            )
            action.setCheckable(True)
            action.setChecked(name == chosen)
            group.addAction(action)
        theme.apply(str(chosen))

    def _choose(self, name: str) -> None:
        self._settings.setValue("theme", name)
        theme.apply(name)
