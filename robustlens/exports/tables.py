"""The exports that hand on the input's own table, and the account that each gives of itself."""

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.data.table import Table
from robustlens.explain.suspects import lasting_steps, suspects
from robustlens.results.run import NOT_ANALYSED, Run
from robustlens.wording import counted, listed
from robustlens.writers.corrections import COLOR_KEY, Changes, Why, changed_sheet, changes, changes_sheet
from robustlens.writers.sheets import Sheet, input_sheet, spelt_columns


def table_sheets(run: Run, what: str, progress: Reporter) -> dict[str, Sheet]:
    """For "cleaned", "included" or "corrected"."""
    kept = _kept(run, what)
    changed = changes(run, kept, what == "corrected", progress)
    table = run.dataset.table
    rows = np.flatnonzero(kept)
    plain = input_sheet(table, rows, spelt_columns(run.dataset))
    sheets: dict[str, Sheet] = {"samples": changed_sheet(table, plain, rows, changed)}
    account = _account(run, what, changed)
    if len(changed.rows):
        sheets["changes"] = changes_sheet(run.dataset, run.recipe.edits, changed)
        account.append(COLOR_KEY)
    return sheets | notes_sheet(table, account)


def notes_sheet(table: Table, account: list[str]) -> dict[str, Sheet]:
    read = [f"When the input was read: {note}" for note in table.notes]
    return {"notes": Sheet.of(["note"], [[note] for note in account + read])}


def table_account(run: Run, what: str) -> list[str]:
    return _account(run, what, changes(run, _kept(run, what), what == "corrected"))


def suspects_account(run: Run) -> list[str]:
    found = suspects(run)
    samples = counted(len(np.unique(found.rows)), "sample")
    said = [f"Listed {counted(len(found), 'suspect cell')} in {samples}, worst first."]
    if odd := int(found.odd.sum()):
        said.append(f"In samples that are odd as a whole, where the value may be right: {odd:,}.")
    if steps := lasting_steps(run):
        said.append(f"Expected values are as after {steps}, which cannot be undone.")
    return said


def _kept(run: Run, what: str) -> Array:
    if what == "corrected":
        return np.ones(len(run), dtype=bool)
    return ~(run.excluded | run.flagged) if what == "cleaned" else ~run.excluded


def _account(run: Run, what: str, changed: Changes) -> list[str]:
    kept = _kept(run, what)
    dropped = {"excluded": ~kept & run.excluded, "flagged": ~kept & ~run.excluded}
    gone = listed(f"{rows.sum():,} {name}" for name, rows in dropped.items() if rows.any())
    rows = counted(len(run), "row")
    said = [f"Kept {kept.sum():,} of {rows}, and dropped {gone}." if gone else f"Kept all {rows}."]
    said += deeds(changed)
    if what != "corrected":
        said.append("Suspect cells in the kept rows are as they were.")
    elif unjudged := int(np.count_nonzero(run.verdicts == NOT_ANALYSED)):
        said.append(f"Not analysed, and so not corrected: {counted(unjudged, 'row')}.")
    return said


def deeds(changed: Changes) -> list[str]:
    """How many cells were changed, for each cause."""
    words = {
        Why.EDITED: ("applied", "edit"),
        Why.CODE: ("emptied", "missing code"),
        Why.SUSPECT: ("replaced", "suspect cell"),
        Why.FILLED: ("filled", "missing cell"),
    }
    done = [f"{verb} {counted(n, noun)}" for why, (verb, noun) in words.items() if (n := changed.count(why))]
    said = [f"{listed(done).capitalize()}." if done else "Changed no cell."]
    if odd := int(changed.odd.sum()):
        said.append(f"Changed in samples that are odd as a whole, and may be right: {counted(odd, 'cell')}.")
    return said
