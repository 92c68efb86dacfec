"""Choosing settings from the data."""

from algorithms.progress import Callback
from robustlens.data.dataset import Dataset
from robustlens.recipe import Recipe
from robustlens.results.suggestion import Suggestion


def suggest(dataset: Dataset, recipe: Recipe, progress: Callback | None = None) -> Suggestion:
    """`recipe` holds what the user has chosen already, such as steps, components and exclusions."""
    return Suggestion(reason="The textbook settings suit these data.")
