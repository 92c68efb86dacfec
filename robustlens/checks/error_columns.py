"""Variables that are named as the errors of other columns."""

import re
from collections.abc import Iterator
from itertools import compress, pairwise

from robustlens.checks.columns import sample
from robustlens.checks.finding import Data, Finding
from robustlens.data.dataset import Dataset, given_name
from robustlens.data.memo import derived
from robustlens.results.decision import Decision
from robustlens.results.remedy import setting_aside
from robustlens.wording import listed

KIND = "errors"
MOST_NEGATIVE = 0.05
# The first mean an error wherever they stand. The others may be anything, such as selenium.
_ERROR = r"err(?:or)?s?|unc(?:ert(?:ainty)?)?|±|\+/?-"
_SPREAD = r"[rm]?sd|std(?:ev)?|dev|sem?|sigma|σ"
_WORD = re.compile(r"±|\+/?-|[^\W\d_]+|\d+")
_MARK = re.compile(rf"(?i)(?<![^\W\d_])(?:[123] ?)?(?:{_ERROR}|{_SPREAD})(?: ?[123][sσ])?(?![^\W\d_])|±|\+/-")
_SURE_MARK = re.compile(rf"(?i)(?<![^\W\d_])(?:{_ERROR})(?![^\W\d_])|±|\+/-")


def check(data: Data) -> Iterator[Finding]:
    if errors := [name for name in error_columns(data.dataset) if name in data.analysed]:
        words = f"Analysed, though named as the errors of other columns: {listed(errors)}."
        # An error with a sign, such as that of a position, is itself a measurement.
        sure = tuple(compress(errors, (sample(data, errors) < 0).mean(axis=0) < MOST_NEGATIVE))
        decision = Decision("the errors of other columns", metadata=sure)
        yield Finding(words, KIND, remedies=(setting_aside(*errors),), decision=decision if sure else None)


@derived
def error_columns(dataset: Dataset) -> tuple[str, ...]:
    """The variables that are named as another column's error, or as an error beside that column."""
    names = () if dataset.table.holds_images else dataset.table.numeric
    marked = {name for name in names if _MARK.search(name)}
    values = {_words(name) for name in names if name not in marked} if marked else set()
    found = {name for name in marked if (rest := _words(_MARK.sub(" ", name))) and rest in values}
    found |= {
        name
        for before, name in pairwise(names)
        if name in marked and before not in marked and _SURE_MARK.search(name)
        if _words(_MARK.sub(" ", name)) <= _words(before)
        and (_words(_MARK.sub(" ", name)) or len(marked) > 1)
    }
    return tuple(name for name in dataset.variables if name in found)


def _words(name: str) -> frozenset[str]:
    return frozenset(_WORD.findall(given_name(name).casefold()))
