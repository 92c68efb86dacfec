"""The functions that gave notes, and the kinds of those, in terms of the checks."""

from collections.abc import Sequence

from robustlens import checks
from robustlens.checks import (
    counters,
    date_order,
    error_columns,
    little_detail,
    misplaced,
    reference_columns,
    repeated_labels,
    shifts,
)
from robustlens.checks.finding import Data
from robustlens.data.dataset import Dataset
from robustlens.recipe import Recipe
from robustlens.results.notes import Note
from robustlens.results.run import Run
from robustlens.retired import cellwise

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
