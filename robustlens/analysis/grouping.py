"""One model for each group: which samples belong to which, and their verdicts as one result."""

import re
from decimal import Decimal, InvalidOperation

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from robustlens.data.dataset import Dataset, Role
from robustlens.data.table import MOST_LEVELS
from robustlens.results.model import Model
from robustlens.results.placement import Placement
from robustlens.results.run import Run
from robustlens.wording import listed

FEWEST_IN_GROUP = 10
UNSTATED = -1
UNFITTED = -2
_TRUTHS = {"true": "1", "false": "0"}
_MIDNIGHT = re.compile(r"(?<=\d)[ T]00:00:00(?:[-+]\d\d:\d\d)?$")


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


def stated_groups(dataset: Dataset, model: Model) -> tuple[Array, list[str]]:
    """The part that each new sample says it belongs to, and notes on those that say otherwise."""
    column = model.recipe.by
    if not dataset.table.has(column):
        note = f"There is no column {column}, so each sample was judged in the group that it fits best."
        return np.full(len(dataset), UNSTATED), [note]
    levels = dataset.table.words(column).tolist()
    groups = {level: _group_named(level, model.groups) for level in dict.fromkeys(levels) if level}
    codes = {level: model.groups.index(group) for level, group in groups.items() if group}
    notes = []
    if respelt := [f"{level} as {group}" for level, group in groups.items() if group not in ("", level)]:
        notes.append(f"Groups that are the same value were matched: {listed(respelt)}.")
    if strangers := sorted(groups.keys() - codes.keys()):
        notes.append(f"Judged in the closest group, since the model has none for {listed(strangers)}.")
    return np.array([codes.get(level, UNSTATED) for level in levels]), notes


def _group_named(level: str, groups: list[str]) -> str:
    """Programs spell one value as 1, 1.0 or True, and so did earlier releases. Empty if no group fits."""
    if level in groups:
        return level
    equal = [group for group in groups if _meaning(group) == _meaning(level)]
    return equal[0] if len(equal) == 1 else ""


def _meaning(text: str) -> Decimal | str:
    """A number exactly, since long codes differ beyond the digits of a float; a date without its midnight."""
    text = _TRUTHS.get(text.casefold(), text.strip())
    try:
        number = Decimal(text.replace(",", "."))
    except InvalidOperation:
        return _MIDNIGHT.sub("", text)
    return number if number.is_finite() else text


def merged(dataset: Dataset, model: Model, placements: list[Placement], stated: Array, fitted: Array) -> Run:
    """Each row as its stated group places it, or else as the closest does. `placements` hold all rows."""
    severity = np.array(
        [part.limits.severity(p.distances) for part, p in zip(model.parts, placements, strict=True)]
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
