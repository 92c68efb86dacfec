"""Zeros in front of a step that takes logarithms."""

from collections.abc import Iterator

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
    first = data.recipe.opening_step
    if not (first and first.refuses_zero):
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
    first = recipe.opening_step
    step = first and first.taking_zero(_smallest_positive(dataset))
    return recipe.with_opening_step(step) if step else recipe


@derived
def _smallest_positive(dataset: Dataset) -> float:
    return float(np.min(dataset.values, where=dataset.values > 0, initial=2.0))
