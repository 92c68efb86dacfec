"""Forecasting each row of a running process from the rows before it, as learned from a known-good period."""

from dataclasses import dataclass, replace

import numpy as np

from algorithms.citation import Citation
from algorithms.diagnosis.conformal import conformal_limits, fewest_for, risk_at
from algorithms.diagnosis.forecast_judge import Errors, Followed, ForecastJudge, ages_of
from algorithms.diagnosis.forecaster import Forecaster
from algorithms.diagnosis.judge import Limits
from algorithms.errors import InputError
from algorithms.families.base import Estimator, Fit
from algorithms.families.known_good import MOST_HELD_OUT
from algorithms.families.pca_family import level_param
from algorithms.methods.pca import PCA
from algorithms.numerics.arrays import Array, evenly_spaced
from algorithms.numerics.blocks import blockwise, serial_blas
from algorithms.progress import Reporter

LAGS = 2
RIDGE = 0.1
FLOOR = 1e-4  # added to each error's variance, as a share of it, since variables may repeat each other
LEAST_VARIANCE = 1e-8  # of an error, as a share of its variable's
STRETCHES = 10
DRIFT = 1.5  # pooled standard deviations
CAP = 0.995
REFILLS = 2
FEWEST_FORECASTS = 30
MOST_VARIABLES = 500


@dataclass(kw_only=True, eq=False)
class Forecast(Estimator):
    """As an estimator it gives only the components, which are classical. `learned` gives the judge."""

    title = "Forecast"
    summary = "For a running process: judges each sample by the ones before it. Needs known-good samples."
    citation = Citation("Lütkepohl", 2005, "New Introduction to Multiple Time Series Analysis, Springer.")
    iterates = False
    follows_time = True

    level: float = level_param()

    def _fit(self, X: Array, progress: Reporter) -> Fit:
        return PCA(n_components=self.n_components)._fit(X, progress)


@serial_blas()
def learned(
    X: Array, gaps: Array, step: float, level: float, progress: Reporter
) -> tuple[ForecastJudge, Followed]:
    """The judge of a known-good series, and the verdict on each row by a fit without its stretch of time."""
    progress.stage("Learning to forecast")
    ages = ages_of(gaps)
    values = _interpolated(X)
    drifting = _drifting(values)
    lags = LAGS + int(drifting.any())  # a change takes two rows
    _require_enough(int(np.count_nonzero(ages >= lags)), X.shape[1], lags, level)
    stretches = _stretches(ages >= lags)

    def judges(values: Array) -> list[ForecastJudge]:
        """By all the stretches, and then without each."""
        changes = np.where(drifting, np.diff(values, axis=0, prepend=values[:1]), values)
        forecasters = _fits(changes, ages >= lags, stretches, LAGS, progress)
        openings = _fits(values * ~drifting, ages >= 0, stretches, 0, progress)
        return [
            ForecastJudge(
                forecaster=_of_levels(forecaster, drifting),
                opening=replace(opening, intercept=np.where(drifting, values[-1], opening.intercept)),
                drifting=drifting,
                step=step,
                cap=np.inf,
                usual=0.0,
                limits=Limits(np.ones(2), np.ones(2), ""),
            )
            for forecaster, opening in zip(forecasters, openings, strict=True)
        ]

    judge, *others = judges(values)
    for _ in range(REFILLS if np.isnan(X).any() else 0):
        values = judge.filled(X, ages, judge.no_past(), progress)[lags:]
        judge, *others = judges(values)

    progress.stage("Setting limits by the known-good samples")
    past = judge.no_past()
    series = np.vstack([past.rows, values])

    def held_out(ages: Array) -> Errors:
        found = [
            other.errors(series[own.start : own.stop + lags], ages[own], progress)
            for other, own in zip(others, stretches, strict=True)
        ]
        return Errors(*map(np.concatenate, zip(*found, strict=True)))

    as_openings = held_out(np.zeros_like(ages)).squares
    errors = held_out(ages)
    squares = errors.squares[ages >= lags]
    # Rows without a past are put on the same footing, so that one limit serves both.
    footing = (np.quantile(squares, level) or 1) / (np.quantile(as_openings, level) or 1)
    errors.squares[ages < lags] *= footing
    cap = float(np.quantile(squares, CAP))
    judge = replace(
        judge,
        opening=replace(judge.opening, precision=footing * judge.opening.precision),
        cap=cap,
        usual=float(np.minimum(squares, cap).mean()),
    )
    distances = judge.distances_of(errors.squares, ages, past)[0]
    known = distances[evenly_spaced(len(X), MOST_HELD_OUT)]
    judge = replace(judge, limits=conformal_limits(known, judge.balance, 1e-9, level))
    return judge, judge.concluded(series, errors, ages, past)


def require_few_variables(p: int) -> None:
    """Before any work is done."""
    if p > MOST_VARIABLES:
        raise InputError(f"A forecast takes up to {MOST_VARIABLES} variables, but there are {p:,}.")


def _require_enough(n: int, p: int, lags: int, level: float) -> None:
    if n < (needed := max(FEWEST_FORECASTS, 2 * p, fewest_for(risk_at(level)))):
        raise InputError(
            f"To forecast {p:,} variable(s), at least {needed:,} known-good samples must each follow on from "
            f"{lags} others with no gap in time, but {n:,} do. Add samples, or choose another method."
        )


def _interpolated(X: Array) -> Array:
    """A first guess at the missing cells."""
    values = X.copy()
    for column in values.T:
        missing = np.isnan(column)
        if missing.all():
            column[:] = 0
        elif missing.any():
            column[missing] = np.interp(np.flatnonzero(missing), np.flatnonzero(~missing), column[~missing])
    return values


def _drifting(X: Array) -> Array:
    first = X[: len(X) // 3] - X[0]
    last = X[-len(X) // 3 :] - X[0]
    pooled = np.sqrt((first.var(axis=0) + last.var(axis=0)) / 2)
    return np.abs(first.mean(axis=0) - last.mean(axis=0)) > DRIFT * pooled


def _stretches(has_past: Array) -> list[slice]:
    """They cover all rows, and share those that have a past evenly."""
    starts = [rows[0] for rows in np.array_split(np.flatnonzero(has_past), STRETCHES)[1:]]
    return list(map(slice, [0, *starts], [*starts, len(has_past)]))


def _fits(X: Array, usable: Array, stretches: list[slice], lags: int, progress: Reporter) -> list[Forecaster]:
    """Ridge regressions of the usable rows on their past: of all, and then of all but each stretch."""
    center = X[usable].mean(axis=0)
    spread = X[usable].std(axis=0)
    spread[np.ptp(X[usable], axis=0) == 0] = 1
    Z = (X - center) / spread

    def products(own: slice) -> Array:
        rows = own.start + np.flatnonzero(usable[own])

        def of_block(block: slice) -> Array:
            some = rows[block]
            S = np.column_stack([np.ones(len(some)), *(Z[some - lag] for lag in range(lags + 1))])
            return S.T @ S

        return np.sum(blockwise(of_block, len(rows), X.shape[1], progress, least=5000), axis=0)

    each = [products(own) for own in stretches]
    whole = np.sum(each, axis=0)
    return [_ridge(sums, center, spread) for sums in (whole, *(whole - own for own in each))]


def _ridge(products: Array, center: Array, spread: Array) -> Forecaster:
    """From the cross products of 1, z(t), z(t - 1), …, where z = (x - center) / spread."""
    p = len(center)
    n = products[0, 0]
    means = products[0, 1:] / n
    S = products[1:, 1:] / n - np.outer(means, means)
    B = np.linalg.solve(S[p:, p:] + RIDGE * np.eye(len(S) - p), S[p:, :p])
    to_errors = np.vstack([np.eye(p), -B])
    C = to_errors.T @ S @ to_errors * n / (n - 1)
    C += np.diag(FLOOR * np.maximum(np.diag(C), LEAST_VARIANCE))
    slopes = B.reshape(-1, p, p) / spread[:, None] * spread
    return Forecaster(
        intercept=center + spread * (means @ to_errors) - center @ slopes.sum(axis=0),
        slopes=slopes,
        precision=np.linalg.inv(C) / spread / spread[:, None],
    )


def _of_levels(of_changes: Forecaster, drifting: Array) -> Forecaster:
    """A forecast of x(t) - x(t - 1) D, where D picks the drifting variables, written as one of x(t)."""
    if not drifting.any():
        return of_changes
    D = np.diag(drifting.astype(float))
    B1, B2 = of_changes.slopes
    return replace(of_changes, slopes=np.array([D + B1, B2 - D @ B1, -D @ B2]))
