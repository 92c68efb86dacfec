"""What is done to the values before a method sees them, frozen so that new samples get the same."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from algorithms.arrays import Array
from algorithms.progress import Reporter
from algorithms.scaling import Scaler, fit_scaler
from workflow.dataset import Dataset, axis_of, position_on_axis
from workflow.layout import Kind, Layout
from workflow.recipe import Recipe
from workflow.wording import listed


@dataclass(frozen=True, eq=False, kw_only=True)
class Preparation:
    layout: Layout  # of the prepared variables
    scale: str  # never "auto"
    scaler: Scaler | None

    def apply(self, values: Array) -> Array:
        return self.scaler.apply(values) if self.scaler else values

    def readable(self, prepared: Array) -> Array:
        """Prepared values in the units that the user knows."""
        return self.scaler.undo(prepared) if self.scaler else prepared


def prepare(dataset: Dataset, recipe: Recipe, progress: Reporter) -> tuple[Preparation, Array]:
    """Fit the preparation, and return it with the prepared values."""
    progress.stage("Preparing the data")
    layout, values = Layout.of(dataset), dataset.values
    _warn_of_strays_among_wavelengths(layout, progress)
    scale = recipe.scale
    if scale == "auto":
        scale = "robust" if layout.kind == Kind.TABLE else "none"
        if scale == "none":
            progress.warn(f"The data look like {layout.kind}, so the variables were left unscaled.")
    scaler = None if scale == "none" else fit_scaler(values, scale == "robust", progress)
    constant = scaler.spread == 0 if scaler else np.fmin.reduce(values) == np.fmax.reduce(values)
    if names := list(compress(layout.names, constant)):
        progress.warn(f"Constant, and so without weight in the fit: {listed(names)}.")
    if scaler and (names := list(compress(layout.names, scaler.fallback))):
        progress.warn(
            f"Over half of the values are equal in {listed(names)}. The MAD is zero there, "
            "so the mean absolute deviation sets the scale."
        )
    preparation = Preparation(layout=layout, scale=scale, scaler=scaler)
    return preparation, preparation.apply(values)


def _warn_of_strays_among_wavelengths(layout: Layout, progress: Reporter) -> None:
    strays = dict.fromkeys(name for name in layout.names if position_on_axis(name) is None)
    if strays and axis_of([name for name in layout.names if name not in strays]) is not None:
        progress.warn(
            f"{listed(strays)} was analysed as if it were part of the spectrum. "
            "If it is a reference value, make it metadata."
        )
