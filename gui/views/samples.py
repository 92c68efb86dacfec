"""The table of samples. It paints the shared selection itself: Qt's own is too slow for a million rows."""

from typing import Any

import numpy as np
from PySide6.QtCore import QModelIndex, QRect, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from algorithms.numerics.arrays import Array
from gui.selection import Mode, Selection
from gui.views.grid import (
    ALIGNMENT,
    DECORATION,
    DISPLAY,
    LEFT,
    RIGHT,
    Grid,
    GridModel,
)
from gui.views.legend import MARK_SIZE, mark
from gui.views.view import View
from gui.widgets import column, describe
from gui.workspace import Workspace
from robustlens.inspection.findings import find_reasons
from robustlens.inspection.sample_table import SEVERITY, SampleTable
from robustlens.plots.spec import Style
from robustlens.wording import counted, shortened

LONG_TEXT = 40  # letters
PADDING = 4


class SamplesModel(GridModel):
    def __init__(self, listing: SampleTable, order: Array, selection: Selection) -> None:
        super().__init__(len(order), [each.heading for each in listing.columns])
        self.listing = listing
        self.order = order
        self._selection = selection
        self._marks: dict[Style, QIcon] = {}

    def text(self, row: int, column: int) -> str:
        return self.listing.columns[column].text(int(self.order[row]))

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role == ALIGNMENT and orientation == Qt.Orientation.Horizontal:
            return RIGHT if self.listing.columns[section].numeric else LEFT
        return super().headerData(section, orientation, role)

    def is_selected(self, row: int) -> bool:
        sample = self.order[row]
        mask = self._selection.mask
        return bool(sample < len(mask) and mask[sample])

    def extra(self, row: int, column: int, role: int) -> Any:
        if role == DECORATION and (style_of := self.listing.columns[column].style):
            style = style_of(int(self.order[row]))
            return self._marks.get(style) or self._marks.setdefault(style, mark(style))
        return None


class SampleGrid(Grid):
    def __init__(self, selection: Selection) -> None:
        super().__init__("Samples")
        self.setSelectionMode(Grid.SelectionMode.NoSelection)
        self._selection = selection
        self._anchor = 0
        self.order = np.zeros(0, dtype=np.intp)
        self._places: Array | None = None  # of each sample in that order

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt's own painting asks for seven roles of every cell, which takes a third of a click's time."""
        if not isinstance(model := self.model(), SamplesModel) or not len(self.order):
            return
        size = self.viewport().size()
        rows = _between(self.rowAt(0), self.rowAt(size.height() - 1), len(self.order))
        columns = _between(self.columnAt(0), self.columnAt(size.width() - 1), model.columnCount())
        if model.listing.explains:
            find_reasons(model.listing.lineup, self.order[rows.start : rows.stop])
        sides = [
            (self.columnViewportPosition(j) + PADDING, self.columnWidth(j) - 2 * PADDING) for j in columns
        ]
        palette = QApplication.palette()
        with QPainter(self.viewport()) as painter:
            for row in rows:
                top = self.rowViewportPosition(row)
                height = self.rowHeight(row)
                selected = model.is_selected(row)
                paper = (
                    palette.highlight()
                    if selected
                    else palette.alternateBase()
                    if row % 2
                    else palette.base()
                )
                painter.fillRect(0, top, size.width(), height, paper)
                painter.setPen((palette.highlightedText() if selected else palette.text()).color())
                for j, (left, width) in zip(columns, sides, strict=True):
                    self._paint_cell(painter, QRect(left, top, width, height), model, row, j)

    def _paint_cell(
        self, painter: QPainter, place: QRect, model: SamplesModel, row: int, column: int
    ) -> None:
        if icon := model.extra(row, column, DECORATION):
            icon.paint(painter, place.left(), place.center().y() - MARK_SIZE // 2 + 1, MARK_SIZE, MARK_SIZE)
            place.adjust(MARK_SIZE + PADDING, 0, 0, 0)
        # Labels often differ at their ends.
        cut = Qt.TextElideMode.ElideRight if column else Qt.TextElideMode.ElideMiddle
        text = model.text(row, column)
        if not column and painter.fontMetrics().horizontalAdvance(text) > place.width():
            text = model.listing.lineup.short_label(int(model.order[row]))
        text = painter.fontMetrics().elidedText(" ".join(text.split()), cut, place.width())
        painter.drawText(place, RIGHT if model.listing.columns[column].numeric else LEFT, text)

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
        self._anchor = index.row()
        sample = self.order[index.row()]
        toggle = Mode.SUBTRACT if self._selection.mask[sample] else Mode.ADD
        self._selection.select(
            [sample], toggle if keys & Qt.KeyboardModifier.ControlModifier else Mode.REPLACE
        )

    def show_rows(self, listing: SampleTable | None, order: Array | None = None) -> None:
        self.order, model = np.zeros(0, dtype=np.intp) if order is None else order, self.model()
        self._places = None
        if (
            isinstance(model, SamplesModel)
            and model.listing is listing
            and len(model.order) == len(self.order)
        ):
            model.order = self.order
            self.viewport().update()
            return
        self.show_model(SamplesModel(listing, self.order, self._selection) if listing else None)
        metrics = self.fontMetrics()
        for section, each in enumerate(listing.columns if listing else ()):
            width = max(len(each.heading) + 4, each.letters) * metrics.averageCharWidth()
            if not each.numeric and not each.letters:
                texts = (shortened(each.text(row), 24) for row in self.order[:20].tolist())
                width = max(width, max(map(metrics.horizontalAdvance, texts), default=0) + 6)
            self.setColumnWidth(section, width + 10)
            if each.letters > LONG_TEXT:  # it ends in an ellipsis, and not beyond the edge
                room = self.viewport().width() - self.horizontalHeader().sectionPosition(section)
                self.setColumnWidth(
                    section, min(width + 10, max(room, LONG_TEXT * metrics.averageCharWidth()))
                )

    def reveal(self, sample: int) -> None:
        if self._places is None:
            self._places = np.full(self.order.max(initial=-1) + 1, -1)
            self._places[self.order] = np.arange(len(self.order))
        if sample < len(self._places) and (place := int(self._places[sample])) >= 0:
            self._anchor = place
            self.setCurrentIndex(self.model().index(place, max(self.columnAt(0), 0)))


def _between(first: int, last: int, count: int) -> range:
    """Qt gives -1 for a place beyond the last row or column."""
    return range(max(first, 0), last + 1 or count)


class SamplesView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.lineup_changed)
        self.grid = SampleGrid(self.selection)
        self.grid.setObjectName("samplesTable")
        self._listing: SampleTable | None = None
        header = self.grid.horizontalHeader()
        header.setSortIndicator(SEVERITY, Qt.SortOrder.DescendingOrder)
        header.setSortIndicatorShown(True)
        header.setToolTip("Click a heading to sort by it. Severity above 1 is flagged.")
        header.sortIndicatorChanged.connect(self._sort)
        self.search = QLineEdit(placeholderText="Find samples", clearButtonEnabled=True)
        self.search.setObjectName("search")
        describe(
            self.search,
            "Find samples",
            "Type a label, or a value of the metadata, and press Enter to select.",
        )
        self.search.returnPressed.connect(self._find)
        workspace.actions.add(
            "find",
            "&Find Samples",
            "Select samples by name",
            self.search.setFocus,
            when=lambda: self.document.lineup,
            keys="Ctrl+F",
        )
        self.search.setMaximumWidth(170)
        self.setLayout(column(self.grid, margin=4))

    def _find(self) -> None:
        if lineup := self.document.lineup:
            self.selection.select(rows := lineup.search(self.search.text()))
            self.workspace.announced.emit(f"Found {counted(len(rows), 'sample')}.")

    def refresh(self) -> None:
        lineup = self.document.lineup
        self._listing = SampleTable.of(lineup) if lineup else None
        self._sort()

    def show_selection(self) -> None:
        if self.selection.single is not None:
            self.grid.reveal(self.selection.single)
        self.grid.viewport().update()

    def _sort(self) -> None:
        if not self._listing:
            self.grid.show_rows(None)
            return
        header = self.grid.horizontalHeader()
        section = header.sortIndicatorSection()
        section = section if 0 <= section < len(self._listing.columns) else SEVERITY
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        self.grid.show_rows(self._listing, self._listing.order(section, descending))
