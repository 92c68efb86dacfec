"""The parts that a report is made of, whatever its kind of file."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from robustlens.plots.page import MM_PER_INCH, Page
from robustlens.plots.spec import Plot
from robustlens.writers.figure import rendered

MOST_LISTED = 2000
MOST_DRAWN = 4
PAGE_INCHES = 6.7
DOTS_PER_INCH = 200
FONT_SIZE = 7
Item = TypeVar("Item")


@dataclass(frozen=True)
class Text:
    # title, lead, heading, subheading, label, paragraph, small, bullet, command, digest or signature
    style: str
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
    captions: Sequence[str] = ()  # one under each picture


Block = Text | Grid | Figures


def figures(plots: list[Plot], height: float, across: int = 0) -> Figures:
    """With `across`, each has the width that it would have among so many."""
    inches = PAGE_INCHES / (across or len(plots)), height
    size = inches[0] * MM_PER_INCH, inches[1] * MM_PER_INCH
    page = Page(size, DOTS_PER_INCH, FONT_SIZE, must_fit=False)
    images = [rendered(plot, "png", page) for plot in plots]
    return Figures([plot.title for plot in plots], images, inches)


def in_rows(items: list[Item], across: int) -> list[list[Item]]:
    return [items[start : start + across] for start in range(0, len(items), across)]


def cut_short(count: int, table: str = "results") -> str:
    words = f" The first {MOST_LISTED:,} of {count:,} are listed; the exported {table} hold them all."
    return words if count > MOST_LISTED else ""
