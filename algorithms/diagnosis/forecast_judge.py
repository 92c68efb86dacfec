"""Judging the rows of a series by the errors of their forecasts. No row can be judged apart from its past."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from algorithms.diagnosis.forecaster import Forecaster, as_slice
from algorithms.diagnosis.judge import Judge, Vocabulary
from algorithms.numerics.arrays import Array, bounded
from algorithms.numerics.blocks import BLOCK_CELLS, blockwise
from algorithms.numerics.checks import finite, require, shaped
from algorithms.numerics.moving import moving_mean
from algorithms.progress import Reporter

NEWEST_WEIGHT = 0.1
LONGEST_GAP = 5  # usual steps
CELLS_AT_ONCE = 4 * BLOCK_CELLS  # so that the working arrays of a long series stay small


class Past(NamedTuple):
    """All that later rows need of a series so far."""

    rows: Array  # the last few
    length: int  # since the last gap
    excess: Array  # the moving mean of the capped squares, over their usual level
    shares: Array  # the moving mean of each variable's part in them


class Errors(NamedTuple):
    forecasts: Array
    squares: Array
    shares: Array


class Followed(NamedTuple):
    """The verdict on each row of a series."""

    values: Array  # with no cell missing
    forecasts: Array
    distances: Array
    blame: Array  # each variable's part in the distance that counts against the row
    past: Past


@dataclass(frozen=True, eq=False, kw_only=True)
class ForecastJudge(Judge):
    key = "forecast judge"
    parts: ClassVar = {"forecaster": Forecaster}
    vocabulary = Vocabulary(
        distances=("Sudden", "Lasting"),
        verdicts=("regular", "sudden", "lasting", "sudden and lasting"),
        measures=("Off its forecast now", "Off its forecast lately"),
        flags=("sudden", "lasting"),
        meanings=(
            "It is close to its forecast from the samples before it.",
            "It is far from its forecast, though the samples before it were close to theirs.",
            "It is not far from its forecast, but the recent samples together are too far from theirs.",
            "It is far from its forecast, and so were the recent samples.",
        ),
        expectation="forecast",
    )
    forecaster: Forecaster
    opening: Forecaster  # with no lags, for rows that have too short a past
    drifting: Array  # marks the variables that are judged by their changes
    step: float  # the usual time between rows; 0 if the fitted ones had no times
    cap: float  # on a square in the moving mean, so that one spike does not ring on
    usual: float  # the mean of the capped squares

    def check(self, p: int) -> None:
        self.forecaster.check(p)
        self.opening.check(p)
        shaped((p,), self.drifting, kind=np.bool_)
        finite((3,), np.array([self.step, self.cap, self.usual]))
        require(self.forecaster.lags > self.opening.lags == 0, "the lags of a forecast")
        require(min(self.step, self.cap, self.usual) >= 0, "the scale of a forecast")

    def no_past(self) -> Past:
        """Before the first row of a series."""
        rows = np.tile(self.opening.intercept, (self.forecaster.lags, 1))
        return Past(rows, 0, np.zeros(1), np.zeros(rows.shape[1], np.float32))

    def follow(self, X: Array, gaps: Array, past: Past, progress: Reporter | None = None) -> Followed:
        """Judge one or more rows, in time order. `gaps` marks those that do not follow on from the last."""
        ages = ages_of(gaps, past.length)
        values = X.copy() if np.isnan(X.sum()) else X
        forecasts = np.empty(X.shape)
        distances = np.empty((len(X), 2))
        blame = np.empty(X.shape, np.float32)
        size = CELLS_AT_ONCE // X.shape[1]
        for start in range(0, len(X), size):
            own = slice(start, start + size)
            series = self.filled(X[own], ages[own], past, progress)
            found = self.concluded(series, self.errors(series, ages[own], progress), ages[own], past)
            if values is not X:
                values[own] = found.values
            forecasts[own] = found.forecasts
            distances[own] = found.distances
            blame[own] = found.blame
            past = found.past
        return Followed(values, forecasts, distances, blame, past)

    def filled(self, X: Array, ages: Array, past: Past, progress: Reporter | None = None) -> Array:
        """The last rows of the past and then X, where each missing cell has taken its forecast."""
        lags = self.forecaster.lags
        series = np.vstack([past.rows, X])
        gappy = lags + np.flatnonzero(np.isnan(X.sum(axis=1)))
        # A row waits for the gappy ones in its past. All that have waited as long are filled at once.
        waits = ages_of(np.diff(gappy, prepend=-1) > lags)
        order = np.argsort(waits, kind="stable")
        most = max(1, BLOCK_CELLS // X.shape[1] ** 2)
        waves = np.split(gappy[order], np.flatnonzero(np.diff(waits[order])) + 1)
        for done, wave in enumerate(waves, start=1):
            if progress and not done % 1000:
                progress.step(done, len(waves))
            for start in range(0, len(wave), most):
                for forecaster, rows in self._by_past(wave[start : start + most], ages):
                    self._fill(series, rows, forecaster)
        return series

    def _fill(self, series: Array, rows: Array, forecaster: Forecaster) -> None:
        values = series[rows]
        forecasts = forecaster.forecasts(series, rows)
        if forecaster is self.opening:
            forecasts = np.where(self.drifting, series[rows - 1], forecasts)
        guesses = bounded(forecasts + forecaster.completed(values - forecasts))
        series[rows] = np.where(np.isnan(values), guesses, values)

    def _by_past(self, rows: Array, ages: Array) -> list[tuple[Forecaster, Array]]:
        lags = self.forecaster.lags
        has_past = ages[rows - lags] >= lags
        pairs = (self.forecaster, rows[has_past]), (self.opening, rows[~has_past])
        return [(forecaster, own) for forecaster, own in pairs if len(own)]

    def errors(self, series: Array, ages: Array, progress: Reporter | None = None) -> Errors:
        """Of the rows that have `ages`. The series starts with the past of the first."""
        lags = self.forecaster.lags
        shape = series[lags:].shape
        found = Errors(np.empty(shape), np.empty(len(ages)), np.empty(shape, np.float32))

        def measure(block: slice) -> None:
            for forecaster, rows in self._by_past(lags + np.arange(block.start, block.stop), ages):
                values = series[as_slice(rows)]
                forecasts = forecaster.forecasts(series, rows)
                if forecaster is self.opening:  # the level of a drifting variable says nothing
                    forecasts = np.where(self.drifting, values, forecasts)
                own = as_slice(rows - lags)
                found.forecasts[own] = forecasts
                found.squares[own], found.shares[own] = forecaster.surprise(values - forecasts)

        blockwise(measure, len(ages), series.shape[1], progress)
        return found

    def distances_of(self, squares: Array, ages: Array, past: Past) -> tuple[Array, Array]:
        """The two distances, and the moving excess behind the second."""
        capped = np.minimum(squares, self.cap)[:, None]
        excess = moving_mean(capped - self.usual, NEWEST_WEIGHT, ages, past.excess)
        lasting = np.maximum(self.usual + excess[:, 0], 0)
        return np.sqrt(np.column_stack([squares, lasting])), excess

    def concluded(self, series: Array, errors: Errors, ages: Array, past: Past) -> Followed:
        """The verdicts that follow from the errors."""
        distances, excess = self.distances_of(errors.squares, ages, past)
        weights = np.minimum(errors.squares, self.cap) / (self.cap or 1)
        recent = moving_mean(
            errors.shares * weights.astype(np.float32)[:, None], NEWEST_WEIGHT, ages, past.shares
        )
        lags = self.forecaster.lags
        after = Past(series[-lags:].copy(), int(ages[-1]) + 1, excess[-1].copy(), recent[-1].copy())
        sudden, lasting = (distances / self.limits.cutoffs).T
        blame = errors.shares
        np.copyto(blame, recent, where=(lasting > np.maximum(sudden, 1))[:, None])
        return Followed(series[lags:], errors.forecasts, distances, blame, after)


def ages_of(gaps: Array, length: int = 0) -> Array:
    """How many rows each has before it since the last gap, where `length` came before the first."""
    places = np.arange(len(gaps))
    return places - np.maximum.accumulate(np.where(gaps, places, -length))


def gaps_in(times: Array, step: float, last: float = np.nan) -> Array:
    """Marks the rows that come too long after the one before, or have no time. A step of 0 allows any."""
    return ~(np.diff(times, prepend=last) <= (LONGEST_GAP * step or np.inf))


def usual_step(times: Array) -> float:
    """Of rising times, some of which may be equal."""
    steps = np.diff(times)
    return float(np.median(steps[steps > 0])) if np.any(steps > 0) else 0.0
