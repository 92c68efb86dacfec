"""A cube, lines × pixels × channels, as a table with a row for each pixel."""

from collections.abc import Sequence

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.data.dataset import FEWEST_AXIS_POINTS, position_on_axis
from robustlens.data.table import Table, text_array
from robustlens.readers.names import unique_names
from robustlens.readers.reading import Remedy

LABEL = "pixel"
PLACES = ("x", "y")
AS_CUBE = Remedy("Read as a cube", {"arrangement": "cube", "transpose": False})
AS_IMAGES = Remedy("Read as images", {"arrangement": "table"})
ONLY_ARRAYS = "A cube is an array of lines × pixels × channels, in a NumPy, MATLAB or ENVI file."


def cube_table(
    cube: Array, names: Sequence[str], progress: Reporter, channels: Array | slice = slice(None)
) -> Table:
    """The chosen channels, which `names` names. Taking a line at a time saves a second copy."""
    lines, pixels, _ = cube.shape
    y, x = np.divmod(np.arange(lines * pixels), pixels)
    by_line = np.empty((lines, pixels, len(PLACES) + len(names)))
    for line in range(lines):
        progress.step(line, lines)
        by_line[line, :, len(PLACES) :] = cube[line][:, channels]
    numbers = by_line.reshape(lines * pixels, -1)
    numbers[:, 0] = x
    numbers[:, 1] = y

    counts = text_array(list(map(str, range(max(lines, pixels)))))
    labels = text_array([f"x{across} y{down}" for down, across in np.ndindex(lines, pixels)])
    columns = tuple(unique_names([LABEL, *PLACES, *names])[0])
    return Table(
        name="",
        columns=columns,
        numeric=columns[1:],
        numbers=numbers,
        # Held as text too, the places are metadata.
        text={LABEL: labels, "x": counts[x], "y": counts[y]},
        holds_spectra=are_channels(names),
    )


def numbered(count: int) -> list[str]:
    """The names of channels that have none, as in any other matrix."""
    return [f"V{index + 1}" for index in range(count)]


def are_channels(names: Sequence[str]) -> bool:
    """A few bands make no spectrum, and nor do layers with names of their own, such as elements."""
    unnamed = (position_on_axis(name.removeprefix("V")) is not None for name in names)
    return len(names) >= FEWEST_AXIS_POINTS and all(unnamed)
