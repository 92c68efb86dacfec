"""What samples hold, beside what the model expects of them and what regular samples hold."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced
from algorithms.numerics.blocks import blockwise
from algorithms.numerics.univariate import median, median_spread
from robustlens.data.layout import Kind
from robustlens.results.run import NOT_ANALYSED, Model, Run
from robustlens.results.training import Baseline


@dataclass(frozen=True, eq=False)
class Evidence:
    """One row for each sample, in the units that the user knows."""

    observed: Array
    fitted: Array
    expected: Array
    beyond: Array  # +1 or -1 where the model points past the variable's range, at whose end `expected` stops
    shares: Array  # each variable's part in the distance that counts against the sample; rows sum to 1
    filled: Array  # marks the cells that were missing


def evidence(run: Run, rows: Array) -> Evidence:
    if run.members:
        pieces = [(evidence(member, rows[places]), places) for member, places in run.by_model(rows)]
        order = np.argsort(np.concatenate([places for _, places in pieces]))
        return Evidence(
            **{n: np.vstack([vars(found)[n] for found, _ in pieces])[order] for n in vars(pieces[0][0])}
        )
    values = run.values(rows)
    X = run.prepared(rows)
    filled = np.isnan(values)
    seen = np.where(filled, np.nan, X) if run.model.method.judges_cells else X
    attribution = run.model.judge.attribute(seen, run.verdicts[rows])
    # A filled cell is the model's own guess, and no evidence.
    parts = np.where(filled, 0, np.maximum(attribution.contributions, 0))
    totals = parts.sum(axis=1, keepdims=True)
    preparation = run.model.preparation
    observed = values
    if filled.any() or not preparation.keeps_units:
        observed = np.where(filled | (not preparation.keeps_units), preparation.readable(X), values)
    predicted = preparation.readable(attribution.expected)
    expected = in_range(run, predicted, values)
    return Evidence(
        observed=observed,
        fitted=preparation.readable(attribution.fitted),
        expected=expected,
        beyond=(predicted > expected).astype(np.int8) - (predicted < expected),
        shares=parts / np.where(totals > 0, totals, 1),
        filled=filled,
    )


def in_range(run: Run, predicted: Array, values: Array) -> Array:
    """A linear model knows no bounds, and would expect 11 on a scale that ends at 10.

    A value that is itself past an end of the fitted samples' range shows that this end is no bound.
    """
    if not _has_ranges(run) or (extremes := baseline(run).extremes) is None:
        return predicted
    least, most = extremes
    raised = np.where((predicted < least) & ~(values < least), least, predicted)
    return np.where((predicted > most) & ~(values > most), most, raised)


def _has_ranges(run: Run) -> bool:
    """Spectra and images are compared as shapes, which clipping would bend."""
    return run.model.layout.kind == Kind.TABLE and run.model.preparation.keeps_units


def _extremes(run: Run) -> Array:
    def ends(values: Array) -> Array:
        return np.array([np.fmin.reduce(values), np.fmax.reduce(values)])

    rows = run.fitted_rows
    p = len(run.model.layout.names)
    return ends(np.vstack(blockwise(lambda block: ends(run.values(rows[block])), len(rows), p)))


_baselines: WeakKeyDictionary[Model, Baseline] = WeakKeyDictionary()


def some_of(rows: Array, run: Run, cells: int) -> Array:
    """Enough of the rows to describe them, in a time that does not grow with the data."""
    return rows[evenly_spaced(len(rows), int(np.clip(cells // len(run.model.layout.names), 15, 2000)))]


def baseline(run: Run) -> Baseline:
    if run.members:
        return baseline(next(each for each in run.members if each.model.group == run.model.group))
    if run.model.training:
        return run.model.training.baseline
    if run.model not in _baselines:
        regular = run.fitted_rows[~run.flagged[run.fitted_rows]]
        rows = some_of(regular if len(regular) else run.fitted_rows, run, 4_000_000)
        X = run.prepared(rows)
        readable = run.model.preparation.readable
        ordered = np.sort(X.T, axis=1)
        low, middle, high = (
            readable(ordered[:, round(share * (len(X) - 1))]) for share in (0.025, 0.5, 0.975)
        )
        exact = not run.distances[rows, 1].any()
        spread = (
            np.zeros(X.shape[1])
            if exact
            else median_spread(np.ascontiguousarray(_residuals(run, X, rows).T))[1]
        )
        shades = float(readable(ordered[:, 0]).min()), float(readable(ordered[:, -1]).max())
        _baselines[run.model] = Baseline(
            low,
            middle,
            high,
            *median_spread(ordered),
            spread,
            *shades,
            _extremes(run) if _has_ranges(run) else None,
        )
    return _baselines[run.model]


def _residuals(run: Run, X: Array, rows: Array) -> Array:
    judge = run.model.judge
    verdicts = run.verdicts[rows]
    return X - np.vstack(blockwise(lambda some: judge.attribute(X[some], verdicts[some]).fitted, *X.shape))


def _in_spreads(values: Array, spread: Array) -> Array:
    """A variable that hardly varies among the regular samples must not outshout all others."""
    positive = spread[spread > 0]
    return values / np.maximum(spread, 0.05 * float(np.median(positive)) if len(positive) else 1)


def standard_residuals(run: Run, rows: Array, usual: Baseline) -> Array:
    """In spreads of the regular residuals; if there are none, the values themselves. Gaps are NaN."""
    X = run.prepared(rows)
    if usual.residual_spread.any():
        z = _in_spreads(_residuals(run, X, rows), usual.residual_spread)
    else:
        z = _in_spreads(X - usual.center, usual.spread)
    return np.where(np.isnan(run.values(rows)), np.nan, z)


@dataclass(frozen=True, eq=False)
class Contrast:
    """How a group of samples differs from the regular ones."""

    middle: Array  # its medians, in the units that the user knows
    shifts: Array  # in spreads of the regular samples


def contrast(parts: list[tuple[Run, Array]], usual: Baseline) -> Contrast | None:
    judged = [(run, rows[run.verdicts[rows] != NOT_ANALYSED]) for run, rows in parts]
    X = np.vstack([run.prepared(some_of(rows, run, 1_000_000)) for run, rows in judged])
    if not len(X):
        return None
    middle = median(np.ascontiguousarray(X.T))
    return Contrast(
        parts[0][0].model.preparation.readable(middle), _in_spreads(middle - usual.center, usual.spread)
    )
