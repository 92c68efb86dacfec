"""Values along a spectrum."""

from collections.abc import Sequence

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced
from robustlens.data.layout import Layout
from robustlens.plots.spec import Band, Layer, Plot, outline

MOST_POINTS = 1500
MOST_BAND_POINTS = 500


def along(layout: Layout, values: Array) -> tuple[Array, Array]:
    """The points of one curve, which is broken at each gap."""
    x = layout.positions
    gap = np.full((2, 1), np.nan)
    share = MOST_POINTS / len(x)
    pieces = [np.array(outline(x[p], values[p], max(20, round(share * len(x[p]))))) for p in layout.pieces]
    across, up = np.hstack([part for piece in pieces for part in (gap, piece)][1:])
    return across, up


def bands(
    layout: Layout, low: Array, high: Array, color: str, name: str, opacity: float = 0.35
) -> list[Band]:
    """One for each piece."""
    x = layout.positions
    found = []
    for piece in layout.pieces:
        count = len(x[piece])
        starts = evenly_spaced(count, max(20, MOST_BAND_POINTS * count // len(x)))
        edges = np.fmin.reduceat(low[piece], starts), np.fmax.reduceat(high[piece], starts)
        known = np.isfinite(edges).all(axis=0)
        if known.any():
            found.append(
                Band(x[piece][starts][known], edges[0][known], edges[1][known], color, name, opacity)
            )
    return found


def spectral_plot(title: str, layout: Layout, y_title: str, layers: Sequence[Layer]) -> Plot:
    return Plot(title, layout.axis_title, y_title, layers, backwards=layout.runs_backwards)
