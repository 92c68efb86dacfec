"""Telling from the sizes of the numbers whether the variables stand in rows, as analytes and genes do."""

import re
from collections.abc import Sequence

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced
from robustlens.data.dataset import Dataset, axis_of, given_name, is_named_like_id
from robustlens.data.table import Table

FEWEST = 5  # rows, and columns
MOST_ROWS = 200  # that are looked at
MOST_COLUMNS = 40  # likewise
MOST_ANNOTATIONS = 12
UNLIKE_ROWS = 10  # the ratio of a large row to a small one
UNLIKE_NAMED_ROWS = 2  # the same, where the rows have names and the columns are numbered
FAR_MORE = 3  # the spread of the rows' sizes over that of the columns', both in logarithms
FOLLOWS = 0.8  # the share of the rows' spread that may be left in a sample, once their sizes are divided out


def column_naming_variables(table: Table) -> str | None:
    """Variables differ in size and samples little, so the rows are variables if only they differ."""
    if min(table.numbers.shape) < FEWEST:
        return None
    logs = _logs(table.numbers, evenly_spaced(len(table.numeric), MOST_COLUMNS))
    logs = logs[:, ~np.isnan(logs).all(axis=0)]
    if min(logs.shape) < FEWEST or np.isnan(logs).mean() > 0.5:
        return None
    if _spread(np.nanmean(logs, axis=1), 0.1) < np.log(UNLIKE_NAMED_ROWS):
        return None  # as most tables do, before the slower medians
    sizes = np.nanmedian(logs, axis=1)
    annotating = count_unlike(table.numbers, table.numeric)
    offsets = np.nanmedian(logs - sizes[:, None], axis=0)[annotating:]
    samples = table.numeric[annotating:]
    if (
        len(offsets) < FEWEST
        or _spread(sizes, 0.2) <= FAR_MORE * _spread(offsets, 0.2)
        or _are_points(samples)
    ):
        return None
    head = table.take(slice(MOST_ROWS))
    if not (label := _label(head)):
        return None
    names = head.words(label).tolist()
    if _are_numbered(names) and not _are_numbered(samples):
        return None
    named_so = _are_numbered(samples) and not _are_series(names)
    return label if named_so or _spread(sizes, 0.1) > np.log(UNLIKE_ROWS) else None


def _label(table: Table) -> str | None:
    first = table.columns[0]
    if first in table.text and len(set(table.text[first])) == len(table):
        return first
    return Dataset.of(table).label


def _are_points(names: Sequence[str]) -> bool:
    """Wavelengths, or a few years."""
    return axis_of(names) is not None or all(re.fullmatch(r"(?:19|20)\d\d", name) for name in names)


def _are_series(names: Sequence[str]) -> bool:
    """Such as S1, S2 and QC1, but not TP53, EGFR and BRCA1."""
    return len({re.sub(r"\d", "", name) for name in names}) <= len(names) / 2


def annotations(table: Table, label: str) -> list[str]:
    """The columns that describe the variables, such as a mass: text, and numbers before the samples."""
    leading = table.numeric[: count_unlike(table.numbers, table.numeric)]
    return [name for name in table.columns if name != label and (name in table.text or name in leading)]


def count_unlike(numbers: Array, names: Sequence[str] = ()) -> int:
    """How many of the first columns are ids, or do not rise and fall with the rows' sizes."""
    logs = _logs(numbers, np.arange(min(numbers.shape[1], MOST_COLUMNS)))
    if min(logs.shape) < FEWEST:
        return 0
    sizes = np.nanmedian(logs, axis=1)
    for place, column in enumerate(logs.T[:MOST_ANNOTATIONS]):
        is_id = bool(names) and is_named_like_id(names[place])
        if not is_id and _follows(column, sizes):
            return place
    return 0


def _follows(column: Array, sizes: Array) -> bool:
    """A mass can rise with the amounts, but not in proportion."""
    known = ~np.isnan(column)
    if known.sum() < FEWEST:
        return False
    return _spread(column[known] - sizes[known], 0.2) < FOLLOWS * _spread(sizes[known], 0.2)


def _logs(numbers: Array, columns: Array) -> Array:
    """Of some rows that have a size. Values about zero have none."""
    some = numbers[np.ix_(evenly_spaced(len(numbers), MOST_ROWS), columns)]
    if np.count_nonzero(some < 0) > some.size / 10:
        return some[:0]
    some = some[(some > 0).any(axis=1)]
    return np.asarray(np.log(np.where(some > 0, some, np.nan)))


def _spread(values: Array, tail: float) -> float:
    return float(np.ptp(np.quantile(values, [tail, 1 - tail])))


def _are_numbered(names: Sequence[str]) -> bool:
    return sum(bool(re.search(r"\d", given_name(name))) for name in names) > 0.6 * len(names)
