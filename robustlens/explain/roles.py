"""Variables that are probably something else: reference values, or the errors of other columns."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from algorithms.numerics.arrays import bounded, evenly_spaced
from robustlens.data.dataset import Dataset, given_name

FEWEST_VARIABLES = 10
NEARLY_ALL = 0.9
MOST_CELLS = 500_000
# The first mean an error wherever they stand. The others may be anything, such as selenium.
_ERROR = r"err(?:or)?s?|unc(?:ert(?:ainty)?)?|±|\+/?-"
_SPREAD = r"[rm]?sd|std(?:ev)?|dev|sem?|sigma|σ"
_WORD = re.compile(r"±|\+/?-|[^\W\d_]+|\d+")
_MARK = re.compile(rf"(?i)(?<![^\W\d_])(?:[123] ?)?(?:{_ERROR}|{_SPREAD})(?: ?[123][sσ])?(?![^\W\d_])|±|\+/-")
_SURE_MARK = re.compile(rf"(?i)(?<![^\W\d_])(?:{_ERROR})(?![^\W\d_])|±|\+/-")


def dominant(dataset: Dataset, analysed: Sequence[str]) -> tuple[str, float] | None:
    """The variable that carries nearly all the unscaled variance, and its share. Wild cells do not count."""
    table = dataset.table
    if len(analysed) < FEWEST_VARIABLES or len(table) < 3 or table.image_shape:
        return None
    rows = evenly_spaced(len(table), min(1000, max(20, MOST_CELLS // len(analysed))))
    ordered = np.sort(bounded(table.numbers[rows][:, table.places(analysed)]), axis=0)
    last = np.maximum(np.count_nonzero(~np.isnan(ordered), axis=0) - 1, 0)
    each = np.arange(len(analysed))
    variances = np.nan_to_num(ordered[last - last // 5, each] - ordered[last // 5, each]) ** 2
    top = int(variances.argmax())
    if np.count_nonzero(variances) < FEWEST_VARIABLES or variances[top] < NEARLY_ALL * variances.sum():
        return None
    return analysed[top], float(variances[top] / variances.sum())


def error_columns(dataset: Dataset) -> tuple[str, ...]:
    """The variables that are named as another column's error, or as an error beside that column."""
    names = () if dataset.table.image_shape else dataset.table.numeric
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
