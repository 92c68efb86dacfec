"""The false-alarm rate that a result may claim."""

import numpy as np

from algorithms.diagnosis.conformal import risk_at
from algorithms.numerics.quantiles import binomial_tail
from algorithms.registry import CUTOFFS
from robustlens.results.dependence import ignores_dependence
from robustlens.results.model import Part
from robustlens.results.run import NOT_ANALYSED, Run

TOLERANCE = 1.5  # flags bear out a rate if they are within this factor of it
BY_LUCK = 0.01  # or if they could be by luck at these odds
MANY_FLAGS = 0.25


def promised_rate(run: Run) -> float | None:
    """What the cutoffs promise on clean data. With groups, it is the mean over the samples."""
    rates = [_promised_by(part) for part in run.model.parts]
    if None in rates or ignores_dependence(run):
        return None
    if len(set(rates)) == 1:
        return rates[0]
    return float(np.average(np.array(rates), weights=[max(len(view.rows), 1) for view in run.views]))


def _promised_by(part: Part) -> float | None:
    """Without a residual there is one test, not two."""
    level = part.limits.level
    if level is None or not CUTOFFS[part.limits.kind].promises or part.drifting:
        return None
    if part.limits.known is not None:
        return risk_at(level)
    return 1 - level ** (2 if part.k < len(part.layout.names) else 1)


def chance_rate(run: Run) -> float | None:
    """The promised rate, if known-good samples set it, or if those that are no clear outliers show it."""
    rate = promised_rate(run)
    if rate is None or run.p_values is not None:
        return rate
    if not run.is_fit:  # a new batch may be as bad as it likes, and so proves nothing
        return None
    flags, n = _borderline(run)
    too_few = (
        flags < n * rate / TOLERANCE and 1 - binomial_tail(np.array(flags + 1), np.array(n), rate) < BY_LUCK
    )
    return None if too_few or far_exceeds_chance(run) else rate


def far_exceeds_chance(run: Run) -> bool:
    """Outliers lie far out, so many flags just past the cutoff mean that its assumptions fail."""
    if not promised_rate(run) or run.p_values is not None:
        return False
    return crowds_the_cutoffs(run) or bool(run.flagged[run.fitted_rows].mean() > MANY_FLAGS)


def crowds_the_cutoffs(run: Run) -> bool:
    """Whether more samples lie just past the cutoffs than their promise and luck can explain."""
    if not (rate := promised_rate(run)):
        return False
    flags, n = _borderline(run)
    return bool(flags > n * rate * TOLERANCE and binomial_tail(np.array(flags), np.array(n), rate) < BY_LUCK)


def _borderline(run: Run) -> tuple[int, int]:
    """How many of the fitted samples that are no clear outliers are flagged, and how many there are."""
    doubtful = (run.verdicts != NOT_ANALYSED) & ~run.excluded & ~run.clear
    return int(np.count_nonzero(run.flagged & doubtful)), int(np.count_nonzero(doubtful))
