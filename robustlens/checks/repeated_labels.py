"""A column that would name the samples, but for a few repeats."""

from collections.abc import Iterator

from robustlens.checks.finding import Data, Finding
from robustlens.results.remedy import Remedy
from robustlens.wording import listed

KIND = "label"


def check(data: Data) -> Iterator[Finding]:
    if not data.dataset.repeated_label:
        return
    name, repeats = data.dataset.repeated_label
    repeated = listed((text or "(empty)" for text in repeats), 5)
    yield Finding(
        f"The samples go by row number, since column {name} repeats {repeated}.",
        KIND,
        name,
        remedies=(Remedy("Use it anyway", "Name the samples by this column.", label=name),),
    )
