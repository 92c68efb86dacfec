"""Samples on a grid, as a picture."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF

from algorithms.numerics.arrays import Array
from gui import theme
from robustlens.plots.spec import Cloud, Tiles, tile_colors

MOST_EDGES = 10_000  # more would blot out the selection, and slow every move


class Mosaic:
    """Stands in for a `Crowd`. Those in `mask` get an outline, which shows whatever their colours."""

    density = None
    marked = np.zeros(0, dtype=np.intp)

    def __init__(
        self, box: pg.ViewBox, cloud: Cloud, tiles: Tiles, mask: Array | None = None, level: int = 0
    ) -> None:
        self._box = box
        pixels = tile_colors(cloud, tiles)
        self._items = []
        if mask is not None:
            chosen = mask[tiles.owners] & (tiles.owners >= 0)
            pixels[~chosen] = 0
            x, y = _edges(tiles, chosen)
            if len(x) <= 2 * MOST_EDGES:
                self._items.append(pg.PlotCurveItem(x, y, connect="pairs", pen=pg.mkPen(theme.ink())))
        image = pg.ImageItem(pixels, axisOrder="row-major", levels=None, autoLevels=False)
        (left, right), (bottom, top) = tiles.across, tiles.up
        image.setRect(QRectF(left, bottom, right - left, top - bottom))
        self._items.insert(0, image)
        for item in self._items:
            box.addItem(item, ignoreBounds=True)
            item.setZValue(level)

    def rest(self) -> None:
        """Moving the view leaves nothing rough."""

    def remove(self) -> None:
        for item in self._items:
            self._box.removeItem(item)


def _edges(tiles: Tiles, chosen: Array) -> tuple[Array, Array]:
    """Both ends of each side that lies between a chosen tile and another."""
    height, width = chosen.shape
    lines, before = np.nonzero(np.diff(chosen, axis=1, prepend=False, append=False))
    below, columns = np.nonzero(np.diff(chosen, axis=0, prepend=False, append=False))
    across = np.r_[before.repeat(2), np.column_stack([columns, columns + 1]).ravel()]
    up = np.r_[np.column_stack([lines, lines + 1]).ravel(), below.repeat(2)]
    return np.linspace(*tiles.across, width + 1)[across], np.linspace(*tiles.up, height + 1)[up]
