"""How a plot is put on paper."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from algorithms import InputError

if TYPE_CHECKING:  # every command checks its page, though few draw
    from robustlens.plots.spec import Plot

MM_PER_INCH = 25.4
WIDTH = 6.5
HEIGHT = 4.4
INCHES_PER_NAME = 0.17
SIDES = (40, 1000)
RESOLUTIONS = (50, 2400)
FONT_SIZES = (5, 36)
MOST_PIXELS = 150_000_000
NARROW = 120  # millimetres; below this, type is as small as journals set it in one column
PAGE_OPTIONS = ("figure_size", "dpi")


@dataclass(frozen=True)
class Page:
    size: tuple[float, float] | None = None  # in millimetres; None suits the plot
    dpi: int = 300
    font_size: float | None = None  # in points; None suits the width
    legend: bool = True
    grey: bool = False
    must_fit: bool = True  # refuse a size at which words would be cut off

    def __post_init__(self) -> None:
        size = self.size or (WIDTH * MM_PER_INCH, HEIGHT * MM_PER_INCH)
        if self.size is not None and (len(self.size) != 2 or not all(_within(s, SIDES) for s in size)):
            raise InputError(
                f"The figure size (--figure-size) must be a width and a height from {SIDES[0]} to "
                f"{SIDES[1]:,} mm, not {self.size}."
            )
        for name, value, ends in (
            ("resolution (--dpi)", self.dpi, RESOLUTIONS),
            ("font size", FONT_SIZES[0] if self.font_size is None else self.font_size, FONT_SIZES),
        ):
            if not _within(value, ends):
                raise InputError(f"The {name} must be from {ends[0]} to {ends[1]:,}, not {value!r}.")
        if (pixels := size[0] * size[1] * (self.dpi / MM_PER_INCH) ** 2) > MOST_PIXELS:
            raise InputError(
                f"The figure would have {pixels / 1e6:,.0f} million pixels, and the most is "
                f"{MOST_PIXELS // 10**6}. Lower the size (--figure-size) or the resolution (--dpi)."
            )

    def given(self, options: Mapping[str, Any]) -> "Page":
        """With those of the `PAGE_OPTIONS` that are among these options, and not None."""
        size, dpi = map(options.get, PAGE_OPTIONS)
        size = self.size if size is None else tuple(np.ravel(size).tolist())
        return Page(size, self.dpi if dpi is None else dpi)

    def millimetres(self, plot: "Plot") -> tuple[float, float]:
        height = max(HEIGHT, 1 + (plot.slanted or plot.upright) + INCHES_PER_NAME * len(plot.y_ticks or ()))
        return self.size or (WIDTH * MM_PER_INCH, height * MM_PER_INCH)

    def pixels(self, plot: "Plot") -> tuple[int, int]:
        width, height = (round(side / MM_PER_INCH * self.dpi) for side in self.millimetres(plot))
        return width, height

    @property
    def points(self) -> float:
        return self.font_size or (7 if self.size and self.size[0] < NARROW else 9)


def _within(value: Any, ends: tuple[int, int]) -> bool:
    return isinstance(value, Real) and ends[0] <= float(value) <= ends[1]


USUAL_PAGE = Page()
