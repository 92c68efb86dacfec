"""The cell map, over the list of suspect cells. A click opens that sample."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QScrollBar, QSplitter, QToolTip

from algorithms.numerics.arrays import Array
from gui.selection import Mode
from gui.views.card import PlotCard
from gui.views.suspects import SuspectList
from gui.views.view import View
from gui.widgets import describe, holding, row, tooltip
from gui.workspace import Workspace
from robustlens.plots.cells import MOST_COLUMNS, CellGrid, cell_rows
from robustlens.plots.spec import Curve, Plot
from robustlens.wording import number

INK = "#202020"
CLOSEST_FRAMES = 8  # pixels; closer ones would black out the cells that they mark
MARGINS = 220  # about what the names and the scale take of the width


class Cells(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.lineup_changed)
        self.setObjectName("cells")
        self.card = PlotCard(workspace)
        self._pages = QScrollBar(Qt.Orientation.Vertical)
        describe(self._pages, "Page", "The worst samples come first. Scroll on for the others.")
        self._pages.setPageStep(1)
        self._pages.valueChanged.connect(self.invalidate)
        self.rows = np.zeros(0, dtype=np.intp)
        self._grid: CellGrid | None = None
        self._plot: Plot | None = None
        self._size = 5
        self._columns = MOST_COLUMNS
        self._list = SuspectList(workspace)
        self._list.chose.connect(self._turn_to)
        self.card.menu_opening.connect(self._list.editor.add_commands)
        self._list.editor.choice_changed.connect(self._catch_up_soon)
        self.card.canvas.clicked.connect(self._pick)
        self.card.canvas.viewport().installEventFilter(self)
        halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        halves.addWidget(holding(row(self.card, self._pages)))
        halves.addWidget(self._list)
        halves.setSizes([5500, 4500])
        self.setLayout(row(halves, margin=4))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            text = self._name(*self.card.canvas.to_data(event.pos().toPointF()))
            QToolTip.showText(event.globalPos(), tooltip(text) if text else "", self.card.canvas)
            return True
        if event.type() == QEvent.Type.Resize:
            size = max(5, (self.card.height() - 100) // (self.fontMetrics().height() + 1))
            # A column narrower than a pixel might not be drawn at all.
            columns = int(np.clip((self.card.width() - MARGINS) // 50 * 50, 100, MOST_COLUMNS))
            if (size, columns) != (self._size, self._columns):
                self._size = size
                self._columns = columns
                self.invalidate()
        return False

    def refresh(self) -> None:
        lineup = self.document.lineup
        self._grid = None
        self._plot = None
        if lineup:
            judged = np.count_nonzero(~np.isnan(lineup.shown(lineup.severity)))
            self._pages.setMaximum(int(judged - 1) // self._size)
            self.rows = cell_rows(lineup, self._pages.value(), self._size)
            self._grid = CellGrid.of(lineup, self.rows, self._columns)
            self._plot = self._grid.plot()

    def show_selection(self) -> None:
        plot = self._plot
        grid = self._grid
        if plot and grid:
            self._list.show_selection()
            width = len(grid.starts)
            chosen = self._list.chosen()
            y = len(self.rows) - np.flatnonzero(self.selection.mask[self.rows]) - 0.5
            samples = _frames(np.zeros(len(y)), np.full(len(y), width), y, 1)
            reach = CLOSEST_FRAMES * width / self._columns
            cells = _frames(*_runs(*grid.centers(chosen.rows, chosen.columns), reach), 2.5)
            plot = replace(plot, layers=[*plot.layers, samples, cells])
        self.card.show_plot(plot)

    def _turn_to(self, sample: int) -> None:
        if lineup := self.document.lineup:
            self._pages.setValue(int(np.argmax(lineup.worst_first == sample)) // self._size)

    def _cell_at(self, x: float, y: float) -> tuple[int, int] | None:
        if self._grid and 0 < y < len(self.rows) and 0 <= x < len(self._grid.starts):
            return int(len(self.rows) - y), int(x)
        return None

    def _name(self, x: float, y: float) -> str:
        if not (self._grid and (cell := self._cell_at(x, y))):
            return ""
        sample = int(self.rows[cell[0]])
        variable = self._grid.variables[cell]
        z = self._grid.z[cell]
        run, index = self._grid.lineup.locate(sample)
        value = run.values(np.array([index]))[0, variable]
        said = "missing" if np.isnan(value) else f"{number(value, 6)}, z = {number(z, 3)}"
        return f"{run.model.layout.names[variable]} of {self._grid.lineup.label(sample)}: {said}"

    def _pick(self, x: float, y: float) -> None:
        if self._grid and 0 < y < len(self.rows):
            sample = int(self.rows[int(len(self.rows) - y)])
            mode = Mode.of(QApplication.keyboardModifiers())
            self.selection.select([sample], mode)
            if mode is Mode.REPLACE and (cell := self._cell_at(x, y)):
                self._list.prefer(sample, int(self._grid.variables[cell]))


def _runs(x: Array, y: Array, reach: float) -> tuple[Array, Array, Array]:
    """The left, right and level of each stretch of cells whose centres lie within reach of the next."""
    order = np.lexsort((x, y))
    x = x[order]
    y = y[order]
    first = (np.diff(x, prepend=-np.inf) > reach) | (np.diff(y, prepend=np.inf) != 0)
    return x[first] - 0.5, x[np.roll(first, -1)] + 0.5, y[first]


def _frames(left: Array, right: Array, y: Array, stroke: float) -> Curve:
    """Boxes one row high."""
    across = np.column_stack([left, right, right, left, left, np.full(len(y), np.nan)])
    up = y[:, None] + np.array([1, 1, -1, -1, 1, np.nan]) / 2
    return Curve(across.ravel(), up.ravel(), INK, width=stroke)
