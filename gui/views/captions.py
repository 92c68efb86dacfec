"""The cells of the gallery, whose captions wrap and are never cut."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QTextLayout, QTextOption
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from gui.views.grid import Index

GAP = 6
NEW_LINE = "\u2028"  # as Qt's item views have it
MOST_MEASURED = 30


class CaptionedCells(QStyledItemDelegate):
    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self._view = view
        self._width = 0

    def make_room(self, picture: QSize, *parts: Iterable[str]) -> None:
        """Each of the parts of a caption starts a line, and comes with all the texts that it may have."""
        letters = self._view.fontMetrics()
        self._width = max(picture.width(), letters.horizontalAdvance("0.00e+00 × the limit"))
        longest = (sorted(set(texts), key=len)[-MOST_MEASURED:] for texts in parts)
        lines = sum(max((len(self._wrapped(text)) for text in texts), default=0) for texts in longest)
        height = picture.height() + lines * letters.lineSpacing()
        self._view.setGridSize(QSize(self._width + 3 * GAP, height + 3 * GAP))

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._view.gridSize() - QSize(GAP, GAP)

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.displayAlignment = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop
        option.text = NEW_LINE.join(
            line for part in option.text.split(NEW_LINE) for line in self._wrapped(part)
        )

    def _wrapped(self, text: str) -> list[str]:
        """A view itself would wrap only at spaces, which the names of files seldom have."""
        layout = QTextLayout(text, self._view.font())
        wrapping = QTextOption()
        wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(wrapping)
        units = text.encode("utf-16-le")  # Qt counts in these
        lines = []
        layout.beginLayout()
        while text and (line := layout.createLine()).isValid():
            line.setLineWidth(self._width)
            start = 2 * line.textStart()
            lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le"))
        layout.endLayout()
        return lines
