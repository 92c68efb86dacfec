"""Where each action appears."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow, QMenu, QToolButton

from gui.actions import Actions
from gui.commands.files import FileCommands
from gui.widgets import describe, literal
from workflow.examples import EXAMPLES

LINE = "-"
RECENT = "Open &Recent"
SUBMENUS = {
    RECENT: [],
    "E&xamples": [f"example {key}" for key in EXAMPLES],
    "&Export": ["export results"],
}
MENUS = {
    "&File": [
        "open",
        "open folder",
        RECENT,
        "E&xamples",
        LINE,
        "import",
        "import folder",
        "reread",
        LINE,
        "&Export",
        LINE,
        "close",
        "quit",
    ],
    "&Edit": [
        "undo",
        "redo",
        LINE,
        "paste",
        LINE,
        "select all",
        "select flagged",
        "select none",
        "find",
        "next",
        "previous",
        LINE,
        "exclude",
        "include",
        "include all",
    ],
    "&Analysis": [
        "run",
        "cancel",
        LINE,
        "columns",
        "groups",
        "stability",
        "counterpart",
        LINE,
        "standardisation",
        "occlusion",
    ],
    "&View": ["show excluded"],
}
TOOLBAR = ["open", "E&xamples", LINE, "run", "cancel", LINE, "exclude", "undo", "redo", LINE, "&Export"]


def install(window: QMainWindow, actions: Actions, files: FileCommands) -> None:
    submenus = {title: QMenu(title, window) for title in SUBMENUS}
    menus = {title: window.menuBar().addMenu(title) for title in MENUS}
    for title, menu in (submenus | menus).items():
        menu.setToolTipsVisible(True)
        for key in (SUBMENUS | MENUS)[title]:
            if key == LINE:
                menu.addSeparator()
            else:
                menu.addAction(submenus[key].menuAction() if key in submenus else actions[key])
    submenus[RECENT].aboutToShow.connect(partial(_list_recent, submenus[RECENT], files))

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


def _list_recent(menu: QMenu, files: FileCommands) -> None:
    menu.clear()
    for path in files.recent():
        menu.addAction(literal(str(path)), partial(files.open_path, path))
    if menu.isEmpty():
        menu.addAction("No recent files").setEnabled(False)
