"""Panels that fold away or are locked, and sizes that are remembered."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QByteArray, QEvent, QObject, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QSplitter, QToolButton, QWidget

from gui.widgets import STRETCH, column, describe, holding, remark, row
from gui.worker import Kind
from gui.workspace import Workspace

FOLDS = {
    "show settings": ("&Settings Panel", "Ctrl+1", "dock-left"),
    "show table": ("T&able of Samples", "Ctrl+2", "dock-bottom"),
    "show findings": ("&Findings Panel", "Ctrl+3", "dock-right"),
}


def remembered_splitter(
    workspace: Workspace,
    name: str,
    shares: Mapping[Any, int],
    way: Qt.Orientation = Qt.Orientation.Horizontal,
) -> QSplitter:
    splitter = QSplitter(way, childrenCollapsible=False)
    key = f"layout/{name}"
    settings = workspace.settings
    for widget in shares:
        splitter.addWidget(widget)
    splitter.setSizes([100 * share for share in shares.values()])
    if isinstance(state := settings.value(key), QByteArray):
        splitter.restoreState(state)
    splitter.splitterMoved.connect(lambda: settings.setValue(key, splitter.saveState()))
    return splitter


class Handle(QToolButton):
    """A title with an arrow, which opens and closes what lies under it."""

    def __init__(self, title: str, tip: str) -> None:
        super().__init__(autoRaise=True)
        self.setText(title)
        self.setCheckable(True)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        describe(self, title, tip)
        self.toggled.connect(self._point)
        self._point(False)

    def _point(self, is_open: bool) -> None:
        self.setArrowType(Qt.ArrowType.DownArrow if is_open else Qt.ArrowType.RightArrow)


class Drawer(QWidget):
    """Settings that are one click away. While it is closed, `summary` says what they are."""

    def __init__(self, title: str, tip: str, contents: QLayout) -> None:
        super().__init__()
        self.handle = Handle(title, tip)
        self.summary = remark()
        self.summary.setObjectName(f"{title.lower()}Summary")
        self.summary.setIndent(20)
        body = holding(contents)
        self.setLayout(column(row(self.handle, STRETCH), self.summary, body, spacing=2))
        body.hide()
        self.handle.toggled.connect(body.setVisible)
        self.handle.toggled.connect(self.summary.setHidden)

    def say(self, parts: list[str]) -> None:
        words = ", ".join(parts)
        self.summary.setText(words[:1].upper() + words[1:])


class Lock(QObject):
    """Takes no change while something loads that would replace it."""

    def __init__(self, workspace: Workspace, panel: QWidget) -> None:
        super().__init__(panel)
        self._worker = workspace.worker
        self._panel = panel
        self._worker.busy_changed.connect(self._follow)

    def _follow(self) -> None:
        self._panel.setEnabled(self._worker.kind is not Kind.LOADS)


class Fold(QObject):
    """An action that shows or hides a panel. A cramped window hides it too, until the user says otherwise."""

    def __init__(
        self,
        workspace: Workspace,
        key: str,
        panel: QWidget,
        cramped: Callable[[QSize], bool] = lambda _: False,
        at_first: bool = True,
    ) -> None:
        super().__init__(panel)
        self._panel = panel
        self._cramped = cramped
        self._at_first = at_first
        self._was_cramped = False
        self._settings = workspace.settings
        self._key = f"layout/{key}"
        text, keys, icon = FOLDS[key]
        tip = f"Show or hide the {text.replace('&', '').lower()}"
        self._action = workspace.actions.add(key, text, tip, self._choose, keys=keys, icon=icon)
        self._action.setCheckable(True)
        self._show(self._wanted())
        workspace.window.installEventFilter(self)

    def _wanted(self) -> bool:
        return bool(self._settings.value(self._key, self._at_first, bool))

    def _choose(self) -> None:
        self._settings.setValue(self._key, self._action.isChecked())
        self._show(self._action.isChecked())

    def _show(self, shown: bool) -> None:
        self._action.setChecked(shown)
        self._panel.setHidden(not shown)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent) and self._cramped(event.size()) != self._was_cramped:
            self._was_cramped = not self._was_cramped
            self._show(self._wanted() and not self._was_cramped)
        return False
