"""The evidence for a photograph: where it is odd, and the regular ones that are most like it."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

import numpy as np

from algorithms.diagnosis.exposure import LUMA
from algorithms.numerics.arrays import Array
from robustlens.data.photographs import from_jpeg
from robustlens.explain.appearance import HOTTEST, closest_regular, oddness
from robustlens.plots.components import picture_row
from robustlens.plots.spec import Picture, Plot
from robustlens.results.run import Run
from robustlens.results.short_names import told_apart
from robustlens.wording import shortened

MOST_IN_A_ROW = 3
MOST_LETTERS = 9  # in a line of a caption
MOST_LINES = 6
# From calm to hottest. The picture shows through everywhere.
RAMP = np.array([[255, 225, 60], [250, 140, 0], [225, 20, 0]])
MOST_OPAQUE = 0.65


def photograph_plots(run: Run, row: int) -> list[Plot]:
    """The photograph beside its heat map, and then its closest regular ones."""
    pair = with_heat_map(run, row)
    plots = [_row("Where it is odd", pair, ["image", "odd parts"])]
    album, places = closest_regular(run, row, MOST_IN_A_ROW)
    if len(places):
        pictures = [_framed(from_jpeg(jpeg)) for jpeg in album.jpegs[places]]
        names = _captions(album.names[places])
        plots.append(_row("Closest regular images", pictures, names))
    return plots


def selection_plots(photographs: list[tuple[Run, int]]) -> list[Plot]:
    """The first few of some photographs, each a run and a row, above their heat maps."""
    first = photographs[:MOST_IN_A_ROW]
    names = _captions(run.name_of(row) for run, row in first)
    pictures, heated = zip(*(with_heat_map(run, row) for run, row in first), strict=True)
    return [
        _row("The worst of them", list(map(_framed, pictures)), names),
        _row("Where they are odd", list(map(_framed, heated)), names),
    ]


def with_heat_map(run: Run, row: int) -> list[Array]:
    """The photograph, and then in grey under its heat map, so that no colour of its own looks like heat."""
    from scipy.ndimage import zoom

    photographs = run.dataset.table.photographs
    z = oddness(run, row)
    assert photographs and z is not None
    pixels = photographs.picture(row)
    stretch = np.divide(pixels.shape[:2], z.shape)
    level = np.clip(zoom(z, stretch, order=1, mode="nearest", grid_mode=True) / HOTTEST, 0, 1)
    colors = np.stack([np.interp(level, np.linspace(0, 1, len(RAMP)), each) for each in RAMP.T], axis=-1)
    opacity = MOST_OPAQUE * level[..., None]
    heated = (1 - opacity) * (pixels @ LUMA)[..., None] + opacity * colors
    return [pixels, heated.round().astype(np.uint8)]


def _captions(names: Iterable[str]) -> list[str]:
    paths = list(map(PurePosixPath, names))
    stems = [path.stem for path in paths]
    if len(set(stems)) < len(stems):  # only their folders tell them apart
        stems = [str(path.parent / path.stem) for path in paths]
    texts = (shortened(text, MOST_LINES * MOST_LETTERS) for text in told_apart(stems, MOST_LETTERS))
    return ["\n".join(re.findall(f".{{1,{MOST_LETTERS}}}", text)) for text in texts]


def _framed(pixels: Array) -> Array:
    """In the middle of a square, since the pictures of a row must have one size."""
    from PIL import Image, ImageOps

    return np.asarray(ImageOps.pad(Image.fromarray(pixels), (200, 200), color=(160, 160, 160)))


def _row(title: str, pictures: list[Array], captions: list[str]) -> Plot:
    return picture_row(title, [Picture(pixels, 0, 255) for pixels in pictures], captions)
