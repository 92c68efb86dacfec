"""What the program says of itself."""

import sys
from importlib.metadata import distribution, version

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QLabel, QPlainTextEdit, QWidget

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
# CeCILL-B and the LGPL ask for these notices in the program's own interface.
CREDITS = (
    "RobustLens has the MIT licence.",
    "It reads OMNIC files with spectrochempy-omnic, © 2025 LCS - Laboratoire Catalyse et Spectrochimie, "
    "Caen, France, under the CeCILL-B licence.",
    "Its window is made with Qt and PySide6, © The Qt Company Ltd. and others, under the GNU LGPL, "
    "version 3. A stand-alone build has that text, the GPL's and all others in its folder “licences”.",
)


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
    notices = [label(each, size=0.9) for each in CREDITS]
    licence = button("CeCILL-B Licence", "Read its text.", lambda: _show_licence(body))
    words = column(name, purpose, details, *notices, row(licence, STRETCH), STRETCH)
    body.setLayout(row(logo, words, spacing=16))
    body.setMinimumWidth(520)
    _present(parent, "About RobustLens", body)


def _show_licence(parent: QWidget) -> None:
    text = QPlainTextEdit(distribution("spectrochempy-omnic").read_text("licenses/LICENSE") or "")
    text.setReadOnly(True)
    text.setMinimumSize(600, 480)
    _present(parent, "CeCILL-B Licence", text)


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
