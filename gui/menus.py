"""Where each action appears."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QMainWindow, QMenu, QToolButton

from gui.actions import PRIMARY, Actions
from gui.commands.figures import offer_figure
from gui.commands.files import FileCommands
from gui.views.card import PlotCard
from gui.views.cell_editor import COMMANDS
from gui.widgets import describe, literal
from gui.workspace import Workspace
from robustlens.examples import EXAMPLES

LINE = "-"
ICONS = QSize(18, 18)
RECENT = "Open &Recent"
FIGURES = "&Figure"


def _keys(text: str) -> list[str]:
    return text.split(", ")


SUBMENUS = {
    RECENT: [],
    FIGURES: [],
    "Fix Value&s": [key for group in COMMANDS for key in (LINE, *group)],
    "&Theme": _keys("theme system, theme light, theme dark"),
    "E&xamples": [f"example {key}" for key in EXAMPLES],
    "&Results": _keys("export results, export workbook, export batch"),
    "&List": _keys("export suspects, export edits, export exclusions"),
    "&Export": _keys("export report, &Figure, export table, &Results, &List, export model"),
}
MENUS = {
    "&File": _keys(
        "open, paste, Open &Recent, E&xamples, -, import, reread, "
        "by pixels, by content, -, "
        "save, save as, &Export, -, close, quit"
    ),
    "&Edit": _keys(
        "undo, redo, -, copy, paste cells, Fix Value&s, -, "
        "select all, select flagged, select none, find, next, previous, -, "
        "exclude, include, include all"
    ),
    "&Analysis": _keys(
        "run, update, cancel, -, columns, groups, stability, counterpart, rename run, delete run, -, "
        "apply, open model, remove batch, analyse new, -, standardisation, occlusion"
    ),
    "&View": _keys(
        "next tab, previous tab, -, show settings, show table, show findings, -, show excluded, -, &Theme"
    ),
    "&Help": _keys("manual, plots help, shortcuts, -, log, about"),
}
# What comes and goes is last, so that no button moves from under the mouse.
TOOLBAR = _keys("open, save, -, run, -, undo, -, apply, &Export, redo, cancel")
ONLY_WHEN_USABLE = _keys("redo, cancel")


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
    _add_toolbar(window, workspace.actions, submenus)


def _add_toolbar(window: QMainWindow, actions: Actions, submenus: dict[str, QMenu]) -> None:
    toolbar = window.addToolBar("Toolbar")
    toolbar.setMovable(False)
    toolbar.setIconSize(ICONS)
    for key in ("save", "undo", "redo"):  # the menus say what is saved or undone
        actions[key].setIconText(key.title())
    toolbar.toggleViewAction().setVisible(False)
    for key in TOOLBAR:
        if key == LINE:
            toolbar.addSeparator()
            continue
        button = _menu_button(submenus[key]) if key in submenus else actions.button(key)
        button.setObjectName(f"{key.replace('&', '').lower()}Button")
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setProperty("primary", key == PRIMARY)
        button.setAutoRaise(True)
        button.setIconSize(ICONS)
        place = toolbar.addWidget(button)
        if key in ONLY_WHEN_USABLE:
            actions[key].enabledChanged.connect(place.setVisible)


def _menu_button(menu: QMenu) -> QToolButton:
    name = menu.title().replace("&", "")
    button = QToolButton()
    button.setText(name)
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
