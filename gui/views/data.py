"""The data, as they were read or as they are prepared."""

from typing import Any

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QLineEdit

from algorithms import InputError
from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from gui.views.card import PlotCard
from gui.views.cell_editor import CellEditor, Chosen
from gui.views.grid import ALIGNMENT, RIGHT, Grid, GridModel
from gui.views.sheet import MOST_COLUMNS, DatasetModel, SheetModel
from gui.views.view import View
from gui.widgets import checkbox, choice, column, describe, holding, label, row
from gui.worker import Worker
from gui.workspace import Workspace
from robustlens.data.layout import Layout
from robustlens.inspection.fixing import Place
from robustlens.inspection.rows import EditedTable, expected_values
from robustlens.plots.prepared import prepared_plot, prepared_values
from robustlens.preprocessing.preparation import Preparation
from robustlens.readers.edits import typed_value
from robustlens.recipe import SCALE
from robustlens.wording import counted, number

__all__ = ["DataGrid", "DataView", "DatasetModel"]

SETTLE_MS = 20
TYPING_MS = 250
MOST_CHOSEN = 50_000
ALL = "All rows"
EDITED = "Edited"
INCOMPLETE = "With missing cells"
FLAGGED = "Flagged"
BUTTONS = ("set value", "mark missing", "accept expected", "revert cells")


class DataGrid(Grid):
    def __init__(self) -> None:
        super().__init__("Data")
        self.setSelectionMode(Grid.SelectionMode.NoSelection)
        self.verticalHeader().show()

    def show_model(self, model: GridModel | None) -> None:
        """New data shift the layout several times, and so many cells are too slow to paint at each."""
        self.viewport().setUpdatesEnabled(False)
        super().show_model(model)
        QTimer.singleShot(SETTLE_MS, self, lambda: self.viewport().setUpdatesEnabled(True))


class PreparedModel(GridModel):
    def __init__(self, X: Array, layout: Layout) -> None:
        super().__init__(len(X), layout.names[:MOST_COLUMNS])
        self._X = X

    def text(self, row: int, column: int) -> str:
        return number(self._X[row, column])

    def extra(self, row: int, column: int, role: int) -> Any:
        return RIGHT if role == ALIGNMENT else None


class DataView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed)
        self._grid = DataGrid()
        self._caption = label(size=0.9)
        self._worker = Worker(self)
        self._sheet: SheetModel | None = None
        self._grid.setObjectName("dataGrid")
        self._grid.setSelectionMode(Grid.SelectionMode.ExtendedSelection)
        self._grid.setSelectionBehavior(Grid.SelectionBehavior.SelectItems)
        self._caption.setObjectName("dataCaption")
        self._header = self._grid.horizontalHeader()
        self._header.setSortIndicatorClearable(True)
        self._header.sortIndicatorChanged.connect(self.invalidate)
        self._header.sectionPressed.disconnect()  # a click sorts, and must not select a million cells
        self._worker.failed.connect(self._fail)
        self._prepared = checkbox(
            "As prepared", "Show the values as the method will see them.", self.invalidate
        )
        self._query = QLineEdit(placeholderText="Filter: a name, or Zn > 100", clearButtonEnabled=True)
        self._query.setObjectName("dataFilter")
        describe(
            self._query, "Filter", "Text in the label or the metadata, or a column compared with a value."
        )
        pause = QTimer(self, interval=TYPING_MS, singleShot=True)
        pause.timeout.connect(self.invalidate)
        self._query.textChanged.connect(lambda: pause.start())
        self._query.returnPressed.connect(self.invalidate)
        self._only = choice(
            "Rows", "Which rows to list.", self.invalidate, (ALL, EDITED, INCOMPLETE, FLAGGED), 14
        )
        self._only.setObjectName("dataRows")
        self.document.opened.connect(self._show_all)
        self._editor = CellEditor(workspace, self._chosen, BUTTONS, self._block)
        self._editor.serve(self._grid)
        self._tools = holding(column(row(self._query, self._only), self._editor, spacing=0))
        self.card = PlotCard(workspace, height=220)
        top = row(self._caption, self._prepared)
        top.setStretch(0, 1)
        self.setLayout(column(top, self._tools, self.card, self._grid, margin=4))

    def refresh(self) -> None:
        session = self.document.session
        prepared = self._prepared.isChecked()
        self._worker.cancel()
        previewing = prepared or bool(session and session.recipe.steps)
        self.card.setVisible(previewing)
        self._tools.setVisible(not prepared)
        self._header.setSortIndicatorShown(not prepared)
        if session and not prepared:
            self._show_sheet(EditedTable(session.dataset, session.recipe))
        else:
            if self._sheet:
                self._sheet.editable = False
            self._sheet = None
            self._caption.setText("Preparing…")
        if session and previewing:
            self._worker.start(
                "Preparing",
                lambda report: prepared_values(session, Reporter(report)),
                self._show,
            )
        elif not session:
            self._grid.show_model(None)

    def _show_all(self) -> None:
        self._query.clear()
        self._only.setCurrentText(ALL)

    def _show_sheet(self, sheet: EditedTable) -> None:
        if not self._sheet or self._sheet.dataset is not sheet.dataset:
            self._sheet = SheetModel(sheet)
            self._sheet.typed.connect(self._type)
            self._grid.show_model(self._sheet)
            self._grid.selectionModel().selectionChanged.connect(self._editor.update_buttons)
            with QSignalBlocker(self._header):
                self._header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        try:
            rows = self._listed(sheet)
            self._caption.setText(self._described(sheet, len(rows)))
        except InputError as error:
            rows = np.arange(0)
            self._caption.setText(f"⚠ {error}")
        self._sheet.editable = self._editor.can_edit()
        self._sheet.show_rows(sheet, rows)
        self._grid.viewport().update()
        self._editor.update_buttons()

    def _listed(self, sheet: EditedTable) -> Array:
        wanted = sheet.matching(self._query.text())
        only = self._only.currentText()
        run = self.document.run
        if only == FLAGGED:
            if not run:
                raise InputError("No row is flagged before a run.")
            wanted &= run.flagged
        elif only != ALL:
            wanted &= sheet.edited if only == EDITED else sheet.incomplete
        if (place := self._header.sortIndicatorSection()) < 0:
            return np.flatnonzero(wanted)
        falling = self._header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        order = sheet.order(sheet.table.columns[place], falling)
        return order[wanted[order]]

    def _described(self, sheet: EditedTable, shown: int) -> str:
        words = [f"{shown:,} of {counted(len(sheet.table), 'row')}."] if shown < len(sheet.table) else []
        words.append("Grey columns are not analysed.")
        if sheet.edits:
            words.append(f"Orange: {counted(len(sheet.edits), 'edited cell')}.")
        if self.document.current.recipe.missing:
            words.append("Blue: missing codes.")
        if len(sheet.table.columns) > MOST_COLUMNS:
            words.append(f"The first {MOST_COLUMNS:,} columns are listed.")
        return " ".join(words)

    def _chosen(self) -> list[Chosen]:
        if not (model := self._sheet):
            return []
        selection = self._grid.selectionModel().selection()
        blocks = [selection.at(place) for place in range(selection.count())]
        if sum(block.width() * block.height() for block in blocks) > MOST_CHOSEN:
            self.workspace.announced.emit(f"At most {MOST_CHOSEN:,} cells can be edited at once.")
            return []
        cells = dict.fromkeys(
            model.cell(line, place)
            for block in blocks
            for place in filter(model.is_variable, range(block.left(), block.right() + 1))
            for line in range(block.top(), block.bottom() + 1)
        )
        expected = expected_values(self.document.run, list(cells)) if self.document.run else {}
        return [Chosen(*cell, expected.get(cell)) for cell in cells]

    def _block(self, height: int, width: int) -> list[Place]:
        """From the top left of the chosen cells on, in the order on show."""
        model = self._sheet
        assert model
        selection = self._grid.selectionModel().selection()
        chosen = [selection.at(place) for place in range(selection.count())]
        top = min(block.top() for block in chosen)
        left = min(block.left() for block in chosen)
        size = f"The clipboard has {counted(height, 'row')} of {counted(width, 'cell')}"
        if height * width > MOST_CHOSEN:
            raise InputError(f"{size}. At most {MOST_CHOSEN:,} cells can be edited at once.")
        if top + height > model.rowCount() or left + width > model.columnCount():
            raise InputError(f"{size}, which would reach past the table's edge.")
        columns = range(left, left + width)
        for place in columns:
            if not model.is_variable(place):
                raise InputError(f"{size}, which would cover {model.names[place]}. It is not analysed.")
        cells = [model.cell(line, place) for line in range(top, top + height) for place in columns]
        if len(chosen) > 1 and set(cells) != {cell.place for cell in self._editor.cells}:
            raise InputError(f"{size}. Choose one cell for its top left corner.")
        return cells

    def _type(self, line: int, name: str, text: str) -> None:
        try:
            self._editor.set_values({(line, name): typed_value(text)})
        except InputError as error:
            self.workspace.refused.emit(f"{name} in row {line + 1} was not changed: {error}")

    def _show(self, prepared: tuple[Preparation, Array]) -> None:
        preparation, X = prepared
        if not self._sheet:
            self._caption.setText(
                f"Scale: {SCALE.worded(preparation.scale)}. Missing cells are filled later, from the fit."
            )
            self._grid.show_model(PreparedModel(X, preparation.layout))
        self.card.show_plot(prepared_plot(X, preparation.layout))

    def _fail(self, error: Exception) -> None:
        self._caption.setText(f"⚠ {self.workspace.explain(error)}")
        if not self._sheet:
            self._grid.show_model(None)
        self.card.hide()
