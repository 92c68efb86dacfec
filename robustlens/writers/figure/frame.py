"""What surrounds the marks: axes, titles, legend and colour scale, each fitted to the room that it has."""

import textwrap
from itertools import pairwise
from math import ceil

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from robustlens.plots.spec import Plot, Scale, Ticks, with_room
from robustlens.wording import shortened
from robustlens.writers.figure.inks import Inks
from robustlens.writers.figure.layers import likeness
from robustlens.writers.figure.words import placed, printable

SMALLEST_TYPE = 5.0


def draw_frame(axes: Axes, plot: Plot) -> None:
    if plot.log:
        axes.set(xscale="log", yscale="log")
    across, up = axes.figure.bbox.size / rcParams["font.size"]
    if plot.equal:  # the axes may be far narrower than the page
        across = min(across, up)
    sides = (
        (axes.xaxis, plot.x_ticks, plot.x_range, axes.set_xlim, plot.x_ruler, across / 7.2),
        (axes.yaxis, plot.y_ticks, plot.y_range, axes.set_ylim, plot.y_ruler, up / 3.3),
    )
    for axis, ticks, reach, set_limits, ruler, most in sides:
        if plot.log:
            axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
            axis.set_minor_formatter(NullFormatter())
        if ticks is not None:
            _set_ticks(axis, ticks[:60])  # enough to reserve their room; `fit_names` makes the choice
        if reach:
            set_limits(*placed(reach, plot))
        if plot.log and reach and reach[1] - reach[0] < 2.5:  # powers of ten alone would give no scale
            axis.set_major_locator(LogLocator(subs=(1, 2, 5), numticks=12))
        if ruler:
            start, end = axis.get_view_interval()
            _set_ruled_ticks(axis, ruler((start, end), most))
    if plot.backwards:
        axes.invert_xaxis()
    if plot.downward:
        axes.invert_yaxis()
    if plot.slanted or plot.upright:
        axes.tick_params("x", labelrotation=90)
    if plot.equal:
        axes.set_aspect(plot.stretch)
    if plot.bare:
        axes.set_axis_off()


def lay_out(axes: Axes, plot: Plot) -> None:
    """Settle the size of the axes. Measuring is the slow part of a figure, so it is done sparingly."""
    figure = axes.get_figure(root=True)
    assert figure is not None
    engine = ConstrainedLayoutEngine()
    measured = None
    for step in (write_titles, fit_names, write_titles):  # each depends on the room that the other leaves
        step(axes, plot)
        if (words := _words_around(axes)) != measured:
            engine.execute(figure)
            axes.apply_aspect()
            measured = words
    figure.set_layout_engine("none")


def _words_around(axes: Axes) -> list[object]:
    words: list[object] = [axes.get_title("left")]
    for axis in (axes.xaxis, axes.yaxis):
        words += [axis.label.get_text(), axis.get_major_locator(), axis.get_tick_params()]
    return words


def fit_names(axes: Axes, plot: Plot) -> None:
    """Names along an axis get smaller type where that makes room for all, and are thinned where not."""
    usual = rcParams["font.size"]
    for axis, ticks, ruler, length, stacked in (
        (axes.xaxis, plot.x_ticks, plot.x_ruler, axes.bbox.width, plot.slanted or plot.upright),
        (axes.yaxis, plot.y_ticks, plot.y_ruler, axes.bbox.height, True),
    ):
        if ticks and not ruler:
            low, high = sorted(axis.get_view_interval())
            places = sorted({at for at, _ in ticks})
            pitch = min((b - a for a, b in pairwise(places)), default=high - low) * length / (high - low)
            need = 1.02 if stacked else 0.65 * max(len(name) + 1 for _, name in ticks)  # in type sizes
            size = min(usual, pitch / need if pitch / need >= SMALLEST_TYPE else 7)
            gap = pitch * 0.999 if size * need <= pitch * 1.001 else size * need * 1.1
            _set_ticks(axis, with_room(ticks, (low, high), length / gap))
            axis.set_tick_params(labelsize=size)
    if plot.x_ticks is None and not (plot.x_ruler or plot.log or plot.bare):
        _thin_numbers(axes)


def _thin_numbers(axes: Axes) -> None:
    """Matplotlib allows each number three type sizes, however many digits it has."""
    places = axes.xaxis.get_majorticklocs()
    letters = max(map(len, axes.xaxis.get_major_formatter().format_ticks(list(places))))
    room = axes.bbox.width / (0.65 * (letters + 1) * rcParams["font.size"])
    if room < np.ptp(axes.get_xlim()) / abs(places[1] - places[0]):
        axes.locator_params("x", nbins=max(2, int(room)))


def write_titles(axes: Axes, plot: Plot) -> None:
    (width, height) = axes.figure.bbox.size
    box = axes.bbox
    across, up = (
        2 * min(mid, end - mid)
        for mid, end in ((box.x0 + box.width / 2, width), (box.y0 + box.height / 2, height))
    )
    title = axes.set_title("", loc="left", fontweight="bold")
    _wrap(title, plot.title, width - box.x0)
    if plot.sentence:
        heading = title.get_text()
        _wrap(title, plot.sentence, width - box.x0)
        title.set_text(f"{heading}\n{title.get_text()}")
    _wrap(axes.xaxis.label, plot.x_title, across)
    _wrap(axes.yaxis.label, plot.y_title, up)


def draw_legend(figure: Figure, plot: Plot, inks: Inks) -> None:
    """In as few lines as fit the width. Past a quarter of the height, its type gets smaller."""
    entries = plot.legend()
    marks = [likeness(style, plot, inks) for style in entries]
    names = [printable(shortened(style.name, 34)) for style in entries]
    legend = None
    for size in _type_sizes():
        for columns in sorted({ceil(len(names) / lines) for lines in range(1, len(names) + 1)}, reverse=True):
            if columns > 1 and 3 * size * columns > figure.bbox.width:
                continue
            if legend:
                legend.remove()
            legend = figure.legend(
                marks,
                names,
                loc="outside lower center",
                ncols=columns,
                frameon=False,
                fontsize=size,
                handlelength=2 if inks.grey else 1.5,
            )
            if (box := legend.get_window_extent()).width <= figure.bbox.width - 6:
                break
        if box.width <= figure.bbox.width - 6 and box.height <= figure.bbox.height / 4:
            return


def draw_scale(figure: Figure, axes: Axes, scale: Scale, inks: Inks) -> None:
    places, names = zip(*scale.ticks, strict=True)
    colors = ScalarMappable(
        Normalize(places[0], places[-1]), ListedColormap(inks.pixels(scale.ramp)[:, 0] / 255)
    )
    figure.colorbar(colors, ax=axes, label=scale.title, aspect=35, pad=0.02).set_ticks(places, labels=names)


def _type_sizes() -> list[float]:
    usual = rcParams["font.size"]
    return list(dict.fromkeys(max(share * usual, SMALLEST_TYPE) for share in (1, 0.85, 0.7)))


def _set_ticks(axis: Axis, ticks: Ticks) -> None:
    axis.set_ticks([at for at, _ in ticks], [printable(name) for _, name in ticks])


def _set_ruled_ticks(axis: Axis, ticks: Ticks) -> None:
    """A date stays on its own line, under its time."""
    names = ["\n".join(map(printable, name.splitlines())) for _, name in ticks]
    axis.set_ticks([at for at, _ in ticks], names)


def _wrap(label: Text, words: str, room: float) -> None:
    label.set_text(words := printable(words))
    letters = len(words)
    while letters > 4 and (length := max(label.get_window_extent().size)) > room - 6:
        letters = max(4, min(letters - 1, int(letters * room / length)))
        label.set_text(textwrap.fill(words, letters, max_lines=3, placeholder="…"))
