"""The marks of the plots, where they stand outside one: in a legend, or in a table."""

from html import escape

import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap, QTransform
from PySide6.QtWidgets import QLabel

from gui import theme
from gui.views.markers import SYMBOLS
from gui.widgets import label
from robustlens.plots.spec import GLYPHS, Style
from robustlens.wording import shortened

LINES = {"line": "━", "dashes": "╍", "dots": "┈"}
HOLLOW = {"circle": "○", "diamond": "◇", "square": "□", "triangle": "△", "star": "☆"}
MARK_SIZE = 14
SHARPNESS = 4


class Legend(QLabel):
    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.setFont(label(size=theme.SMALL).font())
        self.setMinimumWidth(40)

    def show_styles(self, styles: list[Style]) -> None:
        self.setText(" &nbsp; ".join(map(_entry, styles)))
        self.setVisible(bool(styles))


def _entry(style: Style) -> str:
    glyph = (GLYPHS | LINES | (HOLLOW if style.hollow else {}))[style.symbol]
    name = escape(shortened(style.name, 36)).replace(" ", "&nbsp;")
    return f'<span style="color: {theme.paled(style.color, style.strength)}">{glyph}</span>&nbsp;{name}'


def mark(style: Style) -> QIcon:
    """The very shape that the plots draw."""
    symbol, size = SYMBOLS[style.symbol]
    picture = QPixmap(MARK_SIZE * SHARPNESS, MARK_SIZE * SHARPNESS)
    picture.fill(Qt.GlobalColor.transparent)
    place = QTransform.fromTranslate(picture.width() / 2, picture.height() / 2)
    outline = place.scale(size * SHARPNESS, size * SHARPNESS).map(Symbols[symbol])
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if style.hollow:
            painter.strokePath(outline, pg.mkPen(style.color, width=1.5 * SHARPNESS))
        else:
            painter.fillPath(outline, pg.mkBrush(style.color))
    return QIcon(picture)
