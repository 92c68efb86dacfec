"""Zeros in front of a step that takes logarithms."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from robustlens.checks.codes import undeclared
from robustlens.checks.finding import Data, Finding
from robustlens.data.dataset import Dataset
from robustlens.data.memo import derived
from robustlens.recipe import Recipe
from robustlens.results.remedy import Remedy
from robustlens.wording import counted, listed

KIND = "zeros"


def check(data: Data) -> Iterator[Finding]:
    steps = data.recipe.steps
    if not (steps and steps[0].refuses_zero):
        return
    if not (found := undeclared(data.dataset.table, data.analysed, data.recipe, (0.0,))):
        return
    remedies = [Remedy("Treat 0 as missing", "Declare zero as a missing code.", missing=(0.0,))]
    if (shifted := with_offset(data.dataset, data.recipe).steps) != steps:
        remedies.append(Remedy("Add an offset", "Add half the smallest value first.", steps=shifted))
    where = f"{counted(found.total(), 'cell')} of {listed(name for name, _ in found)}"
    words = f"Zero has no logarithm, and stands in {where}. It may mean missing."
    yield Finding(words, KIND, remedies=tuple(remedies))


def with_offset(dataset: Dataset, recipe: Recipe) -> Recipe:
    """The recipe with its first step set to take zeros, by the smallest value above them."""
    first, *rest = recipe.steps
    step = first.taking_zero(_smallest_positive(dataset))
    return replace(recipe, steps=(step or first, *rest))


@derived
def _smallest_positive(dataset: Dataset) -> float:
    return float(np.min(dataset.values, where=dataset.values > 0, initial=2.0))
