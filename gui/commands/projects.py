"""Saving the open work, and guarding it until it is saved."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence

from algorithms.progress import Callback
from gui.dialogs.paths import ask_for_target
from gui.fitting import ready
from gui.messages import Button, ask
from gui.worker import Kind
from gui.workspace import Workspace
from robustlens.data.source import PROJECT
from robustlens.results.session import Project
from robustlens.storage import load, store
from robustlens.wording import file_stem
from robustlens.writers.atomic import write_files

Then = Callable[[], object]
Version = tuple[int, int] | None


def _version(path: Path) -> Version:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class ProjectCommands:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._document = workspace.document
        self._version: Version = None  # of the file at the document's path, as this window knows it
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
        front = self._workspace.front()
        again = partial(self.unless_unsaved, then)

        def stop() -> None:
            self._workspace.worker.cancel()
            again()

        if self._workspace.worker.kind is Kind.WRITES:
            question = (
                "A file is still being written. Wait for it?\n\n"
                "Yes: go on once it is done.\nNo: stop writing it."
            )
            ask(front, question, {Button.Yes: partial(self._workspace.after_writing, again), Button.No: stop})
        elif self._document.modified:
            question = f"Save your work on {self._document.title} first?"
            ask(front, question, {Button.Save: partial(self.save, then), Button.Discard: then})
        else:
            then()

    def save(self, then: Then = lambda: None) -> None:
        if not (path := self._document.path):
            self.save_as(then)
        elif _version(path) in (None, self._version):
            self._write(then, path)
        else:
            question = (
                f"{path.name} has changed since this window opened or saved it, perhaps in another window. "
                "Keep both?\n\nYes: save this work under another name.\nNo: replace the other version."
            )
            answers: dict[Button, Then] = {
                Button.Yes: partial(self.save_as, then),
                Button.No: partial(self._write, then, path),
            }
            ask(self._workspace.front(), question, answers)

    def save_as(self, then: Then = lambda: None) -> None:
        name = file_stem(self._document.title)
        ask_for_target(self._workspace, "Save the project", name, (PROJECT,), partial(self._write, then))

    def open(self, path: Path) -> None:
        version = _version(path)

        def opened() -> None:
            self._version = version
            self._workspace.remember(path)

        self.load(partial(load, Project, path), path, opened)

    def load(
        self, read: Callable[[Callback], Project], path: Path | None, then: Then, name: str = ""
    ) -> None:
        """Without a path, it is unsaved work, which may have a name."""

        def task(progress: Callback) -> Project:
            project = read(progress)
            if project.session.run:
                ready(project.session.run)
            return project

        def show(project: Project) -> None:
            self._document.open(project.session, path, modified=path is None, name=name)
            self._workspace.selection.select(project.selection)
            then()

        self._workspace.load("Opening the project", task, show)

    def _write(self, then: Then, path: Path) -> None:
        project = self._workspace.project()

        def done(_: None) -> None:
            self._version = _version(path)
            self._workspace.remember(path)
            self._document.mark_saved(project.session, path)
            self._workspace.announced.emit(f"Saved to {path}")
            then()

        self._workspace.write("Saving", partial(write_files, {path: partial(store, project)}), done)
