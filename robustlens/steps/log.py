"""Logarithms."""

import math
from dataclasses import dataclass, replace

import numpy as np

from algorithms import InputError
from algorithms.citation import Citation
from algorithms.numerics.arrays import Array
from algorithms.params import param
from algorithms.robust.scaling import fit_scaler
from robustlens.data.layout import Layout
from robustlens.steps.normalising import row_means
from robustlens.steps.step import Step
from robustlens.wording import flag, listed


@dataclass(frozen=True, kw_only=True)
class Log(Step):
    key = "log"
    title = "Log"
    summary = "The natural logarithm, for values that span orders of magnitude."
    reversible = True

    offset: float = param("Offset", default=0.0, low=0, help="Added first, so that zeros have a logarithm.")

    def fit(self, X: Array, layout: Layout) -> None:
        _require_positive(X + self.offset, layout, "Give the log an offset, declare")

    def apply(self, X: Array, layout: Layout, learned: Array | None) -> Array:
        return _logarithms(X + self.offset)

    def undo(self, X: Array) -> Array:
        return np.exp(np.minimum(X, 700)) - self.offset

    @property
    def floor(self) -> float:
        return -self.offset

    def taking_zero(self, smallest: float) -> "Log":
        return replace(self, offset=float(f"{smallest / 2:.1g}"))

    @property
    def name(self) -> str:
        return "log"

    @property
    def description(self) -> str:
        return f"the natural logarithm of x + {self.offset:g}" if self.offset else "the natural logarithm"


@dataclass(frozen=True, kw_only=True)
class CentredLogRatio(Step):
    """Each logarithm less the mean of its row's."""

    key = "clr"
    title = "Centred log-ratio"
    summary = "For the parts of a whole, such as percentages, of which only the ratios mean something."
    citation = Citation(
        "Aitchison", 1986, "The Statistical Analysis of Compositional Data, Chapman and Hall."
    )

    def fit(self, X: Array, layout: Layout) -> Array:
        _require_positive(X, layout, "Declare")
        return fit_scaler(_logarithms(X), robust=True).center

    def apply(self, X: Array, layout: Layout, learned: Array | None) -> Array:
        logs = _logarithms(X)
        typical = np.asarray(learned)
        # By way of the typical sample, or a missing part would shift all the others.
        return logs - row_means(logs - typical) - typical.mean()

    @property
    def floor(self) -> float:
        return 0

    @property
    def name(self) -> str:
        return "centred log-ratio"

    @property
    def description(self) -> str:
        return "the centred log-ratio"


@dataclass(frozen=True, kw_only=True)
class Absorbance(Step):
    key = "absorbance"
    title = "Absorbance"
    summary = "Convert transmittance or reflectance to absorbance: −log₁₀ of each value."
    reversible = True
    inverts = True

    percent: bool = param("Percent", default=False, help="The values run from 0 to 100, not from 0 to 1.")

    def fit(self, X: Array, layout: Layout) -> None:
        _require_positive(X, layout, f"Cut out the bands that let no light through{flag('--cut')}, declare")

    def apply(self, X: Array, layout: Layout, learned: Array | None) -> Array:
        return -_logarithms(X / self._full) / math.log(10)

    def undo(self, X: Array) -> Array:
        return self._full * 10 ** np.minimum(-X, 300)

    @property
    def _full(self) -> float:
        """The value where all the light comes through."""
        return 100 if self.percent else 1

    @property
    def floor(self) -> float:
        return 0

    @property
    def name(self) -> str:
        return "absorbance"

    @property
    def description(self) -> str:
        return f"conversion to absorbance, -log10({'x / 100' if self.percent else 'x'})"


def _logarithms(X: Array) -> Array:
    """Zero or less, which no fitted sample has, is as low as a number can be. So its sample is flagged."""
    return np.log(np.maximum(X, np.finfo(float).tiny))


def _require_positive(X: Array, layout: Layout, remedy: str) -> None:
    if (counts := np.count_nonzero(X <= 0, axis=0)).any():
        columns = listed(f"{layout.names[j]} ({counts[j]:,})" for j in np.flatnonzero(counts))
        raise InputError(
            f"A logarithm needs values above zero, but there are values of zero or less in {columns}. "
            f"{remedy} a missing code{flag('--missing')}, correct the cells, or make those columns metadata."
        )
