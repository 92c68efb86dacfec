"""Values along a spectrum."""

from collections.abc import Sequence

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.data.layout import Layout
from robustlens.plots.spec import Layer, Plot, outline

MOST_POINTS = 1500


def along(layout: Layout, values: Array) -> tuple[Array, Array]:
    """The points of one curve, which is broken at each gap."""
    x, gap = layout.positions, np.full((2, 1), np.nan)
    share = MOST_POINTS / len(x)
    pieces = [np.array(outline(x[p], values[p], max(20, round(share * len(x[p]))))) for p in layout.pieces]
    across, up = np.hstack([part for piece in pieces for part in (gap, piece)][1:])
    return across, up


def spectral_plot(title: str, layout: Layout, y_title: str, layers: Sequence[Layer]) -> Plot:
    return Plot(title, layout.axis_title, y_title, layers)
