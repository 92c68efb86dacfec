"""Every choice that leads from a dataset to a result."""

from dataclasses import dataclass, field, replace
from typing import Any

from algorithms import METHODS, InputError
from algorithms.base import Estimator
from algorithms.params import declared, param
from algorithms.registry import DEFAULT_METHOD


@dataclass(frozen=True, kw_only=True)
class Recipe:
    method: str = DEFAULT_METHOD
    parameters: dict[str, Any] = field(default_factory=dict)  # of the method; absent ones take their default
    scale: str = param(
        "Scale",
        default="auto",
        choices=("auto", "none", "classical", "robust"),
        help="Puts variables with different units on one footing. Robust uses the median and MAD, classical "
        "the mean and standard deviation. Auto is robust for tables, and none for spectra and images.",
    )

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
