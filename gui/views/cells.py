"""The cell map. A click opens that sample."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QScrollBar

from gui.selection import Mode
from gui.views.card import PlotCard
from gui.views.view import View
from gui.widgets import describe, row
from gui.workspace import Workspace
from robustlens.plots.cells import cell_map, cell_rows
from robustlens.plots.spec import Curve, Plot


class Cells(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.lineup_changed)
        self.setObjectName("cells")
        self.card, self._pages = PlotCard(workspace), QScrollBar(Qt.Orientation.Vertical)
        describe(self._pages, "Page", "The worst samples come first. Scroll on for the others.")
        self._pages.setPageStep(1)
        self._pages.valueChanged.connect(self.invalidate)
        self.card.canvas.clicked.connect(self._pick)
        self.rows = np.zeros(0, dtype=np.intp)
        self._plot: Plot | None = None
        self._size = 1
        self.setLayout(row(self.card, self._pages, margin=4))

    def resizeEvent(self, event: QResizeEvent) -> None:
        size = max(5, (self.height() - 100) // (self.fontMetrics().height() + 1))
        if size != self._size:
            self._size = size
            self.invalidate()

    def refresh(self) -> None:
        lineup, self._plot = self.document.lineup, None
        if lineup:
            judged = np.count_nonzero(~np.isnan(lineup.shown(lineup.severity)))
            self._pages.setMaximum(int(judged - 1) // self._size)
            self.rows = cell_rows(lineup, self._pages.value(), self._size)
            self._plot = cell_map(lineup, self.rows)

    def show_selection(self) -> None:
        plot = self._plot
        if plot and plot.x_range:
            tops = len(self.rows) - np.flatnonzero(self.selection.mask[self.rows])
            x = np.tile(plot.x_range[1] * np.array([0, 1, 1, 0, 0, np.nan]), len(tops))
            y = (tops[:, None] - np.array([0, 0, 1, 1, 0, np.nan])).ravel()
            plot = replace(plot, layers=[*plot.layers, Curve(x, y, "#202020", width=2)])
        self.card.show_plot(plot)

    def _pick(self, x: float, y: float) -> None:
        if 0 < y < len(self.rows):
            self.selection.select(
                [self.rows[int(len(self.rows) - y)]], Mode.of(QApplication.keyboardModifiers())
            )
