"""Distribution functions, from scipy.special: importing scipy.stats would cost most of a second."""

import scipy  # loads `special` on first use

from algorithms.numerics.arrays import Array


def normal_quantile(level: float) -> float:
    return float(scipy.special.ndtri(level))


def chi2_quantile(level: float, dof: int) -> float:
    return float(2 * scipy.special.gammaincinv(dof / 2, level))


def consistency_factor(share: float, dof: int) -> float:
    """Turns the covariance of the central `share` of a Gaussian into that of the whole."""
    return share / float(scipy.special.gammainc(dof / 2 + 1, chi2_quantile(share, dof) / 2))


def t_quantile(level: float, dof: int) -> float:
    return float(scipy.special.stdtrit(dof, level))


def binomial_tail(hits: Array, trials: Array, chance: float) -> Array:
    """The probability of at least so many hits."""
    return scipy.special.bdtrc(hits - 1, trials, chance)
