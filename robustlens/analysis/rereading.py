"""Reading the same files in another way: which ways there are, and what stays of the user's choices."""

from dataclasses import replace

from robustlens.data.dataset import Dataset
from robustlens.readers.reading import Reading
from robustlens.results.decision import Decision
from robustlens.results.session import Session


def carried_over(before: Session, dataset: Dataset) -> Session:
    """The method, groups and exclusions stay. Whatever names or prepares a variable cannot."""
    rows = {name: row for row, name in enumerate(dataset.table.text["file"])}
    files = before.dataset.table.text["file"]
    recipe = before.unsuggested_recipe
    excluded = {rows[files[row]]: reason for row, reason in recipe.excluded.items() if files[row] in rows}
    recipe = replace(recipe, excluded=excluded, first="", last="", cuts=(), steps=(), edits=(), missing=())
    return Session(dataset=dataset, recipe=recipe, hide_excluded=before.hide_excluded)


def as_decisions(reading: Reading, dataset: Dataset) -> tuple[Dataset, tuple[Decision, ...]]:
    """The reader's choices as decisions, and the dataset without the notes that would repeat them."""
    table = dataset.table
    decisions = tuple(
        Decision(choice, other_reading=replace(table.origin.options, **reading.remedies[choice].changes))
        for choice in reading.choices
    )
    notes = tuple(note for note in table.notes if note not in reading.choices)
    return replace(dataset, table=replace(table, notes=notes)), decisions
