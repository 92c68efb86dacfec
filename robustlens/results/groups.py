"""Flags by the levels of a metadata column."""

from dataclasses import dataclass, replace

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.data.dataset import Dataset
from robustlens.data.places import coordinate_columns
from robustlens.recipe import Recipe
from robustlens.results.run import NOT_ANALYSED, Run

MOST_COLUMNS = 100


@dataclass(frozen=True, eq=False)
class GroupRates:
    levels: list[str]
    codes: Array  # each row's level
    sizes: Array  # of the samples that were judged
    flagged: Array

    @property
    def rates(self) -> Array:
        return self.flagged / np.maximum(self.sizes, 1)


def grouping_columns(dataset: Dataset) -> list[str]:
    """The metadata with a few levels. A line of a map is no group, though it shares a coordinate."""
    coordinates = coordinate_columns(dataset)
    others = (name for name in dataset.metadata[:MOST_COLUMNS] if name not in coordinates)
    return [name for name in others if dataset.table.levels(name)]


def group_rates(run: Run, column: str, rows: Array | slice = slice(None)) -> GroupRates:
    found = run.dataset.table.levels(column)
    assert found
    levels, codes = found
    sizes, flagged = (
        np.bincount(codes[rows][mask[rows]], minlength=len(levels))
        for mask in (run.verdicts != NOT_ANALYSED, run.flagged)
    )
    return GroupRates(levels, codes, sizes, flagged)


def excluding_groups(run: Run, column: str, kept: set[str]) -> Recipe:
    """The run's recipe, with the exclusions that this column caused replaced."""
    groups = group_rates(run, column)
    recipe = run.recipe
    causes = {row: cause for row, cause in recipe.excluded_groups.items() if cause != column}
    excluded = {row: why for row, why in recipe.excluded.items() if recipe.excluded_groups.get(row) != column}
    for code, level in enumerate(groups.levels):
        for row in np.flatnonzero(groups.codes == code).tolist() if level not in kept else ():
            if row not in excluded:
                excluded[row] = f"{column} is {level}"
                causes[row] = column
    return replace(recipe, excluded=excluded, excluded_groups=causes)
