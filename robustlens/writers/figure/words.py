"""The words inside the axes, which are written once the layout is settled."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from algorithms.numerics.arrays import Array
from robustlens.plots.labels import place_labels
from robustlens.plots.spec import Caption, Dots, Plot
from robustlens.wording import shortened
from robustlens.writers.figure.inks import Inks

# Behind a name, it fades any line that would strike it through.
VEIL = {"facecolor": "white", "alpha": 0.8, "linewidth": 0, "pad": 0}


def printable(text: str) -> str:
    """No font has control characters, and SVG forbids them."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", text)


def placed(values: Any, plot: Plot) -> Any:
    return 10.0 ** np.asarray(values) if plot.log else values


def all_words(plot: Plot) -> str:
    words = [plot.title, plot.x_title, plot.y_title, *(style.name for style in plot.legend())]
    words += [name for _, name in (*(plot.x_ticks or ()), *(plot.y_ticks or ()))]
    if plot.x_ruler and plot.x_range:
        words += [name for _, name in plot.x_ruler(plot.x_range, 50)]
    words += [layer.text for layer in plot.layers if isinstance(layer, Caption)]
    words += [text for layer in plot.layers if isinstance(layer, Dots) for text in layer.texts]
    return "".join([*words, *(map(plot.cloud.label, plot.cloud.named) if plot.cloud else ())])


def write_corners(axes: Axes, plot: Plot) -> list[Bbox]:
    """The room that they take. They lie under the points, which matter more."""
    boxes = []
    for name, (x, y) in zip(plot.corners, ((0, 0), (1, 0), (0, 1), (1, 1)), strict=False):
        words = axes.text(
            0.01 + 0.98 * x,
            0.01 + 0.98 * y,
            name,
            transform=axes.transAxes,
            ha=("left", "right")[x],
            va=("bottom", "top")[y],
            color="0.45",
            bbox=VEIL | {"alpha": 1},
            in_layout=False,
            zorder=1.8,
        )
        if (excess := words.get_window_extent().width / (0.47 * axes.bbox.width)) > 1:
            words.set_fontsize(rcParams["font.size"] / excess)
        boxes.append(words.get_window_extent())
    return boxes


def write_captions(axes: Axes, plot: Plot, inks: Inks) -> None:
    left, right = axes.get_xlim()
    for caption in (layer for layer in plot.layers if isinstance(layer, Caption)):
        words = axes.annotate(
            "",
            (0, 1),
            (3, -3 - 1.33 * rcParams["font.size"] * caption.line),
            xycoords=axes.get_xaxis_transform(),
            textcoords="offset points",
            va="top",
            color=caption.color if caption.color and not inks.grey else "0.3",
            fontweight="bold" if caption.color else "normal",
            bbox=VEIL if caption.color else None,
            annotation_clip=False,
            in_layout=False,
        )

        def width(text: str, words: Any = words) -> float:
            words.set_text(printable(text))
            return (words.get_window_extent().width + 6) * (right - left) / axes.bbox.width

        if caption.until is None and width(caption.text) > right - left:
            caption = replace(caption, x=left, until=right)
        start, text = caption.placed((left, right), width)
        words.xy = start, 1
        words.set_text(printable(text))


def name_points(axes: Axes, plot: Plot, taken: list[Bbox]) -> None:
    if not ((cloud := plot.cloud) and cloud.named):
        return

    def points(rows: Any) -> Array:
        return axes.transData.transform(placed(np.column_stack([cloud.x[rows], cloud.y[rows]]), plot))

    size = rcParams["font.size"] * 8 / 9
    names = (printable(shortened(cloud.label(row), 40)) for row in cloud.named)
    texts = [axes.text(0, 0, name, size=size, ha="center", va="center", bbox=VEIL) for name in names]
    taken = [*taken, *(text.get_window_extent() for text in axes.texts if text not in texts)]
    written = [
        np.linspace((b.x0, b.y0 + b.height * at), (b.x1, b.y0 + b.height * at), 30)
        for b in taken
        for at in (0.2, 0.8)
    ]
    centers = place_labels(
        points(list(cloud.named)) - axes.bbox.p0,
        1 + np.array([text.get_window_extent().size for text in texts]),
        (axes.bbox.width, axes.bbox.height),
        np.vstack([points(cloud.worst_first[:1000]), *written]) - axes.bbox.p0,
        gap=size / 2,
    )
    for index, text in enumerate(texts):
        if index in centers:
            text.set(
                position=tuple(centers[index] / axes.bbox.size), transform=axes.transAxes, in_layout=False
            )
        else:
            text.remove()
