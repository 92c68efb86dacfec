"""A canvas whose curves are samples: hover names one, a click picks it, and a drag marks a band."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QToolTip

from algorithms.numerics.arrays import Array, evenly_spaced
from gui import theme
from gui.selection import Mode
from gui.views.canvas import CLICK_SLACK, Canvas, write_clearly
from gui.widgets import tooltip
from robustlens.plots.spec import PURPLE, Plot, Span, Traces, outline
from robustlens.plots.spectra import CUT
from robustlens.wording import listed, shortened

PENS = {"line": Qt.PenStyle.SolidLine, "dashes": Qt.PenStyle.DashLine, "dots": Qt.PenStyle.DotLine}
MOST_SELECTED = 100
MOST_BOLD = 5
REACH = 5
SETTLING_MS = 120
BUTTON = 18
MARGIN = 0.3  # of the view, drawn beyond each edge so that a pan has something to show
LEFT = Qt.MouseButton.LeftButton


@dataclass(frozen=True)
class Drawing:
    """Lines are slow to stroke, so this picture of them is moved and stretched until the view rests."""

    image: QImage
    x: Array  # at its left and its right edge
    y: Array  # at its top and its bottom


class TracesCanvas(Canvas):
    picked = Signal(list, Mode)  # one sample, or none
    dragged = Signal(float, float)
    span_closed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.can_cut = True
        self._traces: Traces | None = None
        self._selected = np.zeros(0, dtype=np.intp)  # curves, not samples
        self._all: Drawing | None = None
        self._chosen: Drawing | None = None
        self._dragging = False
        self._settled = QTimer(self, singleShot=True, interval=SETTLING_MS)
        self._settled.timeout.connect(self.redraw)
        self.box.sigRangeChanged.connect(lambda *_: self._settled.start())
        self.box.sigResized.connect(lambda *_: self._settled.start())

    def show_plot(self, plot: Plot | None) -> None:
        self._traces = plot.traces if plot else None
        self._selected = self._selected[:0]
        super().show_plot(plot)
        self.redraw()

    def redraw(self) -> None:
        self._settled.stop()
        self._all = self._chosen = None
        self.viewport().update()

    def show_selection(self, rows: Array) -> None:
        if self._traces:
            self._selected = np.flatnonzero(np.isin(self._traces.rows, rows))
            self._chosen = None
            self.viewport().update()

    def sample_at(self, pixel: QPointF) -> int | None:
        """The nearest curve in reach. One that has a line goes before one that is only in the band."""
        if not (traces := self._traces) or not self.area().contains(pixel):
            return None
        gaps = np.full(len(traces.rows), np.inf)
        one, other = (self.to_data(pixel + QPointF(side, 0))[0] for side in (-REACH, REACH))
        for stretch in traces.stretches((min(one, other), max(one, other))):
            x, y = self.to_pixels(traces.x[stretch], traces.values[:, stretch])
            gaps = np.fmin(gaps, _distances(x - pixel.x(), y - pixel.y()))
        for curves in (np.r_[traces.drawn, self._highlighted()], np.arange(len(gaps))):
            if len(curves) and gaps[curves].min() <= REACH:
                return int(traces.rows[curves[gaps[curves].argmin()]])
        return None

    def close_buttons(self) -> dict[Span, QRectF]:
        """Each cut band in view has one at its top."""
        if not self.can_cut:
            return {}
        buttons = {}
        area = self.area()
        for layer in self.plot_shown.layers if self.plot_shown else ():
            if isinstance(layer, Span) and layer.name == CUT:
                ends = self.to_pixels(np.array([layer.low, layer.high]), np.zeros(2))[0]
                if ends.max() > area.left() and ends.min() < area.right():
                    middle = ends.clip(area.left(), area.right()).mean()
                    buttons[layer] = QRectF(middle - BUTTON / 2, area.top() + 2, BUTTON, BUTTON)
        return buttons

    def _button_at(self, pixel: QPointF) -> Span | None:
        return next((span for span, place in self.close_buttons().items() if place.contains(pixel)), None)

    def _highlighted(self) -> Array:
        return self._selected[evenly_spaced(len(self._selected), MOST_SELECTED)]

    def _draw(self, traces: Traces, curves: Array, opacity: float, bold: bool = False) -> Drawing:
        area = self.area()
        ratio = self.devicePixelRatio()
        across = round(MARGIN * area.width())
        down = round(MARGIN * area.height())
        frame = QRectF(area.toRect().adjusted(-across, -down, across, down))
        image = QImage((frame.size() * ratio).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(0)
        xs, ys = np.array([self.to_data(frame.topLeft()), self.to_data(frame.bottomRight())]).T
        stretches = traces.stretches((xs.min(), xs.max()))
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            # Qt is quick only with lines of one pixel, so a bold line is several of them.
            shifts = ((0, 0), (1, 0), (0, 1), (0, -1)) if bold else ((0, 0),)
            for curve in curves:
                style = traces.styles[traces.groups[curve]]
                color = QColor(theme.ink()) if bold else theme.faded(style.color, opacity)
                painter.setPen(QPen(color, 0, PENS[style.symbol]))
                for stretch in stretches:
                    x, y = self.to_pixels(
                        *outline(traces.x[stretch], traces.values[curve, stretch], 2 * image.width())
                    )
                    x = ratio * (x - frame.left())
                    y = (ratio * (y - frame.top())).clip(-1e6, 1e6)
                    path = pg.arrayToQPath(x, y, connect="finite")
                    for shift in shifts:
                        painter.drawPath(path.translated(*shift))
        return Drawing(image, xs, ys)

    def _place(self, painter: QPainter, drawing: Drawing) -> None:
        x, y = self.to_pixels(drawing.x, drawing.y)
        painter.drawImage(QRectF(QPointF(x[0], y[0]), QPointF(x[1], y[1])).toRect(), drawing.image)

    def annotate(self, painter: QPainter, plot: Plot) -> None:
        if not (traces := self._traces):
            return
        area = self.area()
        chosen = self._highlighted()
        self._all = self._all or self._draw(traces, traces.drawn, traces.opacity)
        painter.setOpacity(0.3 if len(chosen) else 1)
        self._place(painter, self._all)
        painter.setOpacity(1)
        painter.setPen(theme.ink())
        if len(chosen):
            self._chosen = self._chosen or self._draw(traces, chosen, 1, bold=len(chosen) <= MOST_BOLD)
            self._place(painter, self._chosen)
            names = [shortened(traces.label(int(row)), 40) for row in traces.rows[self._selected[:4]]]
            text = f"Selected: {listed(names) if len(self._selected) <= 4 else f'{len(self._selected):,}'}"
            room = area.adjusted(6, BUTTON + 2, 0, 0)
            write_clearly(painter, painter.boundingRect(room, Qt.AlignmentFlag.AlignLeft, text), text)
        for place in self.close_buttons().values():
            painter.setBrush(theme.paper())
            painter.drawEllipse(place.adjusted(1, 1, -1, -1))
            cross = place.adjusted(6, 6, -6, -6)
            painter.drawLine(cross.topLeft(), cross.bottomRight())
            painter.drawLine(cross.topRight(), cross.bottomLeft())
        if self._dragging:
            band = QRectF(QPointF(self._pressed.x(), area.top()), QPointF(self._last.x(), area.bottom()))
            painter.fillRect(band.normalized(), theme.faded(PURPLE, 0.3))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if event.buttons() & LEFT:
            self._dragging = self.can_cut and self._is_drag(event)
            self.viewport().update()
        elif not event.buttons():
            QToolTip.showText(event.globalPosition().toPoint(), self.words_at(event.position()), self)

    def words_at(self, pixel: QPointF) -> str:
        if self._button_at(pixel):
            return "Take back this cut"
        row = self.sample_at(pixel)
        return tooltip(self._traces.label(row)) if self._traces and row is not None else ""

    def _is_drag(self, event: QMouseEvent) -> bool:
        return abs(event.position().x() - self._pressed.x()) > CLICK_SLACK

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != LEFT or not self._traces:
            super().mouseReleaseEvent(event)
            return
        self._dragging = False
        self.viewport().update()
        if self._is_drag(event):
            if self.can_cut:
                ends: Any = [self.to_data(pixel)[0] for pixel in (self._pressed, event.position())]
                self.dragged.emit(*np.clip(ends, *self.box.viewRange()[0]))
        elif span := self._button_at(event.position()):
            self.span_closed.emit(span)
        else:
            row = self.sample_at(event.position())
            self.picked.emit([] if row is None else [row], Mode.of(event.modifiers()))


def _distances(x: Array, y: Array) -> Array:
    """From the origin to each line through the points (x, y[i])."""
    run = np.diff(x)
    rise = np.diff(y)
    with np.errstate(all="ignore"):
        share = (-(x[:-1] * run + y[:, :-1] * rise) / (run**2 + rise**2)).clip(0, 1)
        return np.fmin.reduce(
            np.hypot(x[:-1] + share * run, y[:, :-1] + share * rise), axis=1, initial=np.inf
        )
