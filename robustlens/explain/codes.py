"""Numbers that probably stand for no value."""

from collections import Counter
from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from robustlens.data.edits import by_cell
from robustlens.data.table import Table
from robustlens.recipe import Recipe

# Codes that instruments and statistics packages write for a missing value, lowest first.
SENTINELS = (-99999.0, -9999.0, -999.0)
Tally = Counter[tuple[str, float]]  # cells, by column and code
_tallies: WeakKeyDictionary[Table, dict[tuple[float, ...], Tally]] = WeakKeyDictionary()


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
    lowest = np.fmin.reduce(table.numbers, initial=np.inf)
    for place in np.flatnonzero(np.isin(lowest, (*SENTINELS, *codes))):
        for code in codes:
            tally[table.numeric[place], code] = int(np.count_nonzero(table.numbers[:, place] == code))
    return +tally
