"""The parts that plots are made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced
from robustlens.wording import shortened

# Okabe and Ito's palette, which colour-blind readers can tell apart.
SKY, GREEN, ORANGE, VERMILION, BLUE, PURPLE, YELLOW = PALETTE = (
    "#56B4E9", "#009E73", "#E69F00", "#D55E00", "#0072B2", "#CC79A7", "#C9BC2B",
)  # fmt: skip
GREY = "#8C8C8C"
EDITED = SKY  # as in a workbook
PALE = 0.4  # the opacity of an excluded sample's tile
GLYPHS = {"circle": "●", "diamond": "◆", "square": "■", "triangle": "▲", "star": "★", "cross": "✖"}


@dataclass(frozen=True)
class Style:
    name: str  # for the legend; empty leaves it out
    color: str
    symbol: str = "circle"
    hollow: bool = False
    strength: float = 1  # below 1 it is mixed with the paper; see-through marks would add up in a clump


MISSING = Style("missing", GREY, "square")  # the gaps in a picture


@dataclass(frozen=True, eq=False)
class Tiles:
    """A grid on which each sample fills one tile."""

    owners: Array  # lines × columns, both from the lowest value: each tile's row, or -1 for a hole
    across: "Range"  # from edge to edge
    up: "Range"

    def owner_at(self, x: float, y: float) -> int | None:
        height, width = self.owners.shape
        line = np.interp(y, self.up, (0, height), left=height)
        column = np.interp(x, self.across, (0, width), left=width)
        if line >= height or column >= width:
            return None
        row = int(self.owners[int(line), int(column)])
        return row if row >= 0 else None


@dataclass(frozen=True, eq=False)
class Cloud:
    """Samples, which can be picked. Point i is row i; a row at NaN is not drawn."""

    x: Array
    y: Array
    groups: Array  # indices into `styles`
    styles: Sequence[Style]
    key: Sequence[Style]  # for the legend
    worst_first: Array
    label: Callable[[int], str]
    named: Sequence[int] = ()  # rows whose label is worth writing, most of all the first
    tiles: Tiles | None = None  # with these it is drawn as a picture, and not as points


@dataclass(frozen=True, eq=False)
class Dots:
    x: Array
    y: Array
    style: Style
    texts: Sequence[str] = ()  # written above the dots; the symbol "none" leaves only these


@dataclass(frozen=True, eq=False)
class Curve:
    x: Array
    y: Array  # NaN breaks the line
    color: str
    name: str = ""
    dashed: bool = False
    width: float = 1.5
    opacity: float = 1


@dataclass(frozen=True, eq=False)
class Band:
    x: Array
    low: Array
    high: Array
    color: str
    name: str = ""
    opacity: float = 0.35


@dataclass(frozen=True, eq=False)
class Bars:
    x: Array
    heights: Array
    color: str
    name: str = ""
    width: float = 0.8
    horizontal: bool = False


@dataclass(frozen=True)
class Guide:
    """A dashed line across the whole plot."""

    value: float
    vertical: bool = False
    name: str = ""
    color: str = ""  # empty is the colour of the axes


@dataclass(frozen=True, eq=False)
class Picture:
    pixels: Array  # height × width, or with a third axis for colour
    low: float
    high: float
    signed: bool = False  # blue below zero and red above, instead of greys
    left: float = 0  # each pixel is one unit wide, and the bottom edge is at zero


@dataclass(frozen=True, eq=False)
class Scale:
    """What the colours of a picture stand for."""

    title: str
    ticks: Sequence[tuple[float, str]]  # rising; the first and the last are the ends
    ramp: Picture  # one column, which rises evenly from end to end


@dataclass(frozen=True)
class Span:
    """A shaded stretch of the horizontal axis, as high as the plot."""

    low: float
    high: float
    color: str
    name: str = ""
    opacity: float = 0.2


@dataclass(frozen=True)
class Caption:
    """Words at the top of the plot, which start at a place on the horizontal axis."""

    x: float
    text: str
    line: int = 0  # counted from the top
    color: str = ""
    until: float | None = None  # it is cut short here; with None it changes sides if it needs room
    brief: str = ""  # what tells it from others of its kind, for when the text has no room

    def placed(self, reach: "Range", width: Callable[[str], float]) -> tuple[float, str]:
        """Its left end, and as much of the text as has room. `width` is in the units of the axis."""
        if self.until is None:
            fits = self.x + width(self.text) <= reach[1]
            left = self.x if fits else max(self.x - width(self.text), reach[0])
            return left, self.text if reach[0] <= self.x <= reach[1] else ""
        left = max(self.x, reach[0])
        room = min(self.until, reach[1]) - left
        kept = self.brief or self.text
        most = min(len(kept), 60)
        cuts = (shortened(kept, letters) for letters in range(most, min(most, 5) - 1, -1))
        texts = chain([shortened(self.text, 60)], cuts)
        return left, next((text for text in texts if width(text) <= room), "")


@dataclass(frozen=True, eq=False)
class Traces:
    """Samples as curves over one axis, which can be picked. Curve i is sample `rows[i]`."""

    x: Array
    values: Array
    pieces: Sequence[slice]  # of the axis; no line joins them
    rows: Array
    drawn: Array  # the curves that get a line, the topmost last
    groups: Array  # for each curve, an index into `styles`
    styles: Sequence[Style]  # with the symbols of lines
    key: Sequence[Style]  # for the legend
    label: Callable[[int], str]  # of a sample

    @property
    def opacity(self) -> float:
        return 0.85 if len(self.drawn) <= 60 else 0.6

    def stretches(self, reach: tuple[float, float]) -> list[slice]:
        """What is in reach of each piece, with the next point on either side."""
        found = []
        for piece in self.pieces:
            x = self.x[piece]
            beyond = np.count_nonzero(x < reach[0]), np.count_nonzero(x > reach[1])
            before, after = beyond if x[0] <= x[-1] else beyond[::-1]
            if max(beyond) < len(x):
                found.append(slice(piece.start + max(before - 1, 0), piece.stop - max(after - 1, 0)))
        return found


Layer = Cloud | Dots | Curve | Band | Bars | Guide | Picture | Span | Traces | Caption
Ticks = Sequence[tuple[float, str]]
Range = tuple[float, float]
Ruler = Callable[[Range, float], Ticks]  # the ticks for a range in view, where so many have room


@dataclass(frozen=True, eq=False)
class Plot:
    title: str
    x_title: str = ""
    y_title: str = ""
    layers: Sequence[Layer] = ()
    x_ticks: Ticks | None = None
    y_ticks: Ticks | None = None
    x_ruler: Ruler | None = None
    y_ruler: Ruler | None = None
    x_range: Range | None = None
    y_range: Range | None = None
    backwards: bool = False  # the horizontal axis runs from high to low; its range is still (low, high)
    log: bool = False  # all coordinates are already logarithms; the axes say so
    equal: bool = False  # both axes on one scale
    stretch: float = 1  # on that scale, how much longer a unit up is than one across
    downward: bool = False  # the vertical axis runs from the top; its range is still (low, high)
    slanted: bool = False  # the names along the bottom need room
    upright: bool = False  # each of them names a column, the most wanted first; see `with_room`
    scale: Scale | None = None
    bare: bool = False  # no axes
    corners: Sequence[str] = ()  # bottom left, bottom right, top left, top right
    sentence: str = ""  # printed under the title
    hint: str = ""  # the field's terms, for the title's tooltip

    @property
    def cloud(self) -> Cloud | None:
        return next((layer for layer in self.layers if isinstance(layer, Cloud)), None)

    @property
    def traces(self) -> Traces | None:
        return next((layer for layer in self.layers if isinstance(layer, Traces)), None)

    sheaf = traces  # its name in an earlier release

    def legend(self) -> list[Style]:
        """What the plot shows under a name. Lines have the symbols "line", "dashes" and "dots"."""
        entries: list[Style] = []
        for layer in self.layers:
            match layer:
                case Cloud() | Traces():
                    entries += layer.key
                case Dots() if len(layer.x) or layer.style is MISSING:
                    entries.append(layer.style)
                case Curve() if not np.isnan(layer.y).all():
                    entries.append(Style(layer.name, layer.color, "dashes" if layer.dashed else "line"))
                case Band() | Bars() | Span():
                    entries.append(Style(layer.name, layer.color, "square"))
                case Guide() if self._reaches(layer):
                    entries.append(Style(layer.name, layer.color or GREY, "dashes"))
        return list({(entry.name, entry.color): entry for entry in entries if entry.name}.values())

    def _reaches(self, guide: Guide) -> bool:
        reach = self.x_range if guide.vertical else self.y_range
        return not reach or reach[0] <= guide.value <= reach[1]


def padded(values: Array, *also: float, below: float = 0.06, above: float = 0.06) -> Range:
    """A range that holds the finite values and `also`, with margins as shares of its length."""
    values = np.asarray(values, dtype=float)
    ends = [np.fmin.reduce(values, initial=np.inf), np.fmax.reduce(values, initial=-np.inf), *also]
    finite = [float(end) for end in ends if np.isfinite(end)] or [0.0]
    low = min(finite)
    high = max(finite)
    # Values that differ only by rounding are one value.
    length = high - low if high - low > 1e-10 * abs(high) else abs(high) or 1
    return low - below * length, high + above * length


def with_room(ticks: Ticks, reach: Range, most: float) -> Ticks:
    """Those in reach that keep clear of the earlier ones, where `most` names would fill the axis."""
    gap = (reach[1] - reach[0]) / most
    chosen = list[tuple[float, str]]()
    for at, name in ticks:
        if reach[0] <= at <= reach[1] and all(abs(at - other) >= gap for other, _ in chosen):
            chosen.append((at, name))
    return sorted(chosen)


def outline(x: Array, y: Array, most: int = 1500) -> tuple[Array, Array]:
    """A long curve with fewer points, which keeps every peak."""
    if len(x) <= most:
        return x, y
    starts = evenly_spaced(len(x), most // 2)
    extremes = np.column_stack([np.fmin.reduceat(y, starts), np.fmax.reduceat(y, starts)])
    return np.repeat(x[starts], 2), extremes.ravel()


def rgb_of(colors: Sequence[str]) -> Array:
    """A row of three bytes for each colour, which is written as #RRGGBB."""
    return np.array([list(bytes.fromhex(color[1:])) for color in colors], dtype=np.uint8)


def tile_colors(cloud: Cloud, tiles: Tiles) -> Array:
    """As 8-bit RGBA, the lowest line first. Holes are clear, and what would be hollow is pale."""
    opacities = [round(255 * (PALE if style.hollow else 1)) for style in cloud.styles]
    palette = np.column_stack([rgb_of([style.color for style in cloud.styles]), opacities]).astype(np.uint8)
    pixels = palette[cloud.groups[tiles.owners]]
    pixels[tiles.owners < 0] = 0
    return np.asarray(pixels)


def colored(picture: Picture) -> Array:
    """The picture as 8-bit RGB."""
    level = np.clip((picture.pixels - picture.low) / (picture.high - picture.low or 1), 0, 1)
    if picture.signed:
        anchors = np.array([[0, 90, 160], [247, 247, 247], [200, 60, 0]])
        rgb = np.stack([np.interp(level, [0, 0.5, 1], channel) for channel in anchors.T], axis=-1)
    else:
        rgb = 255 * (level if level.ndim == 3 else np.stack([level] * 3, axis=-1))
    return np.nan_to_num(rgb, nan=160).round().astype(np.uint8)
