"""A plot as a figure for print: to a file, or to the clipboard."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMenu

from algorithms.progress import Callback
from gui.dialogs.paths import ask_for_target
from gui.workspace import Workspace
from robustlens.exports.catalogue import FIGURES, figure_writer
from robustlens.plots.spec import Plot
from robustlens.wording import file_stem


def offer_figure(menu: QMenu, workspace: Workspace, plot: Plot) -> None:
    for text, slot in (("&Save Figure…", save_figure), ("&Copy Figure", copy_figure)):
        menu.addAction(text, partial(slot, workspace, plot)).setEnabled(workspace.idle())


def save_figure(workspace: Workspace, plot: Plot) -> None:
    def write(path: Path) -> None:
        workspace.export({path: figure_writer(plot, path.suffix.lower())}, path)

    ask_for_target(workspace, "Save the figure", file_stem(plot.title), FIGURES, write)


def copy_figure(workspace: Workspace, plot: Plot) -> None:
    def draw(progress: Callback) -> QImage:
        from robustlens.writers.figure import rendered

        return QImage.fromData(rendered(plot))

    def done(image: QImage) -> None:
        QApplication.clipboard().setImage(image)
        workspace.announced.emit("Copied the figure.")

    workspace.start("Drawing the figure", draw, done)
