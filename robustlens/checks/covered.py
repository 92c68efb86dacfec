"""Images with a solid patch of suspect pixels. A method that judges cells forgives those, and flags none."""

from collections.abc import Iterator

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.checks.finding import Finding
from robustlens.checks.suspect_cells import KIND
from robustlens.data.memo import derived
from robustlens.explain.appearance import place_in_words
from robustlens.explain.suspects import suspects
from robustlens.results.run import Run
from robustlens.wording import counted

PATCH = 1 / 4  # of each side
SMALLEST_PATCH = 4  # pixels a side; fewer are suspect together by chance
SOLID = 0.75  # the share of its values that are suspect


def check(run: Run) -> Iterator[Finding]:
    if rows := list(covered(run)):
        yield Finding(
            "A solid patch of pixels is not as expected. The verdict is only on the rest of the image.",
            KIND,
            rows=np.sort(rows),
            title="Partly covered",
            remark=counted(len(rows), "image"),
        )


@derived
def covered(run: Run) -> dict[int, str]:
    """The rows of such images, the most solid patch first, each with a sentence on where that is."""
    shape = run.model.layout.image_shape
    if not shape or not run.model.method.judges_cells:
        return {}
    window = [max(round(PATCH * side), SMALLEST_PATCH) for side in shape[:2]]
    cells = suspects(run)
    counts = np.bincount(cells.rows, minlength=len(run))
    columns = np.split(cells.columns[np.argsort(cells.rows)], np.cumsum(counts))
    found = []
    for row in np.flatnonzero(counts >= SOLID * np.prod([*window, *shape[2:]])).tolist():
        shares = _shares(columns[row], shape, window)
        if shares.max() >= SOLID:
            found.append((-shares.max(), row, place_in_words(shares)))
    return {row: f"A patch at {place} is covered, or not as expected." for _, row, place in sorted(found)}


def _shares(columns: Array, shape: tuple[int, ...], window: list[int]) -> Array:
    """Of the suspect values in the window around each pixel."""
    from scipy.ndimage import uniform_filter

    marked = np.zeros(shape)
    marked.flat[columns] = 1
    return np.asarray(uniform_filter(np.atleast_3d(marked).mean(axis=2), window, mode="constant"))
