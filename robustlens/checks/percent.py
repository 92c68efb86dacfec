"""Values that do not suit the setting `percent` of the absorbance."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from algorithms.numerics.arrays import evenly_spaced
from robustlens.checks.columns import sample
from robustlens.checks.finding import Data, Finding
from robustlens.results.remedy import Remedy
from robustlens.steps.log import Absorbance
from robustlens.wording import flag, number

KIND = "percent"
MOST_CHANNELS = 200
HIGH = 0.95  # the quantile that stands for the high values, so that a spike does not
LARGEST_FRACTION = 1.5  # a drifting background takes a transmittance a little past 1


def check(data: Data) -> Iterator[Finding]:
    """Only where the step gets the values in the file's units."""
    step = data.recipe.opening_step
    if not isinstance(step, Absorbance):
        return
    values = sample(data, [data.analysed[j] for j in evenly_spaced(len(data.analysed), MOST_CHANNELS)])
    if np.isnan(values).all():
        return
    high = float(np.nanquantile(values, HIGH))
    in_percent = high > LARGEST_FRACTION
    if in_percent == step.percent:
        return
    other = replace(step, percent=in_percent)
    changed = data.recipe.with_opening_step(other).steps
    likely = "percent" if in_percent else "fractions"
    taken = "fractions" if in_percent else "percent"
    option = flag(f"--transform {other}")
    yield Finding(
        f"The values reach about {number(high, 2)}, so they look like {likely}{option}. "
        f"Absorbance takes them as {taken}, which shifts every result by 2.",
        KIND,
        remedies=(Remedy(f"Take as {likely}", "Change the step's setting Percent.", steps=changed),),
    )
