"""A look at the data as the method will see them."""

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced
from robustlens.data.layout import Kind, Layout
from robustlens.plots.components import picture_row
from robustlens.plots.spec import BLUE, Curve, Dots, Picture, Plot, Style
from robustlens.wording import shortened

MOST_CURVES, MOST_POINTS, MOST_STRIPS = 100, 60_000, 40


def prepared_plot(X: Array, layout: Layout) -> Plot:
    if layout.image_shape:
        rows = X[evenly_spaced(len(X), 8)]
        low, high = np.fmin.reduce(rows, axis=None), np.fmax.reduce(rows, axis=None)
        return picture_row(
            "Some prepared images", [Picture(row.reshape(layout.image_shape), low, high) for row in rows], []
        )
    columns = evenly_spaced(X.shape[1], 3000)
    rows = X[evenly_spaced(len(X), min(MOST_CURVES, MOST_POINTS // len(columns)))][:, columns]
    title = "Prepared samples" if len(rows) == len(X) else f"{len(rows)} of the prepared samples"
    x = np.tile(layout.positions[columns], (len(rows), 1))
    if layout.kind == Kind.SPECTRA or len(columns) > MOST_STRIPS:
        x, y = (np.column_stack([each, np.full(len(rows), np.nan)]).ravel() for each in (x, rows))
        return Plot(title, layout.axis_title, "Value", [Curve(x, y, BLUE, width=1, opacity=0.4)])
    x = x + np.linspace(-0.25, 0.25, len(rows))[:, None]
    ticks = [(at, shortened(name, 14)) for at, name in zip(layout.positions, layout.names, strict=True)]
    known = ~np.isnan(rows)
    return Plot(
        title, "", "Value", [Dots(x[known], rows[known], Style("", BLUE))], x_ticks=ticks, slanted=True
    )
