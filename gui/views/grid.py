"""Tables that stay quick at a million rows."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QHeaderView, QTableView

from gui.widgets import tooltip

Index = QModelIndex | QPersistentModelIndex
# Qt asks for seven roles of every cell that it paints, and looking up an enum each time is slow.
DISPLAY = Qt.ItemDataRole.DisplayRole.value
TOOLTIP = Qt.ItemDataRole.ToolTipRole.value
ALIGNMENT = Qt.ItemDataRole.TextAlignmentRole.value
BACKGROUND = Qt.ItemDataRole.BackgroundRole.value
FOREGROUND = Qt.ItemDataRole.ForegroundRole.value
DECORATION = Qt.ItemDataRole.DecorationRole.value
FONT = Qt.ItemDataRole.FontRole.value
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class GridModel(QAbstractTableModel):
    def __init__(self, rows: int, headings: Sequence[str]) -> None:
        super().__init__()
        self._rows = rows
        self.headings = headings
        self.bold = QFont()
        self.bold.setBold(True)

    def text(self, row: int, column: int) -> str:
        raise NotImplementedError

    def extra(self, row: int, column: int, role: int) -> Any:
        """Any role but the text and the tooltip."""

    def rowCount(self, parent: Index | None = None) -> int:
        return self._rows

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.headings)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == DISPLAY:
            return self.text(index.row(), index.column())
        if role == TOOLTIP:
            text = self.text(index.row(), index.column())
            return tooltip(text) if text else None
        return self.extra(index.row(), index.column(), role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role != DISPLAY:
            return None
        return self.headings[section] if orientation == Qt.Orientation.Horizontal else section + 1


class ListedModel(GridModel):
    """A small table whose cells are at hand as text."""

    def __init__(self, headings: Sequence[str], lines: Sequence[Sequence[str]]) -> None:
        super().__init__(len(lines), headings)
        self._lines = lines

    def text(self, row: int, column: int) -> str:
        return self._lines[row][column]


class Grid(QTableView):
    def __init__(self, name: str) -> None:
        super().__init__(wordWrap=False, showGrid=False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.horizontalHeader().setResizeContentsPrecision(0)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)

    def show_model(self, model: GridModel | None) -> None:
        old_selection = self.selectionModel()
        self.setModel(model)
        self._model = model  # Qt does not own it
        if old_selection and old_selection is not self.selectionModel():
            old_selection.deleteLater()
