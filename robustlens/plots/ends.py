"""What a component of photographs stands for. Its loadings say nothing, but the images at its ends do."""

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.data.photographs import from_jpeg
from robustlens.plots.spec import Picture, Plot
from robustlens.results.appearance import Album
from robustlens.results.model import Part

AT_EACH_END = 3
MOST_COMPONENTS = 4
TILE = 120
MARGIN = 3
GAP = 24  # between the two ends
GREY = 160


def ends_plot(part: Part, album: Album, chosen: list[int]) -> Plot:
    """A line of images for each chosen component, from the lowest scores to the highest."""
    chosen = chosen[:MOST_COMPONENTS]
    scores = part.projection.scores(part.preparation.apply(album.content))
    count = min(AT_EACH_END, len(scores) // 2)
    order = np.argsort(scores[:, chosen], axis=0).T
    lowest = _mosaic(album.jpegs[order[:, :count]])
    highest = _mosaic(album.jpegs[order[:, -count:]])
    height, width = lowest.shape[:2]
    middles = height - TILE * (np.arange(len(chosen)) + 0.5)
    return Plot(
        part.titled("The ends of each component"),
        layers=[Picture(lowest, 0, 255), Picture(highest, 0, 255, left=width + GAP)],
        equal=True,
        x_range=(0, 2 * width + GAP),
        y_range=(0, height),
        x_ticks=[(width / 2, "lowest"), (1.5 * width + GAP, "highest")],
        y_ticks=[(float(y), part.component_names[index]) for y, index in zip(middles, chosen, strict=True)],
    )


def _mosaic(jpegs: Array) -> Array:
    return np.vstack([np.hstack([_tile(jpeg) for jpeg in line]) for line in jpegs])


def _tile(jpeg: str) -> Array:
    from PIL import Image, ImageOps

    square = ImageOps.fit(Image.fromarray(from_jpeg(jpeg)), (TILE - 2 * MARGIN,) * 2)
    return np.asarray(ImageOps.expand(square, MARGIN, (GREY,) * 3))
