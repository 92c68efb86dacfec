"""One model for each group: which samples belong to which, and their verdicts as one result."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from robustlens.data.dataset import Dataset, Role
from robustlens.data.table import MOST_LEVELS, as_text
from robustlens.results.run import Model, Note, Placement, Run
from robustlens.wording import counted, listed

FEWEST_IN_GROUP = 10
UNSTATED = -1
UNFITTED = -2


def groups_of(dataset: Dataset, column: str) -> dict[str, Array]:
    """Marks the rows of each level. A row with an empty cell is in none."""
    if not dataset.table.has(column) or dataset.role(column) is Role.VARIABLE:
        raise InputError(f"The groups must be in a metadata column, and {column!r} is none.")
    if not (found := dataset.table.levels(column)):
        raise InputError(
            f"Column {column!r} must hold from 2 to {MOST_LEVELS} groups, each of several samples."
        )
    levels, codes = found
    marks = {level: codes == code for code, level in enumerate(levels)}
    return {level: rows for level, rows in marks.items() if dataset.table.cell(int(rows.argmax()), column)}


def combined(groups: Sequence[Model]) -> Model:
    return replace(max(groups, key=lambda model: model.k), groups=tuple(groups))


def stated_groups(dataset: Dataset, model: Model) -> tuple[Array, set[str]]:
    """The group of the model that each new sample says it is in, and the levels that the model lacks."""
    if not dataset.table.has(model.recipe.by):
        return np.full(len(dataset), UNSTATED), set()
    known = {each.group: code for code, each in enumerate(model.groups)}
    levels = list(map(as_text, dataset.table.column(model.recipe.by).tolist()))
    return np.array([known.get(level, UNSTATED) for level in levels]), set(levels).difference(known, [""])


def merged(dataset: Dataset, model: Model, placements: list[Placement], stated: Array, fitted: Array) -> Run:
    """Each row as its stated group places it, or else as the closest does. `placements` hold all rows."""
    severity = np.array(
        [each.judge.limits.severity(p.distances) for each, p in zip(model.groups, placements, strict=True)]
    )
    closest = np.where(np.isnan(severity).all(axis=0), -1, np.nan_to_num(severity, nan=np.inf).argmin(axis=0))
    membership = np.where(stated == UNSTATED, closest, np.maximum(stated, -1))
    rows = [np.flatnonzero(membership == code) for code in range(len(placements))]
    return Run(
        dataset=dataset,
        model=model,
        placement=Placement.joined(
            len(dataset), [(r, p.of(r)) for r, p in zip(rows, placements, strict=True)]
        ),
        fitted_rows=fitted,
        membership=membership.astype(np.int8),
        closest=closest.astype(np.int8),
    )


def misplaced_notes(run: Run) -> list[Note]:
    """A sample that is clearly odd in its own group, and less so in another, may be mislabelled."""
    assert run.membership is not None and run.closest is not None
    rows = run.worst_first[(run.clear & (run.closest != run.membership))[run.worst_first]]
    if not len(rows):
        return []
    own = run.group_names(run.membership[rows])
    other = run.group_names(run.closest[rows])
    cases = [
        f"{run.dataset.name_of(row)} ({a}, but closer to {b})"
        for row, a, b in zip(rows, own, other, strict=True)
    ]
    return [Note(f"Perhaps in the wrong group, {counted(len(rows), 'sample')}: {listed(cases, 5)}.")]
