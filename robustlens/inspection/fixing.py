"""The edits that fix values: new ones, shifted decimal points, swapped columns, and values that are right."""

from collections.abc import Iterable
from math import isinf, isnan

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from robustlens.data.dataset import Dataset
from robustlens.data.edits import CONFIRMED, Edit, by_cell, stored_codes
from robustlens.explain.slips import shifted, slipped_places
from robustlens.explain.suspects import Suspects, lasting_steps
from robustlens.readers.text.cells import Kind, read_cell
from robustlens.recipe import Recipe
from robustlens.results.samples import Lineup

Place = tuple[int, str]  # a row and a variable
Values = dict[Place, float | None]  # None is missing


class Fixes:
    """Works on the values as they are edited so far."""

    def __init__(self, dataset: Dataset, recipe: Recipe) -> None:
        self._table = dataset.table
        self._codes = stored_codes(recipe.missing)
        self._edits = by_cell(recipe.edits)

    def value(self, place: Place) -> float | None:
        if edit := self._edits.get(place):
            return edit.value
        return self._in_file(place)

    def shifted(self, places: Iterable[Place], power: int) -> Values:
        """Times 10 ** power. Missing cells stay missing."""
        new: Values = {}
        for place in places:
            if (value := self.value(place)) is not None:
                new[place] = value = shifted(value, power)
                if isinf(value):
                    raise InputError(f"{place[1]} in row {place[0] + 1} would be too large for a number.")
        return new

    def swapped(self, rows: Iterable[int], first: str, second: str) -> Values:
        new: Values = {}
        for row in rows:
            new[row, first] = self.value((row, second))
            new[row, second] = self.value((row, first))
        return new

    def with_values(self, new: Values, reason: str) -> tuple[Edit, ...]:
        """All edits. A cell that gets back the file's value loses its edit, which would call it right."""
        edits = dict(self._edits)
        for place, value in new.items():
            if value == self.value(place):
                continue
            if value == self._in_file(place):
                del edits[place]
            else:
                edits[place] = Edit(*place, value, reason)
        return tuple(edits.values())

    def with_confirmed(self, places: Iterable[Place], reason: str) -> tuple[Edit, ...]:
        """All edits, with one that gives its own value to each of these cells. Earlier reasons stay."""
        edits = dict(self._edits)
        for place in places:
            value = self.value(place)
            earlier = edits[place].reason if place in edits else ""
            if value is not None and not earlier.endswith(CONFIRMED):
                edits[place] = Edit(*place, value, "; ".join(filter(None, [earlier, reason, CONFIRMED])))
        return tuple(edits.values())

    def without(self, places: Iterable[Place]) -> tuple[Edit, ...]:
        reverted = set(places)
        return tuple(edit for place, edit in self._edits.items() if place not in reverted)

    def _in_file(self, place: Place) -> float | None:
        row, name = place
        value = float(self._table.numbers[row, self._table.positions[name]])
        if isnan(value) or value in self._codes:
            return None
        return value


def decimal_slips(lineup: Lineup, found: Suspects) -> Array:
    """The power of ten that explains each suspect, or 0. A value after SNV has none, nor has <0.05."""
    if lasting_steps(lineup.run):
        return np.zeros(len(found), dtype=int)
    places = slipped_places(found)
    names = lineup.run.model.layout.names
    for line in np.flatnonzero(places):
        run, index = lineup.locate(int(found.rows[line]))
        table = run.dataset.table
        name = names[found.columns[line]]
        if table.has(name) and read_cell(table.cell(index, name)).kind in (Kind.BELOW, Kind.ABOVE):
            places[line] = 0
    return places
