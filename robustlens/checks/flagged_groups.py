"""Flags that fall on whole groups, or on most samples, and so show several populations."""

from collections.abc import Iterator

import numpy as np

from algorithms.numerics.quantiles import binomial_tail
from robustlens.checks.finding import Finding
from robustlens.results.groups import group_rates, grouping_columns
from robustlens.results.remedy import Remedy
from robustlens.results.run import Run
from robustlens.wording import listed

KIND = "groups"
WHOLE_LEVEL = 0.6  # a level counts as flagged from this rate on
MANY_FLAGS = 1 / 3  # such levels matter from this share of all flags on
FEWEST_IN_LEVEL = 4
BY_CHANCE = 0.02  # how seldom flags that fall at random may look like that
MOST_COLUMNS = 2


def check(run: Run) -> Iterator[Finding]:
    found = [each for column in grouping_columns(run.dataset) if (each := _of_column(run, column))]
    yield from sorted(found, key=lambda finding: -len(finding.rows))[:MOST_COLUMNS]
    if not found and run.flagged[run.fitted_rows].mean() > 0.5:
        yield Finding(
            "Most samples are flagged, so the model does not describe them. Look in the scores for separate "
            "groups or many equal samples, and try fewer components or another method.",
            "mostly flagged",
        )


def _of_column(run: Run, column: str) -> Finding | None:
    groups = group_rates(run, column, run.fitted_rows)
    flagged = run.fitted_rows[run.flagged[run.fitted_rows]]
    whole = (groups.rates >= WHOLE_LEVEL) & (groups.sizes >= FEWEST_IN_LEVEL)
    whole &= binomial_tail(groups.flagged, groups.sizes, len(flagged) / len(run.fitted_rows)) < BY_CHANCE
    rows = flagged[whole[groups.codes[flagged]]]
    elsewhere = groups.sizes[~whole].sum()
    if not (len(rows) and elsewhere):
        return None
    if len(rows) < MANY_FLAGS * len(flagged) or len(flagged) - len(rows) > elsewhere / 3:
        return None
    levels = listed(
        f"{groups.levels[j]} ({groups.flagged[j]:,} of {groups.sizes[j]:,})" for j in np.flatnonzero(whole)
    )
    return Finding(
        f"{len(rows):,} of the {len(flagged):,} flags are whole groups of {column}: {levels}. "
        "These may be different populations, not faulty samples.",
        KIND,
        column,
        rows=rows,
        remedies=(Remedy("One model per group", "Judge each sample against its own group.", by=column),),
    )
