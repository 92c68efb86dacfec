"""The samples as a table to read and sort. A cell becomes text only when it is looked at."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.checks.patterns import patterns
from robustlens.data.table import text_array
from robustlens.explain.sentences import reasons
from robustlens.inspection.findings import reason_of
from robustlens.plots.looks import verdict_styles
from robustlens.plots.spec import Style
from robustlens.results.samples import NEW, STATUS_NAMES, Lineup
from robustlens.wording import natural_key, number

VERDICT = 1
SEVERITY = 2
MOST_METADATA = 30
MOST_WORDED_CELLS = 1_000_000
MOST_SORTED_NATURALLY = 20_000
MOST_PACKED_LETTERS = 40


@dataclass(frozen=True)
class Column:
    heading: str
    text: Callable[[int], str]
    keys: Callable[[], Array]
    numeric: bool = False
    letters: int = 0  # the room that it needs, if its first rows do not tell
    style: Callable[[int], Style] | None = None  # the mark before the text


@dataclass(frozen=True, eq=False)
class SampleTable:
    lineup: Lineup
    columns: list[Column]
    explains: bool = False  # it has a column of reasons

    @staticmethod
    def of(lineup: Lineup) -> "SampleTable":
        run = lineup.run
        table = lineup.run.dataset.table
        columns = [
            *_judgement(lineup),
            Column("Reason", partial(reason_of, lineup), partial(_reason_keys, lineup), letters=74),
            Column("Tier", partial(_tier, lineup), lambda: lineup.flagged.astype(np.int8) + lineup.clear),
        ]
        if any(patterns(each).found for each in lineup.runs):
            columns.append(_patterns(lineup))
        if any(each.p_values is not None for each in lineup.runs):
            each = [
                np.full(len(each), np.nan) if each.p_values is None else each.p_values for each in lineup.runs
            ]
            columns.append(_numbers("p-value", np.concatenate(each)))
        if lineup.new or run.recipe.excluded:
            columns.append(
                Column("Status", lambda row: STATUS_NAMES[lineup.status[row]], lambda: lineup.status)
            )
        if len((new := lineup.runs[-1]).batches) > 1:
            sources = np.r_[text_array([""] * (len(lineup) - len(new))), new.sources(np.arange(len(new)))]
            columns.append(Column("Batch", sources.__getitem__, lambda: sources))
        if run.model.groups:
            closest = np.concatenate([each.group_names(np.asarray(each.closest)) for each in lineup.runs])
            columns.append(Column("Closest group", closest.__getitem__, lambda: closest))
        if run.stability is not None:
            columns.append(_numbers("Stability (%)", 100 * lineup.stability))
        columns += map(_numbers, run.vocabulary.measures, lineup.distances.T)
        if run.weights is not None:
            columns.append(_numbers("Weight", lineup.weights))
        for name in run.dataset.metadata[:MOST_METADATA]:
            columns.append(
                Column(
                    table.heading(name),
                    partial(lineup.cell, name),
                    partial(lineup.column, name),
                    name not in table.text,
                )
            )
        return SampleTable(lineup, columns, explains=True)

    @staticmethod
    def beside(left: Lineup, right: Lineup) -> "SampleTable":
        return SampleTable(left, [*_judgement(left, " (left)"), *_judgement(right, " (right)")[VERDICT:]])

    def order(self, column: int, descending: bool) -> Array:
        """The rows, sorted by a column. Missing numbers come last either way."""
        if column == SEVERITY and descending:
            return self.lineup.worst_first
        keys = self.columns[column].keys()
        if keys.dtype == object:
            order = _text_order(keys)
            return self.lineup.visible(order[::-1] if descending else order)
        return self.lineup.visible(np.argsort(-keys if descending else keys))


def _judgement(lineup: Lineup, side: str = "") -> list[Column]:
    names = lineup.run.plain_verdicts
    styles = verdict_styles(lineup.run)

    def style(row: int) -> Style:
        """As in the plots: excluded samples are hollow, and new ones are stars."""
        own = styles[lineup.verdicts[row]]
        status = lineup.status[row]
        return replace(own, symbol="star") if status == NEW else replace(own, hollow=bool(status))

    return [
        Column("Sample", lineup.label, partial(_label_keys, lineup)),
        Column(
            f"Verdict{side}",
            lambda row: names[lineup.verdicts[row]],
            lambda: lineup.verdicts,
            letters=26,
            style=style,
        ),
        _numbers(f"Severity{side}", lineup.severity),
    ]


def _label_keys(lineup: Lineup) -> Array:
    if lineup.run.dataset.more_labels:
        return np.concatenate([run.dataset.labels for run in lineup.runs])
    return lineup.column(lineup.run.dataset.label)


def _reason_keys(lineup: Lineup) -> Array:
    """Where wording every reason would take long, like verdicts stand together."""
    if (
        len(lineup.flagged_rows) * len(lineup.run.model.layout.names) > MOST_WORDED_CELLS
        or len(lineup) > MOST_SORTED_NATURALLY
    ):
        return lineup.verdicts
    return np.concatenate([reasons(run, np.arange(len(run)))[1] for run in lineup.runs])


def _tier(lineup: Lineup, row: int) -> str:
    run, row = lineup.locate(row)
    return run.plain_tier(row)


def _patterns(lineup: Lineup) -> Column:
    numbers = np.concatenate([patterns(run).numbers for run in lineup.runs])
    old = len(lineup.run)

    def text(row: int) -> str:
        return f"{'new ' if row >= old else ''}{numbers[row]}" if numbers[row] else ""

    def keys() -> Array:
        """The patterns of new samples follow the others."""
        return np.where(numbers > 0, np.r_[numbers[:old], numbers[old:] + float(numbers.max())], np.nan)

    return Column("Pattern", text, keys, numeric=True)


def _numbers(heading: str, values: Array) -> Column:
    return Column(heading, lambda row: number(values[row], 3), lambda: values, numeric=True, letters=9)


def _text_order(texts: Array) -> Array:
    """S2 comes before S10, where there are few enough rows to look for the numbers."""
    if len(texts) <= MOST_SORTED_NATURALLY:
        return np.argsort(text_array(list(map(natural_key, texts))), kind="stable")
    longest = max(map(len, texts))
    return np.argsort(_as_numbers(texts.astype(f"U{longest}")) if longest <= MOST_PACKED_LETTERS else texts)


def _as_numbers(texts: Array) -> Array:
    """Numbers in the order of the texts, which sort many times faster. Each letter is a digit."""
    letters = texts.view(np.uint32).reshape(len(texts), -1)
    base = int(letters.max()) + 1
    numbers = np.zeros(len(texts), dtype=np.int64)
    for digits in letters.T:
        if int(numbers.max() + 1) * base >= 2**63:
            numbers = np.unique(numbers, return_inverse=True)[1]
        numbers = numbers * base + digits
    return numbers
