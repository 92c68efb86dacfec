"""Cutoffs that follow the distances as they are spread, for data with longer tails than a Gaussian's."""

import numpy as np

from algorithms.diagnosis.judge import CutoffKind, Limits
from algorithms.numerics.arrays import Array
from algorithms.numerics.quantiles import normal_quantile
from algorithms.numerics.univariate import median_mad

CLEAR_LEVEL = 0.999
# A quarter of outliers would carry the upper quartile away, and the MAD resists them.
MOST_MADS = 1.5

ADAPTIVE = CutoffKind(
    key="adaptive",
    description="cutoffs at the {level:g} level of a log-normal distribution, fitted to the distances by "
    "their median and upper quartile, and never below the textbook cutoffs",
    levelled=True,
)


def adaptive_limits(textbook: Limits, distances: Array) -> Limits:
    assert textbook.level
    levels = textbook.level, max(textbook.level, CLEAR_LEVEL)
    cutoffs, clear = np.column_stack([_log_normal_quantiles(each, levels) for each in distances.T])
    return Limits(
        np.maximum(cutoffs, textbook.cutoffs), np.maximum(clear, textbook.clear), ADAPTIVE.key, textbook.level
    )


def _log_normal_quantiles(distances: Array, levels: tuple[float, ...]) -> Array:
    # Where most rows lie in the subspace, the positive distances are those of the outliers alone.
    if np.mean(distances > 0) <= 0.5:
        return np.zeros(len(levels))
    logs = np.log(distances[distances > 0])
    m, mad = median_mad(logs)
    # Only the upper side tells how far the tail reaches.
    upper = (np.quantile(logs, 0.75) - m) / normal_quantile(0.75)
    s = min(upper, MOST_MADS * mad)
    return np.exp(m + s * np.array([normal_quantile(level) for level in levels]))
