"""Asking for files and folders."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDialogButtonBox, QFileDialog, QToolButton

from algorithms import InputError
from gui import theme
from gui.messages import Button, ask, present
from gui.widgets import button
from gui.workspace import Workspace
from robustlens.data.source import MODEL, PROJECT
from robustlens.readers.folder import Files, one_or_several
from robustlens.readers.formats import FORMATS
from robustlens.wording import listed
from robustlens.writers.atomic import protect_inputs

Receiver = Callable[[Path], object]

FILTERS = {each.title: " ".join([*(f"*{end}" for end in each.suffixes), *each.patterns]) for each in FORMATS}
PATTERNS = " ".join(FILTERS.values())
EACH_FORMAT = ";;".join(f"{title} ({patterns})" for title, patterns in FILTERS.items())
DATA_FILES = f"Data ({PATTERNS});;{EACH_FORMAT};;All files (*)"
DATA_OR_WORK = f"Data, projects and models ({PATTERNS} *{PROJECT} *{MODEL});;{EACH_FORMAT};;All files (*)"
# Qt draws these in black, whatever the theme.
ARROWS = {"backButton": "chevron-left", "forwardButton": "chevron-right", "toParentButton": "chevron-up"}
KINDS = {
    ".csv": "Comma-separated text",
    ".tsv": "Tab-separated text",
    ".xlsx": "Excel workbook",
    ".html": "Web page",
    ".pdf": "PDF",
    ".png": "PNG picture",
    ".tiff": "TIFF picture",
    ".tif": "TIFF picture",
    ".svg": "Vector drawing",
    PROJECT: "RobustLens project",
    MODEL: "RobustLens model",
}


def ask_for_file(workspace: Workspace, title: str, kinds: str, then: Receiver) -> None:
    present(_dialog(workspace, title, QFileDialog.FileMode.ExistingFile, then, kinds))


def ask_for_files(
    workspace: Workspace, title: str, kinds: str, then: Callable[[Path | Files], object]
) -> None:
    def receive(_: Path) -> None:
        then(one_or_several(dialog.selectedFiles()))

    dialog = _dialog(workspace, title, QFileDialog.FileMode.ExistingFiles, receive, kinds)
    present(dialog)


def ask_for_files_or_folder(
    workspace: Workspace, title: str, kinds: str, then: Callable[[Path | Files], object]
) -> None:
    """A system's own dialog takes only files or only folders. So this is Qt's, with a button more."""

    def receive(_: Path) -> None:
        then(one_or_several(dialog.selectedFiles()))

    def take_folder() -> None:
        marked = [path for path in map(Path, dialog.selectedFiles()) if path.is_dir()]
        folder = marked[0] if marked else Path(dialog.directory().path())
        workspace.settings.setValue("folder", str(folder.parent))
        dialog.reject()
        then(folder)

    dialog = _dialog(workspace, title, QFileDialog.FileMode.ExistingFiles, receive, kinds)
    dialog.setOption(QFileDialog.Option.DontUseNativeDialog)
    for name, icon in ARROWS.items():
        dialog.findChildren(QToolButton, name)[0].setIcon(theme.icon(icon))
    tip = "All the images or spectra in the marked folder, or else in the one on show."
    whole = button("Open Whole Folder", tip, take_folder)
    dialog.findChildren(QDialogButtonBox)[0].addButton(whole, QDialogButtonBox.ButtonRole.ActionRole)
    present(dialog)


def ask_for_folder(workspace: Workspace, title: str, then: Receiver) -> None:
    present(_dialog(workspace, title, QFileDialog.FileMode.Directory, then))


def ask_for_target(
    workspace: Workspace, title: str, name: str, suffixes: Sequence[str], then: Receiver
) -> None:
    """A name without a suffix gets that of the chosen kind, and only then can it be checked."""
    kinds = {f"{KINDS[suffix]} (*{suffix})": suffix for suffix in suffixes}

    def confirm(path: Path) -> None:
        if path.suffix.lower() not in suffixes:
            path = path.with_name(path.name + kinds[dialog.selectedNameFilter()])
        unless_overwriting(workspace, [path], partial(then, path))

    dialog = _dialog(workspace, title, QFileDialog.FileMode.AnyFile, confirm, ";;".join(kinds))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.selectFile(name + suffixes[0])
    present(dialog)


def unless_overwriting(workspace: Workspace, paths: list[Path], write: Callable[[], object]) -> None:
    try:
        protect_inputs(workspace.document.current.inputs if workspace.document.session else (), paths)
    except InputError as error:
        workspace.report(error)
        return
    if existing := [path.name for path in paths if os.path.lexists(path)]:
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
