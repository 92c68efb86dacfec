"""Columns that would name the samples, which go by row number."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from robustlens.checks.finding import Data, Finding
from robustlens.checks.identifiers import is_numbering
from robustlens.data.dataset import is_named_like_id
from robustlens.data.memo import derived
from robustlens.data.table import Table
from robustlens.results.decision import Decision
from robustlens.results.remedy import Remedy
from robustlens.wording import flag, listed

KIND = "joined label"
MOST_COLUMNS = 6
# A pair is tried on the first rows. As a rule a few hundred refute it, and a late repeat does no harm.
ROWS_TRIED = (300, 50_000)


def check(data: Data) -> Iterator[Finding]:
    dataset = data.dataset
    table = dataset.table
    if dataset.label:
        return
    names = [
        name
        for name in dataset.metadata[:100]
        if name in table.text or is_named_like_id(name) or is_numbering(name)
    ][:MOST_COLUMNS]
    repeating = [name for name in names if not _tell_apart(table, (name,))]
    if pair := next((pair for pair in combinations(repeating, 2) if _tell_apart(table, pair)), None):
        yield Finding(
            f"The samples go by row number, but {listed(pair)} could name them together{flag('--label')}.",
            KIND,
            remedies=(Remedy("Join them", "Name the samples by both columns.", label=pair),),
            decision=Decision("neither is distinct alone", label=pair),
        )


@derived
def _tell_apart(table: Table, names: tuple[str, ...]) -> bool:
    for most in ROWS_TRIED:
        rows = np.arange(min(most, len(table)))
        if len(set(zip(*(table.words(name, rows) for name in names), strict=True))) < len(rows):
            return False
    return True
