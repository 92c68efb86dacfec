"""A look at the data as the method will see them."""

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced
from algorithms.progress import Reporter
from robustlens.data.layout import Kind, Layout
from robustlens.data.table import Table
from robustlens.plots.components import picture_row
from robustlens.plots.curves import MOST_POINTS as CURVE_POINTS
from robustlens.plots.curves import along, spectral_plot
from robustlens.plots.spec import BLUE, Curve, Dots, Picture, Plot, Style
from robustlens.preprocessing.preparation import Preparation, prepare
from robustlens.results.session import Session
from robustlens.wording import shortened

MOST_CURVES = 100
MOST_POINTS = 60_000
MOST_STRIPS = 40


def as_read(table: Table, row: int) -> Picture:
    """One image of a table that holds some. Files run from 0 to 255; a stack has no known range."""
    if table.photographs:
        return Picture(table.photographs.picture(row), 0, 255)
    assert table.image_shape
    pixels = table.numbers[row, : np.prod(table.image_shape)].reshape(table.image_shape)
    if table.holds_image_files:
        return Picture(pixels, 0, 255)
    return Picture(pixels, np.fmin.reduce(pixels, axis=None), np.fmax.reduce(pixels, axis=None))


def prepared_values(session: Session, progress: Reporter) -> tuple[Preparation, Array]:
    """A saved model prepares new samples as it did its own, and learns nothing from them."""
    run = session.run
    if not run or run.is_fit:
        return prepare(session.dataset, session.recipe, progress)[:2]
    X = np.full((len(run), len(run.model.layout.names)), np.nan)
    for view, rows in run.by_part(np.arange(len(run))):
        X[rows] = view.part.preparation.apply(run.values(rows))
    return run.model.widest.preparation, X


def prepared_plot(X: Array, layout: Layout) -> Plot:
    if layout.image_shape:
        rows = X[evenly_spaced(len(X), 8)]
        low = np.fmin.reduce(rows, axis=None)
        high = np.fmax.reduce(rows, axis=None)
        return picture_row(
            "Some prepared images", [Picture(row.reshape(layout.image_shape), low, high) for row in rows], []
        )
    rows = X[evenly_spaced(len(X), min(MOST_CURVES, MOST_POINTS // min(X.shape[1], CURVE_POINTS)))]
    title = "Prepared samples" if len(rows) == len(X) else f"{len(rows)} of the prepared samples"
    if layout.kind == Kind.SPECTRA or X.shape[1] > MOST_STRIPS:
        x, y = np.hstack([np.c_[np.array(along(layout, row)), [np.nan, np.nan]] for row in rows])
        return spectral_plot(title, layout, "Value", [Curve(x, y, BLUE, width=1, opacity=0.4)])
    x = layout.positions + np.linspace(-0.25, 0.25, len(rows))[:, None]
    ticks = [(at, shortened(name, 14)) for at, name in zip(layout.positions, layout.names, strict=True)]
    known = ~np.isnan(rows)
    return Plot(
        title, "", "Value", [Dots(x[known], rows[known], Style("", BLUE))], x_ticks=ticks, slanted=True
    )
