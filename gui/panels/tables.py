"""Small tables of text, as tall as they need to be."""

from collections.abc import Iterable, Sequence
from html import escape

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtWidgets import QFrame, QTextEdit


class Tables(QTextEdit):
    """A label would lay the text out ten times over, to find its best width."""

    def __init__(self, name: str) -> None:
        super().__init__(readOnly=True)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAutoFillBackground(False)
        self.document().setDocumentMargin(0)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def show_tables(self, tables: Iterable[Sequence[Sequence[str]]]) -> None:
        """The first line of each holds its headings."""
        self.setHtml("".join(map(_html, tables)))

    def _fit(self, size: QSizeF) -> None:
        self.setFixedHeight(round(size.height()) + 1)


def _html(lines: Sequence[Sequence[str]]) -> str:
    """Names on the left, and values aligned on the right."""

    def row(cells: Sequence[str], tag: str) -> str:
        aligned = (
            f'<{tag} align="{"right" if index else "left"}">{escape(cell)}</{tag}>'
            for index, cell in enumerate(cells)
        )
        return f"<tr>{''.join(aligned)}</tr>"

    rows = "".join(row(cells, "td" if index else "th") for index, cells in enumerate(lines))
    return f'<table width="100%" cellpadding="1" style="margin-bottom: 10px">{rows}</table>'
