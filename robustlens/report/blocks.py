"""The parts that a report is made of, whatever its kind of file."""

from collections.abc import Sequence
from dataclasses import dataclass

from robustlens.plots.page import MM_PER_INCH, Page
from robustlens.plots.spec import Plot
from robustlens.writers.figure import rendered

MOST_LISTED = 2000
MOST_DRAWN = 6
PAGE_INCHES = 6.7
DOTS_PER_INCH = 200


@dataclass(frozen=True)
class Text:
    style: str  # title, lead, heading, subheading, paragraph, bullet, command, digest or signature
    text: str


@dataclass(frozen=True)
class Command(Text):
    folded: list[str]  # the same, for a page of fixed width


@dataclass(frozen=True)
class Grid:
    lines: Sequence[Sequence[str]]  # the first holds the headings
    shares: Sequence[int]  # of the page's width


@dataclass(frozen=True)
class Figures:
    """Pictures of one size, side by side."""

    titles: list[str]
    images: list[bytes]
    inches: tuple[float, float]


Block = Text | Grid | Figures


def figures(plots: list[Plot], height: float) -> Figures:
    inches = PAGE_INCHES / len(plots), height
    page = Page((inches[0] * MM_PER_INCH, inches[1] * MM_PER_INCH), DOTS_PER_INCH, must_fit=False)
    return Figures(
        [plot.title for plot in plots],
        [rendered(plot, "png", page) for plot in plots],
        inches,
    )


def cut_short(count: int) -> str:
    words = f" The first {MOST_LISTED:,} of {count:,} are listed; the exported results hold them all."
    return words if count > MOST_LISTED else ""
