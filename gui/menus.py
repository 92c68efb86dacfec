"""Where each action appears."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow, QMenu, QToolButton

from gui.commands.figures import offer_figure
from gui.commands.files import FileCommands
from gui.views.card import PlotCard
from gui.widgets import describe, literal
from gui.workspace import Workspace
from robustlens.examples import EXAMPLES

LINE = "-"
RECENT, FIGURES = "Open &Recent", "&Figure"


def _keys(text: str) -> list[str]:
    return text.split(", ")


SUBMENUS = {
    RECENT: [],
    FIGURES: [],
    "&Theme": _keys("theme system, theme light, theme dark"),
    "E&xamples": [f"example {key}" for key in EXAMPLES],
    "&Export": _keys(
        "export report, &Figure, -, export results, export workbook, export batch, -, "
        "export corrected, export cleaned, export included, export prepared, export selected, -, "
        "export suspects, export edits, -, export model"
    ),
}
MENUS = {
    "&File": _keys(
        "open, open folder, Open &Recent, E&xamples, -, import, import folder, reread, -, "
        "save, save as, &Export, -, close, quit"
    ),
    "&Edit": _keys(
        "undo, redo, -, copy, paste, -, select all, select flagged, select none, find, next, previous, -, "
        "exclude, include, include all"
    ),
    "&Analysis": _keys(
        "run, cancel, -, columns, groups, stability, counterpart, -, "
        "apply, open model, remove batch, analyse new, -, standardisation, occlusion"
    ),
    "&View": _keys("next tab, previous tab, -, show excluded, -, &Theme"),
    "&Help": _keys("manual, plots help, shortcuts, -, log, about"),
}
TOOLBAR = _keys("open, E&xamples, save, -, run, cancel, -, exclude, undo, redo, -, apply, &Export")


def install(window: QMainWindow, workspace: Workspace, files: FileCommands) -> None:
    actions = workspace.actions
    submenus = {title: QMenu(title, window) for title in SUBMENUS}
    menus = {title: window.menuBar().addMenu(title) for title in MENUS}
    for title, menu in (submenus | menus).items():
        menu.setToolTipsVisible(True)
        for key in (SUBMENUS | MENUS)[title]:
            if key == LINE:
                menu.addSeparator()
            else:
                menu.addAction(submenus[key].menuAction() if key in submenus else actions[key])
    submenus[RECENT].aboutToShow.connect(partial(_list_recent, submenus[RECENT], workspace, files))
    submenus[FIGURES].aboutToShow.connect(partial(_list_figures, submenus[FIGURES], workspace))

    toolbar = window.addToolBar("Toolbar")
    toolbar.setMovable(False)
    toolbar.toggleViewAction().setVisible(False)
    for key in TOOLBAR:
        if key == LINE:
            toolbar.addSeparator()
            continue
        button = _menu_button(submenus[key]) if key in submenus else actions.button(key)
        button.setObjectName(f"{key.replace('&', '').lower()}Button")
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setAutoRaise(True)
        toolbar.addWidget(button)


def _menu_button(menu: QMenu) -> QToolButton:
    name = menu.title().replace("&", "")
    button = QToolButton()
    button.setText(f"{name}  ")
    describe(button, name, f"Open the {name} menu.")
    button.setMenu(menu)
    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return button


def _list_recent(menu: QMenu, workspace: Workspace, files: FileCommands) -> None:
    menu.clear()
    for path in workspace.recent():
        menu.addAction(literal(str(path)), partial(files.open_path, path))
    if menu.isEmpty():
        menu.addAction("No recent files").setEnabled(False)


def _list_figures(menu: QMenu, workspace: Workspace) -> None:
    for earlier in menu.findChildren(QMenu):
        earlier.deleteLater()
    menu.clear()
    for card in workspace.window.findChildren(PlotCard):
        if card.isVisible() and (plot := card.figure()):
            offer_figure(menu.addMenu(literal(plot.title)), workspace, plot)
    if menu.isEmpty():
        menu.addAction("No plot is on show").setEnabled(False)
