"""Saving the open work, and guarding it until it is saved."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence

from algorithms.progress import Callback
from gui.dialogs.messages import Button, ask
from gui.dialogs.paths import ask_for_target
from gui.fitting import ready
from gui.workspace import Workspace
from robustlens.data.source import PROJECT
from robustlens.results.session import Project
from robustlens.storage import load, store
from robustlens.wording import file_stem
from robustlens.writers.atomic import write_files

Then = Callable[[], object]


class ProjectCommands:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._document = workspace, workspace.document
        add = partial(workspace.actions.add, when=workspace.is_open)
        tip = "Keep the data, the runs and the selection in one file"
        add(
            "save",
            "&Save Project",
            tip,
            self.save,
            keys=QKeySequence.StandardKey.Save,
            icon="content-save-outline",
        )
        add("save as", "Save Project &As…", "Save under another name", self.save_as, keys="Ctrl+Shift+S")

    def unless_unsaved(self, then: Then) -> None:
        """Ask first, if going on would lose work."""
        if not self._document.modified:
            then()
            return
        question = f"Save your work on {self._document.title} first?"
        ask(self._workspace.front(), question, {Button.Save: partial(self.save, then), Button.Discard: then})

    def save(self, then: Then = lambda: None) -> None:
        if self._document.path:
            self._write(then, self._document.path)
        else:
            self.save_as(then)

    def save_as(self, then: Then = lambda: None) -> None:
        name = file_stem(self._document.title)
        ask_for_target(self._workspace, "Save the project", name, (PROJECT,), partial(self._write, then))

    def open(self, path: Path, recovered: bool = False, then: Then = lambda: None) -> None:
        def read(progress: Callback) -> Project:
            project = load(Project, path, progress)
            if project.session.run:
                ready(project.session.run)
            return project

        def show(project: Project) -> None:
            if not recovered:
                self._workspace.remember(path)
            self._document.open(project.session, None if recovered else path, modified=recovered)
            self._workspace.selection.select(project.selection)
            then()

        self._workspace.start("Opening the project", read, show)

    def _write(self, then: Then, path: Path) -> None:
        project = self._workspace.project()

        def done(_: None) -> None:
            self._workspace.remember(path)
            self._document.mark_saved(project.session, path)
            self._workspace.announced.emit(f"Saved to {path}")
            then()

        self._workspace.start("Saving", partial(write_files, {path: partial(store, project)}), done)
