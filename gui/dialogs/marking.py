"""A file as it is, on which the user marks where the table lies."""

from collections import Counter
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QAbstractItemView, QWidget

from gui import theme
from gui.views.grid import BACKGROUND, DISPLAY, FONT, FOREGROUND, Grid, GridModel
from gui.widgets import STRETCH, button, column, label, row
from robustlens.data.source import ReadOptions
from robustlens.readers.reading import Extent
from robustlens.readers.text.structure import Record, clean_name


class RawModel(GridModel):
    """What was left out is faded."""

    def __init__(self, records: list[Record], extent: Extent, dropped: set[int]) -> None:
        width = max((len(record.cells) for record in records), default=0)
        super().__init__(len(records), [str(place + 1) for place in range(width)])
        self._records = records
        self._extent = extent
        self._dropped = dropped
        self._struck = QFont()
        self._struck.setStrikeOut(True)

    def text(self, row: int, column: int) -> str:
        cells = self._records[row].cells
        return cells[column] if column < len(cells) else ""

    def extra(self, row: int, column: int, role: int) -> Any:
        line = self._records[row].line
        extent = self._extent
        inside = extent.first <= line <= (extent.last or line)
        if role == FOREGROUND and (column in self._dropped or not inside):
            return theme.ink(0.4)
        if role == FONT and column in self._dropped:
            return self._struck
        if line == extent.header and role in (FONT, BACKGROUND):
            return self.bold if role == FONT else theme.faded("#56B4E9", 0.25)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role == DISPLAY and orientation == Qt.Orientation.Vertical:
            return self._records[section].line
        return super().headerData(section, orientation, role)


class Marker(QWidget):
    marked = Signal(object)  # the new ReadOptions

    def __init__(self) -> None:
        super().__init__()
        self._records: list[Record] = []
        self._names: list[str] = []
        self._options = ReadOptions()
        self._extent = Extent(0, 1, 0)
        self.grid = Grid("The file as it is")
        self.grid.setObjectName("rawGrid")
        self.grid.setShowGrid(True)
        self.grid.setAlternatingRowColors(False)
        self.grid.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self.grid.verticalHeader().show()
        self._marks = [
            button("Header", "The chosen line names the columns.", self._mark_header),
            button("First Line", "The table begins in the chosen line, with its header.", self._mark_first),
            button("Last Line", "The table ends with the chosen line.", self._mark_last),
            button("Drop Columns", "Leave out the chosen columns, or take them in again.", self._drop),
        ]
        for mark in self._marks:
            mark.setEnabled(False)
        self._reset = button("Clear Marks", "Let the reader find the table.", self._clear)
        title = label("The file. Click a cell, then mark:", wrap=False)
        self.setLayout(column(row(title, *self._marks, STRETCH, self._reset), self.grid))

    def show_file(self, records: list[Record], options: ReadOptions, extent: Extent | None) -> None:
        """With no extent, the table could not be read."""
        self._records = records
        self._options = options
        self._extent = extent or Extent(options.header or 0, *(options.lines or (1, 0)))
        bars = self.grid.horizontalScrollBar(), self.grid.verticalScrollBar()
        scrolled = [bar.value() for bar in bars]
        header = next((each.cells for each in records if each.line == self._extent.header), [])
        self._names = _names(header, max((len(record.cells) for record in records), default=0))
        dropped = {
            j for j, name in enumerate(self._names) if name in options.drop or str(j + 1) in options.drop
        }
        self.grid.show_model(RawModel(records, self._extent, dropped))
        for bar, value in zip(bars, scrolled, strict=True):
            bar.setValue(value)
        self.grid.selectionModel().selectionChanged.connect(self._follow_choice)
        self._reset.setEnabled(bool(options.lines or options.drop or options.header is not None))
        self._follow_choice()

    def _follow_choice(self) -> None:
        chosen = self.grid.selectionModel().hasSelection() and self.grid.currentIndex().isValid()
        for mark in self._marks:
            mark.setEnabled(chosen)

    def _line(self) -> int:
        return self._records[self.grid.currentIndex().row()].line

    def _mark(self, **changes: Any) -> None:
        self.marked.emit(replace(self._options, **changes))

    def _mark_header(self) -> None:
        line = self._line()
        (_, last) = self._options.lines or (0, 0)
        self._mark(header=line, lines=(line, last if last > line else 0))

    def _mark_first(self) -> None:
        line = self._line()
        (_, last) = self._options.lines or (0, 0)
        header = self._options.header
        self._mark(
            lines=(line, last if last > line else 0), header=None if header and header < line else header
        )

    def _mark_last(self) -> None:
        line = self._line()
        (first, _) = self._options.lines or (1, 0)
        header = self._options.header
        self._mark(
            lines=(first if first < line else 1, line), header=None if header and header > line else header
        )

    def _drop(self) -> None:
        places = sorted({index.column() for index in self.grid.selectedIndexes()})
        names = [self._names[j] for j in places]
        dropped = self._options.drop
        if set(names) <= set(dropped):
            self._mark(drop=tuple(name for name in dropped if name not in names))
        else:
            self._mark(drop=tuple(dict.fromkeys((*dropped, *names))))

    def _clear(self) -> None:
        self._mark(header=None, lines=None, drop=())


def _names(header: list[str], width: int) -> list[str]:
    """Names, which also hold in the next file. A column that has none of its own goes by number."""
    names = [*map(clean_name, header), *[""] * (width - len(header))]
    uses = Counter(names)
    return [name if name and uses[name] == 1 else str(j + 1) for j, name in enumerate(names)]
