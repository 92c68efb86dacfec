"""Points as markers, and as a density image where there are too many."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from algorithms.numerics.arrays import Array
from gui import theme
from robustlens.plots.spec import Style

SYMBOLS = {
    "circle": ("o", 8),
    "diamond": ("d", 12),
    "square": ("s", 8),
    "triangle": ("t1", 11),
    "star": ("star", 15),
    "cross": ("x", 10),
}
CELL_PIXELS = 2
MOST_STRETCH = 0.1  # how far an image may be stretched before it is drawn again
BLOCK = 16_384  # points that stay in the cache from one step to the next


def markers(x: Array, y: Array, style: Style, crowded: bool = False) -> pg.ScatterPlotItem:
    symbol, size = SYMBOLS[style.symbol]
    crowded = crowded or len(x) > 500
    new = style.symbol == "star"  # these lie over the training samples, and share their colours
    item = pg.ScatterPlotItem(
        x=x,
        y=y,
        symbol=symbol,
        size=size * (0.65 if crowded else 1),
        pen=pg.mkPen(style.color, width=1.5) if style.hollow else pg.mkPen(theme.ink() if new else None),
        brush=pg.mkBrush(None) if style.hollow else pg.mkBrush(theme.faded(style.color, 0.85)),
    )
    item.setZValue(new)
    return item


class Density(pg.ImageItem):
    """Each cell takes the colour of one of its points, and is the more opaque the more it holds."""

    def __init__(self, x: Array, y: Array, groups: Array, colors: Sequence[Any]) -> None:
        super().__init__(axisOrder="row-major")
        self._x, self._y, self._groups = x, y, groups
        self._colors = np.array([QColor(color).getRgb() for color in colors], dtype=np.uint8)
        self._view: tuple[float, ...] = ()
        self._size = (0, 0)

    def follow(self, box: pg.ViewBox) -> None:
        (left, right), (bottom, top) = box.viewRange()
        width, height = max(1, int(box.width()) // CELL_PIXELS), max(1, int(box.height()) // CELL_PIXELS)
        # The layout settles in several small steps, and each would cost a pass over the points.
        view = (left, right, bottom, top)
        if view == self._view and np.allclose((width, height), self._size, rtol=MOST_STRETCH):
            return
        self._view, self._size = view, (width, height)
        # A border of one cell catches everything outside the view.
        cells = np.empty(len(self._x), dtype=np.intp)
        for start in range(0, len(cells), BLOCK):
            block = slice(start, start + BLOCK)
            up, across = (
                _cells(self._y[block], bottom, top, height),
                _cells(self._x[block], left, right, width),
            )
            cells[block] = up * (width + 2) + across
        counts = np.bincount(cells, minlength=(width + 2) * (height + 2))
        owners = np.zeros(len(counts), dtype=self._groups.dtype)
        owners[cells] = self._groups
        image = self._colors[owners]
        image[:, 3] = np.where(counts, np.minimum(130 + 22 * np.log(np.maximum(counts, 1)), 255), 0)
        self.setImage(image.reshape(height + 2, width + 2, 4)[1:-1, 1:-1], levels=None, autoLevels=False)
        self.setRect(QRectF(left, bottom, right - left, top - bottom))


def _cells(values: Array, low: float, high: float, count: int) -> Array:
    places = (values - low) * (count / (high - low)) + 1
    return np.fmin(np.fmax(places, 0), count + 1).astype(np.int32)
