"""A canvas whose points are samples: hover names one, a click or a lasso selects."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QToolTip

from algorithms.numerics.arrays import Array
from gui import theme
from gui.selection import Mode, Selection
from gui.views.canvas import Canvas, write_clearly
from gui.views.markers import Density, markers
from gui.widgets import tooltip
from robustlens.plots.labels import place_labels
from robustlens.plots.spec import PURPLE, Cloud, Plot
from robustlens.wording import shortened

MOST_MARKERS = 5000
MOST_RINGS = 500
REACH = 10
SETTLING_MS = 120


class Scatter(Canvas):
    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self.describe_sample: Callable[[int], str] | None = None
        self.selects_spans = False  # a drag takes a stretch of the horizontal axis, and draws no lasso
        self._selection = selection
        self._cloud: Cloud | None = None
        self._marked = self._selected = self._related = np.zeros(0, dtype=np.intp)
        self._markers: list[Any] = []
        self._densities: dict[str, Density] = {}
        self._lasso: list[QPointF] = []
        self._settled = QTimer(self, singleShot=True, interval=SETTLING_MS)
        self._settled.timeout.connect(self._mark)
        self._moved = False
        self.box.sigRangeChanged.connect(self._view_moved)
        self.box.sigResized.connect(self._view_moved)

    def show_plot(self, plot: Plot | None) -> None:
        self._cloud = cloud = plot.cloud if plot else None
        self._selected = self._related = np.zeros(0, dtype=np.intp)
        super().show_plot(plot)
        crowded = cloud is not None and len(cloud.x) > MOST_MARKERS
        colors = [style.color for style in cloud.styles] if cloud else []
        self._set_density(
            "all", Density(cloud.x, cloud.y, cloud.groups, colors) if cloud and crowded else None
        )
        self._set_density("selected", None)
        self._unmark()
        self._mark()

    def show_selection(self, related: Array | None = None) -> None:
        """`related` rows, such as a sample's neighbours, are tied to it by lines."""
        cloud, rows = self._cloud, self._selection.rows
        if not cloud:
            return
        rows = rows[: np.searchsorted(rows, len(cloud.x))]
        many = len(rows) > MOST_RINGS
        self._selected, self._related = rows[:0] if many else rows, rows[:0] if related is None else related
        dense = (
            Density(cloud.x[rows], cloud.y[rows], np.zeros(len(rows), np.int8), [theme.ink()])
            if many
            else None
        )
        self._set_density("selected", dense)
        self.viewport().update()

    def sample_at(self, pixel: QPointF) -> int | None:
        if not self._cloud or not self.area().contains(pixel):
            return None
        low, high = (self.to_data(pixel + QPointF(side * REACH, -side * REACH)) for side in (-1, 1))
        x, y = self._cloud.x, self._cloud.y
        near = np.flatnonzero((x >= low[0]) & (x <= high[0]) & (y >= low[1]) & (y <= high[1]))
        across, down = self.to_pixels(x[near], y[near])
        return (
            int(near[np.argmin((across - pixel.x()) ** 2 + (down - pixel.y()) ** 2)]) if len(near) else None
        )

    def _set_density(self, key: str, density: Density | None) -> None:
        if old := self._densities.pop(key, None):
            self.box.removeItem(old)
        if density:
            self._densities[key] = density
            density.setZValue(20 if key == "selected" else -1)
            self.box.addItem(density, ignoreBounds=True)
            self._moved = True

    def _view_moved(self) -> None:
        self._moved = True
        if "all" in self._densities:
            self._settled.start()

    def paintEvent(self, event: Any) -> None:
        # Here, so that many moves between two frames cost one pass over the points.
        if self._moved:
            self._moved = False
            for density in self._densities.values():
                density.follow(self.box)
        super().paintEvent(event)

    def _mark(self) -> None:
        """Give markers to all the points or, in a crowd, to the most extreme of those in view."""
        self._settled.stop()
        if not (cloud := self._cloud):
            return
        rows = cloud.worst_first[:MOST_MARKERS]
        if not self._in_view(cloud.x[rows], cloud.y[rows]).all():
            rows = cloud.worst_first[self._in_view(cloud.x, cloud.y)[cloud.worst_first]][:MOST_MARKERS]
        if np.array_equal(rows, self._marked):
            return
        self._unmark()
        self._marked = rows
        for group in np.unique(cloud.groups[rows]):
            members = rows[cloud.groups[rows] == group]
            self._markers.append(
                markers(cloud.x[members], cloud.y[members], cloud.styles[group], len(rows) > 500)
            )
            self.box.addItem(self._markers[-1], ignoreBounds=True)

    def _unmark(self) -> None:
        self._marked = self._marked[:0]
        while self._markers:
            self.box.removeItem(self._markers.pop())

    def _in_view(self, x: Array, y: Array) -> Array:
        """Without a crowd, points beyond the edge count too, so that a move needs no new markers."""
        if "all" not in self._densities:
            return np.isfinite(x) & np.isfinite(y)
        (left, right), (bottom, top) = self.box.viewRange()
        return (x >= left) & (x <= right) & (y >= bottom) & (y <= top)

    def annotate(self, painter: QPainter, plot: Plot) -> None:
        super().annotate(painter, plot)
        if not self._cloud:
            return
        selected, related = self._points(self._selected), self._points(self._related)
        painter.setPen(QPen(theme.faded(PURPLE, 0.9), 1.5))
        for point in related:
            painter.drawEllipse(point, 6, 6)
            for origin in selected[:1]:
                painter.drawLine(origin, point)
        few = len(selected) <= 15  # many bold rings would blot out their points
        painter.setPen(QPen(theme.ink(), 1.5) if few else QPen(theme.ink(0.5), 1))
        for point in selected:
            painter.drawEllipse(point, *(8, 8) if few else (5.5, 5.5))
        painter.setPen(theme.ink())
        self._write_labels(painter, self._cloud)
        if self._lasso:
            painter.setPen(QPen(theme.ink(), 1, Qt.PenStyle.DashLine))
            painter.setBrush(theme.ink(0.08))
            painter.drawPolygon(QPolygonF(self._lasso))

    def _pixels(self, rows: Array | list[int]) -> Array:
        assert self._cloud
        return np.column_stack(self.to_pixels(self._cloud.x[rows], self._cloud.y[rows]))

    def _points(self, rows: Array) -> list[QPointF]:
        return [QPointF(x, y) for x, y in self._pixels(rows).tolist() if abs(x) + abs(y) < 1e6]

    def _write_labels(self, painter: QPainter, cloud: Cloud) -> None:
        rows = list(dict.fromkeys([*self._selected.tolist()[: len(self._selected) == 1], *cloud.named]))
        texts = [shortened(cloud.label(row), 18) for row in rows]
        metrics, area = self.fontMetrics(), self.area()
        if self.plot_shown and self.plot_shown.corners:
            area.adjust(0, metrics.height(), 0, -metrics.height())
        sizes = np.array([[metrics.horizontalAdvance(text) + 2, metrics.height()] for text in texts])
        corner = np.array([area.left(), area.top()])
        points, others = self._pixels(rows) - corner, self._pixels(self._marked[:1000]) - corner
        for index, center in place_labels(points, sizes, (area.width(), area.height()), others).items():
            place = QRectF(*(center + corner - sizes[index] / 2), *sizes[index])
            write_clearly(painter, place, texts[index])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if event.buttons() & Qt.MouseButton.LeftButton and (self._lasso or not self.is_click(event)):
            self._lasso += [event.position()] if self._lasso else [self._pressed, event.position()]
            if self.selects_spans:
                sides, area = (self._pressed.x(), event.position().x()), self.area()
                corners = (0, area.top()), (1, area.top()), (1, area.bottom()), (0, area.bottom())
                self._lasso = [QPointF(sides[side], y) for side, y in corners]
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
        lasso, self._lasso = self._lasso, []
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
