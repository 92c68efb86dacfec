"""A canvas whose points are samples: hover names one, a click or a lasso selects."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QPolygonF, QRegion
from PySide6.QtWidgets import QGraphicsRectItem, QToolTip

from algorithms.numerics.arrays import Array
from gui import theme
from gui.selection import Mode, Selection
from gui.views.canvas import Canvas, write_clearly
from gui.views.crowd import Crowd, Finder
from gui.views.mosaic import Mosaic
from gui.widgets import tooltip
from robustlens.plots.labels import place_labels
from robustlens.plots.spec import PURPLE, Cloud, Plot
from robustlens.wording import shortened

MOST_MARKERS = 5000
MOST_RINGS = 5  # more would blot out their points, so the other samples fade instead
VEIL_LEVEL = 2
CHOSEN_LEVEL = 4
RING = 8
REACH = 10
SETTLING_MS = 120


class Scatter(Canvas):
    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self.describe_sample: Callable[[int], str] | None = None
        self.selects_spans = False  # a drag takes a stretch of the horizontal axis, and draws no lasso
        self._selection = selection
        self._cloud: Cloud | None = None
        self._selected = self._related = np.zeros(0, dtype=np.intp)
        self._crowds: list[Crowd | Mosaic] = []  # all the samples and then, over the veil, a large selection
        self._finder: Finder | None = None
        self._veil = QGraphicsRectItem()
        self._veil.setPen(Qt.PenStyle.NoPen)
        self._veil.setZValue(VEIL_LEVEL)
        self.box.addItem(self._veil, ignoreBounds=True)
        self._veil.hide()
        self._still: QPixmap | None = None  # all but the selection's marks and the lasso
        self._taking_still = False
        self._overlaid = QRegion()  # where the selection's marks were last drawn
        self._names: dict[int, Array] = {}
        self._obstacles = np.zeros((0, 2))  # the points that no label may cover
        self._lasso: list[QPointF] = []
        self._settled = QTimer(self, singleShot=True, interval=SETTLING_MS)
        self._settled.timeout.connect(self.rest)
        self.box.sigRangeChanged.connect(self._view_moved)
        self.box.sigResized.connect(self._view_moved)

    def show_plot(self, plot: Plot | None) -> None:
        cloud = plot.cloud if plot else None
        if cloud:  # a pass over one column of a matrix would read the others too
            cloud = replace(cloud, x=np.ascontiguousarray(cloud.x), y=np.ascontiguousarray(cloud.y))
        self._cloud = cloud
        self._finder = None
        self._still = None
        self._selected = self._related = np.zeros(0, dtype=np.intp)
        self._keep_crowds(0)
        super().show_plot(plot)
        if cloud:
            self._crowds.append(self._crowd(cloud))
        self._view_moved()

    def show_selection(self, related: Array | None = None) -> None:
        """`related` rows, such as a sample's neighbours, are tied to it by lines."""
        cloud = self._cloud
        rows = self._selection.rows
        if not cloud:
            return
        rows = rows[: np.searchsorted(rows, len(cloud.x))]
        many = len(rows) > MOST_RINGS
        self._selected = rows[:0] if many else rows
        self._related = rows[:0] if related is None else related
        self._keep_crowds(1)
        if many:
            mask = np.zeros(len(cloud.x), dtype=bool)
            mask[rows] = True
            self._crowds.append(self._crowd(cloud, mask, CHOSEN_LEVEL))
            self._veil.setBrush(theme.faded(theme.paper(), 0.72))
            self._veil.show()
            self._still = None
        if self._still is None or len(self._related):
            self.viewport().update()
        else:
            self.viewport().update(self._overlaid | self._around(self._points(self._selected)))
        if len(self._selected):
            self._take_still()

    def _crowd(self, cloud: Cloud, mask: Array | None = None, level: int = 0) -> Crowd | Mosaic:
        if cloud.tiles:
            return Mosaic(self.box, cloud, cloud.tiles, mask, level)
        return Crowd(self.box, cloud, MOST_MARKERS, mask, level)

    def _around(self, points: list[QPointF]) -> QRegion:
        """The stripes that hold these points' rings and labels."""
        reach = self.fontMetrics().height() + 2 * REACH
        region = QRegion()
        for point in points:
            region |= QRect(0, round(point.y()) - reach, self.viewport().width(), 2 * reach)
        return region

    def sample_at(self, pixel: QPointF) -> int | None:
        if not self._cloud or not self.area().contains(pixel):
            return None
        if self._cloud.tiles:
            return self._cloud.tiles.owner_at(*self.to_data(pixel))
        x = self._cloud.x
        y = self._cloud.y
        self._finder = self._finder or Finder(x, y)
        for reach in (1, REACH):  # in a crowd, the nearest point is within a pixel
            corners = (self.to_data(pixel + QPointF(side, side)) for side in (-reach, reach))
            near = self._finder.within(*corners)
            across, down = self.to_pixels(x[near], y[near])
            gaps = np.hypot(across - pixel.x(), down - pixel.y())
            if len(near) and (reach == REACH or gaps.min() <= reach):
                nearest = np.sort(near[gaps == gaps.min()])
                return int(nearest[self._cloud.groups[nearest].argmax()])  # the one that is drawn on top
        return None

    def rest(self) -> None:
        self._settled.stop()
        for crowd in self._crowds:
            crowd.rest()
        self._still = None

    def _keep_crowds(self, count: int) -> None:
        while len(self._crowds) > count:
            self._crowds.pop().remove()
            self._veil.hide()
            self._still = None

    def _view_moved(self) -> None:
        self._still = None
        self._veil.setRect(self.box.viewRect())
        if self._crowds and self._crowds[0].density:
            self._settled.start()

    def _take_still(self) -> None:
        if self._still is None and self.isVisible():
            self._taking_still = True
            self._still = self.viewport().grab()
            self._taking_still = False

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._still is not None and self._still.devicePixelRatio() == self.devicePixelRatio():
            with QPainter(self.viewport()) as painter:
                painter.drawPixmap(0, 0, self._still)
        else:
            # Here, so that many moves between two frames cost at most one pass over the points.
            for crowd in self._crowds:
                if crowd.density:
                    crowd.density.follow(self.box)
            super().paintEvent(event)
        if self._cloud and not self._taking_still:
            with QPainter(self.viewport()) as painter:
                painter.setClipRect(self.area())
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._draw_overlay(painter, self._cloud)

    def annotate(self, painter: QPainter, plot: Plot) -> None:
        """The plot's own labels are part of the still, and so stay in place from click to click."""
        super().annotate(painter, plot)
        if self._cloud and self._crowds:
            self._obstacles = self._pixels(self._crowds[0].marked[:1000])
            self._names = self._write_labels(painter, self._cloud, list(self._cloud.named), {})

    def _draw_overlay(self, painter: QPainter, cloud: Cloud) -> None:
        selected = self._points(self._selected)
        related = self._points(self._related)
        self._overlaid = QRegion(self.viewport().rect()) if related else self._around(selected)
        painter.setPen(QPen(theme.faded(PURPLE, 0.9), 1.5))
        for point in related:
            painter.drawEllipse(point, 6, 6)
            for origin in selected[:1]:
                painter.drawLine(origin, point)
        painter.setPen(QPen(theme.ink(), 1.5))
        for point in selected:
            painter.drawEllipse(point, RING, RING)
        if len(self._selected) == 1 and int(self._selected[0]) not in self._names:
            self._write_labels(painter, cloud, self._selected.tolist(), self._names)
        if self._lasso:
            painter.setPen(QPen(theme.ink(), 1, Qt.PenStyle.DashLine))
            painter.setBrush(theme.ink(0.08))
            painter.drawPolygon(QPolygonF(self._lasso))

    def _pixels(self, rows: Array | list[int]) -> Array:
        assert self._cloud
        return np.column_stack(self.to_pixels(self._cloud.x[rows], self._cloud.y[rows]))

    def _points(self, rows: Array) -> list[QPointF]:
        pixels = self._pixels(rows).tolist() if len(rows) else []
        return [QPointF(x, y) for x, y in pixels if abs(x) + abs(y) < 1e6]

    def _write_labels(
        self, painter: QPainter, cloud: Cloud, rows: list[int], taken: dict[int, Array]
    ) -> dict[int, Array]:
        """Returns the centre and the size of each that found room, by row."""
        texts = [shortened(cloud.label(row), 40) for row in rows]
        metrics = self.fontMetrics()
        area = self.area()
        if self.plot_shown and self.plot_shown.corners:
            area.adjust(0, metrics.height(), 0, -metrics.height())
        sizes = np.array([[metrics.horizontalAdvance(text) + 2, metrics.height()] for text in texts])
        corner = np.array([area.left(), area.top()])
        room = (area.width(), area.height())
        points = self._pixels(rows) - corner
        boxes = np.reshape([*taken.values()], (-1, 4))
        centers = place_labels(points, sizes, room, self._obstacles - corner, RING + 2, boxes)
        painter.setPen(theme.ink())
        for index, center in centers.items():
            write_clearly(painter, QRectF(*(center + corner - sizes[index] / 2), *sizes[index]), texts[index])
            towards = np.sign(np.round(center - points[index]))
            start, end = (QPointF(*(corner + points[index] + towards * far)) for far in (4, RING + 1))
            painter.drawLine(start, end)
        return {rows[index]: np.append(center, sizes[index]) for index, center in centers.items()}

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if event.buttons() & Qt.MouseButton.LeftButton and (self._lasso or not self.is_click(event)):
            self._lasso += [event.position()] if self._lasso else [self._pressed, event.position()]
            if self.selects_spans:
                sides = (self._pressed.x(), event.position().x())
                area = self.area()
                corners = (0, area.top()), (1, area.top()), (1, area.bottom()), (0, area.bottom())
                self._lasso = [QPointF(sides[side], y) for side, y in corners]
            self._take_still()
            self.viewport().update()
        elif not event.buttons():
            row = self.sample_at(event.position())
            if row is None or not self._cloud:
                QToolTip.hideText()
            else:
                words = self.describe_sample(row) if self.describe_sample else tooltip(self._cloud.label(row))
                QToolTip.showText(event.globalPosition().toPoint(), words, self)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            super().mouseReleaseEvent(event)
            return
        lasso = self._lasso
        self._lasso = []
        if self._cloud:
            row = None if lasso else self.sample_at(event.position())
            rows = (
                self._enclosed(self._cloud, lasso)
                if lasso
                else np.array([] if row is None else [row], dtype=int)
            )
            self._selection.select(rows[rows < len(self._selection.mask)], Mode.of(event.modifiers()))
        if lasso:
            self.viewport().update()

    def _enclosed(self, cloud: Cloud, outline: list[QPointF]) -> Array:
        """Paint the lasso into a mask, and look every point up in it."""
        if self.selects_spans:
            low, high = sorted(self.to_data(corner)[0] for corner in outline[:2])
            left, right, *_ = self.edges()
            return np.flatnonzero((cloud.x >= max(low, left)) & (cloud.x <= min(high, right)))
        image = QImage(self.viewport().size(), QImage.Format.Format_Grayscale8)
        image.fill(0)
        with QPainter(image) as painter:
            painter.setClipRect(self.area())
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(Qt.GlobalColor.white)
            painter.drawPolygon(QPolygonF(outline), Qt.FillRule.WindingFill)
        mask = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1)
        x, y = self.to_pixels(cloud.x, cloud.y)
        rows = np.flatnonzero((x >= 0) & (x < image.width()) & (y >= 0) & (y < image.height()))
        return rows[mask[y[rows].astype(np.intp), x[rows].astype(np.intp)] > 0]
