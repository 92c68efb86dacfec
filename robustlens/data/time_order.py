"""Whether times run in the order of their rows, allowing for what clocks do."""

import numpy as np

from algorithms.numerics.arrays import Array

HOUR = 3600
DAY = 24 * HOUR
# When clocks are put back, in the north or in the south.
AUTUMN_MONTHS = (2, 3, 4, 9, 10, 11)
NIGHT_HOURS = (23, 0, 1, 2, 3)


def rises(values: Array) -> bool:
    """Samples may share a time, or lack one."""
    known = values[~np.isnan(values)]
    return bool(len(known) and known[-1] > known[0] and np.all(known[1:] >= known[:-1]))


def is_sorted(values: Array) -> bool:
    """Oldest first or newest first."""
    return rises(values) or rises(values[::-1])


def in_order(seconds: Array) -> bool:
    """Sorted, but for an hour that the clocks repeat."""
    return is_sorted(unfolded(seconds))


def unfolded(seconds: Array) -> Array:
    """With the two passes of a repeated hour squeezed into its halves, if all is then sorted.

    So the samples keep their order, and every other time stays as it was written.
    """
    if is_sorted(seconds):
        return seconds
    known = np.flatnonzero(~np.isnan(seconds))
    for rows in (known, known[::-1]):
        if (squeezed := _squeezed(seconds[rows])) is not None and rises(squeezed):
            result = seconds.copy()
            result[rows] = squeezed
            return result
    return seconds


def _squeezed(seconds: Array) -> Array | None:
    """None if a step back is no change of the clocks."""
    result = seconds.copy()
    latest = -np.inf
    for back in np.flatnonzero(np.diff(seconds) < 0) + 1:
        start = seconds[back] // HOUR * HOUR
        if seconds[back - 1] > start + HOUR or start < latest + 300 * DAY or not _is_autumn_night(start):
            return None
        latest = start
        within = np.flatnonzero((seconds >= start) & (seconds <= start + HOUR))
        result[within] = start + (seconds[within] - start + HOUR * (within >= back)) / 2
    return result


def _is_autumn_night(seconds: float) -> bool:
    month = np.datetime64(int(seconds), "s").astype("datetime64[M]").astype(int) % 12 + 1
    return month in AUTUMN_MONTHS and seconds % DAY // HOUR in NIGHT_HOURS


def past_midnight(seconds: Array) -> Array:
    """A clock that falls back by over half a day, and otherwise rises, has run into the next day."""
    known = np.flatnonzero(~np.isnan(seconds))
    for rows in (known, known[::-1]):
        running = seconds.copy()
        running[rows] += DAY * np.cumsum(np.diff(seconds[rows], prepend=0) < -DAY / 2)
        if rises(running[rows]):
            return running
    return seconds
