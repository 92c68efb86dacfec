"""Samples as series in time, for a method that judges each by those before it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from algorithms.diagnosis.forecast_judge import Followed, ForecastJudge, Past, gaps_in, usual_step
from algorithms.diagnosis.forecaster import as_slice
from algorithms.methods.forecast import learned
from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.data.time_order import is_sorted
from robustlens.preprocessing.missing import incomplete_rows
from robustlens.results.model import Part
from robustlens.results.placement import Placement
from robustlens.results.timeline import Timeline


class OutOfOrder(Exception):
    """A piece goes back in time, so the verdicts on earlier pieces may be wrong. Judge all as one piece."""


def fitted_series(
    part: Part,
    X: Array,
    fitted: Array,
    others: Array,
    line: Timeline | None,
    groups: Array,
    progress: Reporter,
) -> tuple[Part, Placement]:
    """The part with a judge that forecasts, and the place of every row. `groups` has a code for each row.

    The `others` are judged within their series, but are no past to a fitted row.
    """
    rows = _in_order(fitted, line, len(X))
    times = line.elapsed[rows] if line else rows.astype(float)
    step = usual_step(times)
    if not line:
        progress.warn("The samples have no times, so the order of the rows was taken as their order in time.")
    elif not (part.preparation.recipe.time or is_sorted(line.values)):
        progress.warn(f"The samples were taken in the order of {line.title}, which is not that of the rows.")
    level = part.preparation.recipe.estimator().get_params()["level"]
    judge, followed = learned(X[rows], gaps_in(times, step), step if line else 0.0, level, progress)
    part = replace(part, judge=judge)
    pieces = [(rows, _placement(part, X[rows], followed, progress))]
    if len(others):
        everyone = Follower(part).placed(X, np.union1d(fitted, others), line, groups, [len(X)], progress)
        pieces.append((others, everyone.of(others)))
    return part, Placement.joined(len(X), pieces)


class Follower:
    """Judges piece after piece by one part, and remembers where the series of each group has got to."""

    def __init__(self, part: Part) -> None:
        assert isinstance(part.judge, ForecastJudge)
        self._part = part
        self._judge = part.judge
        self._ends: dict[int, tuple[float, Past]] = {}
        self._timed: bool | None = None

    def placed(
        self,
        X: Array,
        rows: Array,
        line: Timeline | None,
        groups: Array,
        stops: list[int],
        progress: Reporter,
    ) -> Placement:
        """All of X, of which `rows` can be judged. `stops` are the ends of the files that it came in."""
        if self._timed not in (None, bool(line)):
            raise OutOfOrder
        self._timed = bool(line)
        times = line.elapsed if line else np.zeros(len(X))
        rows = _in_order(rows, line, len(X))
        untimed = rows[np.isnan(times[rows])]
        rows = rows[: len(rows) - len(untimed)]
        pieces = [(rows[:0], self._nothing(X))]
        for group in np.unique(groups[rows]).tolist():
            pieces += self._of_group(X, rows[groups[rows] == group], times, group, stops, progress)
        if len(untimed):
            alone = self._judge.follow(X[untimed], np.ones(len(untimed), bool), self._judge.no_past())
            pieces.append((untimed, _placement(self._part, X[untimed], alone, progress)))
        return Placement.joined(len(X), pieces[1:] or pieces)

    def _of_group(
        self, X: Array, rows: Array, times: Array, group: int, stops: list[int], progress: Reporter
    ) -> Iterator[tuple[Array, Placement]]:
        last, past = self._ends.get(group, (np.nan, self._judge.no_past()))
        if times[rows[0]] < last:
            raise OutOfOrder
        for series in _apart(rows, times, stops):
            values = X[as_slice(series)] if np.all(np.diff(series) > 0) else X[series]
            gaps = gaps_in(times[series], self._judge.step, last)
            followed = self._judge.follow(values, gaps, past, progress)
            self._ends[group] = times[series[-1]], followed.past
            yield series, _placement(self._part, values, followed, progress)

    def _nothing(self, X: Array) -> Placement:
        none = X[:0]
        scores = np.zeros((0, self._part.k))
        return Placement(scores, np.zeros((0, 2)), np.zeros(0, np.intp), none, none, none.astype(np.float32))


def _in_order(rows: Array, line: Timeline | None, n: int) -> Array:
    """Those without a time come last."""
    if not line:
        return rows
    wanted = np.zeros(n, dtype=bool)
    wanted[rows] = True
    return line.order[wanted[line.order]]


def _apart(rows: Array, times: Array, stops: list[int]) -> list[Array]:
    """Rows in time order, as series. Files that go over the same times again are runs of their own."""
    files = np.searchsorted(stops, rows, side="right")
    if files.min() == files.max():
        return [rows]
    series: list[Array] = []
    for file in np.unique(files):
        own = files == file
        suited = (each for each in series if not _repeats(times[rows[own]], times[rows[each]]))
        if (found := next(suited, None)) is None:
            series.append(own)
        else:
            found |= own
    return [rows[each] for each in series]


def _repeats(times: Array, others: Array) -> bool:
    """Whether two rising series have a time in common, other than where one ends and the other starts."""
    follows_on = times[0] >= others[-1] or others[0] >= times[-1]
    return not follows_on and bool(np.isin(times, others).any())


def _placement(part: Part, X: Array, followed: Followed, progress: Reporter) -> Placement:
    gappy = incomplete_rows(X)
    scores = part.projection.scores(followed.values, progress)
    return Placement(
        scores, followed.distances, gappy, followed.values[gappy], followed.forecasts, followed.blame
    )
