"""How variables relate to each other: as separate measurements, points of a spectrum, or pixels."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from algorithms.numerics.arrays import Array, evenly_spaced, unit_rows
from algorithms.numerics.univariate import mad
from algorithms.robust.scaling import fit_scaler
from robustlens.data.dataset import Dataset, axis_of

FEWEST_CHANNELS, NEIGHBOUR_CORRELATION = 50, 0.7
# Ratios between the spreads of neighbours that a spectrum does not reach: as a rule, and in a single step.
USUAL_RATIO, STEP_RATIO = 1.5, 8
STEP_WIDTH = 5  # columns on either side of a step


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
        if axis is not None or _looks_like_spectra(dataset):
            return Layout(names, Kind.SPECTRA, axis)
        return Layout(names, Kind.TABLE)

    @property
    def positions(self) -> Array:
        return np.arange(1.0, len(self.names) + 1) if self.axis is None else self.axis

    @property
    def axis_title(self) -> str:
        return "Variable number" if self.axis is None else "Position on the spectral axis"


def _looks_like_spectra(dataset: Dataset) -> bool:
    if len(dataset.variables) < FEWEST_CHANNELS:
        return False
    columns = dataset.rows(evenly_spaced(len(dataset), 200))
    return _neighbours_agree(columns) and not _units_differ(columns[:, :2000])


def _units_differ(columns: Array) -> bool:
    """Along a spectrum the spread changes gradually. Units make it jump, by the column or by the group."""
    known = (column[np.isfinite(column)] for column in columns.T)
    spreads = np.array([mad(values) for values in known if len(values)])
    levels = np.log(spreads[spreads > 0])
    if len(levels) < 2 * STEP_WIDTH:
        return False
    if np.median(np.abs(np.diff(levels))) > np.log(USUAL_RATIO):
        return True
    # A step lies between two level stretches, unlike the flank of a peak or one stray column.
    before, after = np.split(sliding_window_view(levels, 2 * STEP_WIDTH), 2, axis=1)
    steps = np.abs(after.mean(axis=1) - before.mean(axis=1))
    unevenness = np.maximum(np.ptp(before, axis=1), np.ptp(after, axis=1))
    return bool(np.any((steps > np.log(STEP_RATIO)) & (unevenness < steps / 3)))


def _neighbours_agree(columns: Array) -> bool:
    first = evenly_spaced(columns.shape[1] - 1, 2000)
    pair = columns[:, np.r_[first, first + 1]]
    # Clipped standard scores, so that a few wild rows can neither make nor break a correlation.
    z = np.nan_to_num(fit_scaler(pair, robust=True).apply(pair)).clip(-4, 4)
    left, right = np.split(unit_rows((z - z.mean(axis=0)).T), 2)
    return bool(np.median(np.sum(left * right, axis=1)) > NEIGHBOUR_CORRELATION)
