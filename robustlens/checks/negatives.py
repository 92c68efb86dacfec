"""A negative value that repeats among positive ones, as some labs write a non-detect."""

from collections.abc import Iterator, Sequence

import numpy as np

from algorithms.numerics.arrays import Array, bounded, evenly_spaced
from robustlens.checks.codes import SENTINELS, declaring
from robustlens.checks.finding import Data, Finding
from robustlens.data.edits import Edit, by_cell, stored_codes
from robustlens.data.memo import derived
from robustlens.data.table import Table, as_text
from robustlens.recipe import Recipe
from robustlens.results.remedy import Remedy
from robustlens.wording import flag, listed

KIND = "negative"
MOST_LIMITS = 3
FEWEST_LEVELS = 5
NINES = (
    -99.0,
    -99.9,
    -99.99,
    -999.9,
    -999.99,
    -9999.9,
    -999999.0,
)  # unlike -2, these are no detection limits
APART = 3  # in the usual steps between a column's values


def check(data: Data) -> Iterator[Finding]:
    table = data.dataset.table
    if cells := negative_cells(table, data.analysed, data.recipe):
        firsts = {name: _as_typed(table.column(name)[rows[0]]) for name, rows in cells.items()}
        where = listed(f"{name} ({as_text(value)})" for name, value in firsts.items())
        remedies = tuple(remedy_for(table, data.analysed, cells, halved) for halved in (False, True))
        yield Finding(
            f"A negative value repeats among positive ones, and is taken as measured, in {where}. "
            f"It may mean missing{flag('--missing')}, or below a detection limit.",
            KIND,
            remedies=remedies,
            decision=declaring(tuple(code for code in remedies[0].missing if code in NINES)),
        )


def remedy_for(table: Table, names: Sequence[str], found: dict[str, Array], halved: bool) -> Remedy:
    """Replaces the cells that were found by half their size, or makes them missing."""
    cells = {
        (row, name): _as_typed(table.numbers[row, table.positions[name]])
        for name, rows in found.items()
        for row in rows.tolist()
    }
    if halved:
        edits = tuple(Edit(*cell, -value / 2, "Below the detection limit") for cell, value in cells.items())
        return Remedy("Half the limit", "Read −2 as below 2, and so as 1.", edits=edits)
    words = "Treat as missing", "Take these cells as not measured."
    codes = tuple(sorted(set(cells.values())))
    # A code, which a model keeps, serves unless it was also measured.
    if _occurrences(table, tuple(names), codes) == len(cells):
        return Remedy(*words, missing=codes)
    return Remedy(*words, edits=tuple(Edit(*cell, None, "A code for no value") for cell in cells))


def _as_typed(value: float) -> float:
    return float(f"{value:.6g}")


def _is_typed(value: float) -> bool:
    """As a code is. The logarithm or standard score of a common value has many more digits."""
    return value in stored_codes([_as_typed(value)])


@derived
def _occurrences(table: Table, names: tuple[str, ...], codes: tuple[float, ...]) -> int:
    return int(np.isin(table.numbers, stored_codes(codes))[:, table.places(names)].sum())


def negative_cells(table: Table, names: Sequence[str], recipe: Recipe) -> dict[str, Array]:
    """Their rows in each variable, less those that the recipe has dealt with."""
    negatives = _repeated_negatives(table)
    edited = by_cell(recipe.edits)
    found = {}
    for name in filter(set(names).__contains__, negatives):
        rows = negatives[name]
        rows = rows[~np.isin(table.numbers[rows, table.positions[name]], stored_codes(recipe.missing))]
        if len(rows := np.setdiff1d(rows, [row for row, variable in edited if variable == name])):
            found[name] = rows.astype(np.intp)
    return found


@derived
def _repeated_negatives(table: Table) -> dict[str, Array]:
    some = table.numbers[evenly_spaced(len(table), 100)]
    lowest = table.lowest
    found = {}
    likely = (lowest < 0) & ~np.isin(lowest, SENTINELS) & (np.sum(some > 0, axis=0) >= FEWEST_LEVELS)
    ordered = np.sort(some[:, likely], axis=0)
    likely[likely] = np.sum((ordered[1:] < 0) & (ordered[1:] != ordered[:-1]), axis=0) < MOST_LIMITS
    for place in np.flatnonzero(likely):
        values = bounded(table.numbers[:, place])
        codes, counts = np.unique(values[values < 0], return_counts=True)
        if len(codes) > MOST_LIMITS or counts.min() < 2 or not all(map(_is_typed, codes)):
            continue
        # The low end of a scale, or of rounded noise, lies no further off than its other values.
        levels = np.unique(values[values >= 0][:10_000])
        if len(levels) >= FEWEST_LEVELS and levels[0] - codes[-1] > APART * np.median(np.diff(levels)):
            found[table.numeric[place]] = np.flatnonzero(values < 0)
    return found
