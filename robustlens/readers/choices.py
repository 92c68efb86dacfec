"""The columns that the user names, and the options that a kind of file cannot obey."""

from collections.abc import Sequence

from algorithms import InputError
from robustlens.data.dataset import spelling
from robustlens.data.source import ReadOptions
from robustlens.data.table import Table
from robustlens.wording import flag, listed

_NEEDS = {
    "lines": "lines to choose from",
    "drop": "columns to drop",
    "value_column": "value column to choose",
}


def refuse_options(options: ReadOptions, subject: str, *fields: str) -> None:
    """What a model only remembers is no demand."""
    for field in fields:
        if getattr(options, field) and field not in options.remembered:
            raise InputError(f"{subject} has no {_NEEDS[field]}{flag('--' + field.replace('_', '-'))}.")


def column_called(word: str, names: Sequence[str]) -> str | None:
    """By name, or else by number from 1."""
    if word in names:
        return word
    return names[int(word) - 1] if word.isdecimal() and 1 <= int(word) <= len(names) else None


def dropped_among(names: Sequence[str], options: ReadOptions) -> list[str]:
    found = {word: column_called(word, names) for word in options.drop}
    unknown = [word for word, name in found.items() if name is None]
    if unknown and "drop" not in options.remembered:
        raise InputError(f"There is no column {listed(unknown)} to drop. It has {listed(names)}.")
    dropped = list(dict.fromkeys(name for name in found.values() if name is not None))
    if dropped and len(dropped) == len(names):
        raise InputError("Every column was dropped.")
    return dropped


def dropped_notes(dropped: Sequence[str]) -> list[str]:
    return [f"Dropped, as chosen: {listed(dropped)}."] if dropped else []


def count_lacking(table: Table, options: ReadOptions) -> int:
    """How many of a model's variables the table does not hold as numbers."""
    return len(set(map(spelling, options.variables)).difference(map(spelling, table.numeric)))
