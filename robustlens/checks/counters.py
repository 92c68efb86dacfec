"""Variables that only count the rows."""

from collections.abc import Iterator

from robustlens.checks.finding import Data, Finding
from robustlens.results.decision import Decision
from robustlens.results.remedy import setting_aside
from robustlens.wording import listed

KIND = "counter"


def check(data: Data) -> Iterator[Finding]:
    dataset = data.dataset
    if counters := [
        name for name in dataset.counters if name in data.analysed and name not in dataset.strays
    ]:
        words = f"Analysed, though it only counts the rows: {listed(counters)}."
        # A series from 20 upwards may be a temperature that was set.
        sure = tuple(name for name in counters if dataset.table.column(name)[0] in (0, 1))
        decision = Decision("a count of the rows", metadata=sure)
        yield Finding(words, KIND, remedies=(setting_aside(*counters),), decision=decision if sure else None)
