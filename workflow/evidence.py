"""What samples hold, beside what the model expects of them."""

from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Array
from workflow.run import Run


@dataclass(frozen=True, eq=False)
class Evidence:
    """One row for each sample, in the units that the user knows."""

    observed: Array
    fitted: Array
    expected: Array
    shares: Array  # each variable's part in the distance that counts against the sample; rows sum to 1


def evidence(run: Run, rows: Array) -> Evidence:
    X = run.prepared(rows)
    attribution = run.model.judge.attribute(X, run.verdicts[rows])
    parts = np.maximum(attribution.contributions, 0)
    totals = parts.sum(axis=1, keepdims=True)
    readable = run.model.preparation.readable
    return Evidence(
        observed=readable(X),
        fitted=readable(attribution.fitted),
        expected=readable(attribution.expected),
        shares=parts / np.where(totals > 0, totals, 1),
    )
