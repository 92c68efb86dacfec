"""A lasting change of level among samples in time order."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from algorithms.numerics.arrays import SMALLEST_SPREAD, Array, bounded, evenly_spaced
from robustlens.checks.alarms import alarms
from robustlens.checks.finding import Finding
from robustlens.data.memo import derived
from robustlens.results.run import NOT_ANALYSED, PartView, Run
from robustlens.results.timeline import Timeline, timeline
from robustlens.wording import listed, number

KIND = "shift"
FEWEST_ROWS = 30  # below this, noise alone passes for a step
LARGE_STEP = 2.5  # in pooled standard deviations
LEAST_SIDE = 0.1  # the share of the rows on each side of a split
DRAWN_IN = 0.02  # the share that is clipped at each extreme
MOST_ROWS = 4000
MOST_CELLS = 500_000
MOST_NAMED = 5
SAME_START = 10  # samples


@dataclass(frozen=True, eq=False)
class Shift:
    row: int  # the first at the new level
    when: str
    variables: tuple[str, ...]  # the largest step first
    sentence: str
    rows: Array  # that row and all that are later in time, in the input's order


def check(run: Run) -> Iterator[Finding]:
    if found := shift(run):
        yield Finding(found.sentence, KIND, rows=found.rows, title="Shift", remark=f"from {found.when}")


def shift_apart(run: Run) -> Shift | None:
    """The shift, unless an alarm begins with it and so tells of the same event."""
    found = shift(run)
    openings = (alarm.rows[:SAME_START] for alarm in alarms(run) if alarm.rows is not None)
    return None if found and any(found.row in rows for rows in openings) else found


@derived
def shift(run: Run) -> Shift | None:
    """The earliest large one. Only samples with times are searched, since files are often sorted."""
    if not (line := timeline(run)):
        return None
    found = filter(None, (_earliest(view, line) for view in run.views))
    return min(found, key=lambda each: line.values[each.row], default=None)


def _earliest(view: PartView, line: Timeline) -> Shift | None:
    run = view.run
    searched = np.zeros(len(run), dtype=bool)
    searched[view.among((run.verdicts != NOT_ANALYSED) & ~np.isnan(line.values))] = True
    timed = line.order[searched[line.order]]
    rows = timed[~run.excluded[timed]]
    names = run.model.layout.names
    if len(rows) < FEWEST_ROWS:
        return None
    some = evenly_spaced(len(rows), min(MOST_ROWS, max(100, MOST_CELLS // len(names))))
    X = run.values(rows[some])
    # A steady rise would pass for a step.
    clocks = {line.column, *run.dataset.counters, *view.part.drifting}
    enough = np.count_nonzero(~np.isnan(X), axis=0) >= FEWEST_ROWS
    columns = np.flatnonzero(enough & [name not in clocks for name in names])
    _, steps = _best_splits(_drawn_in(X[:, columns]), LEAST_SIDE)
    if not (large := steps > LARGE_STEP).any():
        return None

    # A step near either end is found by a split further in, so its time is sought without that bound.
    columns = columns[large]
    steps = steps[large]
    splits, _ = _best_splits(_drawn_in(X[:, columns]))
    together = splits <= splits.min() + max(2, len(some) // 50)
    ranked = np.flatnonzero(together)[np.argsort(-steps[together], kind="stable")]
    leader = columns[ranked[0]]
    split = splits[ranked[0]]
    start = some[split + 1]
    if len(some) < len(rows):  # the very row lies among those that were skipped
        first = some[max(split - 10, 0)]
        last = some[min(split + 11, len(some) - 1)]
        near = first + evenly_spaced(last + 1 - first, max(100, 4 * MOST_CELLS // len(names)))
        if not np.isnan(values := run.values(rows[near])[:, [leader]]).all():
            start = near[_best_splits(_drawn_in(values))[0][0] + 1]

    row = int(rows[start])
    variables = tuple(names[column] for column in columns[ranked])
    before, after = (number(float(np.nanmedian(side))) for side in np.split(X[:, leader], [split + 1]))
    when = line.when(row)
    among = f" in {view.part.group}" if view.part.group else ""
    sentence = f"A lasting shift{among} begins at {when}: {variables[0]} goes from about {before} to {after}."
    if others := variables[1:]:
        sentence += f" {listed(others, MOST_NAMED)} {'move' if others[1:] else 'moves'} with it."
    return Shift(row, when, variables, sentence, np.sort(timed[np.argmax(timed == row) :]))


def _drawn_in(X: Array) -> Array:
    """Centred, and with the extremes clipped, so that a wild value neither makes a step nor hides one."""
    ordered = np.sort(X, axis=0)
    counts = np.count_nonzero(~np.isnan(X), axis=0)
    cut = np.minimum(np.ceil(DRAWN_IN * counts).astype(int), (counts - 1) // 2)
    each = np.arange(X.shape[1])
    low, middle, high = (bounded(ordered[place, each]) for place in (cut, counts // 2, counts - 1 - cut))
    return np.clip(X, low, high) - middle


def _best_splits(X: Array, least: float = 0) -> tuple[Array, Array]:
    """For each column, the row after which two means differ most, with a share of `least` on each side.

    With it comes their gap in pooled standard deviations.
    """
    known = ~np.isnan(X)
    X = np.nan_to_num(X)
    n = known.sum(axis=0)
    total = X.sum(axis=0)
    before = np.cumsum(known, axis=0)[:-1]
    sums = np.cumsum(X, axis=0)[:-1]
    after = n - before
    gaps = np.abs(sums / np.maximum(before, 1) - (total - sums) / np.maximum(after, 1))
    allowed = known[1:] & (np.minimum(before, after) >= least * n)
    between = np.where(allowed, gaps**2 * before * after / n, 0)
    best = between.argmax(axis=0), np.arange(X.shape[1])
    within = np.sum(X**2, axis=0) - total**2 / n - between[best]
    pooled = np.sqrt(np.maximum(within, 0) / np.maximum(n - 2, 1))
    return best[0], gaps[best] / np.maximum(pooled, SMALLEST_SPREAD)
