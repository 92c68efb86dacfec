"""The table with its edits: sorted, filtered, and open to typing."""

from typing import Any

import numpy as np
from PySide6.QtCore import Qt, Signal

from algorithms.numerics.arrays import Array
from gui import theme
from gui.views.grid import ALIGNMENT, BACKGROUND, DISPLAY, FONT, FOREGROUND, RIGHT, TOOLTIP, GridModel, Index
from gui.widgets import tooltip
from robustlens.data.dataset import Dataset, Role
from robustlens.inspection.rows import EditedTable, story
from robustlens.plots.spec import EDITED, GREY

# Qt's header keeps a record for every column, and nobody scrolls further.
MOST_COLUMNS = 2000
EDIT = Qt.ItemDataRole.EditRole.value


class DatasetModel(GridModel):
    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self.names = dataset.table.columns[:MOST_COLUMNS]
        super().__init__(len(dataset), [dataset.table.heading(name) for name in self.names])

    def text(self, row: int, column: int) -> str:
        return self.dataset.table.cell(row, self.names[column])

    def is_variable(self, column: int) -> bool:
        return self.dataset.role(self.names[column]) is Role.VARIABLE

    def extra(self, row: int, column: int, role: int) -> Any:
        if role not in (ALIGNMENT, BACKGROUND):
            return None
        if self.is_variable(column):
            return RIGHT if role == ALIGNMENT else None
        return theme.ink(0.1) if role == BACKGROUND else None


class SheetModel(DatasetModel):
    typed = Signal(int, str, str)  # a row of the table, a variable, and the text

    def __init__(self, sheet: EditedTable) -> None:
        super().__init__(sheet.dataset)
        self.sheet = sheet
        self.order = np.arange(len(sheet.table))
        self.editable = False

    def show_rows(self, sheet: EditedTable, order: Array) -> None:
        """While the rows stay as they are, so do the selection and a cell that is being typed in."""
        if np.array_equal(order, self.order):
            self.sheet = sheet
            return
        self.beginResetModel()
        self.sheet = sheet
        self.order = order
        self._rows = len(order)
        self.endResetModel()

    def cell(self, row: int, column: int) -> tuple[int, str]:
        return int(self.order[row]), self.names[column]

    def text(self, row: int, column: int) -> str:
        return self.sheet.text(*self.cell(row, column))

    def extra(self, row: int, column: int, role: int) -> Any:
        if role == EDIT:
            return self.text(row, column)
        if role in (BACKGROUND, FOREGROUND, FONT):
            cell = self.cell(row, column)
            if cell in self.sheet.edits:
                return {BACKGROUND: theme.faded(EDITED, 0.4), FONT: self.bold}.get(role)
            if self.sheet.is_code(*cell):
                return {BACKGROUND: theme.faded(GREY, 0.3), FOREGROUND: theme.ink(0.6)}.get(role)
        return super().extra(row, column, role)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == TOOLTIP:
            cell = self.cell(index.row(), index.column())
            if edit := self.sheet.edits.get(cell):
                return tooltip(story(self.sheet.table, edit))
            if self.sheet.is_code(*cell):
                return tooltip(f"{self.sheet.text(*cell)} is a missing code, so this cell is missing.")
        return super().data(index, role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role == DISPLAY and orientation == Qt.Orientation.Vertical and section < len(self.order):
            return int(self.order[section]) + 1
        return super().headerData(section, orientation, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        usual = super().flags(index)
        return (
            usual | Qt.ItemFlag.ItemIsEditable
            if self.editable and self.is_variable(index.column())
            else usual
        )

    def setData(self, index: Index, value: Any, role: int = EDIT) -> bool:
        if value != self.text(index.row(), index.column()):
            self.typed.emit(*self.cell(index.row(), index.column()), value)
        return True
