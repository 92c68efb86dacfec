"""The functions that gave notes, and the kinds of those, in terms of the checks."""

from collections.abc import Sequence

import numpy as np

from robustlens import checks
from robustlens.checks import (
    counters,
    date_order,
    error_columns,
    little_detail,
    misplaced,
    negatives,
    reference_columns,
    repeated_labels,
    shifts,
)
from robustlens.checks.alarms import in_alarm
from robustlens.checks.finding import Data
from robustlens.checks.patterns import patterns
from robustlens.data.dataset import Dataset
from robustlens.data.table import Table
from robustlens.recipe import Recipe
from robustlens.results.notes import Note
from robustlens.results.run import Run
from robustlens.retired import cellwise
from robustlens.wording import counted

CALIBRATE = "calibrate"
CELLWISE = "cellwise"
ERRORS = "errors"
GROUPS = "groups"
LABEL = "label"
METADATA = "metadata"
MISSING = "missing"
NEGATIVE = "negative"
OFFSET = "zeros"
SUGGEST = "suggest"
ZEROS = "zeros"


def advice(run: Run) -> list[Note]:
    return checks.notes_on(run)


def doubtful_roles(dataset: Dataset, analysed: Sequence[str], recipe: Recipe) -> list[Note]:
    data = Data(dataset, analysed, recipe)
    modules = reference_columns, error_columns, counters, repeated_labels
    return [finding for module in modules for finding in module.check(data)]


def featureless_notes(run: Run, offset: int = 0) -> list[Note]:
    return list(little_detail.check(run.amended(offset=offset)))


def shift_notes(run: Run) -> list[Note]:
    return [*shifts.check(run), *date_order.check(run)]


def cellwise_notes(run: Run) -> list[Note]:
    return list(cellwise.check(run))


def misplaced_notes(run: Run) -> list[Note]:
    return list(misplaced.check(run))


def before_a_run(dataset: Dataset, recipe: Recipe | None = None) -> list[Note]:
    """The findings on the data, and what reading them changed or doubted."""
    data = Data(dataset, dataset.variables, recipe or Recipe())
    return [*checks.data_findings(data), *map(Note, dataset.table.notes)]


def with_negatives_replaced(table: Table, names: Sequence[str], recipe: Recipe, halved: bool) -> Recipe:
    """By half their size, or as missing."""
    cells = negatives.negative_cells(table, names, recipe)
    return negatives.remedy_for(table, names, cells, halved).recipe(recipe)


def patterns_in_words(run: Run) -> str:
    """Such as "2 patterns and 3 others". Empty if there is no pattern."""
    if not (found := patterns(run).found):
        return ""
    flags = np.count_nonzero(run.flagged & ~run.excluded & ~in_alarm(run))
    others = int(flags) - sum(len(pattern.rows) for pattern in found)
    return counted(len(found), "pattern") + (f" and {counted(others, 'other')}" if others else "")
