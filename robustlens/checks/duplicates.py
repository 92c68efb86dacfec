"""Rows with the same value in every variable, which measurements do not give by chance."""

from collections.abc import Iterator

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced
from algorithms.numerics.blocks import blockwise
from robustlens.checks.finding import Finding
from robustlens.data.layout import Kind
from robustlens.results.run import NOT_ANALYSED, Run
from robustlens.wording import counted, listed, shortened

KIND = "duplicate"
FEWEST_MEASURED = 4
FEWEST_LEVELS = 10  # a variable with fewer is a code or a score, and repeats by nature
FEW_COPIES = 0.05  # of the rows; where more repeat, that is the nature of the data
MOST_NAMED = 3
SCREENED = 8  # variables


def check(run: Run) -> Iterator[Finding]:
    if not (sets := _equal_rows(run)):
        return
    copies = sum(len(rows) - 1 for rows in sets)
    if copies > max(1, FEW_COPIES * len(run)):
        return
    named = [
        listed((shortened(run.name_of(row), 40) for row in rows.tolist()), 4) for rows in sets[:MOST_NAMED]
    ]
    if len(sets) > MOST_NAMED:
        named.append(counted(len(sets) - MOST_NAMED, "more set"))
    yield Finding(
        f"The same value in every variable: {'; '.join(named)}. A sample may have been entered twice.",
        KIND,
        rows=np.sort(np.concatenate(sets)),
        title="Duplicates",
        remark=counted(copies + len(sets), "sample"),
    )


def _equal_rows(run: Run) -> list[Array]:
    """The sets of equal rows, in order. A few variables rule out nearly all rows before any is compared."""
    measured = _measured(run)
    if len(measured) < FEWEST_MEASURED:
        return []
    screened = measured[evenly_spaced(len(measured), SCREENED)]
    rows = np.flatnonzero(run.verdicts != NOT_ANALYSED)
    for columns in (screened, slice(None)):
        keys = _fingerprints(run, rows, columns)
        ordered = np.sort(keys)
        repeated = np.isin(keys, ordered[1:][ordered[1:] == ordered[:-1]])
        rows = rows[repeated]
        keys = keys[repeated]
        if not len(rows):
            return []
    order = np.argsort(keys, kind="stable")
    starts = np.unique(keys[order], return_index=True)[1]
    return sorted(np.split(rows[order], starts[1:]), key=lambda equal: equal[0])


def _measured(run: Run) -> Array:
    if run.model.layout.kind != Kind.TABLE:
        return np.arange(len(run.model.layout.names))
    some = np.sort(run.values(evenly_spaced(len(run), 200)), axis=0)
    levels = 1 + np.count_nonzero(some[1:] > some[:-1], axis=0)
    return np.flatnonzero(levels >= min(FEWEST_LEVELS, len(some) / 2))


def _fingerprints(run: Run, rows: Array, columns: Array | slice) -> Array:
    """64 bits for each row. Integers wrap and do not round, so equal rows get equal bits."""
    p = len(run.model.layout.names)
    weights = np.random.default_rng(0).integers(2**63, size=p, dtype=np.uint64)[columns] * 2 + 1

    def of(block: slice) -> Array:
        values = run.values(rows[block])[:, columns]
        # Every gap gets the same bits, and so do 0 and -0.
        bits = np.where(np.isnan(values), np.nan, values + 0.0).astype(np.float64).view(np.uint64)
        return (bits ^ (bits >> 32)) @ weights

    return np.concatenate(blockwise(of, len(rows), p))
