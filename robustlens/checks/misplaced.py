"""Samples that are clearly odd in their own group, and less so in another."""

from collections.abc import Iterator

import numpy as np

from robustlens.checks.finding import Finding
from robustlens.explain.suspects import suspects_among
from robustlens.results.run import Run
from robustlens.wording import counted, listed

KIND = "wrong group"


def check(run: Run) -> Iterator[Finding]:
    if run.membership is None or run.closest is None:
        return
    rows = run.worst_first[(run.clear & (run.closest != run.membership))[run.worst_first]]
    # A wrong value or two make a sample odd in its own group, and then any wider group fits it better.
    found = suspects_among(run, rows)
    rows = rows[~np.isin(rows, found.rows[~found.odd])]
    if not len(rows):
        return
    stated = run.group_names(run.membership[rows])
    closest = run.group_names(run.closest[rows])
    cases = [
        f"{run.name_of(row)} ({own}, but closer to {other})"
        for row, own, other in zip(rows, stated, closest, strict=True)
    ]
    words = f"Perhaps in the wrong group, {counted(len(rows), 'sample')}: {listed(cases, 5)}."
    yield Finding(words, KIND, rows=rows)
