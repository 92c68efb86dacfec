"""Drawing a described plot with matplotlib, for print."""

import logging
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib import style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from algorithms import InputError
from robustlens.plots.page import MM_PER_INCH, USUAL_PAGE, Page
from robustlens.plots.spec import Plot
from robustlens.readers.own import SOFTWARE
from robustlens.writers.figure.frame import draw_frame, draw_legend, draw_scale, lay_out
from robustlens.writers.figure.inks import Inks
from robustlens.writers.figure.layers import draw_layer
from robustlens.writers.figure.words import all_words, name_points, write_captions, write_corners
from robustlens.writers.fonts import fonts_for, lacking

SETTINGS: dict[str, Any] = {
    "text.parse_math": False,  # or a label between dollar signs would be read as mathematics
    "text.hinting": "no_hinting",  # so that words measure the same at every resolution
    "legend.columnspacing": 1.2,
    "legend.handletextpad": 0.3,
    "legend.labelspacing": 0.3,
    "legend.borderpad": 0,
    "hatch.linewidth": 0.5,
    "svg.fonttype": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
}
(MAKER := PngInfo()).add_text("Software", SOFTWARE)
TIFF: dict[str, Any] = {"format": "tiff", "compression": "tiff_lzw", "software": SOFTWARE}
PICTURES: dict[str, dict[str, Any]] = {"png": {"format": "png", "pnginfo": MAKER}, "tiff": TIFF, "tif": TIFF}
_one_at_a_time = threading.Lock()  # matplotlib's settings are global
_add_font = cache(fontManager.addfont)


def rendered(plot: Plot, kind: str = "png", page: Page = USUAL_PAGE) -> bytes:
    with _one_at_a_time, _quietly(), style.context(_settings(plot, page), after_reset=True):
        figure = _drawn(plot, page)
        buffer = BytesIO()
        if kind in PICTURES:
            # A hair more, since matplotlib rounds the pixels down.
            figure.set(dpi=page.dpi, size_inches=(np.array(page.pixels(plot)) + 1e-3) / page.dpi)
            (canvas := FigureCanvasAgg(figure)).draw()
            picture = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("L" if page.grey else "RGB")
            picture.save(buffer, dpi=(page.dpi, page.dpi), **PICTURES[kind])
        else:
            figure.savefig(buffer, format=kind, dpi=page.dpi)
        return buffer.getvalue()


@contextmanager
def _quietly() -> Iterator[None]:
    # It would complain of each bold title that a CJK font has only one weight.
    log = logging.getLogger("matplotlib.font_manager")
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            warnings.filterwarnings("ignore", "constrained_layout not applied")
            yield
    finally:
        log.setLevel(level)


def _settings(plot: Plot, page: Page) -> Any:
    """What differs from matplotlib's defaults. The user's own settings play no part."""
    fonts = fonts_for(lacking(all_words(plot)))
    for font in fonts:
        _add_font(font.path)
    return SETTINGS | {
        "font.size": page.points,
        "font.family": ["sans-serif", *(font.family for font in fonts)],
        "pdf.fonttype": 42 if all(font.truetype for font in fonts) else 3,  # 42 holds only TrueType
    }


def _drawn(plot: Plot, page: Page) -> Figure:
    """At 72 dpi, so that all is measured in points."""
    width, height = page.millimetres(plot)
    figure = Figure((width / MM_PER_INCH, height / MM_PER_INCH), dpi=72, layout="constrained")
    FigureCanvasAgg(figure)
    axes = figure.add_subplot()
    inks = Inks(plot, page.grey)
    for layer in plot.layers:
        draw_layer(axes, layer, plot, inks)
    draw_frame(axes, plot)
    if plot.scale:
        draw_scale(figure, axes, plot.scale, inks)
    if page.legend and plot.legend():
        draw_legend(figure, plot, inks)
    lay_out(axes, plot)
    if page.size and page.must_fit and _overhang(figure) > page.points:
        raise InputError(
            f"“{plot.title}” does not fit a figure size of {width:g} × {height:g} mm "
            f"with type of {page.points:g} points. Make the figure larger."
        )
    write_captions(axes, plot, inks)
    name_points(axes, plot, write_corners(axes, plot))
    return figure


def _overhang(figure: Figure) -> float:
    """How far the drawing reaches beyond the page, in points."""
    used = figure.get_tightbbox()
    return -72 * np.r_[used.p0, figure.get_size_inches() - used.p1].min()
