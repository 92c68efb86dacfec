"""Drawing a described plot with pyqtgraph."""

from collections.abc import Iterator
from html import escape
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPainterPath, QTransform
from PySide6.QtWidgets import QGraphicsPathItem

from algorithms.numerics.arrays import Array
from gui import theme
from gui.views.margins import SCALE_WIDTH, draw_scale, name_columns
from gui.views.markers import markers
from robustlens.plots.spec import (
    Band,
    Bars,
    Caption,
    Curve,
    Dots,
    Guide,
    Layer,
    Picture,
    Plot,
    Span,
    colored,
    padded,
)

Align = Qt.AlignmentFlag
CORNERS = [
    side | level
    for level in (Align.AlignBottom, Align.AlignTop)
    for side in (Align.AlignLeft, Align.AlignRight)
]
# Qt strokes wide, smoothed lines slowly.
MOST_SMOOTH_POINTS = 3000
CLICK_SLACK = 5
SHORTEST_TITLE = 40  # in pixels
TITLE_OVERHANG = 12  # beyond the two ends of its axis
GUIDE_LEVEL = 10  # no crowd of points may hide a cutoff


class Canvas(pg.PlotWidget):
    """The wheel zooms, the right or middle button pans, and a double click shows everything, or enlarges."""

    clicked = Signal(float, float)
    menu_wanted = Signal(QPoint)
    enlarge_wanted = Signal()

    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self.plot_shown: Plot | None = None
        self.box: pg.ViewBox = self.getPlotItem().getViewBox()
        self.box.disableAutoRange()
        self.zoomed = False
        self.box.sigRangeChangedManually.connect(self._note_zoom)
        self.box.sigRangeChanged.connect(self._follow_rulers)
        self.box.sigResized.connect(self._follow_rulers)
        self.box.sigResized.connect(self._write_titles)
        # Left until the next paint, this would ask for another, and every frame would be drawn twice.
        self.box.sigRangeChanged.connect(lambda *_: self.box.updateMatrix())
        self._items: list[Any] = []
        self._settings: dict[str, object] = {}
        self._pressed = self._last = QPointF()
        self.getPlotItem().hideButtons()
        for side in ("bottom", "left"):
            # Only now, while the axis has no title: later this call would freeze a factor of 1000 into it.
            self.getAxis(side).enableAutoSIPrefix(False)
        for side in ("top", "right"):  # though hidden, they would lay out a title at every move
            self.getAxis(side).unlinkFromView()
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAcceptDrops(False)
        self.setMinimumSize(120, 70)

    def show_plot(self, plot: Plot | None) -> None:
        was_bare = not self.getAxis("left").isVisible()
        self.plot_shown = plot
        self.setBackground(theme.paper())
        while self._items:
            self.box.removeItem(self._items.pop())
        self.box.invertX(bool(plot and plot.backwards))
        self.box.invertY(bool(plot and plot.downward))
        self._set_axes(plot or Plot("", bare=True))
        if was_bare == self.getAxis("left").isVisible():  # the axes had set a least size, or need room now
            self.getPlotItem().layout.invalidate()
            self.resizeEvent(None)
        if plot:
            self.setAccessibleName(plot.title)
            self._items = [item for layer in plot.layers for item in _items(layer, self.devicePixelRatio())]
            for item in self._items:
                self.box.addItem(item)
            self.reset_view()
            self._follow_rulers()

    def _follow_rulers(self) -> None:
        if not (plot := self.plot_shown):
            return
        across, up = self.box.viewRange()
        for side, ruler, reach, room in (
            ("bottom", plot.x_ruler, across, self.box.width() / 7),
            ("left", plot.y_ruler, up, self.box.height() / 2.5),
        ):
            if ruler:
                ticks = ruler(tuple(reach), max(room / self.fontMetrics().height(), 2))
                self.getAxis(side).setTicks([list(ticks)])

    def _note_zoom(self) -> None:
        self.zoomed = True

    def reset_view(self) -> None:
        self.zoomed = False
        if plot := self.plot_shown:
            self.box.setAspectLocked(plot.equal, 1 / plot.stretch)
            across, up = (bounds or (0.0, 1.0) for bounds in self.box.childrenBounds())
            margins = [padded(np.array(across), below=0.02, above=0.02), padded(np.array(up))]
            self.box.setRange(xRange=plot.x_range or margins[0], yRange=plot.y_range or margins[1], padding=0)

    def edges(self) -> tuple[float, float, float, float]:
        """The values at the left, the right, the bottom and the top."""
        across, up = self.box.viewRange()
        bottom, top = up[::-1] if self.box.yInverted() else up
        left, right = across[::-1] if self.box.xInverted() else across
        return left, right, bottom, top

    def to_pixels(self, x: Array, y: Array) -> tuple[Array, Array]:
        left, right, bottom, top = self.edges()
        area = self.area()
        return (
            (x - left) * (area.width() / (right - left)) + area.left(),
            (top - y) * (area.height() / (top - bottom)) + area.top(),
        )

    def to_data(self, pixel: QPointF) -> tuple[float, float]:
        left, right, bottom, top = self.edges()
        area = self.area()
        return (
            left + (pixel.x() - area.left()) * (right - left) / area.width(),
            top - (pixel.y() - area.top()) * (top - bottom) / area.height(),
        )

    def area(self) -> QRectF:
        return self.box.mapRectToScene(self.box.rect())

    def _set_axes(self, plot: Plot) -> None:
        self.getPlotItem().layout.setContentsMargins(2, 6, SCALE_WIDTH if plot.scale else 8, 2)
        metrics = self.fontMetrics()
        turned = [metrics.horizontalAdvance(n) for _, n in plot.x_ticks or () if plot.slanted or plot.upright]
        height = (1 if plot.upright else 0.8) * max(turned) + 20 if turned else None
        if plot.x_ruler:  # a date may stand under a time
            height = 3 * metrics.height() + 14
        # Left to itself, the axis hides names that are wider than it has been so far.
        names = [metrics.horizontalAdvance(name) for _, name in plot.y_ticks or ()]
        width = max(names) + (32 if plot.y_title else 14) if names else None
        self._write_titles()
        for side, ticks, ruler, room, values in (
            ("bottom", () if plot.upright else plot.x_ticks, plot.x_ruler, height, not turned),
            ("left", plot.y_ticks, plot.y_ruler, width, True),
        ):
            axis = self.getAxis(side)
            levels = None if ticks is None else [list(ticks)]
            if self._is_new(f"{side} ink", theme.ink().rgba(), self.devicePixelRatio()):
                axis.setPen(theme.ink(0.5), width=self.devicePixelRatio())
                axis.setTextPen(theme.ink(0.85))
            if self._is_new(f"{side} ticks", levels, ruler):
                axis.setTicks(levels)
            if self._is_new(f"{side} style", plot.log, plot.bare, room, values):
                axis.logMode = plot.log
                axis.setStyle(maxTickLevel=1, maxTextLevel=int(plot.log), tickLength=4, showValues=values)
                self.getPlotItem().showAxis(side, not plot.bare)
                (axis.setWidth if side == "left" else axis.setHeight)(room)

    def _write_titles(self) -> None:
        """A title that is longer than its axis gives up its brackets first, and then its end."""
        plot = self.plot_shown or Plot("")
        metrics = self.fontMetrics()
        for side, whole, length in (
            ("bottom", plot.x_title, self.box.width()),
            ("left", plot.y_title, self.box.height()),
        ):
            room = max(round(length), SHORTEST_TITLE) + TITLE_OVERHANG
            title = whole if metrics.horizontalAdvance(whole) <= room else whole.partition(" (")[0]
            title = metrics.elidedText(title, Qt.TextElideMode.ElideRight, room)
            if self._is_new(f"{side} title", title, theme.ink().rgba()):
                axis = self.getAxis(side)
                axis.setLabel(escape(title), color=theme.ink().name())
                axis.resizeEvent()  # only this centres the new title

    def _is_new(self, part: str, *settings: object) -> bool:
        """Setting an axis makes it lay out its words again, even if nothing has changed."""
        before = self._settings.get(part)
        self._settings[part] = settings
        return before != settings

    def drawForeground(self, painter: QPainter, rect: Any) -> None:
        if self.plot_shown:
            painter.save()
            self._write_slanted(painter, self.plot_shown)
            if self.plot_shown.upright:
                name_columns(painter, self.area(), self.plot_shown.x_ticks or (), self.box.viewRange()[0])
            if self.plot_shown.scale:
                draw_scale(painter, self.area(), self.plot_shown.scale)
            painter.setClipRect(self.area())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.annotate(painter, self.plot_shown)
            painter.restore()

    def _write_slanted(self, painter: QPainter, plot: Plot) -> None:
        """pyqtgraph cannot turn the names on an axis."""
        area = self.area()
        painter.setPen(theme.ink(0.85))
        for at, name in (plot.x_ticks or ()) if plot.slanted else ():
            x = float(self.to_pixels(np.array(at), np.array(0))[0])
            if area.left() <= x <= area.right():
                painter.setTransform(QTransform().translate(x, area.bottom() + 7).rotate(-50))
                painter.drawText(QRectF(-200, -10, 200, 20), Align.AlignRight | Align.AlignVCenter, name)
        painter.resetTransform()

    def annotate(self, painter: QPainter, plot: Plot) -> None:
        """Draw what is placed in pixels, over the plot."""
        painter.setPen(theme.ink(0.55))
        for name, corner in zip(plot.corners, CORNERS, strict=False):
            write_clearly(
                painter, painter.boundingRect(self.area().adjusted(4, 0, -2, -1), corner, name), name
            )
        painter.setPen(theme.ink())
        for layer in plot.layers:
            if isinstance(layer, Dots):
                for text, x, y in zip(layer.texts, *self.to_pixels(layer.x, layer.y), strict=False):
                    self._write_above(painter, text, x, y)
            elif isinstance(layer, Caption):
                self._write_caption(painter, layer)

    def _write_above(self, painter: QPainter, text: str, x: float, y: float) -> None:
        """Moved in from the edge, if its point is in view."""
        area = self.area()
        half = max(map(painter.fontMetrics().horizontalAdvance, text.split("\n"))) / 2
        if area.left() <= x <= area.right():
            x = max(area.left() + half, min(x, area.right() - half))
        if y >= area.top():
            y = max(y, area.top() + painter.fontMetrics().height() * len(text.split("\n")))
        painter.drawText(QRectF(x - 100, y - 62, 200, 60), Align.AlignHCenter | Align.AlignBottom, text)

    def _write_caption(self, painter: QPainter, caption: Caption) -> None:
        painter.save()
        font = painter.font()
        font.setBold(bool(caption.color))
        painter.setFont(font)
        painter.setPen(pg.mkPen(caption.color or theme.ink(0.75)))
        (left, right, *_) = self.edges()
        area = self.area()
        metrics = painter.fontMetrics()
        per_pixel = (right - left) / area.width()
        start, text = caption.placed((left, right), lambda t: (metrics.horizontalAdvance(t) + 10) * per_pixel)
        corner = area.topLeft() + QPointF((start - left) / per_pixel + 5, 2 + caption.line * metrics.height())
        painter.drawText(corner + QPointF(0, metrics.ascent()), text)
        painter.restore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self._last = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & (Qt.MouseButton.RightButton | Qt.MouseButton.MiddleButton):
            before = self.to_data(self._last)
            now = self.to_data(event.position())
            self.box.translateBy(x=before[0] - now[0], y=before[1] - now[1])
            self.zoomed |= not self.is_click(event)
        self._last = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.is_click(event) and self.plot_shown:
            self.clicked.emit(*self.to_data(event.position()))
        elif event.button() == Qt.MouseButton.RightButton and self.is_click(event):
            self.menu_wanted.emit(event.globalPosition().toPoint())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        if self.zoomed:
            self.reset_view()
        elif event.button() == Qt.MouseButton.LeftButton:
            self.enlarge_wanted.emit()

    def is_click(self, event: QMouseEvent) -> bool:
        return (event.position() - self._pressed).manhattanLength() <= CLICK_SLACK


def write_clearly(painter: QPainter, place: QRectF, text: str) -> None:
    """On a veil, which fades any line that would strike it through."""
    painter.fillRect(place.adjusted(0, 2, 0, -2), theme.faded(theme.paper(), 0.8))
    painter.drawText(place, Align.AlignCenter, text)


def _items(layer: Layer, ratio: float) -> Iterator[Any]:
    """Widths of lines count the screen's own pixels, of which `ratio` make one of the window."""
    match layer:
        case Dots() if layer.style.symbol != "none":
            yield markers(layer.x, layer.y, layer.style)
        case Curve() if np.isfinite(layer.y).any():
            smooth = len(layer.x) <= MOST_SMOOTH_POINTS
            dashes = Qt.PenStyle.DashLine if layer.dashed else Qt.PenStyle.SolidLine
            pen = pg.mkPen(
                theme.faded(layer.color, layer.opacity),
                width=ratio * layer.width if smooth else 1,
                style=dashes,
            )
            yield pg.PlotCurveItem(layer.x, layer.y, pen=pen, connect="finite", antialias=smooth)
        case Band():
            edges = pg.PlotCurveItem(layer.x, layer.low), pg.PlotCurveItem(layer.x, layer.high)
            yield pg.FillBetweenItem(*edges, brush=theme.faded(layer.color, layer.opacity))
        case Span():
            shade = theme.faded(layer.color, layer.opacity)
            yield pg.LinearRegionItem(
                (layer.low, layer.high), brush=shade, pen=pg.mkPen(shade), movable=False
            )
        case Bars():
            yield _bars(layer)
        case Guide():
            pen = pg.mkPen(layer.color or theme.ink(0.6), width=ratio, style=Qt.PenStyle.DashLine)
            line = pg.InfiniteLine(layer.value, angle=90 if layer.vertical else 0, pen=pen)
            line.setZValue(GUIDE_LEVEL)
            yield line
        case Picture():
            image = pg.ImageItem(colored(layer)[::-1], axisOrder="row-major", levels=(0, 255))
            image.setPos(layer.left, 0)
            yield image


def _bars(bars: Bars) -> QGraphicsPathItem:
    """Much lighter than pyqtgraph's own bars, and every click draws new ones."""
    path = QPainterPath()
    known = np.isfinite(bars.heights)
    for side, height in zip(bars.x[known] - bars.width / 2, bars.heights[known], strict=True):
        path.addRect(*((0, side, height, bars.width) if bars.horizontal else (side, 0, bars.width, height)))
    item = QGraphicsPathItem(path)
    item.setPen(Qt.PenStyle.NoPen)
    item.setBrush(pg.mkBrush(bars.color))
    return item
