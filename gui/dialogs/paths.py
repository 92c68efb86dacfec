"""Asking for files and folders."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from gui.dialogs.messages import Button, ask, present
from gui.workspace import Workspace
from workflow.wording import listed

Receiver = Callable[[Path], object]


def ask_for_file(workspace: Workspace, title: str, kinds: str, then: Receiver) -> None:
    present(_dialog(workspace, title, QFileDialog.FileMode.ExistingFile, then, kinds))


def ask_for_folder(workspace: Workspace, title: str, then: Receiver) -> None:
    present(_dialog(workspace, title, QFileDialog.FileMode.Directory, then))


def unless_overwriting(workspace: Workspace, paths: list[Path], write: Callable[[], object]) -> None:
    if existing := [path.name for path in paths if path.exists()]:
        ask(workspace.front(), f"Replace {listed(existing)} in {paths[0].parent}?", {Button.Yes: write})
    else:
        write()


def _dialog(
    workspace: Workspace, title: str, mode: QFileDialog.FileMode, then: Receiver, kinds: str = ""
) -> QFileDialog:
    dialog = QFileDialog(workspace.front(), title, str(workspace.settings.value("folder", "")), kinds)
    dialog.setFileMode(mode)

    def accept() -> None:
        path = Path(dialog.selectedFiles()[0])
        workspace.settings.setValue("folder", str(path.parent))
        then(path)

    dialog.accepted.connect(accept)
    return dialog
