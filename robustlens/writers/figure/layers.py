"""The marks inside the axes, and their likenesses in the legend."""

from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from algorithms.numerics.arrays import Array, evenly_spaced
from robustlens.plots.spec import (
    MISSING,
    Band,
    Bars,
    Cloud,
    Curve,
    Dots,
    Guide,
    Layer,
    Picture,
    Plot,
    Span,
    Style,
    Tiles,
    Traces,
    outline,
    tile_colors,
)
from robustlens.writers.figure.inks import Ink, Inks
from robustlens.writers.figure.words import placed, printable

MARKERS = {"circle": "o", "diamond": "D", "square": "s", "triangle": "^", "star": "*", "cross": "X"}
GAP: dict[str, Any] = {"linestyle": "none", "marker": "x", "markersize": 3, "color": "black", "mew": 0.6}
LINES = {"dashes": "--", "dots": ":"}
MOST_VECTOR_POINTS = 5000  # beyond this, points go into vector files as one image
MOST_POINTS = 100_000  # beyond this, the regular ones are thinned


def draw_layer(axes: Axes, layer: Layer, plot: Plot, inks: Inks) -> None:
    match layer:
        case Cloud(tiles=Tiles() as tiles):
            _mosaic(axes, layer, tiles, inks)
        case Cloud():
            _cloud(axes, layer, plot, inks)
        case Dots():
            _dots(axes, placed(layer.x, plot), placed(layer.y, plot), layer.style, len(layer.x), inks)
            for text, x, y in zip(layer.texts, layer.x, layer.y, strict=False):
                words = "\n".join(map(printable, text.split("\n")))
                axes.annotate(words, (x, y), (0, 4), textcoords="offset points", ha="center", size="small")
        case Curve():
            look = _line(Style("", layer.color, "dashes" if layer.dashed else "line"), inks)
            axes.plot(layer.x, layer.y, **look, linewidth=0.8 * layer.width, alpha=layer.opacity, zorder=1)
        case Band():
            area = _area(inks[layer.color])
            axes.fill_between(layer.x, layer.low, layer.high, **area, alpha=layer.opacity)
        case Span():
            axes.axvspan(layer.low, layer.high, **_area(inks[layer.color]), alpha=layer.opacity, zorder=2)
        case Traces():
            _curves(axes, layer, plot, inks)
        case Bars():
            bars = axes.barh if layer.horizontal else axes.bar
            bars(layer.x, layer.heights, layer.width, **_area(inks[layer.color]))
        case Guide():
            line = axes.axvline if layer.vertical else axes.axhline
            color = inks[layer.color or "0.4"].line_color
            line(placed(layer.value, plot), color=color, linestyle="--", linewidth=0.8, zorder=1.5)
        case Picture():
            height, width = layer.pixels.shape[:2]
            extent = (layer.left, layer.left + width, 0, height)
            axes.imshow(inks.pixels(layer), extent=extent, interpolation="nearest", aspect="auto")
            if inks.grey and layer.signed:  # every grey stands for a value, so gaps need a mark
                lines, columns = np.nonzero(np.isnan(layer.pixels))
                axes.plot(layer.left + columns + 0.5, height - lines - 0.5, **GAP)


def likeness(style: Style, plot: Plot, inks: Inks) -> Artist:
    if inks.grey and style is MISSING:
        return Line2D([], [], **GAP)
    for layer in plot.layers:
        if isinstance(layer, Band | Bars | Span) and layer.name == style.name:
            return Patch(**_area(inks[style.color]), alpha=1 if isinstance(layer, Bars) else layer.opacity)
    if style.symbol in MARKERS:
        return Line2D([], [], **_marker(style, 6, inks))
    return Line2D([], [], **_line(style, inks))


def _cloud(axes: Axes, cloud: Cloud, plot: Plot, inks: Inks) -> None:
    worst, rest = np.split(cloud.worst_first, [MOST_POINTS // 2])
    rows = np.r_[worst, rest[evenly_spaced(len(rest), MOST_POINTS // 2)]]
    groups, sizes = np.unique(cloud.groups[rows], return_counts=True)
    strengths = np.array([cloud.styles[group].strength for group in groups])
    # The strong lie on the faded, and the few on the many. On a colour scale, the high lie on the low.
    for group in groups if plot.scale else groups[np.lexsort((-sizes, strengths))]:
        members = rows[cloud.groups[rows] == group]
        x = placed(cloud.x[members], plot)
        y = placed(cloud.y[members], plot)
        _dots(axes, x, y, cloud.styles[group], len(rows), inks)


def _mosaic(axes: Axes, cloud: Cloud, tiles: Tiles, inks: Inks) -> None:
    styles = [replace(style, color=to_hex(inks[style.color].color)) for style in cloud.styles]
    pixels = tile_colors(replace(cloud, styles=styles), tiles)
    axes.imshow(pixels, extent=(*tiles.across, *tiles.up), origin="lower", interpolation="nearest")


def _curves(axes: Axes, traces: Traces, plot: Plot, inks: Inks) -> None:
    stretches = traces.stretches(plot.x_range or (-np.inf, np.inf))
    for curve in traces.drawn:
        for stretch in stretches:
            axes.plot(
                *outline(traces.x[stretch], traces.values[curve, stretch], 4000),
                **_line(traces.styles[traces.groups[curve]], inks),
                linewidth=0.6,
                alpha=traces.opacity,
                zorder=1,
                rasterized=len(traces.drawn) * len(traces.x) > MOST_POINTS,
            )


def _dots(axes: Axes, x: Array, y: Array, style: Style, crowd: int, inks: Inks) -> None:
    if style.symbol != "none":
        size = 5 if crowd <= 500 else 3 if crowd <= MOST_VECTOR_POINTS else 1.5
        opacity = 1 if inks.grey else 0.7 if style.symbol == "star" else 0.85  # overlaps would change a tone
        axes.plot(x, y, **_marker(style, size, inks), alpha=opacity, rasterized=crowd > MOST_VECTOR_POINTS)


def _marker(style: Style, size: float, inks: Inks) -> dict[str, Any]:
    ink = inks[style.color]
    size = size * rcParams["font.size"] / 9
    rim = size / 14 if inks.grey else 0
    color = _paled(ink.color, style.strength)
    return {
        "linestyle": "none",
        "marker": MARKERS[style.symbol],
        "markersize": size * (1.5 if style.symbol == "star" else 1),
        "fillstyle": ink.fill,
        "markerfacecolor": "none" if style.hollow else color,
        "markerfacecoloralt": "none" if style.hollow else _paled(ink.contrast, style.strength),
        "markeredgewidth": 1 if style.hollow else rim,
        "markeredgecolor": _paled("0.2", style.strength) if rim and not style.hollow else color,
    }


def _paled(color: str, strength: float) -> str | tuple[float, ...]:
    return color if strength == 1 else tuple(1 - strength * (1 - channel) for channel in to_rgb(color))


def _line(style: Style, inks: Inks) -> dict[str, Any]:
    ink = inks[style.color]
    return {"color": ink.line_color, "linestyle": LINES.get(style.symbol, ink.dashes)}


def _area(ink: Ink) -> dict[str, Any]:
    return {"facecolor": ink.color, "hatch": ink.hatch, "edgecolor": ink.contrast, "linewidth": 0}
