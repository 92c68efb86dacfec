"""Where each sample lies along the horizontal axis of a control chart."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.data.memo import derived
from robustlens.plots.spec import Range, Ruler, Ticks
from robustlens.plots.ticks import number_ticks, time_ticks
from robustlens.results.run import PartView
from robustlens.results.samples import Lineup
from robustlens.results.timeline import timeline

TRAINING = "training"
SEAM = 0.1  # what is left of a long wait, as a share of the time that has samples


@dataclass(frozen=True)
class Stretch:
    """Samples that came together, and their share of the axis."""

    name: str
    rows: slice
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Course:
    x: Array  # NaN for a sample without a time
    title: str
    ruler: Ruler
    stretches: list[Stretch]

    @property
    def reach(self) -> Range:
        return min(each.low for each in self.stretches), max(each.high for each in self.stretches)


def course(lineup: Lineup, timed: bool = True) -> Course:
    """By time where that is known beyond doubt and keeps the batches apart, and otherwise by row."""
    lines = [timeline(run) for run in lineup.runs] if timed else []
    known = [line for line in lines if line]
    if not known:
        return _by_row(lineup)
    if any(line.ambiguous for line in known):
        return _by_row(lineup, "day and month cannot be told apart")
    if len(known) < len(lines) or len({(line.is_dates, line.has_days) for line in known}) > 1:
        return _by_row(lineup, "the training and the new samples share no times")
    line, x = known[0], np.concatenate([line.values for line in known])
    if any(np.isnan(x[rows]).all() for _, rows in _arrivals(lineup)):
        return _by_row(lineup, "a batch has no times")
    stretches = _stretches(lineup, x)
    if any(a.high > b.low for a, b in pairwise(sorted(stretches, key=lambda each: each.low))):
        return _by_row(lineup, "the batches overlap in time")
    ruler: Ruler = number_ticks
    if line.is_dates:
        ruler = partial(time_ticks, has_days=line.has_days)
    untimed = np.count_nonzero(np.isnan(x))
    title = f"{line.title} ({untimed:,} without a value not shown)" if untimed else line.title
    along = Course(x, title, ruler, _widened(stretches, x))
    return _without_wait(along) if lineup.new else along


def _without_wait(along: Course) -> Course:
    """Months between the training and the new samples would squeeze both into slivers."""
    training, *new = along.stretches
    start = min(each.low for each in new)
    filled = training.high - training.low + max(each.high for each in new) - start
    if start - training.high <= filled:
        return along
    cut = start - training.high - SEAM * filled
    x = along.x.copy()
    x[training.rows] += cut
    moved = replace(training, low=training.low + cut, high=training.high + cut)

    def ruler(reach: Range, most: float) -> Ticks:
        pitch = (reach[1] - reach[0]) / most
        ticks: list[tuple[float, str]] = []
        for low, high, shift in (
            (reach[0], min(reach[1], moved.high, start - pitch), cut),
            (max(reach[0], start), reach[1], 0),
        ):
            if high > low:
                room = max((high - low) / pitch, 1)
                ticks += [(at + shift, name) for at, name in along.ruler((low - shift, high - shift), room)]
        return ticks

    return Course(x, f"{along.title} (the wait after the training is cut out)", ruler, [moved, *new])


@derived
def course_within(view: PartView) -> tuple[Course, Array]:
    """The course of a run on its own, and the rows of one part that have a place in it, in order."""
    along = course(Lineup(view.run))
    rows = view.rows[~np.isnan(along.x[view.rows])]
    return along, rows[np.argsort(along.x[rows], kind="stable")]


def _by_row(lineup: Lineup, reason: str = "") -> Course:
    x = np.arange(1.0, len(lineup) + 1)
    title = f"Row order ({reason})" if reason else "Row order"
    return Course(x, title, partial(number_ticks, least_step=1), _widened(_stretches(lineup, x), x))


def _arrivals(lineup: Lineup) -> list[tuple[str, slice]]:
    return [
        (
            TRAINING if run.is_fit else table.name or "new samples",
            slice(start + rows.start, start + rows.stop),
        )
        for run, start in lineup.starts
        for table, rows in run.inputs
        if len(table)
    ]


def _stretches(lineup: Lineup, x: Array) -> list[Stretch]:
    return [Stretch(name, rows, np.nanmin(x[rows]), np.nanmax(x[rows])) for name, rows in _arrivals(lineup)]


def _widened(stretches: list[Stretch], x: Array) -> list[Stretch]:
    """By half the usual step on either side, so that even one sample has a width."""
    steps = np.abs(np.diff(x[:10_000]))
    half = float(np.median(steps[steps > 0])) / 2 if np.any(steps > 0) else 0.5
    return [Stretch(each.name, each.rows, each.low - half, each.high + half) for each in stretches]
