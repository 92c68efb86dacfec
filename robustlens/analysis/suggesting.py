"""Choosing settings from the data."""

from algorithms.progress import Callback, Reporter
from robustlens.analysis.trial import settings_by_trial
from robustlens.data.dataset import Dataset
from robustlens.recipe import Recipe
from robustlens.results.suggestion import Suggestion


def suggest(dataset: Dataset, recipe: Recipe, progress: Callback | None = None) -> Suggestion:
    """`recipe` holds what the user has chosen already, such as steps, components and exclusions."""
    reporter = Reporter(progress)
    reporter.stage("Choosing settings")
    return settings_by_trial(dataset, recipe, reporter)
