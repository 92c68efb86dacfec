"""Variables with more gaps than values, which a fit would mostly make up."""

from collections.abc import Iterator
from itertools import compress

import numpy as np

from robustlens.checks.columns import sample
from robustlens.checks.finding import Data, Finding
from robustlens.results.decision import Decision
from robustlens.results.remedy import setting_aside
from robustlens.wording import flag, listed

KIND = "empty"
FEWEST_FULLER = 2


def check(data: Data) -> Iterator[Finding]:
    if data.dataset.table.holds_images or not len(data.dataset):
        return
    gaps = np.isnan(sample(data, data.analysed)).mean(axis=0)
    names = tuple(compress(data.analysed, gaps > 0.5))
    # Where nearly all columns are sparse, that is the nature of the table.
    if names and len(data.analysed) - len(names) >= FEWEST_FULLER:
        yield Finding(
            f"Analysed, though mostly empty: {listed(names)}. They belong in the metadata{flag('--ignore')}.",
            KIND,
            remedies=(setting_aside(*names),),
            decision=Decision("mostly empty", metadata=names),
        )
