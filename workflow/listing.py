"""The samples as a table to read and sort. A cell becomes text only when it is looked at."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from algorithms.arrays import Array
from workflow.lineup import Lineup
from workflow.wording import natural_key, number

VERDICT, SEVERITY = 1, 2
MOST_METADATA = 30
MOST_SORTED_NATURALLY = 20_000


@dataclass(frozen=True)
class Column:
    heading: str
    text: Callable[[int], str]
    keys: Callable[[], Array]
    numeric: bool = False


class Listing:
    def __init__(self, lineup: Lineup) -> None:
        self.lineup, run = lineup, lineup.run
        self.columns = [
            Column("Sample", lineup.label, partial(lineup.column, run.dataset.label)),
            Column("Verdict", lambda row: run.verdict_names[lineup.verdicts[row]], lambda: lineup.verdicts),
            _numbers("Severity", lineup.severity),
            Column("Tier", self._tier, lambda: lineup.flagged.astype(np.int8) + lineup.clear),
            *map(_numbers, run.vocabulary.distances, lineup.distances.T),
            *(
                Column(
                    name,
                    partial(lineup.cell, name),
                    partial(lineup.column, name),
                    name not in run.dataset.table.text,
                )
                for name in run.dataset.metadata[:MOST_METADATA]
            ),
        ]

    def order(self, column: int, descending: bool) -> Array:
        """The rows, sorted by a column. Missing numbers come last either way."""
        if column == SEVERITY and descending:
            return self.lineup.worst_first
        keys = self.columns[column].keys()
        if keys.dtype == object:
            order = _text_order(keys)
            return order[::-1] if descending else order
        return np.argsort(-keys if descending else keys)

    def _tier(self, row: int) -> str:
        run, row = self.lineup.locate(row)
        return str(run.tier(row))


def _numbers(heading: str, values: Array) -> Column:
    return Column(heading, lambda row: number(values[row], 3), lambda: values, numeric=True)


def _text_order(texts: Array) -> Array:
    """S2 comes before S10, where there are few enough rows to look for the numbers."""
    if len(texts) > MOST_SORTED_NATURALLY:
        return np.argsort(texts)
    keys = list(map(natural_key, texts))
    return np.argsort(np.array(keys, dtype=object), kind="stable")
