"""Finding the grid on which places lie, though it has holes or the stage was a little off."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.plots.spec import Range, Tiles

FEWEST_LINES = 3
FEWEST_TILES = 20
LEAST_FILLED = 0.25  # of the grid
MOST_JITTER = 0.35  # of a step
SHARES = (0.05, 0.2, 0.5, 0.9)


class _Lines(NamedTuple):
    """Evenly spaced, along one axis."""

    numbers: Array  # of each place
    total: int
    reach: Range  # from edge to edge


def tiles_of(x: Array, y: Array) -> Tiles | None:
    """The coarsest grid that gives each place a tile of its own. A place at NaN gets none."""
    rows = np.flatnonzero(~np.isnan(x + y))
    if len(rows) < FEWEST_TILES:
        return None
    grids = sorted(product(_lines(x[rows]), _lines(y[rows])), key=lambda pair: pair[0].total * pair[1].total)
    for across, up in grids:
        if len(rows) <= across.total * up.total <= len(rows) / LEAST_FILLED:
            owners = np.full((up.total, across.total), -1)
            owners[up.numbers, across.numbers] = rows
            if np.count_nonzero(owners >= 0) == len(rows):
                return Tiles(owners, across.reach, up.reach)
    return None


def _lines(values: Array) -> Iterator[_Lines]:
    """A gap between values is jitter, a step or a hole. A few sizes are tried as the step."""
    distinct, codes = np.unique(values, return_inverse=True)
    if len(distinct) < FEWEST_LINES:
        return
    gaps = np.diff(distinct)
    rising = np.sort(gaps)
    for gap in np.unique(rising[np.searchsorted(rising.cumsum(), np.multiply(SHARES, gaps.sum()))]):
        line = np.r_[0, np.cumsum(gaps > gap / 2)]
        centres = np.bincount(line, distinct) / np.bincount(line)
        if not FEWEST_LINES <= len(centres) <= len(values) / 2:
            continue
        apart = np.diff(centres)
        numbers = np.r_[0, np.cumsum(np.round(apart / np.median(apart)))]
        step = (centres[-1] - centres[0]) / numbers[-1]
        first = np.mean(centres - step * numbers)
        if np.abs(distinct - first - step * numbers[line]).max() <= MOST_JITTER * step:
            total = int(numbers[-1]) + 1
            reach = (first - step / 2, first + (total - 0.5) * step)
            yield _Lines(numbers.astype(np.intp)[line[codes]], total, reach)
