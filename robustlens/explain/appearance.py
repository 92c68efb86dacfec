"""What is wrong with the way that an image looks, and where."""

import numpy as np

from algorithms.diagnosis.exposure import BRIGHTNESS, CONTRAST, SHARPNESS, WHITE
from algorithms.numerics.arrays import Array
from robustlens.data.memo import derived
from robustlens.results.appearance import SPOT, Album
from robustlens.results.run import Run

BLURRED, DARK, OVEREXPOSED, ODD_SPOT = "blurred", "dark", "overexposed", "odd spot"
# In MADs from the median of the fitted images.
BLURRED_BELOW = -2.5
DARK_BELOW = -4
OVEREXPOSED_ABOVE = 4
ODD_ABOVE = 2.5
BLANK_CONTRAST = 0.1  # times the median
HOTTEST = 4  # the end of the heat maps' colours, which start at the median
WIDESPREAD = 0.3  # of the patches
LONG = 0.5  # of a side
PLACES = (
    "the top left", "the top", "the top right",
    "the left", "the centre", "the right",
    "the bottom left", "the bottom", "the bottom right",
)  # fmt: skip
SENTENCES = {
    BLURRED: "It is blurred or blank.",
    DARK: "It is much darker than the others.",
    OVEREXPOSED: "It is overexposed.",
}


@derived
def faults(run: Run) -> dict[str, Array]:
    """For each kind of finding, a mask of the images that have it. Empty for other data."""
    if not run.appearance:
        return {}
    measures = run.appearance.measures
    z = np.full(measures.shape, np.nan)
    flat = np.zeros(len(run), bool)
    for view in run.views:
        usual = view.part.appearance
        assert usual
        z[view.rows] = usual.standardised(measures[view.rows])
        flat[view.rows] = measures[view.rows, CONTRAST] < usual.medians[CONTRAST] + np.log(BLANK_CONTRAST)
    dark = z[:, BRIGHTNESS] < DARK_BELOW
    overexposed = z[:, WHITE] > OVEREXPOSED_ABOVE
    # Sharpness is a ratio of fine detail to coarse, so it says nothing of an image with neither.
    blank = flat & ~dark & ~overexposed
    return {
        BLURRED: (z[:, SHARPNESS] < BLURRED_BELOW) | blank,
        DARK: dark,
        OVEREXPOSED: overexposed,
        ODD_SPOT: z[:, SPOT] > ODD_ABOVE,
    }


def faults_of(run: Run, row: int) -> list[str]:
    """The kinds of finding that one image has."""
    return [kind for kind, marked in faults(run).items() if marked[row]]


def oddness(run: Run, row: int) -> Array | None:
    """The heat map of a photograph as a square, in MADs of `spot` from its median."""
    usual = run.view_of(row).part.appearance
    if not usual or not run.appearance or run.appearance.heat is None:
        return None
    heat = np.nan_to_num(run.appearance.heat[row]).clip(1e-6)
    side = round(len(heat) ** 0.5)
    return np.asarray((np.log(heat) - usual.medians[SPOT]) / usual.mads[SPOT]).reshape(side, side)


def appearance_in_words(run: Run, row: int) -> str:
    """Sentences on the findings of an image. Empty if it has none."""
    kinds = faults_of(run, row)
    return " ".join(SENTENCES.get(kind) or _odd_spot(run, row) for kind in kinds)


def of_photograph(run: Run, row: int) -> str:
    """Why it was flagged."""
    if words := appearance_in_words(run, row):
        return words
    words = "Its content as a whole is unlike that of the regular images"
    z = oddness(run, row)
    if z is None or z.max() <= 1:
        return f"{words}, though no part of it stands out."
    return f"{words}. It is oddest at {place_in_words(z)}."


def _odd_spot(run: Run, row: int) -> str:
    z = oddness(run, row)
    assert z is not None
    odd = z > ODD_ABOVE
    if odd.mean() >= WIDESPREAD:
        return f"Much of it is unlike anything in the other images, most of all {place_in_words(z)}."
    height, width = (odd.any(axis=axis).mean() for axis in (1, 0))
    down, across = (int(3 * (odd.sum(axis=axis).argmax() + 0.5) / len(z)) for axis in (1, 0))
    what = f"A spot at {place_in_words(z)}"
    if width >= LONG and width >= 2 * height:
        what = f"A streak across the {('top', 'middle', 'bottom')[down]}"
    elif height >= LONG and height >= 2 * width:
        what = f"A streak down the {('left', 'middle', 'right')[across]}"
    return f"{what} is unlike anything in the other images."


def place_in_words(levels: Array) -> str:
    """Where in a picture the levels peak, such as "the top left"."""
    peaks = np.argwhere(levels >= levels.max() - 1e-9)
    down, across = (3 * (peaks[len(peaks) // 2] + 0.5) / levels.shape).astype(int)
    return PLACES[int(3 * down + across)]


def closest_regular(run: Run, row: int, most: int) -> tuple[Album, Array]:
    """The album that a photograph was compared with, and the places in it of those most like it."""
    usual = run.view_of(row).part.appearance
    photographs = run.dataset.table.photographs
    assert usual and usual.album and photographs
    album = usual.album
    others = np.flatnonzero(album.regular & (album.jpegs != photographs.jpegs[row]))
    gaps = np.nansum((album.content[others] - run.values(np.array([row]))) ** 2, axis=1)
    return album, others[np.argsort(gaps)[:most]]
