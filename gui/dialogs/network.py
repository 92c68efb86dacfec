"""Asking before the network for photographs is downloaded."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QMessageBox, QWidget

from algorithms import InputError
from gui.dialogs.paths import ask_for_folder
from gui.messages import Button, present
from gui.workspace import Workspace
from robustlens.data.source import ReadOptions
from robustlens.photographs import weights

SETTING = "weights"
QUESTION = (
    f"Comparing images by content needs a small network, {weights.MODEL}. "
    f"Download its {weights.BYTES / 1e6:.0f} MB from huggingface.co?\n\n"
    "That happens once, and your images never leave this computer. "
    f"If you have its file {weights.FILE} already, choose the folder that holds it."
)


def with_network(
    workspace: Workspace,
    options: ReadOptions,
    then: Callable[[ReadOptions], object],
    parent: QWidget | None = None,
) -> None:
    """Go on with options that download nothing, unless the user has agreed to it."""
    if options.features != "content":
        then(options)
        return
    try:
        weights.require_extra()
    except InputError as error:
        workspace.report(error)
        return
    for folder in (options.weights, str(workspace.settings.value(SETTING, "")), ""):
        if weights.is_at_hand(folder):
            then(replace(options, weights=folder))
            return
    _ask(workspace, lambda folder: then(replace(options, weights=folder)), parent or workspace.window)


def _ask(workspace: Workspace, then: Callable[[str], object], parent: QWidget, lead: str = "") -> None:
    def use(folder: Path) -> None:
        if weights.is_at_hand(folder):
            workspace.settings.setValue(SETTING, str(folder))
            then(str(folder))
        else:
            _ask(workspace, then, parent, f"That folder holds no {weights.FILE}.\n\n")

    def answer() -> None:
        if box.clickedButton() is download:
            then("")
        elif box.clickedButton() is choose:
            ask_for_folder(workspace, f"The folder with {weights.FILE}", use)

    box = QMessageBox(QMessageBox.Icon.Question, "RobustLens", lead + QUESTION, Button.Cancel, parent)
    download = box.addButton("Download", QMessageBox.ButtonRole.AcceptRole)
    download.setToolTip(weights.ADDRESS)
    choose = box.addButton("Choose a Folder…", QMessageBox.ButtonRole.ActionRole)
    choose.setToolTip("For a computer without internet. The folder is remembered.")
    box.finished.connect(answer)
    present(box)
