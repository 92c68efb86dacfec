"""Samples in a view: markers for the most extreme, over a density image where there are too many."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg

from algorithms.numerics.arrays import Array
from gui import theme
from gui.views.markers import MOST_LARGE, Density, cells_of, markers
from robustlens.plots.spec import Cloud, padded


class Crowd:
    """The samples of a cloud, or only those in `mask`, at the height `level` among the items of `box`."""

    def __init__(
        self, box: pg.ViewBox, cloud: Cloud, most_markers: int, mask: Array | None = None, level: int = 0
    ) -> None:
        self._box = box
        self._cloud = cloud
        self._most = most_markers
        self._level = level
        self._worst_first = cloud.worst_first if mask is None else cloud.worst_first[mask[cloud.worst_first]]
        self.marked = np.zeros(0, dtype=np.intp)
        self._markers: list[pg.ScatterPlotItem] = []
        self.density: Density | None = None
        rows = slice(None) if mask is None else np.flatnonzero(mask)
        x = cloud.x[rows]
        if np.count_nonzero(~np.isnan(x)) > most_markers:
            colors = [theme.paled(style.color, style.strength) for style in cloud.styles]
            self.density = Density(x, cloud.y[rows], cloud.groups[rows], colors)
            self._add(self.density, -1)
        self._mark()

    def rest(self) -> None:
        """Make good what moving the view has left rough."""
        if self.density:
            self.density.draw(self._box)
            self._mark()

    def remove(self) -> None:
        for item in [*self._markers, self.density] if self.density else self._markers:
            self._box.removeItem(item)

    def _add(self, item: pg.GraphicsObject, height: float) -> None:
        self._box.addItem(item, ignoreBounds=True)
        item.setZValue(self._level + height)

    def _mark(self) -> None:
        cloud = self._cloud
        rows = self._worst_first[: self._most]
        if not self._in_view(cloud.x[rows], cloud.y[rows]).all():
            rows = self._worst_first[self._in_view(cloud.x, cloud.y)[self._worst_first]][: self._most]
        if np.array_equal(rows, self.marked):
            return
        while self._markers:
            self._box.removeItem(self._markers.pop())
        self.marked = rows
        small = len(cloud.x) > MOST_LARGE
        for group in np.unique(cloud.groups[rows]):
            members = rows[cloud.groups[rows] == group]
            item = markers(cloud.x[members], cloud.y[members], cloud.styles[group], small)
            self._markers.append(item)
            self._add(item, item.zValue())

    def _in_view(self, x: Array, y: Array) -> Array:
        """Without an image, points beyond the edge count too, so that a move needs no new markers."""
        if not self.density:
            return np.isfinite(x) & np.isfinite(y)
        (left, right), (bottom, top) = self._box.viewRange()
        return (x >= left) & (x <= right) & (y >= bottom) & (y <= top)


class Finder:
    """Finds the points in a rectangle. They are sorted into a grid, so that only near ones are read."""

    SIDE = 256  # cells, which 16 bits can number: NumPy sorts those in one pass

    def __init__(self, x: Array, y: Array) -> None:
        self._values = x, y
        self._ranges = padded(x), padded(y)
        cells = self._strip(x, 0) * self.SIDE + self._strip(y, 1)
        self._rows = np.argsort(cells.astype(np.uint16), kind="stable")
        self._starts = np.r_[0, np.bincount(cells, minlength=self.SIDE**2).cumsum()]

    def within(self, one: Sequence[float], other: Sequence[float]) -> Array:
        """The rectangle is given by opposite corners."""
        sides = np.sort([one, other], axis=0).T
        (left, right) = self._strip(sides[0], 0)
        (bottom, top) = self._strip(sides[1], 1)
        strips = np.arange(left, right + 1) * self.SIDE
        stretches = map(slice, self._starts[strips + bottom], self._starts[strips + top + 1])
        rows = np.concatenate([self._rows[stretch] for stretch in stretches])
        for values, (low, high) in zip(self._values, sides, strict=True):
            rows = rows[((found := values[rows]) >= low) & (found <= high)]
        return rows

    def _strip(self, values: Array, axis: int) -> Array:
        low, high = self._ranges[axis]
        return cells_of(values, low, high, self.SIDE - 2)
