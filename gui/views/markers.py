"""Points as markers, and as a density image where there are too many."""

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
MOST_LARGE = 500
CELL_PIXELS = 2
MARGIN = 0.3  # of a moving view, drawn beyond each edge so that it has something to show
MOST_STRETCH = 1.5  # of a moving image, before it is drawn again
BLOCK = 16_384  # points that stay in the cache from one step to the next


class Markers(pg.ScatterPlotItem):
    def boundingRect(self) -> QRectF:
        """Qt asks several times a frame. The exact bounds are slow to find, and all is repainted anyway."""
        return self.viewRect() or QRectF()


def markers(x: Array, y: Array, style: Style, crowded: bool = False) -> pg.ScatterPlotItem:
    symbol, size = SYMBOLS[style.symbol]
    color = theme.paled(style.color, style.strength)
    pen = pg.mkPen(None)
    fill = pg.mkBrush(theme.faded(color, 0.85))
    new = style.symbol == "star"
    if style.hollow:
        pen = pg.mkPen(color, width=1.5)
        fill = pg.mkBrush(None)
    elif new:  # these lie over the training samples and share their colours, which must show through
        pen = pg.mkPen(QColor(color).darker(135))
        fill = pg.mkBrush(theme.faded(color, 0.2))
    scale = 0.65 if crowded or len(x) > MOST_LARGE else 1
    item = Markers(x=x, y=y, symbol=symbol, size=size * scale, pen=pen, brush=fill)
    item.setZValue(new + style.strength / 2)  # the faded lie beneath
    return item


class Density(pg.ImageItem):
    """Each cell takes the colour of one of its points, and is the more opaque the more it holds."""

    def __init__(self, x: Array, y: Array, groups: Array, colors: list[str]) -> None:
        super().__init__(axisOrder="row-major")
        self._x = x
        self._y = y
        self._groups = groups
        self._colors = np.array([QColor(color).getRgb() for color in colors], dtype=np.uint8)
        self._view = QRectF()
        self._covered = QRectF()
        self._room = QRectF()

    def follow(self, box: pg.ViewBox) -> None:
        """The image moves with the view, and is drawn again only if it would leave a gap or look coarse."""
        view = box.viewRect()
        if self._room.isEmpty():
            self.draw(box)
        elif (
            not self._covered.contains(view)
            or max(
                self._view.width() / view.width() * box.width() / self._room.width(),
                self._view.height() / view.height() * box.height() / self._room.height(),
            )
            > MOST_STRETCH
        ):
            self.draw(box, MARGIN)

    def draw(self, box: pg.ViewBox, margin: float = 0) -> None:
        view = box.viewRect()
        room = box.rect()
        beside = margin * view.width()
        above = margin * view.height()
        covered = view.adjusted(-beside, -above, beside, above)
        if room.isEmpty() or (covered.getRect(), room) == (self._covered.getRect(), self._room):
            return
        self._view = view
        self._room = room
        self._covered = covered
        left = covered.left()
        bottom = covered.top()
        right = covered.right()
        top = covered.bottom()
        width, height = (int((1 + 2 * margin) * side / CELL_PIXELS) + 1 for side in room.size().toTuple())
        # A border of one cell catches everything further out.
        cells = np.empty(len(self._x), dtype=np.intp)
        for start in range(0, len(cells), BLOCK):
            block = slice(start, start + BLOCK)
            up = cells_of(self._y[block], bottom, top, height)
            across = cells_of(self._x[block], left, right, width)
            cells[block] = up * (width + 2) + across
        counts = np.bincount(cells, minlength=(width + 2) * (height + 2))
        owners = np.zeros(len(counts), dtype=self._groups.dtype)
        owners[cells] = self._groups
        image = np.zeros((len(counts), 4), dtype=np.uint8)
        filled = np.flatnonzero(counts)
        image[filled] = self._colors.take(owners[filled], axis=0)
        image[filled, 3] = np.minimum(130 + 22 * np.log(counts[filled]), 255)
        self.setImage(image.reshape(height + 2, width + 2, 4)[1:-1, 1:-1], levels=None, autoLevels=False)
        self.setRect(self._covered)


def cells_of(values: Array, low: float, high: float, count: int) -> Array:
    """From 1 to `count`, with one more cell on each side for all that lies beyond."""
    places = (values - low) * (count / (high - low)) + 1
    return np.fmin(np.fmax(places, 0), count + 1).astype(np.int32)
