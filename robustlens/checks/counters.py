"""Variables that only count the rows."""

from collections.abc import Iterator

from robustlens.checks.finding import Data, Finding
from robustlens.results.remedy import setting_aside
from robustlens.wording import listed

KIND = "counter"


def check(data: Data) -> Iterator[Finding]:
    dataset = data.dataset
    if counters := [
        name for name in dataset.counters if name in data.analysed and name not in dataset.strays
    ]:
        words = f"Analysed, though it only counts the rows: {listed(counters)}."
        yield Finding(words, KIND, remedies=(setting_aside(*counters),))
