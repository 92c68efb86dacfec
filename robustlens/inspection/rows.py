"""The table as it is edited, and which of its rows to show in which order."""

import operator
import re
from functools import cached_property

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from robustlens.data.dataset import Dataset, Role
from robustlens.data.edits import Edit, by_cell, confirms, stored_codes
from robustlens.data.table import Table, as_text
from robustlens.explain.evidence import evidence
from robustlens.explain.suspects import lasting_steps
from robustlens.readers.edits import typed_value
from robustlens.recipe import Recipe
from robustlens.results.run import NOT_ANALYSED, Run
from robustlens.wording import natural_key

SIGNS = {
    **dict.fromkeys(("<=", "≤"), operator.le),
    **dict.fromkeys((">=", "≥"), operator.ge),
    **dict.fromkeys(("!=", "<>", "≠"), operator.ne),
    **dict.fromkeys(("==", "="), operator.eq),
    "<": operator.lt,
    ">": operator.gt,
}
COMPARISON = re.compile(rf"(.+?)\s*({'|'.join(SIGNS)})\s*(.*)")
MOST_EXPECTED = 2_000_000  # cells of the rows that are fitted while the window waits
MOST_SORTED_NATURALLY = 50_000  # S2 before S10, which is too slow for more texts than this


def original(table: Table, edit: Edit) -> str:
    return table.cell(edit.row, edit.variable) or "missing"


def story(table: Table, edit: Edit) -> str:
    reason = edit.reason or "no reason given"
    if confirms(table, edit):
        return f"{edit.variable} was confirmed as {original(table, edit)}: {reason}."
    change = f"from {original(table, edit)} to {'missing' if edit.value is None else as_text(edit.value)}"
    return f"{edit.variable} was edited {change}: {reason}."


def expected_values(run: Run, cells: list[tuple[int, str]]) -> dict[tuple[int, str], float]:
    """For those of the cells that the model can speak of in the units of the file."""
    names = run.model.layout.names
    rows = np.unique([row for row, _ in cells]).astype(np.intp)
    rows = rows[run.verdicts[rows] != NOT_ANALYSED]
    if lasting_steps(run) or not 0 < len(rows) * len(names) <= MOST_EXPECTED:
        return {}
    lines = dict(zip(rows.tolist(), evidence(run, rows).expected, strict=True))
    places = {name: place for place, name in enumerate(names)}
    found = {
        (row, name): float(lines[row][places[name]]) for row, name in cells if row in lines and name in places
    }
    return {cell: value for cell, value in found.items() if np.isfinite(value)}


class EditedTable:
    def __init__(self, dataset: Dataset, recipe: Recipe) -> None:
        self.dataset = dataset
        self.table = dataset.table
        self._recipe = recipe
        self._codes = stored_codes(recipe.missing)
        self.edits = by_cell(recipe.edits)

    def is_code(self, row: int, name: str) -> bool:
        return self._is_variable(name) and self._numbers(name)[row] in self._codes

    def text(self, row: int, name: str) -> str:
        if edit := self.edits.get((row, name)):
            return "" if edit.value is None else as_text(edit.value)
        return self.table.cell(row, name)

    def values(self, name: str) -> Array:
        if not self._is_variable(name):
            return self._numbers(name)
        return self._recipe.overlay([name]).over(self._numbers(name)[:, None])[:, 0]

    @cached_property
    def edited(self) -> Array:
        return np.isin(np.arange(len(self.table)), [row for row, _ in self.edits])

    @cached_property
    def incomplete(self) -> Array:
        values = self._recipe.overlay(self.dataset.variables).over(self.dataset.values)
        return np.asarray(np.isnan(values).any(axis=1))

    def order(self, name: str, falling: bool) -> Array:
        """Missing values come last either way, and ties keep the order of the file."""
        if name in self.table.positions:
            keys = self.values(name)
        else:
            texts = self.table.text[name].tolist()
            if len(texts) > MOST_SORTED_NATURALLY:
                order = np.array(sorted(range(len(texts)), key=texts.__getitem__, reverse=falling))
                return order[np.argsort(self.table.text[name][order] == "", kind="stable")]
            ordered = sorted(set(texts), key=natural_key)
            ranks = dict(zip(ordered, range(len(ordered)), strict=True)) | {"": np.nan}
            keys = np.fromiter(map(ranks.__getitem__, texts), float)
        return np.argsort(-keys if falling else keys, kind="stable")

    def matching(self, query: str) -> Array:
        """A comparison such as `Zn > 100`, or else text to find in the label and the metadata."""
        query = query.strip()
        found = np.zeros(len(self.table), dtype=bool)
        if not query:
            return ~found
        match = COMPARISON.fullmatch(query)
        if match and (name := self._named(match[1])):
            return self._compared(name, match[2], match[3])
        wanted = query.casefold()
        if self.dataset.more_labels:
            found |= np.fromiter((wanted in label.casefold() for label in self.dataset.labels), bool)
        for name in filter(None, (self.dataset.label, *self.dataset.metadata)):
            if levels := self.table.levels(name):
                found |= np.array([wanted in level.casefold() for level in levels[0]])[levels[1]]
            elif name in self.table.text or re.fullmatch(r"[-\d.]+", query):
                cells = self.table.column(name).tolist()
                texts = cells if name in self.table.text else map(as_text, cells)
                found |= np.fromiter((wanted in text.casefold() for text in texts), bool)
        if match and not found.any():
            raise InputError(f"There is no column {match[1]!r}.")
        return found

    def _named(self, typed: str) -> str | None:
        if self.table.has(typed):
            return typed
        spelled = (
            (name, (name.casefold(), self.table.heading(name).casefold())) for name in self.table.columns
        )
        return next((name for name, forms in spelled if typed.casefold() in forms), None)

    def _compared(self, name: str, sign: str, typed: str) -> Array:
        if name not in self.table.positions:
            wanted = typed.casefold()
            texts = self.table.text[name].tolist()
            return np.fromiter((SIGNS[sign](text.casefold(), wanted) for text in texts), bool)
        if (value := typed_value(typed)) is None:
            raise InputError(f"Give a number after {sign}.")
        if value in self._recipe.missing and SIGNS[sign] is operator.eq:  # a code is on show, so it is found
            return np.asarray(
                np.isin(self._numbers(name), stored_codes([value])) & np.isnan(self.values(name))
            )
        return np.asarray(SIGNS[sign](self.values(name), value))

    def _numbers(self, name: str) -> Array:
        return self.table.numbers[:, self.table.positions[name]]

    def _is_variable(self, name: str) -> bool:
        return self.dataset.role(name) is Role.VARIABLE
