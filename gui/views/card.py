"""A plot with its title, its controls and its legend."""

from dataclasses import replace
from html import escape
from typing import Any

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from gui.commands.figures import offer_figure
from gui.views.canvas import Canvas
from gui.widgets import STRETCH, column, label, row
from gui.workspace import Workspace
from robustlens.plots.spec import GLYPHS, Plot, Style
from robustlens.wording import shortened

LINES = {"line": "━", "dashes": "╍", "dots": "┈"}
HOLLOW = {"circle": "○", "diamond": "◇", "square": "□", "triangle": "△", "star": "☆"}
GESTURES = "Wheel: zoom. Right-drag: pan. Double-click: show everything. Right-click: save or copy."


class PlotCard(QWidget):
    menu_opening = Signal(QMenu)  # for entries of the owner's

    def __init__(
        self, workspace: Workspace, *controls: QWidget, canvas: Canvas | None = None, height: int = 0
    ) -> None:
        super().__init__()
        self.canvas, self._workspace = canvas or Canvas(), workspace
        self.canvas.menu_wanted.connect(self._show_menu)
        self._title, self._legend = label(bold=True, wrap=False), label(rich=True, size=0.9)
        self._title.setToolTip(GESTURES)
        self._title.setMinimumWidth(30)
        if height:
            self.canvas.setFixedHeight(height)
        layout = column(row(self._title, STRETCH, *controls, spacing=3), self.canvas, self._legend, spacing=2)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.show_plot(None)

    def figure(self) -> Plot | None:
        """The plot for export, as far as it is in view."""
        if not (self._plot and self.canvas.zoomed):
            return self._plot
        across, up = self.canvas.box.viewRange()
        return replace(self._plot, x_range=tuple(across), y_range=tuple(up))

    def _show_menu(self, place: QPoint) -> None:
        if plot := self.figure():
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            offer_figure(menu, self._workspace, plot)
            menu.addAction("Show &Everything", self.canvas.reset_view).setEnabled(self.canvas.zoomed)
            self.menu_opening.emit(menu)
            menu.popup(place)

    def show_plot(self, plot: Plot | None, **on_screen: Any) -> None:
        """`on_screen` changes the plot to fit a small card. An exported figure stays complete."""
        self._plot = plot
        plot = replace(plot, **on_screen) if plot else None
        self.canvas.show_plot(plot)
        self._title.setText(plot.title if plot else "")
        self._legend.setText(" &nbsp; ".join(map(_entry, plot.legend())) if plot else "")
        self._legend.setVisible(bool(self._legend.text()))


def _entry(style: Style) -> str:
    glyph = (GLYPHS | LINES | (HOLLOW if style.hollow else {}))[style.symbol]
    name = escape(shortened(style.name, 36)).replace(" ", "&nbsp;")
    return f'<span style="color: {style.color}">{glyph}</span>&nbsp;{name}'
