"""Telling from the numbers alone whether a column is an axis, and whether those beside it are curves."""

import numpy as np

from algorithms.numerics.arrays import Array, bounded, evenly_spaced, unit_rows
from robustlens.data.dataset import FEWEST_AXIS_POINTS, is_axis

MOST_POINTS = 5000  # that are looked at
MOST_CURVES = 30  # likewise
UNEVEN_STEPS = 3.5  # rounding makes steps differ, but those of sorted measurements differ far more
FEWEST_CURVES = 3
MANY_CURVES = 5
SMOOTH = 0.8  # a correlation
SAME_SHAPE = 0.9  # a correlation
SAME_SIZE = 4  # a ratio


def is_steady(points: Array) -> bool:
    """Whether they rise or fall throughout, by like steps or by runs of them. Missing ones do not count."""
    points = points[:MOST_POINTS]
    points = points[~np.isnan(points)]
    steps = np.diff(bounded(points))
    if len(steps) + 1 < FEWEST_AXIS_POINTS or not (np.all(steps > 0) or np.all(steps < 0)):
        return False
    short, long = np.quantile(np.abs(steps), [0.1, 0.9])
    return bool(long <= UNEVEN_STEPS * short) or is_axis(points)


def only_count(points: Array) -> bool:
    return bool(len(points) and points[0] in (0, 1) and np.all(np.diff(bounded(points)) == 1))


def are_smooth(columns: Array) -> bool:
    """Whether each value is, as a rule, close to the one above it."""
    curves = unit_rows(_centred(columns))
    return bool(np.median(1 - np.sum(np.diff(curves) ** 2, axis=1) / 2) >= SMOOTH and curves.any())


def are_like_curves(columns: Array) -> bool:
    """Unlike variables differ in size. Of a few columns more is asked, since they can agree by chance."""
    if columns.shape[1] < FEWEST_CURVES:
        return False
    curves = _centred(columns)
    if not (_alike(np.ptp(curves, axis=1)) and _alike(np.abs(_some(columns)).mean(axis=1))):
        return False
    shapes = unit_rows(curves)
    agreement = np.median((shapes @ shapes.T)[np.triu_indices(len(shapes), 1)])
    signs = (agreement >= SAME_SHAPE, are_smooth(columns))
    return any(signs) if columns.shape[1] >= MANY_CURVES else all(signs)


def _alike(sizes: Array) -> bool:
    small, large = np.quantile(sizes, [0.2, 0.8])
    return bool(0 < large <= SAME_SIZE * small)


def _some(columns: Array) -> Array:
    """Some of the columns, as rows, without the lines that have gaps."""
    some = columns[np.ix_(*map(evenly_spaced, columns.shape, (MOST_POINTS, MOST_CURVES)))]
    whole = ~np.isnan(some).any(axis=1)
    return bounded(some[whole] if whole.sum() >= FEWEST_AXIS_POINTS else np.nan_to_num(some)).T


def _centred(columns: Array) -> Array:
    curves = _some(columns)
    return np.asarray(curves - curves.mean(axis=1, keepdims=True))
