"""Giving columns their roles, many at once."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QWidget

from gui.views.grid import Grid, GridModel
from gui.widgets import STRETCH, button, column, describe, label, row
from robustlens.data.dataset import Dataset, Role

MOST_JOINED = 10  # more is a slip, such as all the wavelengths
ROLE_TIPS = {
    Role.VARIABLE: "Analyse the selected columns.",
    Role.METADATA: "Keep the selected columns out of the analysis, but show and export them.",
    Role.LABEL: "Name the samples by the selected column, or by several, joined in the order of selection.",
}


class ColumnsModel(GridModel):
    def __init__(self, dataset: Dataset, wanted: str) -> None:
        self.dataset = dataset
        self.names = [name for name in dataset.table.columns if wanted.casefold() in name.casefold()]
        super().__init__(len(self.names), ["Column", "Role", "First values"])

    def text(self, row: int, column: int) -> str:
        name = self.names[row]
        table = self.dataset.table
        if column == 2:
            return ",  ".join(table.cell(index, name) for index in range(min(len(table), 4)))
        return self.dataset.role(name).value if column else table.heading(name)

    def extra(self, row: int, column: int, role: int) -> Any:
        if role == Qt.ItemDataRole.FontRole and self.dataset.role(self.names[row]) is not Role.VARIABLE:
            return self.bold
        return None


class RoleEditor(QWidget):
    changed = Signal()

    def __init__(self, dataset: Dataset) -> None:
        super().__init__()
        self.dataset = dataset
        self._filter = QLineEdit(placeholderText="Find columns", clearButtonEnabled=True)
        describe(self._filter, "Find columns", "List only the columns whose name holds this text.")
        self._filter.textChanged.connect(lambda: self.edit(self.dataset))
        self.grid = Grid("Columns")
        self.grid.horizontalHeader().setStretchLastSection(True)
        self.buttons = {
            r: button(r.value.title(), tip, partial(self._assign, r)) for r, tip in ROLE_TIPS.items()
        }
        choices = row(label("Make the selected", wrap=False), *self.buttons.values(), STRETCH)
        self.setLayout(column(self._filter, self.grid, choices))
        self.edit(dataset)

    def edit(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self._model = ColumnsModel(dataset, self._filter.text())
        self.grid.show_model(self._model)
        self.grid.setColumnWidth(0, 170)
        self.grid.selectionModel().selectionChanged.connect(self._update_buttons)
        self._update_buttons()

    def _chosen(self) -> list[str]:
        spans = self.grid.selectionModel().selection().toList()
        return [name for span in spans for name in self._model.names[span.top() : span.bottom() + 1]]

    def _update_buttons(self) -> None:
        chosen = self._chosen()
        numeric = all(name in self.dataset.table.positions for name in chosen)
        self.buttons[Role.VARIABLE].setEnabled(bool(chosen) and numeric)
        self.buttons[Role.METADATA].setEnabled(bool(chosen))
        self.buttons[Role.LABEL].setEnabled(0 < len(chosen) <= MOST_JOINED)

    def _assign(self, role: Role) -> None:
        self.dataset = self._model.dataset = self.dataset.with_role(self._chosen(), role)
        self.grid.viewport().update()
        self.changed.emit()


class ColumnsDialog(QDialog):
    def __init__(self, parent: QWidget, dataset: Dataset, accept: Callable[[Dataset], object]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Columns")
        self.editor = RoleEditor(dataset)
        answers = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        answers.accepted.connect(self.accept)
        answers.rejected.connect(self.reject)
        self.accepted.connect(lambda: accept(self.editor.dataset))
        about = label(
            "Variables are analysed. The label names each sample. Metadata are only shown and exported."
        )
        self.setLayout(column(about, self.editor, answers, margin=10))
        self.resize(620, 520)
