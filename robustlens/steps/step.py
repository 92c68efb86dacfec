"""What a preparation step is."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from algorithms.citation import Citation
from algorithms.numerics.arrays import Array
from algorithms.params import declared, spelled
from robustlens.data.layout import Layout


@dataclass(frozen=True, kw_only=True)
class Step(ABC):
    """A change to each sample on its own, before scaling. Its settings are fields declared with `param`."""

    key: ClassVar[str]  # in commands and stored files
    title: ClassVar[str]
    summary: ClassVar[str]
    citation: ClassVar[Citation | None] = None
    for_spectra: ClassVar[bool] = False  # it takes neighbouring variables for parts of one curve
    for_images: ClassVar[bool] = False  # though for spectra, it also evens out the light of images
    reversible: ClassVar[bool] = False  # it has an `undo`
    inverts: ClassVar[bool] = False  # it makes larger values smaller
    subtracts: ClassVar[str] = ""  # what it takes away, if that is a curve worth showing

    def fit(self, X: Array, layout: Layout) -> Array | None:
        """Refuse fitted rows that it cannot take. What it returns is stored, and given to `apply`."""
        return None

    @abstractmethod
    def apply(self, X: Array, layout: Layout, learned: Array | None) -> Array:
        """A new array. Missing cells stay missing, and a row that cannot be changed becomes missing."""

    def undo(self, X: Array) -> Array:
        raise NotImplementedError

    @property
    def derives(self) -> int:
        """The order of the derivative that it takes, or 0."""
        return 0

    @property
    def floor(self) -> float:
        """Values must be above this to have a logarithm."""
        return -np.inf

    @property
    def refuses_zero(self) -> bool:
        return self.floor >= 0

    def taking_zero(self, smallest: float) -> "Step | None":
        """The step set so that it takes zeros, if it can be. `smallest` is the least value above them."""
        return None

    @property
    def name(self) -> str:
        """A word or two for the screen, as in “after log”."""
        return self.title

    @property
    def description(self) -> str:
        """Completes “The samples were transformed by …”."""
        return self.name

    @property
    def changed(self) -> dict[str, object]:
        """The settings that are not at their default."""
        known = declared(self)
        return {name: value for name in known if (value := getattr(self, name)) != known[name].default}

    def __str__(self) -> str:
        """As `--transform` takes it."""
        settings = ",".join(f"{name}={spelled(value)}" for name, value in self.changed.items())
        return f"{self.key}:{settings}" if settings else self.key


def bridged(X: Array) -> Array:
    """A copy with straight lines across the missing cells, for steps that work along a curve."""
    missing = np.isnan(X)
    whole = X.copy()
    places = np.arange(X.shape[1])
    for row in np.flatnonzero(missing.any(axis=1)):
        known = ~missing[row]
        whole[row] = np.interp(places, places[known], X[row, known]) if known.any() else 0
    return whole
