"""The plots of a model's components."""

from dataclasses import replace

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.data.layout import Kind, Layout
from robustlens.plots.spec import (
    BLUE,
    GREY,
    PALETTE,
    Bars,
    Curve,
    Dots,
    Guide,
    Layer,
    Picture,
    Plot,
    Style,
    Ticks,
    outline,
    padded,
)
from robustlens.results.run import Model
from robustlens.wording import shortened

MOST_NAMED_VARIABLES = 40
MOST_LOADINGS = 6


def scree_plot(model: Model, flagged: dict[int, int] | None = None) -> Plot:
    shares = 100 * model.spectrum
    x, k = np.arange(1.0, len(shares) + 1), model.k
    layers: list[Layer] = [Bars(x[:k], shares[:k], BLUE, "in the model")]
    if len(shares) > k:
        layers.append(Bars(x[k:], shares[k:], GREY, "left out"))
    if flagged:
        at = np.array(list(flagged))
        layers.append(
            Dots(at, shares[at - 1], Style("", GREY, "none"), [f"{count:,}" for count in flagged.values()])
        )
    ticks = [(at, f"{at:.0f}") for at in x[:: 1 + len(x) // 25]]
    return Plot(
        model.titled("Scree plot"),
        "Component",
        "Variance explained (%)",
        layers,
        x_ticks=ticks,
        y_range=padded(shares, 0, below=0, above=0.15),
    )


def loadings_plot(model: Model, chosen: list[int] | None = None) -> Plot:
    """Bars, curves or pictures, to suit the data."""
    layout, chosen = model.layout, chosen or list(range(min(model.k, MOST_LOADINGS)))
    loadings, names = model.projection.components[chosen], [model.component_names[index] for index in chosen]
    if layout.image_shape:
        return picture_row(model.titled("Loadings"), [signed_picture(row, layout) for row in loadings], names)
    colors = [PALETTE[(index + 4) % len(PALETTE)] for index in chosen]
    if layout.kind == Kind.SPECTRA or len(layout.names) > MOST_NAMED_VARIABLES:
        curves = [
            Curve(*outline(layout.positions, row), color, name)
            for row, color, name in zip(loadings, colors, names, strict=True)
        ]
        return Plot(model.titled("Loadings"), layout.axis_title, "Loading", [Guide(0), *curves])
    width, places = 0.8 / len(chosen), -np.arange(len(layout.names))
    bars = [
        Bars(places + 0.4 - (order + 0.5) * width, row, color, name, width, horizontal=True)
        for order, (row, color, name) in enumerate(zip(loadings, colors, names, strict=True))
    ]
    return Plot(
        model.titled("Loadings"),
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
    names = Dots(lefts + width / 2, np.full(len(lefts), height), Style("", GREY, "none"), captions)
    return Plot(
        title,
        layers=[*placed, names],
        equal=True,
        bare=True,
        x_range=(0, lefts[-1] + width),
        y_range=(0, 1.3 * height),
    )
