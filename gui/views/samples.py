"""The table of samples. It paints the shared selection itself: Qt's own is too slow for a million rows."""

from typing import Any

import numpy as np
from PySide6.QtCore import QModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPalette
from PySide6.QtWidgets import QApplication

from algorithms.arrays import Array
from gui.selection import Mode, Selection
from gui.views.grid import ALIGNMENT, BACKGROUND, DECORATION, FOREGROUND, RIGHT, Grid, GridModel
from gui.views.view import View
from gui.widgets import column, label
from gui.workspace import Workspace
from workflow.listing import SEVERITY, VERDICT, Listing
from workflow.plots.samples import verdict_styles


class SamplesModel(GridModel):
    def __init__(self, listing: Listing, order: Array, selection: Selection) -> None:
        super().__init__(len(order), [each.heading for each in listing.columns])
        self.listing, self.order, self._selection = listing, order, selection
        self._colors = [QColor(style.color) for style in verdict_styles(listing.lineup.run)]
        palette = QApplication.palette()
        self._selected = {
            BACKGROUND: palette.color(QPalette.ColorRole.Highlight),
            FOREGROUND: palette.color(QPalette.ColorRole.HighlightedText),
        }

    def text(self, row: int, column: int) -> str:
        return self.listing.columns[column].text(int(self.order[row]))

    def extra(self, row: int, column: int, role: int) -> Any:
        if role == ALIGNMENT:
            return RIGHT if self.listing.columns[column].numeric else None
        if role in self._selected:
            sample, mask = self.order[row], self._selection.mask
            if sample < len(mask) and mask[sample]:
                return self._selected[role]
        if role == DECORATION and column == VERDICT:
            return self._colors[self.listing.lineup.verdicts[self.order[row]]]
        return None


class SampleGrid(Grid):
    def __init__(self, selection: Selection) -> None:
        super().__init__("Samples")
        self.setSelectionMode(Grid.SelectionMode.NoSelection)
        self._selection = selection
        self._anchor = 0
        self.setIconSize(QSize(8, 8))
        self.order = np.zeros(0, dtype=np.intp)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._pick(self.indexAt(event.position().toPoint()), event.modifiers())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex().row()
        super().keyPressEvent(event)
        if self.currentIndex().row() != before:
            self._pick(self.currentIndex(), event.modifiers() & Qt.KeyboardModifier.ShiftModifier)

    def keyboardSearch(self, search: str) -> None:
        """Qt would read every row."""

    def _pick(self, index: QModelIndex, keys: Qt.KeyboardModifier) -> None:
        if not index.isValid():
            return
        if keys & Qt.KeyboardModifier.ShiftModifier:
            first, last = sorted((self._anchor, index.row()))
            self._selection.select(self.order[first : last + 1], Mode.ADD)
            return
        self._anchor, sample = index.row(), self.order[index.row()]
        toggle = Mode.SUBTRACT if self._selection.mask[sample] else Mode.ADD
        self._selection.select(
            [sample], toggle if keys & Qt.KeyboardModifier.ControlModifier else Mode.REPLACE
        )

    def reveal(self, sample: int) -> None:
        for place in np.flatnonzero(self.order == sample).tolist():
            self._anchor = place
            self.setCurrentIndex(self.model().index(place, max(self.columnAt(0), 0)))


class SamplesView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.lineup_changed)
        self.grid = SampleGrid(self.selection)
        self.grid.setObjectName("samplesTable")
        self._listing: Listing | None = None
        header = self.grid.horizontalHeader()
        header.setSortIndicator(SEVERITY, Qt.SortOrder.DescendingOrder)
        header.setSortIndicatorShown(True)
        header.setToolTip("Click a heading to sort by it. Severity above 1 is flagged.")
        header.sortIndicatorChanged.connect(self._sort)
        self.setLayout(column(label("Samples", bold=True), self.grid, margin=4, spacing=4))

    def refresh(self) -> None:
        lineup = self.document.lineup
        self._listing = Listing(lineup) if lineup else None
        self._sort()
        for section, letters in enumerate((11, 24, 11, 11)):
            self.grid.setColumnWidth(section, letters * self.fontMetrics().averageCharWidth() + 8)

    def show_selection(self) -> None:
        if self.selection.single is not None:
            self.grid.reveal(self.selection.single)
        self.grid.viewport().update()

    def _sort(self) -> None:
        if not self._listing:
            self.grid.order = np.zeros(0, dtype=np.intp)
            self.grid.show_model(None)
            return
        header = self.grid.horizontalHeader()
        section = header.sortIndicatorSection()
        section = section if 0 <= section < len(self._listing.columns) else SEVERITY
        self.grid.order = self._listing.order(
            section, header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        )
        model = self.grid.model()
        if (
            isinstance(model, SamplesModel)
            and model.listing is self._listing
            and len(model.order) == len(self.grid.order)
        ):
            model.order = self.grid.order
            self.grid.viewport().update()
        else:
            self.grid.show_model(SamplesModel(self._listing, self.grid.order, self.selection))
