"""Numbers that probably stand for no value."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.numerics.blocks import blockwise
from robustlens.checks.columns import sample
from robustlens.checks.finding import Data, Finding
from robustlens.data.edits import by_cell
from robustlens.data.memo import derived
from robustlens.data.table import Table, as_text
from robustlens.recipe import Recipe
from robustlens.results.decision import Decision
from robustlens.results.remedy import Remedy
from robustlens.wording import counted, flag, listed

KIND = "missing"
# Codes that instruments and statistics packages write for a missing value, lowest first.
SENTINELS = (-99999.0, -9999.0, -999.0)
Tally = Counter[tuple[str, float]]  # cells, by column and code


def check(data: Data) -> Iterator[Finding]:
    if found := undeclared(data.dataset.table, data.analysed, data.recipe):
        codes = tuple(sorted({code for _, code in found}))
        where = f"{counted(found.total(), 'cell')} of {listed(dict.fromkeys(name for name, _ in found))}"
        yield Finding(
            f"{listed(map(as_text, codes))} is taken as measured in {where}. "
            f"If it means missing, declare it{flag('--missing')}.",
            KIND,
            remedies=(Remedy("Treat as missing", "Declare it as a missing code.", missing=codes),),
            decision=declaring(_sure(data, codes)),
        )


def declaring(codes: tuple[float, ...]) -> Decision | None:
    """The decision that these are codes, if there are any."""
    return Decision("a usual code far below the measured values", missing=codes) if codes else None


def _sure(data: Data, codes: tuple[float, ...]) -> tuple[float, ...]:
    """A code holds for all columns, so none may have measured values around it."""
    table = data.dataset.table
    low = [name for name in data.analysed if table.lowest[table.positions[name]] <= max(codes)]
    values = sample(data, low)
    measured = values[~np.isin(values, SENTINELS)]
    return tuple(code for code in codes if not np.any((measured < code / 2) & (measured > 2 * code)))


def undeclared(
    table: Table, names: Sequence[str], recipe: Recipe, codes: tuple[float, ...] = SENTINELS
) -> Tally:
    """The cells of these variables that hold one of the codes, and would be taken as measured."""
    tally = _tally(table, codes)
    if not tally:
        return Counter()
    wanted = set(names)
    edited = Counter(
        (name, table.numbers[row, table.positions[name]])
        for row, name in by_cell(recipe.edits)
        if name in wanted
    )
    left = (tally - edited if edited else tally).items()
    return Counter({key: n for key, n in left if key[0] in wanted and key[1] not in recipe.missing})


@derived
def _tally(table: Table, codes: tuple[float, ...]) -> Tally:
    """A code lies below all that was measured. Among other values, it is one of them."""
    places = np.flatnonzero(np.isin(table.lowest, (*SENTINELS, *codes)))
    if not len(places):
        return Counter()

    def count(rows: slice) -> Array:
        block = table.numbers[rows][:, places]
        return np.array([np.count_nonzero(block == code, axis=0) for code in codes])

    counts = np.sum(blockwise(count, *table.numbers.shape), axis=0)
    return Counter(
        {
            (table.numeric[place], code): n
            for place, of_column in zip(places.tolist(), counts.T.tolist(), strict=True)
            for code, n in zip(codes, of_column, strict=True)
            if n
        }
    )
