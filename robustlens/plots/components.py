"""The plots of a model's components."""

from dataclasses import replace

import numpy as np

from algorithms.diagnosis.cross_validation import best_k
from algorithms.numerics.arrays import Array
from robustlens.data.layout import Kind, Layout
from robustlens.plots.curves import along, spectral_plot
from robustlens.plots.ends import ends_plot
from robustlens.plots.spec import (
    BLUE,
    GREY,
    ORANGE,
    PALETTE,
    VERMILION,
    Bars,
    Curve,
    Dots,
    Guide,
    Layer,
    Picture,
    Plot,
    Style,
    Ticks,
    padded,
)
from robustlens.results.model import Part
from robustlens.wording import shortened

MOST_NAMED_VARIABLES = 40
MOST_LOADINGS = 6


def scree_plot(part: Part) -> Plot:
    shares = 100 * part.variance_ratios
    x = np.arange(1.0, len(shares) + 1)
    k = part.k
    total = np.cumsum(shares)
    layers: list[Layer] = [Bars(x[:k], shares[:k], BLUE, "in the model")]
    if len(shares) > k:
        layers.append(Bars(x[k:], shares[k:], GREY, "left out"))
    layers += [
        Curve(x, total, ORANGE, "cumulative"),
        Dots(x, total, Style("", ORANGE)),
        Dots(x[[k - 1]], total[[k - 1]] + 1, Style("", ORANGE, "none"), [f"{total[k - 1]:.1f}%"]),
    ]
    return Plot(
        part.titled("Scree plot"),
        "Component",
        "Variance explained (%)",
        layers,
        x_ticks=_k_ticks(len(x)),
        y_range=padded(total, 0, 100, below=0, above=0.18),
    )


def errors_plot(part: Part, errors: Array) -> Plot:
    """`errors` are cross-validated, for k = 1, 2, …"""
    x = np.arange(1.0, len(errors) + 1)
    y = 100 * errors
    best = best_k(errors)
    lowest = Style(f"{'lowest' if best < len(x) else 'still falling'} at k = {best}", VERMILION, "diamond")
    # With nearly as many components as variables, the error soars, and would flatten the rest.
    in_view = np.minimum(y, 1.5 * y[:best].max())
    return Plot(
        part.titled("Cross-validation"),
        "Components",
        "Error (%)",
        [
            Curve(x, y, BLUE),
            Dots(np.delete(x, best - 1), np.delete(y, best - 1), Style("", BLUE)),
            Dots(x[[best - 1]], y[[best - 1]], lowest),
        ],
        x_ticks=_k_ticks(len(x)),
        x_range=(0.4, len(x) + 0.6),
        y_range=padded(in_view, below=0.12, above=0.12),
    )


def flags_plot(part: Part, flagged: dict[int, int]) -> Plot:
    """How many samples each number of components would flag."""
    x, counts = np.array(sorted(flagged.items())).T
    own = x == part.k
    bars = [Bars(x[at], counts[at], color) for at, color in ((own, BLUE), (~own, GREY)) if at.any()]
    return Plot(
        "Samples flagged",
        "Components",
        "Samples",
        [
            *bars,
            Dots(
                x, counts, Style("", GREY, "none"), [f"{count:,}" for count in counts if counts.max() < 100]
            ),
        ],
        x_ticks=_k_ticks(int(x.max())),
        x_range=(0.4, x.max() + 0.6),
        y_range=padded(counts, 0, 1, below=0, above=0.45),
    )


def _k_ticks(most: int) -> Ticks:
    return [(float(k), str(k)) for k in range(1, most + 1, 1 + (most - 1) // 12)]


def loadings_plot(part: Part, chosen: list[int] | None = None) -> Plot:
    """Bars, curves or pictures, to suit the data."""
    layout = part.layout
    chosen = chosen or list(range(min(part.k, MOST_LOADINGS)))
    if part.appearance and part.appearance.album:
        return ends_plot(part, part.appearance.album, chosen)
    loadings = part.projection.components[chosen]
    names = [part.component_names[index] for index in chosen]
    if layout.image_shape:
        return picture_row(part.titled("Loadings"), [signed_picture(row, layout) for row in loadings], names)
    colors = [PALETTE[(index + 4) % len(PALETTE)] for index in chosen]
    if layout.kind == Kind.SPECTRA or len(layout.names) > MOST_NAMED_VARIABLES:
        curves = [
            Curve(*along(layout, row), color, name)
            for row, color, name in zip(loadings, colors, names, strict=True)
        ]
        return spectral_plot(part.titled("Loadings"), layout, "Loading", [Guide(0), *curves])
    width = 0.8 / len(chosen)
    places = -np.arange(len(layout.names))
    bars = [
        Bars(places + 0.4 - (order + 0.5) * width, row, color, name, width, horizontal=True)
        for order, (row, color, name) in enumerate(zip(loadings, colors, names, strict=True))
    ]
    return Plot(
        part.titled("Loadings"),
        "Loading",
        "",
        [Guide(0, vertical=True), *bars],
        y_ticks=name_ticks(places, layout.names),
    )


def name_ticks(places: Array, names: tuple[str, ...] | list[str], letters: int = 20) -> Ticks:
    return [(float(place), shortened(name, letters)) for place, name in zip(places, names, strict=True)]


def signed_picture(values: Array, layout: Layout, reach: float | None = None) -> Picture:
    """Values of either sign, one for each pixel; colour channels are averaged."""
    assert layout.image_shape
    pixels = values.reshape(*layout.image_shape[:2], -1).mean(axis=2)
    reach = reach or float(np.abs(pixels).max()) or 1
    return Picture(pixels, -reach, reach, signed=True)


def picture_row(title: str, pictures: list[Picture], captions: list[str]) -> Plot:
    """Pictures of one size, side by side."""
    height, width = pictures[0].pixels.shape[:2]
    lefts = 1.08 * width * np.arange(len(pictures))
    placed = [replace(picture, left=left) for picture, left in zip(pictures, lefts, strict=True)]
    more_lines = max((caption.count("\n") for caption in captions), default=0)
    names = Dots(lefts + width / 2, np.full(len(lefts), height), Style("", GREY, "none"), captions)
    return Plot(
        title,
        layers=[*placed, names],
        equal=True,
        bare=True,
        x_range=(0, lefts[-1] + width),
        y_range=(0, (1.3 + 0.18 * more_lines) * height),
    )
