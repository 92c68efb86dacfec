"""Why a spectrum was flagged: its level as a whole, or a band that its curve shows."""

from typing import NamedTuple

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.data.layout import Layout
from robustlens.explain.evidence import Evidence, regular_range
from robustlens.results.run import PartView
from robustlens.wording import number

MOST_CHANNELS = 0.8
MARGINAL = 2  # in half widths of the regular band
LEAST_SHOWN = 0.25  # of the height that the model gives a band
LEAST_SHAPE = 0.15  # of the overall departure
LEAST_REACH = 3  # channels


class Curve(NamedTuple):
    """A spectrum beside the regular band, before any derivative."""

    values: Array
    low: Array
    middle: Array
    high: Array

    @property
    def departure(self) -> Array:
        """Zero where it is missing."""
        return np.nan_to_num(self.values - self.middle)

    @property
    def oddness(self) -> Array:
        """The size of the departure, in half widths of the regular band."""
        half = np.nan_to_num(self.high - self.low) / 2
        return np.abs(self.departure) / np.maximum(half, 0.05 * half.mean() or 1)


class Band(NamedTuple):
    first: int
    last: int
    top: int
    height: float


def of_spectra(view: PartView, found: Evidence, underived: Array, far: Array) -> list[str]:
    """`underived` holds the same spectra before any derivative."""
    usual = regular_range(view)
    preparation = view.part.preparation
    layout = view.part.layout
    residuals = np.nan_to_num(found.observed - found.expected)
    sentences = []
    for row, top in enumerate(found.shares.argmax(axis=1).tolist()):
        band = _band(layout, residuals[row], top, found.filled[row])
        if not preparation.derivative:
            observed = np.where(found.filled[row], np.nan, found.observed[row])
            curve = Curve(observed, usual.low, usual.middle, usual.high)
            words = _of_curve(layout, curve, band, far[row])
        elif usual.underived is None:  # a model of an earlier format knows only the derivative
            words = f"{_in_words(layout, band, far[row])}, after {view.run.model.lasting_steps}"
        else:
            words = _under_derivative(view, Curve(underived[row], *usual.underived), band)
        sentences.append(f"{words}.")
    return sentences


def of_pattern(view: PartView, median: Evidence, underived: Array) -> str:
    """Patterns that are all higher overall still differ in shape, so this also says where."""
    sentence = of_spectra(view, median, underived[None], np.array([True]))[0]
    usual = regular_range(view)
    curve = Curve(median.observed[0], usual.low, usual.middle, usual.high)
    if view.part.preparation.derivative or not _side(curve):
        return sentence
    factor = _factor(curve)
    rest = np.nan_to_num(curve.values - factor * curve.middle) if factor else _levelled(curve.departure, 1)
    band = _band(view.part.layout, rest, int(np.abs(rest).argmax()), np.isnan(curve.values))
    if abs(band.height) < LEAST_SHAPE * np.median(np.abs(curve.departure)):
        return sentence
    how = "higher" if band.height > 0 else "lower"
    return f"{sentence} Apart from that, {how} at {_where(view.part.layout, band)}."


def _of_curve(layout: Layout, curve: Curve, band: Band, far: bool) -> str:
    shown = _shows(curve, band)
    if side := _side(curve):
        words = _overall(curve, side)
        # A level that is only just outside the band would not have been flagged by itself.
        if shown and not far and np.median(curve.oddness) < MARGINAL:
            more = _in_words(layout, band, far)
            words += f", and {more[0].lower()}{more[1:]}"
        return words
    if shown:
        return _in_words(layout, band, far)
    oddest = int(curve.oddness.argmax())
    return _in_words(layout, _band(layout, curve.departure, oddest, np.isnan(curve.values)), True)


def _under_derivative(view: PartView, curve: Curve, band: Band) -> str:
    """The derivative says where to look, and the spectrum itself in which direction it is off."""
    preparation = view.part.preparation
    layout = view.part.layout
    side = _side(curve)
    departure = _levelled(curve.departure, preparation.derivative)
    # A derivative removes an offset, and a later step may remove a factor. Neither is then a cause.
    if side and preparation.lasting_steps[-1].derives and (factor := _factor(curve)):
        rest = _levelled(np.nan_to_num(curve.values - factor * curve.middle), preparation.derivative)
        if np.linalg.norm(rest) < np.linalg.norm(departure) / 2:
            return _overall(curve, side)
    reach = max(LEAST_REACH, band.last - band.first + 1)
    near = np.abs(np.arange(len(departure)) - band.top) <= reach
    gaps = np.isnan(curve.values)
    top = int(np.where(near & ~gaps, np.abs(departure), -1).argmax())
    return _in_words(layout, _band(layout, departure, top, gaps), True)


def _levelled(departure: Array, derivative: int) -> Array:
    """Without the offset that a first derivative removes, or the slope that a second does."""
    if derivative > 1:
        lag = max(1, len(departure) // 20)
        slope = np.median(departure[lag:] - departure[:-lag]) / lag
        departure = departure - slope * np.arange(len(departure))
    return departure - np.median(departure)


def _side(curve: Curve) -> int:
    """1 if most of it lies above the regular band, -1 if below, and otherwise 0."""
    most = MOST_CHANNELS * np.count_nonzero(~np.isnan(curve.values))
    above = np.count_nonzero(curve.values > curve.high) >= most
    below = np.count_nonzero(curve.values < curve.low) >= most
    return int(above) - int(below)


def _overall(curve: Curve, side: int) -> str:
    how = "Higher" if side > 0 else "Lower"
    if factor := _factor(curve):
        # Enough digits to tell it from 1.
        digits = int(np.clip(2 - np.floor(np.log10(abs(factor - 1))), 2, 8))
        return f"{how} overall: about {_rounded(factor, digits)} times the typical spectrum"
    offset = abs(float(np.nanmedian(curve.values - curve.middle)))
    return (
        f"{how} overall: about {_rounded(offset, 2)} {'above' if side > 0 else 'below'} the typical spectrum"
    )


def _rounded(value: float, digits: int) -> str:
    return number(float(f"{value:.{digits}g}"), digits + 1)


def _factor(curve: Curve) -> float | None:
    """None if an offset describes the curve better."""
    known = ~np.isnan(curve.values) & (curve.middle > 0)
    if known.mean() <= 0.5:
        return None
    values = curve.values[known]
    middle = curve.middle[known]
    factor = float(np.median(values / middle))
    offset = np.median(values - middle)
    is_better = np.abs(values - factor * middle).sum() < np.abs(values - offset - middle).sum()
    return factor if is_better and factor > 0 and factor != 1 else None


def _band(layout: Layout, difference: Array, top: int, missing: Array) -> Band:
    """The stretch around the top that is off to the same side by half as much. A gap in the axis ends it."""
    height = float(difference[top])
    piece = next(piece for piece in layout.pieces if top < piece.stop)
    outside = np.flatnonzero((difference * np.sign(height) < 0.5 * abs(height)) & ~missing)
    first = outside[outside < top].max(initial=piece.start - 1) + 1
    last = outside[outside > top].min(initial=piece.stop) - 1
    return Band(int(first), int(last), top, height)


def _shows(curve: Curve, band: Band) -> bool:
    """Whether the curve itself stands out there from its flanks. A poor fit makes bands where it has none."""
    departure = curve.departure
    step = 1 + (band.last - band.first) // 2
    flanks = [departure[at] for at in (band.first - step, band.last + step) if 0 <= at < len(departure)]
    relief = departure[band.top] - sum(flanks) / max(len(flanks), 1)
    return bool(relief * np.sign(band.height) >= LEAST_SHOWN * abs(band.height))


def _in_words(layout: Layout, band: Band, typical: bool) -> str:
    how = "Higher" if band.height > 0 else "Lower"
    return f"{how} than {'is typical' if typical else 'expected'} at {_where(layout, band)}"


def _where(layout: Layout, band: Band) -> str:
    where = layout.names[band.first]
    if band.last > band.first:
        where += f" to {layout.names[band.last]}"
    return where
