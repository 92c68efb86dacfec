"""The natural logarithm."""

from dataclasses import dataclass

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from robustlens.data.layout import Layout
from robustlens.steps.step import Step
from robustlens.wording import listed


@dataclass(frozen=True, kw_only=True)
class Log(Step):
    key = "log"
    title = "Log"
    summary = "The natural logarithm, for values that span orders of magnitude."
    reversible = True

    def fit(self, X: Array, layout: Layout) -> None:
        if (counts := np.count_nonzero(X <= 0, axis=0)).any():
            columns = listed(f"{layout.names[j]} ({counts[j]:,})" for j in np.flatnonzero(counts))
            raise InputError(
                f"A logarithm needs values above zero, but there are values of zero or less in {columns}. "
                "If such a value stands for no measurement, declare it as a missing code (--missing). "
                "Otherwise correct the cells, make those columns metadata, or drop the log transform."
            )

    def apply(self, X: Array, layout: Layout, learned: Array | None) -> Array:
        possible = ~(X <= 0).any(axis=1, keepdims=True)
        return np.log(X, out=np.full(X.shape, np.nan), where=possible)

    def undo(self, X: Array) -> Array:
        return np.exp(np.minimum(X, 700))

    @property
    def name(self) -> str:
        return "log"

    @property
    def description(self) -> str:
        return "the natural logarithm"
