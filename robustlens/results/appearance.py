"""How images look, whatever a method makes of them: their exposure, and where they are odd."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from algorithms.diagnosis.exposure import MEASURES
from algorithms.diagnosis.patch_bank import PatchBank, spots
from algorithms.numerics.arrays import Array

SPOT = len(MEASURES)  # its logarithm follows the measures of exposure


@dataclass(frozen=True, eq=False)
class Appearance:
    """One row for each image of a run. It is NaN for one that no part judged."""

    exposures: Array
    heat: Array | None = None  # of photographs: how odd each patch is

    @cached_property
    def spots(self) -> Array:
        return np.full(len(self.exposures), np.nan) if self.heat is None else spots(self.heat)

    @cached_property
    def measures(self) -> Array:
        return np.column_stack([self.exposures, np.log(self.spots.clip(1e-6))])


@dataclass(frozen=True, eq=False, kw_only=True)
class Album:
    """A sample of the fitted photographs, which all others are compared with."""

    names: Array
    jpegs: Array
    content: Array  # their variables
    regular: Array  # marks those that are neither flagged nor have a finding
    bank: PatchBank


@dataclass(frozen=True, eq=False, kw_only=True)
class UsualAppearance:
    """That of the fitted images of one part."""

    white: float  # the value of a white pixel
    medians: Array  # of each of the measures
    mads: Array
    album: Album | None = None

    def standardised(self, measures: Array) -> Array:
        return np.asarray((measures - self.medians) / self.mads)
