"""Times that leave the order of the samples in doubt, or fail to give it."""

from collections.abc import Iterator

import numpy as np

from robustlens.checks.finding import Finding
from robustlens.data.times import unreadable
from robustlens.results.run import Run
from robustlens.results.timeline import Timeline, candidates, dated_columns, timeline
from robustlens.wording import counted, flag

KIND = "date order"
LOST = "time order"


def check(run: Run) -> Iterator[Finding]:
    if line := timeline(run):
        if line.ambiguous:
            yield _ambiguous(line)
        if line.is_dates and np.isnan(line.values).any():
            yield from _unread(run, line.column, "Those samples are left out of the time order.")
    elif unsorted := next(filter(_goes_both_ways, candidates(run.dataset, run.recipe.day_first)), None):
        yield _out_of_order(unsorted)
    else:
        for column in dated_columns(run.dataset.table)[:1]:
            yield from _unread(run, column, "So it does not order the samples.")


def _ambiguous(line: Timeline) -> Finding:
    taken, other = ("day", "month") if line.day_first else ("month", "day")
    return Finding(
        f"Day and month cannot be told apart in column {line.column}. The {taken} is taken to come first; "
        f"if the {other} does, say so{flag(f'--{other}-first')}.",
        KIND,
        line.column,
    )


def _goes_both_ways(line: Timeline) -> bool:
    """Times of day alone do not count, since they may be durations."""
    steps = np.diff(line.values[~np.isnan(line.values)])
    return line.has_days and bool(np.any(steps > 0) and np.any(steps < 0))


def _out_of_order(line: Timeline) -> Finding:
    rows = np.flatnonzero(~np.isnan(line.values))
    steps = np.sign(np.diff(line.values[rows]))
    usual = 1 if steps.sum() >= 0 else -1
    turn = np.argmax(steps == -usual)
    return Finding(
        f"The samples are taken in row order, since the times in {line.title} are not sorted: "
        f"{line.spell(rows[turn + 1])} follows {line.spell(rows[turn])}. "
        f"To order them by time, choose that column{flag('--time')}.",
        LOST,
        line.column,
    )


def _unread(run: Run, column: str, outcome: str) -> Iterator[Finding]:
    table = run.dataset.table
    if column not in table.positions and (cells := unreadable(table.text[column], run.recipe.day_first)):
        yield Finding(
            f"Column {column} has {counted(len(cells), 'cell')} that cannot be read as a time, "
            f"such as {cells[0]!r}. {outcome}",
            LOST,
            column,
        )
