"""Drawing a described plot with matplotlib, for print."""

import threading
import warnings
from io import BytesIO
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, NullFormatter

from algorithms.numerics.arrays import Array, evenly_spaced
from robustlens.plots.labels import place_labels
from robustlens.plots.spec import (
    Band,
    Bars,
    Caption,
    Cloud,
    Curve,
    Dots,
    Guide,
    Layer,
    Picture,
    Plot,
    Scale,
    Sheaf,
    Span,
    Style,
    colored,
    outline,
    with_room,
)
from robustlens.wording import shortened

WIDTH, HEIGHT, INCHES_PER_NAME = 6.5, 4.4, 0.17
SMALLEST_TYPE = 5.5
MARKERS = {
    "circle": "o",
    "diamond": "D",
    "square": "s",
    "triangle": "^",
    "star": "*",
    "cross": "X",
    "none": "",
}
LINES: dict[str, Any] = {"line": "-", "dashes": "--", "dots": ":"}
# Beyond this, points go into vector files as one image; and beyond the second, the regular ones are thinned.
MOST_VECTOR_POINTS, MOST_POINTS = 5000, 100_000
SETTINGS: Any = {
    "text.parse_math": False,  # or a label between dollar signs would be read as mathematics
    "font.size": 9,
    "legend.columnspacing": 1.2,
    "legend.handletextpad": 0.3,
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
}
# Behind a name, it fades any line that would strike it through.
VEIL = {"facecolor": "white", "alpha": 0.8, "linewidth": 0, "pad": 0}
_one_at_a_time = threading.Lock()  # matplotlib's settings are global


def rendered(
    plot: Plot, kind: str = "png", inches: tuple[float, float] | None = None, dpi: int = 300
) -> bytes:
    inches = inches or (
        WIDTH,
        max(HEIGHT, 1 + (plot.slanted or plot.upright) + INCHES_PER_NAME * len(plot.y_ticks or ())),
    )
    with _one_at_a_time, matplotlib.rc_context(SETTINGS), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(inches, dpi=72, layout="constrained")
        FigureCanvasAgg(figure)
        axes = figure.add_subplot()
        for layer in plot.layers:
            _draw(axes, layer, plot)
        _frame(axes, plot)
        if plot.scale:
            _draw_scale(figure, axes, plot.scale)
        if plot.upright:
            _name_columns(figure, axes, plot)
        if entries := plot.legend():
            names, room = [shortened(style.name, 34) for style in entries], int(inches[0] * 15)  # in letters
            lengths = [len(name) + 6 for name in names]
            across = len(names) if sum(lengths) <= room else max(1, room // max(lengths))
            figure.legend(
                list(map(_handle, entries)), names, loc="outside lower center", ncols=across, frameon=False
            )
        if captions := [layer for layer in plot.layers if isinstance(layer, Caption)]:
            _write_captions(figure, axes, captions)
        if plot.cloud and plot.cloud.named:
            _name_points(figure, axes, plot, plot.cloud)
        buffer = BytesIO()
        figure.savefig(buffer, format=kind, dpi=dpi)
        return buffer.getvalue()


def _placed(values: Any, plot: Plot) -> Any:
    return 10.0 ** np.asarray(values) if plot.log else values


def _draw(axes: Axes, layer: Layer, plot: Plot) -> None:
    match layer:
        case Cloud():
            worst, rest = np.split(layer.worst_first, [MOST_POINTS // 2])
            rows = np.r_[worst, rest[evenly_spaced(len(rest), MOST_POINTS // 2)]]
            for group in np.unique(layer.groups[rows]):
                members = rows[layer.groups[rows] == group]
                _dots(
                    axes,
                    _placed(layer.x[members], plot),
                    _placed(layer.y[members], plot),
                    layer.styles[group],
                    len(rows),
                )
        case Dots():
            _dots(axes, layer.x, layer.y, layer.style, len(layer.x))
            for text, x, y in zip(layer.texts, layer.x, layer.y, strict=False):
                axes.annotate(text, (x, y), (0, 4), textcoords="offset points", ha="center", fontsize=8)
        case Curve():
            dashes = "--" if layer.dashed else "-"
            axes.plot(
                layer.x,
                layer.y,
                dashes,
                color=layer.color,
                linewidth=0.8 * layer.width,
                alpha=layer.opacity,
                zorder=1,
            )
        case Band():
            axes.fill_between(
                layer.x, layer.low, layer.high, color=layer.color, alpha=layer.opacity, linewidth=0
            )
        case Span():
            axes.axvspan(layer.low, layer.high, color=layer.color, alpha=layer.opacity, linewidth=0, zorder=2)
        case Sheaf():
            _curves(axes, layer, plot)
        case Bars():
            (axes.barh if layer.horizontal else axes.bar)(
                layer.x, layer.heights, layer.width, color=layer.color
            )
        case Guide():
            line = axes.axvline if layer.vertical else axes.axhline
            line(_placed(layer.value, plot), color=layer.color or "0.4", linestyle="--", linewidth=0.8)
        case Picture():
            height, width = layer.pixels.shape[:2]
            extent = (layer.left, layer.left + width, 0, height)
            axes.imshow(colored(layer), extent=extent, interpolation="nearest", aspect="auto")


def _curves(axes: Axes, sheaf: Sheaf, plot: Plot) -> None:
    stretches = sheaf.stretches(plot.x_range or (-np.inf, np.inf))
    for curve in sheaf.drawn:
        style = sheaf.styles[sheaf.groups[curve]]
        for stretch in stretches:
            axes.plot(
                *outline(sheaf.x[stretch], sheaf.values[curve, stretch], 4000),
                LINES[style.symbol],
                color=style.color,
                linewidth=0.6,
                alpha=sheaf.opacity,
                zorder=1,
                rasterized=len(sheaf.drawn) * len(sheaf.x) > MOST_POINTS,
            )


def _dots(axes: Axes, x: Array, y: Array, style: Style, crowd: int) -> None:
    if style.symbol != "none":
        size = 5 if crowd <= 500 else 3 if crowd <= MOST_VECTOR_POINTS else 1.5
        axes.plot(x, y, **_look(style, size), alpha=0.85, rasterized=crowd > MOST_VECTOR_POINTS)


def _look(style: Style, size: float) -> dict[str, Any]:
    return {
        "linestyle": "none",
        "marker": MARKERS[style.symbol],
        "markersize": size * (1.7 if style.symbol == "star" else 1),
        "color": style.color,
        "markerfacecolor": "none" if style.hollow else style.color,
        "markeredgewidth": 1 if style.hollow else 0.5 * (style.symbol == "star"),
        "markeredgecolor": style.color if style.hollow else "black",
        "zorder": 2 + (style.symbol == "star"),
    }


def _handle(style: Style) -> Line2D:
    if style.symbol in MARKERS:
        return Line2D([], [], **_look(style, 6))
    return Line2D([], [], color=style.color, linestyle=LINES[style.symbol])


def _frame(axes: Axes, plot: Plot) -> None:
    axes.set_title(plot.title, loc="left", fontweight="bold")
    axes.set(xlabel=plot.x_title, ylabel=plot.y_title)
    if plot.log:
        axes.set(xscale="log", yscale="log")
    sides = (
        (axes.xaxis, plot.x_ticks, plot.x_range, axes.set_xlim),
        (axes.yaxis, plot.y_ticks, plot.y_range, axes.set_ylim),
    )
    for axis, ticks, reach, set_limits in sides:
        if plot.log:
            axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
            axis.set_minor_formatter(NullFormatter())
        if ticks is not None and not (plot.upright and axis is axes.xaxis):
            axis.set_ticks([at for at, _ in ticks], [name for _, name in ticks])
        if reach:
            set_limits(*_placed(reach, plot))
    across, up = axes.figure.bbox.size
    for axis, ruler, most in ((axes.xaxis, plot.x_ruler, across / 65), (axes.yaxis, plot.y_ruler, up / 30)):
        if ruler:
            start, end = axis.get_view_interval()
            ticks = ruler((start, end), most)
            axis.set_ticks([at for at, _ in ticks], [name for _, name in ticks])
    if plot.backwards:
        axes.invert_xaxis()
    if plot.slanted:
        axes.tick_params("x", labelrotation=90)
    if plot.equal:
        axes.set_aspect("equal")
    if plot.bare:
        axes.set_axis_off()
    for name, (x, y) in zip(plot.corners, ((0, 0), (1, 0), (0, 1), (1, 1)), strict=False):
        side, level = ("left", "right")[x], ("bottom", "top")[y]
        place = 0.01 + 0.98 * x, 0.01 + 0.98 * y
        axes.text(*place, name, transform=axes.transAxes, ha=side, va=level, color="0.45", bbox=VEIL)


def _draw_scale(figure: Figure, axes: Axes, scale: Scale) -> None:
    places, names = zip(*scale.ticks, strict=True)
    colors = ScalarMappable(Normalize(places[0], places[-1]), ListedColormap(colored(scale.ramp)[:, 0] / 255))
    figure.colorbar(colors, ax=axes, label=scale.title, aspect=35, pad=0.02).set_ticks(places, labels=names)


def _name_columns(figure: Figure, axes: Axes, plot: Plot) -> None:
    figure.draw_without_rendering()  # settles the layout, in units of one point
    left, right = axes.get_xlim()
    pitch = axes.bbox.width / (right - left)
    size = min(pitch, 9) if pitch >= SMALLEST_TYPE else 7
    ticks = with_room(
        plot.x_ticks or (), (left, right), axes.bbox.width / (size - 0.01 if size <= pitch else 10)
    )
    axes.set_xticks([at for at, _ in ticks], [name for _, name in ticks], rotation=90, fontsize=size)


def _write_captions(figure: Figure, axes: Axes, captions: list[Caption]) -> None:
    figure.draw_without_rendering()  # settles the layout, in units of one point
    left, right = axes.get_xlim()
    for caption in captions:
        words = axes.annotate(
            "",
            (0, 1),
            (3, -3 - 12 * caption.line),
            xycoords=axes.get_xaxis_transform(),
            textcoords="offset points",
            va="top",
            color=caption.color or "0.3",
            fontweight="bold" if caption.color else "normal",
            bbox=VEIL if caption.color else None,
            annotation_clip=False,
            in_layout=False,
        )

        def width(text: str, words: Any = words) -> float:
            words.set_text(text)
            return (words.get_window_extent().width + 6) * (right - left) / axes.bbox.width

        start, text = caption.placed((left, right), width)
        words.xy = start, 1
        words.set_text(text)


def _name_points(figure: Figure, axes: Axes, plot: Plot, cloud: Cloud) -> None:
    figure.draw_without_rendering()  # settles the layout, in units of one point

    def points(rows: Any) -> Array:
        return (
            axes.transData.transform(_placed(np.column_stack([cloud.x[rows], cloud.y[rows]]), plot))
            - axes.bbox.p0
        )

    texts = [
        axes.text(0, 0, shortened(cloud.label(row), 24), fontsize=8, ha="center", va="center", bbox=VEIL)
        for row in cloud.named
    ]
    sizes = 1 + np.array([text.get_window_extent().size for text in texts])
    centers = place_labels(
        points(list(cloud.named)),
        sizes,
        (axes.bbox.width, axes.bbox.height),
        points(cloud.worst_first[:1000]),
        gap=4,
    )
    for index, text in enumerate(texts):
        if index in centers:
            text.set(
                position=tuple(centers[index] / axes.bbox.size), transform=axes.transAxes, in_layout=False
            )
        else:
            text.remove()
