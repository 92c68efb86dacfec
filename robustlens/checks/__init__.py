"""The checks, one in each file. Notes, the list of findings and the report all come from them."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.checks import (
    alarms,
    appearance,
    codes,
    coordinates,
    counters,
    covered,
    date_order,
    dates,
    dependence,
    duplicates,
    empty_columns,
    error_columns,
    flagged_groups,
    identifiers,
    joined_labels,
    known_good,
    little_detail,
    misplaced,
    negatives,
    pace,
    patterns,
    percent,
    reference_columns,
    reference_values,
    repeated_labels,
    shifts,
    spikes,
    suspect_cells,
    trust,
    unaligned,
    units,
    zeros,
)
from robustlens.checks.finding import Data, Finding
from robustlens.data.dataset import Dataset
from robustlens.data.memo import derived
from robustlens.data.table import text_array
from robustlens.recipe import Recipe
from robustlens.results.notes import Note
from robustlens.results.run import Run
from robustlens.wording import flag


class RunCheck(NamedTuple):
    find: Callable[[Run], Iterable[Finding]]
    noted: bool = True  # its sentences are among the run's notes
    listed: bool = False  # its findings are entries in the list, which select their rows
    marks: bool = False  # its findings give their kind to their rows, in the column `findings`
    for_new_samples: bool = True
    needs_all_rows: bool = False  # so it is not given the pieces of a long input


# Each in the order of its notes and entries.
DATA_CHECKS: dict[str, Callable[[Data], Iterable[Finding]]] = {
    codes.KIND: codes.check,
    negatives.KIND: negatives.check,
    zeros.KIND: zeros.check,
    percent.KIND: percent.check,
    identifiers.KIND: identifiers.check,
    coordinates.KIND: coordinates.check,
    dates.KIND: dates.check,
    reference_columns.KIND: reference_columns.check,
    error_columns.KIND: error_columns.check,
    counters.KIND: counters.check,
    empty_columns.KIND: empty_columns.check,
    joined_labels.KIND: joined_labels.check,
    repeated_labels.KIND: repeated_labels.check,
    unaligned.KIND: unaligned.check,
}
RUN_CHECKS = (
    RunCheck(alarms.check, listed=True, needs_all_rows=True),
    RunCheck(shifts.check, listed=True, needs_all_rows=True),
    RunCheck(date_order.check, needs_all_rows=True),
    RunCheck(flagged_groups.check, for_new_samples=False),
    RunCheck(trust.check, for_new_samples=False),
    RunCheck(units.check),
    RunCheck(pace.check),
    RunCheck(duplicates.check, listed=True, marks=True, for_new_samples=False),
    RunCheck(spikes.check, listed=True, marks=True),
    RunCheck(reference_values.check, listed=True, marks=True, for_new_samples=False),
    RunCheck(little_detail.check, marks=True),
    RunCheck(dependence.check, for_new_samples=False),
    RunCheck(known_good.check, for_new_samples=False),
    RunCheck(misplaced.check, for_new_samples=False),
    RunCheck(covered.check, noted=False, listed=True),
    RunCheck(appearance.check, noted=False, listed=True, marks=True),
    RunCheck(suspect_cells.check, noted=False, listed=True, marks=True),
    RunCheck(patterns.check, noted=False, listed=True, needs_all_rows=True),
)


def data_findings(data: Data) -> list[Finding]:
    """What the data and the settings give cause for, before any fit.

    The window asks after every change, and wide data take long. So the latest findings are kept, and the
    checks are shown only the settings that prepare the values.
    """
    recipe = data.recipe
    shown = Recipe(missing=recipe.missing, edits=recipe.edits, steps=recipe.steps, scale=recipe.scale)
    question = (tuple(data.analysed), shown, flag(""))  # a command words its own advice
    answers = _latest_answers(data.dataset)
    for asked, found in answers.copy():  # another thread may add one meanwhile
        if asked == question:
            return list(found)
    found = [finding for check in DATA_CHECKS.values() for finding in check(data._replace(recipe=shown))]
    answers.append((question, found))
    return list(found)


@derived
def _latest_answers(dataset: Dataset) -> deque[tuple[object, list[Finding]]]:
    return deque(maxlen=4)


def doubtful_codes(dataset: Dataset, analysed: Sequence[str], recipe: Recipe) -> list[Finding]:
    """The findings on values that may stand for none."""
    data = Data(dataset, analysed, recipe)
    return [*codes.check(data), *negatives.check(data), *zeros.check(data)]


def run_findings(run: Run, wanted: Callable[[RunCheck], bool]) -> list[Finding]:
    """Those of the wanted checks. Each check runs once for a run, when it is first wanted."""
    checks = [check for check in RUN_CHECKS if wanted(check) and (run.is_fit or check.for_new_samples)]
    return [finding for check in checks for finding in _found(run, check)]


def notes_on(run: Run, needs_all_rows: bool | None = None) -> list[Note]:
    """The notes that the checks add to a run: all, or those that do or do not need all its rows."""
    found = data_findings(Data(run.dataset, run.model.layout.names, run.recipe)) if run.is_fit else []
    found += run_findings(run, lambda check: check.noted and needs_all_rows in (None, check.needs_all_rows))
    return [finding.note for finding in found]


@derived
def kinds_by_row(run: Run) -> Array:
    """For each row, the kinds of finding that mark it, as in "duplicate; suspect cells"."""
    found = run_findings(run, lambda check: check.marks)
    kinds = list(dict.fromkeys(finding.kind for finding in found))
    # One bit for each kind, so that each combination is spelt once however many rows have it.
    bits = np.zeros(len(run), np.intp)
    for finding in found:
        bits[finding.rows] |= 1 << kinds.index(finding.kind)
    combinations = [
        "; ".join(kind for place, kind in enumerate(kinds) if code >> place & 1)
        for code in range(1 << len(kinds))
    ]
    return text_array(combinations)[bits]


@derived
def _found(run: Run, check: RunCheck) -> list[Finding]:
    return list(check.find(run))
