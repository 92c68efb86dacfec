"""Images that have little in common pixel by pixel, and so are better compared by their content."""

from collections.abc import Iterator

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced, unit_rows
from robustlens.checks.finding import Data, Finding
from robustlens.data.memo import derived
from robustlens.data.table import Table
from robustlens.results.remedy import Remedy
from robustlens.wording import flag

KIND = "unaligned"
MOST_COMPARED = 60
GRID = 16  # cells a side, so coarse that a small shift does not count
# Aligned faces reach 0.18, photographs of tiles 0.06, and those of flowers nothing.
LEAST_AGREEMENT = 0.1
BY_CONTENT = Remedy(
    "Compare by content", "Read the images again, through a network that knows shapes.", features="content"
)


def check(data: Data) -> Iterator[Finding]:
    table = data.dataset.table
    shape = table.image_shape
    if not (shape and table.holds_image_files and min(shape[:2]) >= GRID and len(table) > 2):
        return
    if agreement(table) < LEAST_AGREEMENT:
        yield Finding(
            "These images are not aligned, so their pixels explain little. "
            f"Ordinary photographs are better compared by their content{flag('--features content')}.",
            KIND,
            remedies=(BY_CONTENT,),
        )


@derived
def agreement(table: Table) -> float:
    """The median correlation between the edges of two images. Edges, since any two share their lighting."""
    assert table.image_shape
    rows = evenly_spaced(len(table), MOST_COMPARED)
    edges = unit_rows(np.array([_edges(table.numbers[row].reshape(table.image_shape)) for row in rows]))
    return float(np.median((edges @ edges.T)[np.triu_indices(len(rows), 1)]))


def _edges(pixels: Array) -> Array:
    grey = np.nan_to_num(np.atleast_3d(pixels).mean(axis=2))
    bands = np.array([band.mean(axis=0) for band in np.array_split(grey, GRID)])
    cells = np.array([cell.mean(axis=1) for cell in np.array_split(bands, GRID, axis=1)])
    return np.r_[np.diff(cells, 2, axis=0).ravel(), np.diff(cells, 2, axis=1).ravel()]
