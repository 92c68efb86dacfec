"""The plots in which each point or arrow is a variable."""

from dataclasses import replace

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced, norms, unit_rows
from robustlens.data.layout import Kind
from robustlens.plots.spec import (
    BLUE,
    GREY,
    PURPLE,
    Cloud,
    Curve,
    Dots,
    Guide,
    Layer,
    Plot,
    Range,
    Style,
    padded,
)
from robustlens.results.model import Part
from robustlens.wording import shortened

MOST_ARROWS = 12
MOST_NAMES = 40
MOST_NAMES_IN_CROWD = 12
MOST_DOTS = 5000
LETTER = 7.2  # in pixels
LINE = 16  # of text, in pixels
PRINTED = (560.0, 330.0)  # the area in which such text looks as it does in an exported figure
# Where a name may go: at these gaps from its point, and at these angles from straight outwards.
GAPS = (5, 12, 22, 34, 48, 64, 84)
TURNS = np.radians([0, 25, -25, 50, -50, 75, -75, 100, -100, 140, -140, 180])

Area = tuple[float, float]


def loadings_map(part: Part, across: int = 0, up: int = 1, area: Area = PRINTED) -> Plot:
    """Each variable at its loadings on two components. Those far from the origin are named first."""
    layout = part.layout
    points = part.projection.components[[across, up]].T
    longest = np.argsort(-norms(points), kind="stable")
    shown = np.union1d(longest[: MOST_DOTS // 2], evenly_spaced(len(points), MOST_DOTS // 2))
    layers: list[Layer] = [Guide(0), Guide(0, vertical=True)]
    if layout.kind == Kind.SPECTRA:
        path = np.insert(points, list(layout.breaks), np.nan, axis=0)
        layers.append(Curve(path[:, 0], path[:, 1], BLUE, "neighbours in the spectrum", width=1, opacity=0.4))
    layers.append(Dots(points[shown, 0], points[shown, 1], Style("", BLUE)))
    x_range, y_range = (padded(values, 0, below=0.2, above=0.2) for values in points.T)
    scale = _pixels_per_unit(x_range, y_range, area)
    named = longest if len(points) <= MOST_NAMES else _far_apart(points * scale, longest)
    names = [layout.names[index] for index in named]
    layers += _names(points[named], names, points[shown], (x_range, y_range), scale)
    titles = [f"Loading on {part.component_names[index]}" for index in (across, up)]
    return Plot(part.titled("Loadings"), titles[0], titles[1], layers, x_range=x_range, y_range=y_range)


def can_show_arrows(part: Part) -> bool:
    return part.layout.kind == Kind.TABLE and part.k > 1


def with_arrows(scores: Plot, part: Part, across: int, up: int, area: Area = PRINTED) -> Plot:
    """Each arrow points where a sample would move if that variable rose. All are stretched alike."""
    assert scores.x_range and scores.y_range
    loadings = part.projection.components[[across, up]].T
    lengths = norms(loadings)
    longest = np.argsort(-lengths, kind="stable")[: min(MOST_ARROWS, np.count_nonzero(lengths))]
    spans = np.ptp([scores.x_range, scores.y_range], axis=1)
    tips = 0.36 * loadings[longest] / np.abs(loadings[longest] / spans).max()
    x_range, y_range = (
        (min(low, values.min() - room), max(high, values.max() + room))
        for (low, high), values, room in zip(
            (scores.x_range, scores.y_range), tips.T, spans * [0.2, 0.12], strict=True
        )
    )
    scale = _pixels_per_unit(x_range, y_range, area)
    back = -8 * unit_rows(tips * scale)
    aside = 0.4 * back[:, ::-1] * [1, -1]
    x, y = _strokes(
        np.zeros_like(tips), tips, tips + (back + aside) / scale, tips + (back - aside) / scale, tips
    )
    key = "loadings" if len(tips) == len(loadings) else f"the {len(tips)} longest loadings"
    shafts = np.vstack([share * tips for share in np.linspace(0.1, 1, 16)])
    names = _names(tips, [part.layout.names[index] for index in longest], shafts, (x_range, y_range), scale)
    # Names of samples would collide with those of the variables.
    unnamed = [replace(each, named=()) if isinstance(each, Cloud) else each for each in scores.layers]
    layers = [*unnamed, Curve(x, y, PURPLE, key), *names]
    return replace(scores, layers=layers, x_range=x_range, y_range=y_range)


def _pixels_per_unit(x_range: Range, y_range: Range, area: Area) -> Array:
    return np.maximum(area, 100) / np.ptp([x_range, y_range], axis=1)


def _far_apart(pixels: Array, order: Array) -> Array:
    """In a crowd, one name speaks for the variables around it."""
    chosen: list[int] = []
    while len(order) and len(chosen) < MOST_NAMES_IN_CROWD:
        chosen.append(order[0])
        order = order[norms(pixels[order] - pixels[order[0]]) > 2.5 * LINE]
    return np.array(chosen)


def _strokes(*corners: Array) -> Array:
    """The x and y of separate lines. Line i runs through row i of each of the corners."""
    return np.stack([*corners, np.full_like(corners[0], np.nan)], axis=1).reshape(-1, 2).T


def _names(
    points: Array, names: list[str], avoid: Array, ranges: tuple[Range, Range], scale: Array
) -> list[Layer]:
    """Each name that finds room, tied to its point by a thread. Earlier ones choose first."""
    low, high = np.transpose(ranges) * scale
    centers = avoid * scale
    halves = np.full(avoid.shape, 3.0)
    texts = []
    places = []
    letters = int(np.clip((high - low)[0] / 3.5 / LETTER, 10, 24))
    for point, name in zip(points * scale, names, strict=True):
        text = shortened(name, letters)
        half = np.array([LETTER * len(text) + 4, LINE]) / 2
        angles = np.arctan2(point[1], point[0]) + TURNS
        ways = np.column_stack([np.cos(angles), np.sin(angles)])
        ends = np.vstack([point + gap * ways for gap in GAPS])
        spots = ends + np.tile(half * ways / np.abs(ways).max(axis=1, keepdims=True), (len(GAPS), 1))
        free = np.all((spots - half >= low) & (spots + half <= high), axis=1)
        free &= np.any(np.abs(spots[:, None] - centers) >= half + halves, axis=2).all(axis=1)
        if free.any():
            best = free.argmax()
            centers = np.vstack([centers, spots[best]])
            halves = np.vstack([halves, half])
            texts.append(text)
            places.append([point, ends[best], spots[best] - [0, LINE / 2 + 2]])  # text is written above a dot
    starts, ends, feet = np.reshape(places, (-1, 3, 2)).swapaxes(0, 1) / scale
    x, y = _strokes(starts, ends)
    return [Curve(x, y, GREY, width=0.8), Dots(feet[:, 0], feet[:, 1], Style("", GREY, "none"), texts)]
