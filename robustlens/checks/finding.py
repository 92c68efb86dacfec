"""What a check looks at, and what it gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.data.dataset import Dataset
from robustlens.recipe import Recipe
from robustlens.results.decision import Decision
from robustlens.results.notes import Note
from robustlens.results.remedy import Remedy


class Data(NamedTuple):
    """What is known before a fit."""

    dataset: Dataset
    analysed: Sequence[str]  # the variables, less any that the recipe cuts out
    recipe: Recipe


@dataclass(frozen=True, eq=False)
class Finding(Note):
    """A sentence of some kind, with the samples that it is about and what can be done."""

    rows: Array = field(default_factory=lambda: np.zeros(0, dtype=np.intp), kw_only=True)
    remedies: tuple[Remedy, ...] = field(default=(), kw_only=True)
    # What the suggested settings do about it. Without strong evidence, they leave it to the user.
    decision: Decision | None = field(default=None, kw_only=True)
    parts: tuple["Finding", ...] = field(default=(), kw_only=True)  # of a list whose items have remedies
    # These head its entry in the list of findings. Without a remark, that counts the rows.
    title: str = field(default="", kw_only=True)
    remark: str = field(default="", kw_only=True)
    gist: str = field(default="", kw_only=True)  # stands under them, if the text would repeat them

    @property
    def note(self) -> Note:
        """The part that a run keeps."""
        return Note(self.text, self.kind, self.column)
