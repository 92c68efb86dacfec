"""Colours as they are printed. In greyscale, tones and patterns tell apart what hues did."""

from collections import Counter
from dataclasses import dataclass
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.colors import to_rgb

from algorithms.numerics.arrays import Array
from robustlens.plots.looks import RAMP
from robustlens.plots.spec import GREY, Picture, Plot, colored

# Few, since the eye matches few; none is near the grey that plots use for what is missing or left out.
PALE = "0.8"
DARK = "0.33"
BLACK = "0"
TONES = (PALE, BLACK, DARK, BLACK, PALE, DARK)
FILLS = ("full", "left", "bottom", "right", "top")
HATCHES = ("", "//////", "......", "xxxxxx", "||||||")
DASHES: tuple[Any, ...] = ("-", (0, (6, 1.5, 1, 1.5)), (0, (9, 3)), (0, (2, 2)), (0, (6, 1, 1, 1, 1, 1)))
LUMINANCE = np.array([0.299, 0.587, 0.114])


@dataclass(frozen=True)
class Ink:
    color: str
    fill: str = FILLS[0]
    hatch: str = HATCHES[0]
    dashes: Any = DASHES[0]

    @property
    def contrast(self) -> str:
        """For the stripes of an area, and the other half of a marker."""
        return "black" if self.color == PALE else "white"

    @property
    def line_color(self) -> str:
        """A thin line needs more ink than an area does."""
        return "0.68" if self.color == PALE else self.color


class Inks:
    def __init__(self, plot: Plot, grey: bool) -> None:
        self.grey = grey
        self._greys = dict(zip(RAMP, (Ink(str(t)) for t in np.linspace(0.95, 0, len(RAMP))), strict=True))
        self._greys[GREY] = Ink("0.58")
        tones = cycle(TONES)
        used = Counter[tuple[str, str]]()
        for entry in plot.legend():
            if entry.color not in self._greys and len(set(to_rgb(entry.color))) > 1:
                look = next(tones), entry.symbol
                pattern = used[look] % len(FILLS)
                self._greys[entry.color] = Ink(look[0], FILLS[pattern], HATCHES[pattern], DASHES[pattern])
                used[look] += 1

    def __getitem__(self, color: str) -> Ink:
        if not self.grey:
            return Ink(color)
        return self._greys.get(color) or Ink(str(min(LUMINANCE @ to_rgb(color), 1)))

    def pixels(self, picture: Picture) -> Array:
        """As 8-bit RGB. In greyscale, signed values run from white to black, so that the sign still shows."""
        if not self.grey:
            return colored(picture)
        if picture.signed:
            level = np.interp(picture.pixels, (picture.low, 0, picture.high), (255, 185, 0))
            level = np.nan_to_num(level, nan=185)
        else:
            level = colored(picture) @ LUMINANCE
        return np.stack([level.round().astype(np.uint8)] * 3, axis=-1)
