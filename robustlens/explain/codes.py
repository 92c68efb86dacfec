"""Numbers that probably stand for no value."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from algorithms.numerics.arrays import Array, bounded, evenly_spaced
from robustlens.data.edits import Edit, by_cell
from robustlens.data.table import Table
from robustlens.recipe import Recipe

# Codes that instruments and statistics packages write for a missing value, lowest first.
SENTINELS = (-99999.0, -9999.0, -999.0)
Tally = Counter[tuple[str, float]]  # cells, by column and code
_tallies: WeakKeyDictionary[Table, dict[tuple[float, ...], Tally]] = WeakKeyDictionary()
_negatives: WeakKeyDictionary[Table, dict[str, Array]] = WeakKeyDictionary()
MOST_LIMITS = 3
FEWEST_LEVELS = 5
APART = 3  # in the usual steps between a column's values


def undeclared(
    table: Table, names: Sequence[str], recipe: Recipe, codes: tuple[float, ...] = SENTINELS
) -> Tally:
    """The cells of these variables that hold one of the codes, and would be taken as measured."""
    known = _tallies.setdefault(table, {})
    if codes not in known:
        known[codes] = _tally(table, codes)
    if not known[codes]:
        return Counter()
    wanted = set(names)
    edited = Counter((name, table.column(name)[row]) for row, name in by_cell(recipe.edits) if name in wanted)
    left = (known[codes] - edited).items()
    return Counter({key: n for key, n in left if key[0] in wanted and key[1] not in recipe.missing})


def _tally(table: Table, codes: tuple[float, ...]) -> Tally:
    """A code lies below all that was measured. Among other values, it is one of them."""
    tally: Tally = Counter()
    for place in np.flatnonzero(np.isin(table.lowest, (*SENTINELS, *codes))):
        for code in codes:
            tally[table.numeric[place], code] = int(np.count_nonzero(table.numbers[:, place] == code))
    return +tally


def negative_cells(table: Table, names: Sequence[str], recipe: Recipe) -> dict[str, Array]:
    """The rows where positive variables repeat a negative value, as some labs write a non-detect."""
    if table not in _negatives:
        _negatives[table] = _repeated_negatives(table)
    edited = by_cell(recipe.edits)
    found = {}
    for name in filter(set(names).__contains__, _negatives[table]):
        rows = _negatives[table][name]
        rows = rows[~np.isin(table.numbers[rows, table.positions[name]], recipe.missing)]
        if len(rows := np.setdiff1d(rows, [row for row, variable in edited if variable == name])):
            found[name] = rows.astype(np.intp)
    return found


def with_negatives_replaced(table: Table, names: Sequence[str], recipe: Recipe, halved: bool) -> Recipe:
    """By half their size, or as missing. A code, which a model keeps, serves unless it was also measured."""
    cells = {
        (row, name): float(table.numbers[row, table.positions[name]])
        for name, rows in negative_cells(table, names, recipe).items()
        for row in rows.tolist()
    }
    codes = sorted(set(cells.values()))
    if not halved and np.isin(table.numbers, codes)[:, table.places(names)].sum() == len(cells):
        return replace(recipe, missing=(*recipe.missing, *codes))
    reason = "Below the detection limit" if halved else "A code for no value"
    edits = (Edit(*cell, -value / 2 if halved else None, reason) for cell, value in cells.items())
    return replace(recipe, edits=(*recipe.edits, *edits))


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
        # A code is typed. The logarithm or standard score of a common value has many more digits.
        if len(codes) > MOST_LIMITS or counts.min() < 2 or any(float(f"{c:.6g}") != c for c in codes):
            continue
        # The low end of a scale, or of rounded noise, lies no further off than its other values.
        levels = np.unique(values[values >= 0][:10_000])
        if len(levels) >= FEWEST_LEVELS and levels[0] - codes[-1] > APART * np.median(np.diff(levels)):
            found[table.numeric[place]] = np.flatnonzero(values < 0)
    return found
