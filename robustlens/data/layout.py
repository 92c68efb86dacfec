"""How variables relate to each other: as separate measurements, points of a spectrum, pixels, or content."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import compress, pairwise
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from algorithms.numerics.arrays import Array, bounded, evenly_spaced, unit_rows
from algorithms.numerics.univariate import mad
from algorithms.robust.scaling import fit_scaler
from robustlens.data.dataset import FEWEST_AXIS_POINTS, Dataset, axis_of, position_on_axis, unit_on_axis
from robustlens.data.memo import derived

FEWEST_CHANNELS = 50
NEIGHBOUR_CORRELATION = 0.7
USUAL_RATIO = 1.5  # between the spreads of neighbours, which a spectrum does not reach as a rule
STEP_RATIO = 8  # nor does it reach this in a single step
STEP_WIDTH = 5  # columns on either side of a step
LEAP = 3.5  # times the steps of the axis beside it
WAVENUMBER = "cm⁻¹"
UNIT_SPELLINGS = {"cm-1": WAVENUMBER, "1/cm": WAVENUMBER, "um": "µm"}
QUANTITIES = {WAVENUMBER: "Wavenumber", "nm": "Wavelength", "µm": "Wavelength", "ppm": "Chemical shift"}


class Kind(StrEnum):
    TABLE = "table"
    SPECTRA = "spectra"
    IMAGES = "images"
    PHOTOGRAPHS = "photographs"  # by their content: no single variable means anything to people


@dataclass(frozen=True, eq=False)
class Layout:
    names: tuple[str, ...]
    kind: str
    axis: Array | None = None  # where the header gives one
    image_shape: tuple[int, ...] | None = None
    unit: str = ""  # of the axis
    breaks: tuple[int, ...] = ()  # the variables of a spectrum that come after a gap
    channels: Array | None = None  # of a spectrum without an axis: each variable's number in the input

    @staticmethod
    def of(dataset: Dataset) -> "Layout":
        names = dataset.variables
        if dataset.table.photographs:
            return Layout(names, Kind.PHOTOGRAPHS)
        shape = dataset.table.image_shape
        if shape and np.prod(shape) == len(names):
            return Layout(names, Kind.IMAGES, image_shape=shape)
        axis = axis_of(names)
        if axis is not None or _are_declared_spectra(dataset) or _looks_like_spectra(dataset):
            return _of_spectra(dataset, axis)
        return Layout(names, Kind.TABLE)

    @property
    def holds_images(self) -> bool:
        """As pixels, or by their content."""
        return self.kind in (Kind.IMAGES, Kind.PHOTOGRAPHS)

    @property
    def positions(self) -> Array:
        known = self.channels if self.axis is None else self.axis
        return np.arange(1.0, len(self.names) + 1) if known is None else known

    @property
    def pieces(self) -> list[slice]:
        """The stretches of variables between the gaps."""
        return [slice(*ends) for ends in pairwise((0, *self.breaks, len(self.names)))]

    def keeping(self, kept: Array) -> "Layout":
        """With only the marked variables."""
        names = tuple(compress(self.names, kept))
        places = np.flatnonzero(kept)
        if self.kind == Kind.PHOTOGRAPHS:
            return replace(self, names=names)
        if self.kind != Kind.SPECTRA:
            return Layout(names, Kind.TABLE)
        apart = (np.diff(places) > 1) | np.isin(places[1:], self.breaks)
        where: dict[str, Any] = {"channels" if self.axis is None else "axis": self.positions[kept]}
        return replace(self, names=names, breaks=tuple((1 + np.flatnonzero(apart)).tolist()), **where)

    @property
    def runs_backwards(self) -> bool:
        """Wavenumbers and chemical shifts are drawn from high to low."""
        return self.unit in (WAVENUMBER, "ppm")

    @property
    def axis_title(self) -> str:
        if self.axis is None:
            return "Variable number"
        quantity = QUANTITIES.get(self.unit, "Position on the spectral axis")
        return f"{quantity} ({self.unit})" if self.unit else quantity


@derived
def whole_layout(dataset: Dataset) -> Layout:
    """Of all the variables, before any range or cut."""
    return Layout.of(dataset)


def _of_spectra(dataset: Dataset, axis: Array | None) -> Layout:
    """A gap is where columns of the spectrum were set aside, or where the file's own axis leaps."""
    table = dataset.table
    names = dataset.variables
    places = np.array([table.positions[name] for name in names])
    apart = np.diff(places) > 1
    if axis is None:
        channels = places - places[0] + 1.0 if apart.any() else None
        return Layout(
            names, Kind.SPECTRA, breaks=tuple((1 + np.flatnonzero(apart)).tolist()), channels=channels
        )
    for j in np.flatnonzero(apart):
        apart[j] = any(
            position_on_axis(name) is not None for name in table.numeric[places[j] + 1 : places[j + 1]]
        )
    steps = np.abs(np.diff(bounded(axis)))
    apart |= steps > LEAP * np.maximum(np.r_[steps[1], steps[:-1]], np.r_[steps[1:], steps[-2]])
    unit = table.axis_unit or unit_on_axis(names[0])
    breaks = tuple((1 + np.flatnonzero(apart)).tolist())
    return Layout(names, Kind.SPECTRA, axis, unit=UNIT_SPELLINGS.get(unit, unit), breaks=breaks)


def _are_declared_spectra(dataset: Dataset) -> bool:
    """Unless the user has made variables of the metadata, or kept only a few channels."""
    table = dataset.table
    is_whole = len(dataset.variables) >= FEWEST_AXIS_POINTS
    return table.holds_spectra and is_whole and table.text.keys().isdisjoint(dataset.variables)


def _looks_like_spectra(dataset: Dataset) -> bool:
    if len(dataset.variables) < FEWEST_CHANNELS or not len(dataset):  # a saved model has no samples yet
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
