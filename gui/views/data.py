"""The data, as they were read or as they are prepared."""

from typing import Any

from PySide6.QtCore import QTimer

from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from gui import theme
from gui.views.card import PlotCard
from gui.views.grid import ALIGNMENT, BACKGROUND, RIGHT, Grid, GridModel
from gui.views.view import View
from gui.widgets import checkbox, column, label, row
from gui.worker import Worker
from gui.workspace import Workspace
from robustlens.data.dataset import Dataset, Role
from robustlens.data.layout import Layout
from robustlens.plots.prepared import prepared_plot
from robustlens.preprocessing.preparation import Preparation, prepare
from robustlens.wording import number

# Qt's header keeps a record for every column, and nobody scrolls further.
MOST_COLUMNS = 2000
SETTLE_MS = 20


class DatasetModel(GridModel):
    def __init__(self, dataset: Dataset) -> None:
        self._dataset, self._names = dataset, dataset.table.columns[:MOST_COLUMNS]
        super().__init__(len(dataset), [dataset.table.heading(name) for name in self._names])

    def text(self, row: int, column: int) -> str:
        return self._dataset.table.cell(row, self._names[column])

    def extra(self, row: int, column: int, role: int) -> Any:
        if role not in (ALIGNMENT, BACKGROUND):
            return None
        if self._dataset.role(self._names[column]) is Role.VARIABLE:
            return RIGHT if role == ALIGNMENT else None
        return theme.ink(0.1) if role == BACKGROUND else None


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
        self._grid, self._caption, self._worker = DataGrid(), label(size=0.9), Worker(self)
        self._grid.setObjectName("dataGrid")
        self._worker.failed.connect(self._fail)
        self._prepared = checkbox(
            "As prepared", "Show the values as the method will see them.", self.invalidate
        )
        self.card = PlotCard(workspace, height=220)
        top = row(self._caption, self._prepared)
        top.setStretch(0, 1)
        self.setLayout(column(top, self.card, self._grid, margin=4))

    def refresh(self) -> None:
        session = self.document.session
        self._worker.cancel()
        self.card.setVisible(self._prepared.isChecked())
        if session and self._prepared.isChecked():
            self._caption.setText("Preparing…")
            self._worker.start(
                "Preparing",
                lambda report: prepare(session.dataset, session.recipe, Reporter(report)),
                self._show,
            )
        elif session:
            cut = len(session.dataset.table.columns) > MOST_COLUMNS
            more = f" The first {MOST_COLUMNS:,} are listed." if cut else ""
            self._caption.setText(f"Shaded columns are not analysed.{more}")
            self._grid.show_model(DatasetModel(session.dataset))
        else:
            self._grid.show_model(None)

    def _show(self, prepared: tuple[Preparation, Array, Array]) -> None:
        preparation, X, _ = prepared
        self._caption.setText(f"Scale: {preparation.scale}. Missing cells are filled later, from the fit.")
        self._grid.show_model(PreparedModel(X, preparation.layout))
        self.card.show_plot(prepared_plot(X, preparation.layout))

    def _fail(self, error: Exception) -> None:
        self._caption.setText(f"⚠ {self.workspace.explain(error)}")
        self._grid.show_model(None)
        self.card.show_plot(None)
