"""The input with some cells changed, and the lists that say which and why."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.data.dataset import Dataset
from robustlens.data.digits import with_column_digits
from robustlens.data.edits import Edit, by_cell, stored_codes
from robustlens.data.table import Table, text_array
from robustlens.explain.evidence import in_range
from robustlens.explain.suspects import in_blocks, lasting_steps, suspects
from robustlens.recipe import Recipe
from robustlens.results.run import NOT_ANALYSED, Run
from robustlens.writers.sheets import Sheet, as_typed
from robustlens.writers.spelling import cells_at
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

    def only(self, wanted: Array) -> "Changes":
        return Changes(*(part[wanted] for part in (self.rows, self.columns, self.new, self.why, self.odd)))


def changes(run: Run, kept: Array, corrected: bool, progress: Reporter | None = None) -> Changes:
    """In the `kept` rows: missing codes and edits and, if `corrected`, the model's expectations too."""
    table = run.dataset.table
    codes = _codes(table, {*run.dataset.variables, *run.model.layout.names}, run.recipe.missing)
    guesses = expectations(run, progress) if corrected else ()
    changed = _merged(table, codes, run.recipe.edits, guesses)
    return changed.only(kept[changed.rows])


def differences(
    dataset: Dataset, recipe: Recipe, rows: Array, guesses: Iterable[Batch], without_codes: bool
) -> Changes:
    """The cells of these rows that get another value. An edit that confirms a value is none."""
    table = dataset.table
    codes = _codes(table, dataset.variables, recipe.missing if without_codes else ())
    changed = _merged(table, codes, recipe.edits, guesses)
    old = table.numbers[changed.rows, changed.columns]
    same = (changed.new == old) | (np.isnan(changed.new) & np.isnan(old))
    return changed.only(~same & np.isin(changed.rows, rows))


def _merged(table: Table, codes: Iterable[Batch], edits: Sequence[Edit], guesses: Iterable[Batch]) -> Changes:
    edits = [edit for edit in by_cell(edits).values() if edit.variable in table.positions]
    # The last change to a cell counts, and what somebody typed outranks any guess.
    batches = [
        *codes,
        _edited(table, [edit for edit in edits if edit.value is None]),
        *guesses,
        _edited(table, [edit for edit in edits if edit.value is not None]),
    ]
    every = Changes(
        *map(np.concatenate, zip(*(np.broadcast_arrays(*batch) for batch in batches), strict=True))
    )
    keys = every.rows * len(table.numeric) + every.columns
    return every.only(len(keys) - 1 - np.unique(keys[::-1], return_index=True)[1])


def _places(table: Table, names: Iterable[str]) -> Array:
    return np.array([table.positions[name] for name in names], dtype=np.intp)


def _codes(table: Table, names: Iterable[str], codes: Sequence[float]) -> Iterator[Batch]:
    stored = stored_codes(codes)
    for column in _places(table, names if codes else ()):
        rows = np.flatnonzero(np.isin(table.numbers[:, column], stored))
        yield rows, np.array(column), np.array(np.nan), Why.CODE, False


def _edited(table: Table, edits: list[Edit]) -> Batch:
    rows = np.array([e.row for e in edits], np.intp)
    new = np.array([e.value for e in edits], float)
    return rows, _places(table, [edit.variable for edit in edits]), new, Why.EDITED, False


def in_column_digits(table: Table, guesses: Iterable[Batch]) -> Iterator[Batch]:
    """Each value rounded as its column was written."""
    for rows, columns, new, why, odd in guesses:
        rounded = new.copy()
        for column in np.unique(columns):
            own = columns == column
            rounded[own] = with_column_digits(table, table.numeric[column], new[own])
        yield rows, columns, rounded, why, odd


def expectations(
    run: Run, progress: Reporter | None, of_suspects: bool = True, of_gaps: bool = True
) -> Iterator[Batch]:
    """The model's values for suspect cells, for missing ones, or for both."""
    # Gaps are filled by the method, which saw the values after the steps.
    if steps := run.model.lasting_steps if of_gaps else lasting_steps(run):
        raise InputError(
            f"The model expects values as they are after {steps}, which cannot be undone, so they cannot "
            "go into the input's table. Fit without that, or export the suspects."
        )
    found = suspects(run, progress)
    places = _places(run.dataset.table, run.model.layout.names)
    if of_suspects:
        yield found.rows, places[found.columns], found.expected, Why.SUSPECT, found.odd
    if not of_gaps:
        return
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


def changed_sheet(table: Table, plain: Sheet, rows: Array, changed: Changes) -> ColoredSheet:
    """`plain` holds the `rows`, which rise and hold every change."""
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


def changes_sheet(dataset: Dataset, edits: Sequence[Edit], changed: Changes) -> Sheet:
    """One line for each changed cell, with its old and new value and the cause."""
    table = dataset.table
    latest = by_cell(edits)

    def explained(row: int, name: str, why: int, odd: bool) -> str:
        words = [WORDS[why]]
        if edit := latest.get((row, name)):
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
        return [rows + 1, dataset.labels_of(rows), names, old, new, whys]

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


def edits_sheet(dataset: Dataset, edits: Sequence[Edit]) -> Sheet:
    """`--edits` reads it back, and checks by the last two columns that the rows have not moved."""
    edits = [edit for edit in by_cell(edits).values() if edit.variable in dataset.table.positions]
    old = cells_at(dataset.table, [edit.row for edit in edits], [edit.variable for edit in edits])
    lines = [
        [edit.row + 1, edit.variable, edit.value, edit.reason, dataset.label_of(edit.row), was]
        for edit, was in zip(edits, old, strict=True)
    ]
    return Sheet.of(["row", "variable", "value", "reason", "label", "was"], lines)
