"""What samples hold, beside what the model expects of them and what regular samples hold."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from algorithms.diagnosis.cell_screen import Blame, CellScreen
from algorithms.diagnosis.judge import Attribution
from algorithms.numerics.arrays import Array, evenly_spaced, transposed
from algorithms.numerics.blocks import blockwise
from algorithms.numerics.univariate import median, median_spread
from algorithms.robust.cell_prediction import OFF
from robustlens.data.layout import Kind
from robustlens.data.memo import derived
from robustlens.results.model import Part
from robustlens.results.run import NOT_ANALYSED, PartView, Run
from robustlens.results.training import RegularRange
from robustlens.steps.step import bridged


@dataclass(frozen=True, eq=False)
class Evidence:
    """One row for each sample, in the units that the user knows."""

    observed: Array
    fitted: Array
    expected: Array
    beyond: Array  # +1 or -1 where the model points past the variable's range, at whose end `expected` stops
    shares: Array  # each variable's part in the distance that counts against the sample; rows sum to 1
    filled: Array  # marks the cells that were missing
    blame: Blame | None = None  # if a cell model speaks, and not the method

    def leading(self, most: int) -> Array:
        """The variables that count most against each sample, in order.

        A value far outside the regular range comes before any that is not. If none is off its
        expectation, the least typical come first.
        """
        claims = self.shares.copy()
        if blame := self.blame:
            none_off = ~(np.abs(blame.z) > OFF).any(axis=1)
            claims[none_off] = blame.remoteness[none_off] / (1 + blame.remoteness[none_off])
            claims += 2 * blame.far - 2 * self.filled
        columns = np.empty((len(claims), min(most, claims.shape[1])), np.intp)
        for column in columns.T:
            column[:] = claims.argmax(axis=1)
            claims[np.arange(len(claims)), column] = -np.inf
        return columns


def evidence(run: Run, rows: Array) -> Evidence:
    """Each row by the part that judged it."""
    if run.model.cells:
        return _by_cell_model(run, run.model.cells, rows)
    pieces = run.by_part(rows)
    found = [_evidence(view, rows[places]) for view, places in pieces]
    if len(found) == 1:
        return found[0]
    order = np.argsort(np.concatenate([places for _, places in pieces]))
    joined: dict[str, Any] = {
        name: np.vstack([vars(each)[name] for each in found])[order]
        for name, value in vars(found[0]).items()
        if isinstance(value, np.ndarray)
    }
    return replace(found[0], **joined)


def _by_cell_model(run: Run, cells: CellScreen, rows: Array) -> Evidence:
    values = run.values(rows)
    blame = cells.blame(values, run.part_codes(rows))
    expected = run.model.parts[0].preparation.without_unmeasured(blame.expected)
    filled = np.isnan(values)
    # A value at the end of its range, past which the model points, is not to blame.
    blame.z[(expected == values) | np.isnan(expected)] = 0
    squares = blame.z**2
    totals = squares.sum(axis=1, keepdims=True)
    return Evidence(
        observed=np.where(filled, expected, values),
        fitted=expected,
        expected=expected,
        beyond=np.zeros(values.shape, np.int8),
        shares=squares / np.where(totals > 0, totals, 1),
        filled=filled,
        blame=blame,
    )


def _evidence(view: PartView, rows: Array) -> Evidence:
    run = view.run
    values = run.values(rows)
    X = view.prepared(rows)
    filled = np.isnan(values)
    seen = np.where(filled, np.nan, X) if run.model.method.judges_cells else X
    attribution = _attribution(view, seen, rows)
    # A filled cell is the model's own guess, and no evidence.
    parts = np.where(filled, 0, np.maximum(attribution.contributions, 0))
    totals = parts.sum(axis=1, keepdims=True)
    preparation = view.part.preparation
    observed = values
    if filled.any() or not preparation.keeps_units:
        observed = np.where(filled | (not preparation.keeps_units), preparation.readable(X), values)
    predicted = preparation.readable(attribution.expected)
    expected = predicted if run.model.method.follows_time else in_range(view, predicted, values)
    return Evidence(
        observed=observed,
        fitted=preparation.readable(attribution.fitted),
        expected=preparation.without_unmeasured(expected),
        beyond=(predicted > expected).astype(np.int8) - (predicted < expected),
        shares=parts / np.where(totals > 0, totals, 1),
        filled=filled,
    )


def _attribution(view: PartView, X: Array, rows: Array) -> Attribution:
    placement = view.run.placement
    if placement.forecasts is None or placement.blame is None:
        return view.part.judge.attribute(X, view.run.verdicts[rows])
    forecasts = placement.forecasts[rows]
    return Attribution(
        fitted=forecasts, expected=forecasts, contributions=placement.blame[rows].astype(float)
    )


def in_range(view: PartView, predicted: Array, values: Array) -> Array:
    """A linear model knows no bounds, and would expect 11 on a scale that ends at 10.

    A value that is itself past an end of the fitted samples' range shows that this end is no bound.
    """
    if not _has_ranges(view.part) or (extremes := regular_range(view).extremes) is None:
        return predicted
    least, most = extremes
    raised = np.where((predicted < least) & ~(values < least), least, predicted)
    return np.where((predicted > most) & ~(values > most), most, raised)


def _has_ranges(part: Part) -> bool:
    """Spectra and images are compared as shapes, which clipping would bend."""
    return part.layout.kind == Kind.TABLE and part.preparation.keeps_units


def _extremes(view: PartView) -> Array:
    def ends(values: Array) -> Array:
        return np.array([np.fmin.reduce(values), np.fmax.reduce(values)])

    rows = view.fitted_rows
    p = len(view.part.layout.names)
    return ends(np.vstack(blockwise(lambda block: ends(view.run.values(rows[block])), len(rows), p)))


def some_of(rows: Array, run: Run, cells: int) -> Array:
    """Enough of the rows to describe them, in a time that does not grow with the data."""
    return rows[evenly_spaced(len(rows), int(np.clip(cells // len(run.model.layout.names), 15, 2000)))]


@derived
def regular_range(view: PartView) -> RegularRange:
    """What the regular samples of a part hold, variable by variable."""
    if view.part.remembered:
        return view.part.remembered.regular
    regular = view.regular_rows
    rows = some_of(regular if len(regular) else view.fitted_rows, view.run, 4_000_000)
    X = view.prepared(rows)
    readable = view.part.preparation.readable
    n, p = X.shape
    ordered = np.empty((p, n), X.dtype)
    blockwise(lambda some: np.copyto(ordered[some], np.sort(transposed(X[:, some]))), p, n)
    rising = ordered[:, :: view.part.preparation.direction]  # in the units that the user knows
    low, middle, high = (readable(rising[:, round(share * (len(X) - 1))]) for share in (0.025, 0.5, 0.975))
    residual_spread = np.zeros(X.shape[1])
    if view.run.distances[rows, 1].any():
        residual_spread = _median_spreads(_residuals(view, X, rows).T)[1]
    center, spread = _median_spreads(ordered)
    return RegularRange(
        low=low,
        middle=middle,
        high=high,
        center=center,
        spread=spread,
        residual_spread=residual_spread,
        darkest=float(readable(rising[:, 0]).min()),
        brightest=float(readable(rising[:, -1]).max()),
        extremes=_extremes(view) if _has_ranges(view.part) else None,
        underived=_underived_band(view, rows),
    )


def _median_spreads(columns: Array) -> Array:
    p, n = columns.shape
    return np.hstack(blockwise(lambda some: np.array(median_spread(columns[some])), p, n))


def _underived_band(view: PartView, rows: Array) -> Array | None:
    preparation = view.part.preparation
    if not preparation.derivative or view.part.layout.kind != Kind.SPECTRA:
        return None
    return np.quantile(bridged(preparation.underived(view.run.values(rows))), (0.025, 0.5, 0.975), axis=0)


def baseline(run: Run) -> RegularRange:
    """The earlier name of `regular_range`, for a run without groups."""
    return regular_range(run.view(run.model.parts.index(run.model.only_part)))


def _residuals(view: PartView, X: Array, rows: Array) -> Array:
    return X - np.vstack(blockwise(lambda some: _attribution(view, X[some], rows[some]).fitted, *X.shape))


def _in_spreads(values: Array, spread: Array) -> Array:
    """A variable that hardly varies among the regular samples must not outshout all others."""
    positive = spread[spread > 0]
    return values / np.maximum(spread, 0.05 * float(np.median(positive)) if len(positive) else 1)


def standard_residuals(view: PartView, rows: Array) -> Array:
    """In spreads of the regular residuals; if there are none, the values themselves. Gaps are NaN."""
    X = view.prepared(rows)
    usual = regular_range(view)
    if usual.residual_spread.any():
        z = _in_spreads(_residuals(view, X, rows), usual.residual_spread)
    else:
        z = _in_spreads(X - usual.center, usual.spread)
    return np.where(np.isnan(view.run.values(rows)), np.nan, z)


@dataclass(frozen=True, eq=False)
class Contrast:
    """How a group of samples differs from the regular ones."""

    middle: Array  # its medians, in the units that the user knows
    shifts: Array  # in spreads of the regular samples


def contrast(selected: list[tuple[PartView, Array]], usual: RegularRange) -> Contrast | None:
    """Of rows that one part judged, in a fit or among its new samples."""
    judged = [(view, rows[view.run.verdicts[rows] != NOT_ANALYSED]) for view, rows in selected]
    X = np.vstack([view.prepared(some_of(rows, view.run, 1_000_000)) for view, rows in judged])
    if not len(X):
        return None
    middle = median(np.ascontiguousarray(X.T))
    preparation = selected[0][0].part.preparation
    shifts = preparation.direction * _in_spreads(middle - usual.center, usual.spread)
    return Contrast(preparation.readable(middle), shifts)
