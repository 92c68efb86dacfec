"""A fit whose rows are all known to be good."""

from dataclasses import replace

import numpy as np

from algorithms.diagnosis.calibration import FOLDS
from algorithms.diagnosis.conformal import conformal_limits, fewest_for, risk_at
from algorithms.diagnosis.textbook import least_cutoff
from algorithms.errors import InputError
from algorithms.families.base import Fit
from algorithms.numerics.arrays import Array, subsample
from algorithms.numerics.blocks import serial_blas
from algorithms.progress import Reporter

MOST_HELD_OUT = 20_000


def require_enough(n: int, level: float) -> None:
    if n < (needed := fewest_for(risk_at(level))):
        raise InputError(
            f"Limits that flag {100 * risk_at(level):g}% of good samples need at least {needed:,} known-good "
            f"samples, but there are {n:,}. Add samples, or do not mark them as known to be good."
        )


@serial_blas()
def with_known_good_limits(
    fit: Fit, X: Array, level: float, seed: int | None, in_order: bool, progress: Reporter
) -> Fit:
    """The fit with nothing trimmed, and with limits from the rows' held-out distances.

    Rows `in_order` of time resemble those around them, so they are held out in stretches.
    """
    progress.stage("Setting limits by the known-good samples")
    judge = fit.judge.trusting(X, progress)
    rng = np.random.default_rng(seed)
    rows = subsample(len(X), MOST_HELD_OUT, rng)
    folds = [np.sort(fold) for fold in np.array_split(rows if in_order else rng.permutation(rows), FOLDS)]
    distances = fit.distances.copy()
    if subspace := judge.own_subspace:
        scores, distances = subspace.measure(X, progress)
        fit = replace(
            fit,
            projection=subspace,
            scores=scores,
            variances=subspace.variances,
            variance_ratios=subspace.variance_ratios,
            weights=None if fit.weights is None else np.ones(len(X)),
        )
    if subspace or in_order:  # no row is its own neighbour, so those distances are held out already
        distances[np.concatenate(folds)] = judge.held_out(X, folds, progress)
    floor = least_cutoff(subspace, distances[rows, 1]) if subspace else 0
    limits = conformal_limits(distances[rows], judge.balance, floor, level)
    return replace(fit, judge=replace(judge, limits=limits), distances=distances)
