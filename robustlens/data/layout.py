"""How variables relate to each other: as separate measurements, points of a spectrum, or pixels."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced, unit_rows
from algorithms.robust.scaling import fit_scaler
from robustlens.data.dataset import Dataset, axis_of

FEWEST_CHANNELS, NEIGHBOUR_CORRELATION = 50, 0.7


class Kind(StrEnum):
    TABLE = "table"
    SPECTRA = "spectra"
    IMAGES = "images"


@dataclass(frozen=True, eq=False)
class Layout:
    names: tuple[str, ...]
    kind: str
    axis: Array | None = None  # where the header gives one
    image_shape: tuple[int, ...] | None = None

    @staticmethod
    def of(dataset: Dataset) -> "Layout":
        names, shape = dataset.variables, dataset.table.image_shape
        if shape and np.prod(shape) == len(names):
            return Layout(names, Kind.IMAGES, image_shape=shape)
        axis = axis_of(names)
        if axis is not None or _neighbours_agree(dataset):
            return Layout(names, Kind.SPECTRA, axis)
        return Layout(names, Kind.TABLE)

    @property
    def positions(self) -> Array:
        return np.arange(1.0, len(self.names) + 1) if self.axis is None else self.axis

    @property
    def axis_title(self) -> str:
        return "Variable number" if self.axis is None else "Position on the spectral axis"


def _neighbours_agree(dataset: Dataset) -> bool:
    if len(dataset.variables) < FEWEST_CHANNELS:
        return False
    columns = dataset.rows(evenly_spaced(len(dataset), 200))
    first = evenly_spaced(columns.shape[1] - 1, 2000)
    pair = columns[:, np.r_[first, first + 1]]
    # Clipped standard scores, so that a few wild rows can neither make nor break a correlation.
    z = np.nan_to_num(fit_scaler(pair, robust=True).apply(pair)).clip(-4, 4)
    left, right = np.split(unit_rows((z - z.mean(axis=0)).T), 2)
    return bool(np.median(np.sum(left * right, axis=1)) > NEIGHBOUR_CORRELATION)
