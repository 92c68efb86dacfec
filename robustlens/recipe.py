"""Every choice that leads from a dataset to a result."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from algorithms import METHODS, InputError
from algorithms.families.base import Estimator
from algorithms.numerics.arrays import Array
from algorithms.params import declared, param
from algorithms.registry import DEFAULT_METHOD


@dataclass(frozen=True, kw_only=True)
class Recipe:
    method: str = DEFAULT_METHOD
    parameters: dict[str, Any] = field(default_factory=dict)  # of the method; absent ones take their default
    first: str = ""  # the range of variables, by name or by position on the axis; empty is open
    last: str = ""
    transforms: tuple[str, ...] = ()
    excluded: dict[int, str] = field(default_factory=dict)  # rows left out of the fit, each with its reason
    window: int = param(
        "Window", default=11, low=3, high=9999, help="How many variables are smoothed together; odd."
    )
    order: int = param(
        "Polynomial", default=2, low=0, high=6, help="The order of the polynomial fitted in each window."
    )
    derivative: int = param(
        "Derivative", default=0, low=0, high=3, help="0 smooths; 1 removes an offset, 2 a slope."
    )
    scale: str = param(
        "Scale",
        default="auto",
        choices=("auto", "none", "classical", "robust"),
        help="Puts variables with different units on one footing. Robust uses the median and MAD, classical "
        "the mean and standard deviation. Auto is robust for tables, and none for spectra and images.",
    )

    def excludes(self, n: int) -> Array:
        mask = np.zeros(n, dtype=bool)
        mask[list(self.excluded)] = True
        return mask

    def estimator(self) -> Estimator:
        if self.method not in METHODS:
            raise InputError(f"There is no method {self.method!r}. Choose from {', '.join(METHODS)}.")
        return METHODS[self.method]().set_params(**self.parameters)

    def with_parameters(self, **values: Any) -> "Recipe":
        """Defaults are left out, so that recipes with the same effect are equal."""
        known = declared(METHODS[self.method])
        merged = self.estimator().set_params(**values).get_params()
        return replace(self, parameters={n: v for n, v in merged.items() if v != known[n].default})

    def with_method(self, method: str) -> "Recipe":
        """Another method, with the settings that the two have in common."""
        known = declared(METHODS[method])
        return replace(
            self, method=method, parameters={n: v for n, v in self.parameters.items() if n in known}
        )
