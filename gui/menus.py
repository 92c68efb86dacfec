"""Where each action appears."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QMainWindow, QMenu, QSizePolicy, QToolButton, QWidget

from gui.actions import PRIMARY
from gui.commands.figures import offer_figure
from gui.commands.files import FileCommands
from gui.views.card import PlotCard
from gui.views.cell_editor import COMMANDS
from gui.widgets import describe, literal
from gui.workspace import Workspace
from robustlens.examples import EXAMPLES

LINE = "-"
GAP = "..."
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
    "&Export": _keys(
        "export report, &Figure, -, export results, export workbook, export batch, -, "
        "export table, "
        "export suspects, export edits, export exclusions, -, export model"
    ),
}
MENUS = {
    "&File": _keys(
        "open, open folder, paste, Open &Recent, E&xamples, -, import, import folder, reread, "
        "by pixels, by content, -, "
        "save, save as, &Export, -, close, quit"
    ),
    "&Edit": _keys(
        "undo, redo, -, copy, paste cells, Fix Value&s, -, "
        "select all, select flagged, select none, find, next, previous, -, "
        "exclude, include, include all"
    ),
    "&Analysis": _keys(
        "run, update, cancel, -, columns, groups, stability, counterpart, -, "
        "apply, open model, remove batch, analyse new, -, standardisation, occlusion"
    ),
    "&View": _keys(
        "next tab, previous tab, -, show settings, show table, show findings, -, show excluded, -, &Theme"
    ),
    "&Help": _keys("manual, plots help, shortcuts, -, log, about"),
}
TOOLBAR = _keys(
    "open, save, -, run, cancel, -, exclude, undo, redo, -, apply, &Export, ..., "
    "show settings, show table, show findings"
)
WORDLESS = _keys("undo, redo, show settings, show table, show findings")
OTHER_WAYS_TO_OPEN = _keys("open folder, open model, paste, -, Open &Recent, E&xamples")


def install(window: QMainWindow, workspace: Workspace, files: FileCommands) -> None:
    actions = workspace.actions
    submenus = {title: QMenu(title, window) for title in SUBMENUS}
    menus = {title: window.menuBar().addMenu(title) for title in MENUS}
    opening = QMenu(window)
    filled = [(menu, (SUBMENUS | MENUS)[title]) for title, menu in (submenus | menus).items()]
    for menu, keys in (*filled, (opening, OTHER_WAYS_TO_OPEN)):
        menu.setToolTipsVisible(True)
        for key in keys:
            if key == LINE:
                menu.addSeparator()
            else:
                menu.addAction(submenus[key].menuAction() if key in submenus else actions[key])
    submenus[RECENT].aboutToShow.connect(partial(_list_recent, submenus[RECENT], workspace, files))
    submenus[FIGURES].aboutToShow.connect(partial(_list_figures, submenus[FIGURES], workspace))

    toolbar = window.addToolBar("Toolbar")
    toolbar.setMovable(False)
    toolbar.setIconSize(ICONS)
    actions["save"].setIconText("Save")
    toolbar.toggleViewAction().setVisible(False)
    for key in TOOLBAR:
        if key == LINE:
            toolbar.addSeparator()
            continue
        if key == GAP:
            gap = QWidget()
            gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
            toolbar.addWidget(gap)
            continue
        button = _menu_button(submenus[key]) if key in submenus else actions.button(key)
        button.setObjectName(f"{key.replace('&', '').lower()}Button")
        if key not in WORDLESS:
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        if key == "open":
            button.setMenu(opening)
            button.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        button.setProperty("primary", key == PRIMARY)
        button.setAutoRaise(True)
        button.setIconSize(ICONS)
        toolbar.addWidget(button)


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
