"""A plot with its title, its controls and its legend."""

from html import escape

from PySide6.QtWidgets import QWidget

from gui.views.canvas import Canvas
from gui.widgets import STRETCH, column, label, row
from gui.workspace import Workspace
from workflow.plots.spec import GLYPHS, Plot, Style
from workflow.wording import shortened

LINES = {"line": "━", "dashes": "╍"}
HOLLOW = {"circle": "○", "diamond": "◇", "square": "□", "triangle": "△", "star": "☆"}
GESTURES = "Wheel: zoom. Right-drag: pan. Double-click: show everything."


class PlotCard(QWidget):
    def __init__(
        self, workspace: Workspace, *controls: QWidget, canvas: Canvas | None = None, height: int = 0
    ) -> None:
        super().__init__()
        self.canvas = canvas or Canvas()
        self._title, self._legend = label(bold=True, wrap=False), label(rich=True, size=0.9)
        self._title.setToolTip(GESTURES)
        self._title.setMinimumWidth(30)
        if height:
            self.canvas.setFixedHeight(height)
        layout = column(row(self._title, STRETCH, *controls, spacing=3), self.canvas, self._legend, spacing=2)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.show_plot(None)

    def show_plot(self, plot: Plot | None) -> None:
        self.canvas.show_plot(plot)
        self._title.setText(plot.title if plot else "")
        self._legend.setText(" &nbsp; ".join(map(_entry, plot.legend())) if plot else "")
        self._legend.setVisible(bool(self._legend.text()))


def _entry(style: Style) -> str:
    glyph = (GLYPHS | LINES | (HOLLOW if style.hollow else {}))[style.symbol]
    name = escape(shortened(style.name, 36)).replace(" ", "&nbsp;")
    return f'<span style="color: {style.color}">{glyph}</span>&nbsp;{name}'
