"""The column of classes within which the LPP family ties samples."""

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from robustlens.data.dataset import Dataset, Role
from robustlens.recipe import Recipe

MOST_OFFERED = 200


def classes_for(dataset: Dataset, recipe: Recipe, rows: Array) -> Array | None:
    """What the estimator takes as `y` for these rows."""
    if recipe.parameters.get("graph") != "classes":
        return None
    if not recipe.classes:
        raise InputError("Ties within classes need a column of classes. Name it with --classes.")
    return classes_in(dataset, recipe.classes)[rows]


def classes_in(dataset: Dataset, column: str) -> Array:
    """Each row's class as it was typed, or empty text if it has none."""
    table = dataset.table
    if not table.has(column) or dataset.role(column) is Role.VARIABLE:
        raise InputError(f"The classes must be in a metadata column, and {column!r} is none.")
    if column in table.text:
        return table.words(column)
    return np.where(np.isnan(table.column(column)), "", table.words(column))


def class_columns(dataset: Dataset) -> list[str]:
    """The columns to offer. Unlike groups, classes may be many and small."""
    return list(dataset.metadata[:MOST_OFFERED])
