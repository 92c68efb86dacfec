"""The data as they were read."""

from typing import Any

from gui import theme
from gui.views.grid import ALIGNMENT, BACKGROUND, RIGHT, Grid, GridModel
from gui.views.view import View
from gui.widgets import column, label
from gui.workspace import Workspace
from workflow.dataset import Dataset, Role

# Qt's header keeps a record for every column, and nobody scrolls further.
MOST_COLUMNS = 2000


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


class DataView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed)
        self._grid = DataGrid()
        self._shown: Dataset | None = None
        self.setLayout(column(label("Shaded columns are not analysed.", size=0.9), self._grid, margin=4))

    def refresh(self) -> None:
        session = self.document.session
        if session and session.dataset is not self._shown:
            self._shown = session.dataset
            self._grid.show_model(DatasetModel(session.dataset))
