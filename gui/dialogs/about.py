"""What the program says of itself."""

import sys
from importlib.metadata import version

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QLabel, QWidget

from gui import theme
from gui.log import versions
from gui.messages import present
from gui.views.grid import Grid, ListedModel
from gui.widgets import STRETCH, button, column, label, row
from gui.workspace import Workspace

CONTROL = "⌘" if sys.platform == "darwin" else "Ctrl"  # the key that Qt calls Control
GESTURES = [
    ["Click", "Select a sample"],
    ["Drag", "Select the samples inside a lasso"],
    ["Shift + click or drag", "Add to the selection"],
    [f"{CONTROL} + click or drag", "Take from the selection"],
    ["Drag across spectra", "Cut out that band"],
    ["Wheel", "Zoom"],
    ["Right-drag", "Pan"],
    ["Double-click", "Enlarge a plot, or show all of one that is zoomed"],
    ["Right-click", "Save or copy the plot"],
]


def show_about(parent: QWidget) -> None:
    logo = QLabel()
    details = label(versions(), size=0.9)
    logo.setPixmap(theme.logo().pixmap(80))
    logo.setFixedWidth(80)
    logo.setAlignment(Qt.AlignmentFlag.AlignTop)
    details.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    name = label(f"RobustLens {version('robustlens')}", bold=True, size=1.5)
    purpose = label("Robust dimensionality reduction and visual outlier inspection.")
    body = QWidget()
    body.setLayout(row(logo, column(name, purpose, details, STRETCH), spacing=16))
    body.setMinimumWidth(460)
    _present(parent, "About RobustLens", body)


def show_shortcuts(workspace: Workspace) -> None:
    keys = [
        [action.shortcut().toString(QKeySequence.SequenceFormat.NativeText), action.iconText().rstrip("…")]
        for action in workspace.actions.all.values()
        if not action.shortcut().isEmpty()
    ]
    grid = Grid("Shortcuts")
    grid.show_model(ListedModel(["Keys or mouse", "Effect"], keys + GESTURES))
    grid.setColumnWidth(0, grid.fontMetrics().horizontalAdvance(GESTURES[2][0]) + 24)
    grid.horizontalHeader().setStretchLastSection(True)
    grid.setMinimumSize(480, 520)
    _present(workspace.window, "Shortcuts", grid)


def _present(parent: QWidget, title: str, body: QWidget) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLayout(column(body, row(STRETCH, button("Close", "Close this box.", dialog.reject)), margin=12))
    present(dialog)
