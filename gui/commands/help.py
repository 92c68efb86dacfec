"""The Help menu."""

from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from gui.dialogs.about import show_about, show_shortcuts
from gui.dialogs.manual import Manual
from gui.folders import own_folder
from gui.workspace import Workspace


class HelpCommands:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._manual: Manual | None = None
        add = workspace.actions.add
        add("manual", "&Manual", "Open the manual", partial(self.read, "tutorial.md"), keys="F1")
        add("plots help", "How to Read the &Plots", "What each plot shows", partial(self.read, "plots.md"))
        add(
            "shortcuts",
            "&Shortcuts",
            "Keys and mouse gestures",
            partial(show_shortcuts, workspace),
            keys="Ctrl+/",
        )
        add("log", "Show &Log Folder", "The log file, to attach to a bug report", self._show_log)
        add("about", "&About RobustLens", "The version and licences", partial(show_about, workspace.window))

    def read(self, page: str) -> None:
        """The manual stays open beside the window, so that its steps can be followed."""
        self._manual = self._manual or Manual(self._workspace.window)
        self._manual.show()
        self._manual.turn_to(page)
        self._manual.raise_()
        self._manual.activateWindow()

    def _show_log(self) -> None:
        self._workspace.announced.emit(f"The log file is in {own_folder()}")
        QDesktopServices.openUrl(QUrl.fromLocalFile(own_folder()))
