"""Small tables of text, as tall as they need to be."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import accumulate

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextOption,
)
from PySide6.QtWidgets import QFrame, QTextEdit

Lines = Sequence[Sequence[str]]
GAP = 8
BETWEEN_LINES = 2
BETWEEN_TABLES = 10
AS_ZEROS = str.maketrans("123456789", "0" * 9)


class Tables(QTextEdit):
    """A label would lay the text out ten times over, to find its best width."""

    def __init__(self, name: str) -> None:
        super().__init__(readOnly=True)
        self._tables: list[Lines] = []
        self.setAccessibleName(name)
        self.setUndoRedoEnabled(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAutoFillBackground(False)
        self.document().setDocumentMargin(0)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def show_tables(self, tables: Iterable[Lines]) -> None:
        """The first line of each holds its headings."""
        self._tables = [[[" ".join(cell.split()) for cell in line] for line in lines] for lines in tables]
        self._write()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            super().resizeEvent(event)
            self._write()

    def _write(self) -> None:
        """Lines with tab stops take a third of the time of a table, which only cells that wrap need."""
        cursor = QTextCursor(self.document())
        bold = QTextCharFormat()
        bold.setFontWeight(QFont.Weight.Bold)
        stops = [self._stops(lines) for lines in self._tables]
        if not all(stops):
            self.setHtml("".join(map(_html, self._tables)))
            return
        cursor.beginEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.removeSelectedText()
        for index, (lines, places) in enumerate(zip(self._tables, stops, strict=True)):
            headings, *rest = map("\t".join, lines)
            block = QTextBlockFormat()
            block.setTabPositions([QTextOption.Tab(place, QTextOption.TabType.RightTab) for place in places])
            block.setTopMargin(BETWEEN_TABLES + BETWEEN_LINES)
            (cursor.insertBlock if index else cursor.setBlockFormat)(block)
            cursor.insertText(headings, bold)
            if rest:
                block.setTopMargin(BETWEEN_LINES)
                cursor.insertBlock(block)
                cursor.insertText("\n".join(rest), QTextCharFormat())
        cursor.endEditBlock()

    def _stops(self, lines: Lines) -> list[float]:
        """Where each column after the first ends, or nothing if they do not fit side by side."""
        font = self.font()
        font.setBold(True)
        plain = self.fontMetrics().horizontalAdvance
        bold = QFontMetrics(font).horizontalAdvance
        # Digits are about equally wide, so a few shapes stand for a whole column of numbers.
        widths = [
            GAP + max([bold(top), *map(plain, {cell.translate(AS_ZEROS) for cell in rest})])
            for top, *rest in zip(*lines, strict=True)
        ]
        room = self.viewport().width() - 2
        return [room * end / sum(widths) for end in accumulate(widths)][1:] if sum(widths) <= room else []

    def _fit(self, size: QSizeF) -> None:
        self.setFixedHeight(round(size.height()) + 1)


def _html(lines: Lines) -> str:
    """Names on the left, and values aligned on the right."""

    def row(cells: Sequence[str], tag: str) -> str:
        aligned = (
            f'<{tag} align="{"right" if index else "left"}">{escape(cell)}</{tag}>'
            for index, cell in enumerate(cells)
        )
        return f"<tr>{''.join(aligned)}</tr>"

    rows = "".join(row(cells, "td" if index else "th") for index, cells in enumerate(lines))
    return f'<table width="100%" cellpadding="1" style="margin-bottom: 10px">{rows}</table>'
