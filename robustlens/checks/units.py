"""Whole columns of new samples that lie far off the training's values, as other units would put them."""

from collections.abc import Iterator

import numpy as np

from algorithms.numerics.arrays import Array, bounded, evenly_spaced
from robustlens.checks.finding import Finding
from robustlens.results.model import Model
from robustlens.results.run import Run
from robustlens.results.training import RegularRange
from robustlens.wording import listed

UNITS = "units"
FEWEST_ROWS = 3  # of fewer rows, a wild column is just a few outliers
FEWEST_FOR_SPREAD = 20  # a spread needs more rows than a level
MOST_ROWS = 200
OTHER_LEVEL = 2
OTHER_SPREAD = 7
NEARLY_ALL = 0.9


def check(run: Run) -> Iterator[Finding]:
    """Batch by batch, since one in other units would be lost among the rest."""
    if run.is_fit or run.model.layout.holds_images or run.model.lasting_steps:
        return
    for table, rows in run.inputs:
        some = rows.start + evenly_spaced(len(table), MOST_ROWS)
        if factors := unit_factors(run.model, run.values(some)):
            yield from unit_doubts(factors, f"{table.name}: " if len(run.inputs) > 1 else "")


def unit_doubts(factors: dict[str, float], source: str = "") -> list[Finding]:
    each = (f"{name} (about {float(f'{factor:.2g}'):g} times)" for name, factor in factors.items())
    words = f"Far off the training's values as a whole, and so perhaps in other units: {listed(each, 5)}."
    return [Finding(source + words, UNITS, source + ", ".join(factors))]


def unit_factors(model: Model, values: Array) -> dict[str, float]:
    """About how many times the training's values these are, for the variables far off in every group."""
    if len(values) < FEWEST_ROWS:
        return {}
    some = bounded(values)
    factors = np.array([_factors(part.remembered.regular, some) for part in model.parts if part.remembered])
    return {
        model.layout.names[j]: float(np.median(factors[:, j]))
        for j in np.flatnonzero(np.isfinite(factors).all(axis=0))
    }


def _factors(usual: RegularRange, values: Array) -> Array:
    """NaN where a variable is not far off. One that lies around zero has only its spread to go by."""
    ordered = np.sort(values, axis=0)
    counts = np.count_nonzero(~np.isnan(values), axis=0)
    each = np.arange(values.shape[1])
    low, middle, high = (
        ordered[np.round(share * np.maximum(counts - 1, 0)).astype(int), each] for share in (0.1, 0.5, 0.9)
    )
    outside = np.count_nonzero((values < usual.low) | (values > usual.high), axis=0)
    with np.errstate(all="ignore"):
        # Of a bell curve, the middle 80% are 0.65 times as wide as the middle 95%.
        level = middle / usual.middle
        spread = (high - low) / (0.65 * (usual.high - usual.low))
        signed = (usual.low < 0) & (usual.high > 0)
        moved = (np.abs(np.log(level)) >= np.log(OTHER_LEVEL)) & (outside >= NEARLY_ALL * counts)
        stretched = (np.abs(np.log(spread)) >= np.log(OTHER_SPREAD)) & (counts >= FEWEST_FOR_SPREAD)
    # A few wild rows also widen the spread, but leave most values where they were.
    stretched &= (spread < 1) | (outside > counts / 2)
    factors = np.where(signed, spread, level)
    return np.where(
        np.where(signed, stretched, moved & (counts >= FEWEST_ROWS)) & (factors > 0), factors, np.nan
    )
