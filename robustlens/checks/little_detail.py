"""Samples that fit too well. What lacks detail leaves little residual, and so ranks as the most regular."""

from statistics import NormalDist

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced
from algorithms.numerics.quantiles import binomial_tail
from algorithms.numerics.univariate import mad, median, median_mad
from robustlens.checks.finding import Finding
from robustlens.data.layout import Kind
from robustlens.results.run import PartView, Run
from robustlens.wording import counted, listed

KIND = "little detail"
# With fewer variables or samples than this beyond the components, a small residual is mere chance.
FEWEST_DIMENSIONS = 20
# Lower limits, in MADs of the log distance. The first finds a group, and the last one sample among many.
DEPTHS = 2.5, 4, 8
LARGEST_SHARE = 2 / 3  # of the typical distance
# The chance of a small distance is known only roughly, so it gets a margin.
MARGIN = 1.5
BY_CHANCE = 0.02
MOST_COMPARED = 20_000
MOST_NAMED = 10
CAUSES: dict[str, str] = {
    Kind.TABLE: "That is normal for pooled controls and averages. Otherwise look for a dead sensor.",
    Kind.SPECTRA: "That is normal for pooled controls and averages. Otherwise look for a flat spectrum.",
    Kind.IMAGES: "Look for a blurred or blank image.",
    Kind.PHOTOGRAPHS: "Look for a blank image, or for near copies of one.",
}


def check(run: Run) -> list[Finding]:
    rows = featureless_rows(run)
    if not len(rows):
        return []
    names = [run.name_of(row) for row in rows[:MOST_NAMED].tolist()]
    if len(rows) > MOST_NAMED:
        names.append(f"{len(rows) - MOST_NAMED:,} more")
    words = (
        f"Unusually little detail in {counted(len(rows), 'sample')}: {listed(names)}. The orthogonal "
        f"distance is far below the usual, which no cutoff flags. {CAUSES[run.model.layout.kind]}"
    )
    return [Finding(words, KIND, rows=rows)]


def featureless_rows(run: Run) -> Array:
    """The rows with an orthogonal distance that is too small for chance, smallest first."""
    return np.concatenate([_of_part(view) for view in run.views])


def _of_part(view: PartView) -> Array:
    part = view.part
    distances = view.run.distances[view.rows, 1]
    none = np.zeros(0, dtype=np.intp)
    usual = part.remembered.distances[:, 1] if part.remembered else view.run.distances[view.fitted_rows, 1]
    dimensions = min(len(part.layout.names), len(usual)) - part.k
    if not part.judge.own_subspace or dimensions < FEWEST_DIMENSIONS:
        return none
    usual = usual[evenly_spaced(len(usual), MOST_COMPARED)]
    if mad(usual) <= 1e-9 * median(usual):  # most are equal, or zero
        return none
    usual = usual[usual > 0]
    middle, spread = median_mad(np.log(usual))
    for depth in DEPTHS:
        limit = float(np.exp(middle + min(-depth * spread, np.log(LARGEST_SHARE))))
        rows = np.flatnonzero(distances < limit)
        chance = _chance_below(limit, usual, part.layout.kind)
        trials = np.sum(~np.isnan(distances))
        rate = MARGIN * chance
        if len(rows) > trials * rate and binomial_tail(np.array(len(rows)), trials, rate) < BY_CHANCE:
            return view.rows[rows[np.argsort(distances[rows], kind="stable")]]
    return none


def _chance_below(limit: float, usual: Array, kind: str) -> float:
    """Images differ in contrast, by factors, so their log distances are close to Gaussian.

    Other distances are so to the power 2/3 (Wilson and Hilferty), which makes small ones likelier.
    """
    values = np.r_[limit, usual]
    y = np.log(values) if kind == Kind.IMAGES else values ** (2 / 3)
    location, scale = median_mad(y[1:])
    return NormalDist().cdf(float((y[0] - location) / scale))
