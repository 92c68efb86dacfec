"""The input with some cells changed, and the lists that say which and why."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.data.edits import Edit, by_cell
from robustlens.data.table import text_array
from robustlens.explain.evidence import in_range
from robustlens.explain.suspects import in_blocks, lasting_steps, suspects
from robustlens.results.run import NOT_ANALYSED, Run
from robustlens.writers.sheets import Sheet, as_typed, input_sheet, spelt_columns
from robustlens.writers.workbook import ColoredSheet

ODD_ROW = "the sample is odd as a whole, so the old value may be right"


class Why(IntEnum):
    EDITED = 0
    CODE = 1
    SUSPECT = 2
    FILLED = 3


WORDS = ("edited", "missing code emptied", "suspect replaced", "missing filled")
COLORS = ("#BFE3F7", "#DDDDDD", "#FAD49B", "#BFE8D5")
COLOR_KEY = (
    "Blue cells were edited, grey ones held a missing code, orange ones were suspect, green ones filled."
)
Batch = tuple[Array, Array, Array, Why, Array | bool]  # rows, columns, new values, why, odd


@dataclass(frozen=True, eq=False)
class Changes:
    """One entry for each changed cell, row by row."""

    rows: Array
    columns: Array  # among the table's numbers
    new: Array
    why: Array
    odd: Array  # the model's guess, in a row that is odd as a whole

    def count(self, why: Why) -> int:
        return int(np.count_nonzero(self.why == why))


def changes(run: Run, kept: Array, corrected: bool, progress: Reporter | None = None) -> Changes:
    """In the `kept` rows: missing codes and edits and, if `corrected`, the model's expectations too."""
    edits = [
        edit for edit in by_cell(run.recipe.edits).values() if edit.variable in run.dataset.table.positions
    ]
    typed = [edit for edit in edits if edit.value is not None]
    # The last change to a cell counts, and what somebody typed outranks any guess.
    batches = [
        *_codes(run),
        _edited(run, [edit for edit in edits if edit.value is None]),
        *(_expectations(run, progress) if corrected else ()),
        _edited(run, typed),
    ]
    rows, columns, new, why, odd = map(
        np.concatenate, zip(*(np.broadcast_arrays(*batch) for batch in batches), strict=True)
    )
    keys = rows * len(run.dataset.table.numeric) + columns
    last = len(keys) - 1 - np.unique(keys[::-1], return_index=True)[1]
    last = last[kept[rows[last]]]
    return Changes(rows[last], columns[last], new[last], why[last], odd[last])


def _places(run: Run, names: list[str] | tuple[str, ...]) -> Array:
    return np.array([run.dataset.table.positions[name] for name in names], dtype=np.intp)


def _codes(run: Run) -> Iterator[Batch]:
    names = tuple({*run.dataset.variables, *run.model.layout.names}) if run.recipe.missing else ()
    for column in _places(run, names):
        rows = np.flatnonzero(np.isin(run.dataset.table.numbers[:, column], run.recipe.missing))
        yield rows, np.array(column), np.array(np.nan), Why.CODE, False


def _edited(run: Run, edits: list[Edit]) -> Batch:
    rows = np.array([e.row for e in edits], np.intp)
    new = np.array([e.value for e in edits], float)
    return rows, _places(run, [edit.variable for edit in edits]), new, Why.EDITED, False


def _expectations(run: Run, progress: Reporter | None) -> Iterator[Batch]:
    if steps := lasting_steps(run):
        raise InputError(
            f"The model expects values as they are after {steps}, which cannot be undone, so they cannot "
            "go into the input's table. Fit without that, or export the suspects."
        )
    found = suspects(run, progress)
    places = _places(run, run.model.layout.names)
    yield found.rows, places[found.columns], found.expected, Why.SUSPECT, found.odd
    odd = run.flagged.copy()
    odd[found.rows[~found.odd]] = False
    for view, rows in in_blocks(run, np.flatnonzero(run.verdicts != NOT_ANALYSED), progress):
        if len(rows := rows[np.isnan(run.values(rows)).any(axis=1)]):
            preparation = view.part.preparation
            values = run.values(rows)
            guesses = in_range(view, preparation.readable(view.prepared(rows)), values)
            guesses = preparation.without_unmeasured(guesses)
            at, columns = np.nonzero(np.isnan(values) & ~np.isnan(guesses))
            yield rows[at], places[columns], guesses[at, columns], Why.FILLED, odd[rows[at]]


def changed_sheet(run: Run, rows: Array, changed: Changes) -> ColoredSheet:
    """`rows` rise, and hold every change."""
    table = run.dataset.table
    plain = input_sheet(table, rows, spelt_columns(run.dataset))
    lines = np.searchsorted(rows, changed.rows)
    order = {name: place for place, name in enumerate(table.columns)}
    columns = np.array([order[name] for name in table.numeric])[changed.columns]

    def cells(piece: slice) -> list[Array]:
        start, stop, _ = piece.indices(len(rows))
        some = slice(*np.searchsorted(lines, [start, stop]))
        values = plain.cells(piece)
        values[lines[some] - start, columns[some]] = as_typed(changed.new[some])
        return [values]

    def colors(line: int) -> dict[int, str]:
        some = range(*np.searchsorted(lines, [line, line + 1]))
        return {int(columns[at]): COLORS[changed.why[at]] for at in some}

    return ColoredSheet(plain.headings, plain.length, cells, plain.units, colors=colors)


def changes_sheet(run: Run, changed: Changes) -> Sheet:
    table = run.dataset.table
    edits = by_cell(run.recipe.edits)

    def explained(row: int, name: str, why: int, odd: bool) -> str:
        words = [WORDS[why]]
        if edit := edits.get((row, name)):
            said = f"edited: {edit.reason}" if edit.reason else "edited"
            words = [said] if why == Why.EDITED else [said, *words]
        if odd:
            words.append(ODD_ROW if why == Why.SUSPECT else "the sample is odd as a whole")
        return "; ".join(words)

    def cells(piece: slice) -> list[Array]:
        rows = changed.rows[piece]
        columns = changed.columns[piece]
        names = text_array(table.numeric)[columns]
        whys = text_array(list(map(explained, rows.tolist(), names, changed.why[piece], changed.odd[piece])))
        old = as_typed(table.numbers[rows, columns])
        new = as_typed(changed.new[piece])
        return [rows + 1, run.dataset.labels_of(rows), names, old, new, whys]

    return Sheet(["row", "label", "variable", "old value", "new value", "why"], len(changed.rows), cells)


def suspects_sheet(run: Run, progress: Reporter) -> Sheet:
    """Where a step cannot be undone, `expected` is empty, and two more columns hold what the model saw."""
    found = suspects(run, progress)
    steps = lasting_steps(run)
    headings = ["row", "label", "variable", "value", "expected", "z", "odd_row"]
    headings += [f"value after {steps}", f"expected after {steps}"] if steps else []

    def cells(piece: slice) -> list[Array]:
        some = found[piece]
        seen = [as_typed(some.values), as_typed(some.expected)]
        own = seen
        if steps:
            rows, at = np.unique(some.rows, return_inverse=True)
            own = [as_typed(run.values(rows)[at, some.columns]), np.full(len(some), None)]
        names = text_array(run.model.layout.names)[some.columns]
        columns = [some.rows + 1, run.dataset.labels_of(some.rows), names, *own, some.z, some.odd.astype(int)]
        return columns + (seen if steps else [])

    return Sheet(headings, len(found), cells)


def edits_sheet(run: Run) -> Sheet:
    lines = [
        [edit.row + 1, edit.variable, edit.value, edit.reason] for edit in by_cell(run.recipe.edits).values()
    ]
    return Sheet.of(["row", "variable", "value", "reason"], lines)
