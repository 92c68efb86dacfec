"""A plot as a figure for print: to a file, or to the clipboard."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMenu

from gui.dialogs.figure import FigureDialog, picture_of
from gui.dialogs.paths import ask_for_target
from gui.messages import present
from gui.workspace import Workspace
from robustlens.exports.catalogue import figure_writer
from robustlens.exports.targets import FIGURES
from robustlens.plots.page import Page
from robustlens.plots.spec import Plot
from robustlens.wording import file_stem


class FigureCommands:
    def __init__(self, workspace: Workspace) -> None:
        workspace.plot_menu_opening.connect(lambda menu, plot: offer_figure(menu, workspace, plot))


def offer_figure(menu: QMenu, workspace: Workspace, plot: Plot) -> None:
    for text, slot in (("&Save Figure…", save_figure), ("&Copy Figure", copy_figure)):
        menu.addAction(text, partial(slot, workspace, plot)).setEnabled(workspace.idle())


def save_figure(workspace: Workspace, plot: Plot) -> None:
    def ask(titled: Plot, page: Page, suffix: str) -> None:
        def write(path: Path) -> None:
            workspace.export({path: figure_writer(titled, path.suffix.lower(), page)}, path)

        suffixes = list(dict.fromkeys([suffix, *FIGURES]))
        ask_for_target(workspace, "Save the figure", file_stem(titled.title or plot.title), suffixes, write)

    present(FigureDialog(workspace, plot, ask))


def copy_figure(workspace: Workspace, plot: Plot) -> None:
    def done(image: QImage) -> None:
        QApplication.clipboard().setImage(image)
        workspace.announced.emit("Copied the figure.")

    workspace.start("Drawing the figure", partial(picture_of, plot, Page()), done)
