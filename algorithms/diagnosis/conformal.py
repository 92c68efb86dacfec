"""Limits from known-good samples, by the ranks of their held-out distances."""

from math import ceil

import numpy as np

from algorithms.diagnosis.judge import CutoffKind, Limits
from algorithms.numerics.arrays import Array

CLEAR_P = 0.005
# Keeps a new row that equals a known one, but for rounding, on the same side of the limit.
MARGIN = 1 + 1e-9

KNOWN_GOOD = CutoffKind(
    key="known-good",
    description="empirical quantiles of the held-out distances of known-good samples. They assume no "
    "distribution, but guarantee no rate of false alarms, and suit only samples drawn like the known ones",
    levelled=True,
    promises=True,
)


def risk_at(level: float) -> float:
    """One test at the risk that two at this level would run together."""
    return round(2 * (1 - level), 10)


def fewest_for(risk: float) -> int:
    """The smallest p-value that n known samples can give is 1 / (n + 1)."""
    return ceil(1 / risk - 1e-9) - 1


def conformal_limits(held_out: Array, balance: tuple[float, float], floor: float, level: float) -> Limits:
    """Cutoffs that a new row passes exactly when its p-value is at most the risk."""
    # Where nearly all distances are zero, the few others set the footing.
    footing = np.array([np.quantile(d, q) or d.max() for d, q in zip(held_out.T, balance, strict=True)])
    footing = np.maximum(footing, [1e-9, max(floor, 1e-300)])
    statistics = np.sort((held_out / footing).max(axis=1))

    def threshold(risk: float) -> float:
        return float(statistics[-int(risk * (len(statistics) + 1) + 1e-9)]) or 1.0

    usual = threshold(risk_at(level))
    clear = threshold(CLEAR_P) if len(statistics) >= fewest_for(CLEAR_P) else 2 * usual
    return Limits(
        MARGIN * usual * footing, MARGIN * clear * footing, KNOWN_GOOD.key, level, statistics / usual
    )
