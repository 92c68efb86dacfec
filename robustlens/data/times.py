"""Dates and times of day, in the ways that people and instruments spell them."""

import re
from dataclasses import dataclass

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced
from robustlens.data.table import text_array

DAY = 86_400
MOST_PROBED = 200
READABLE = 0.9  # a column of times may have a few other entries, such as "unknown"

_CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[AP]M)?"
_ZONE = r" ?(?:Z|UTC|[-+]\d\d(?::?\d\d)?)"
_YEAR = r"(?:\d{4}|\d\d)"
_DATE = (
    rf"\d{{4}}[-./]\d\d?[-./]\d\d?|\d\d?[-./] ?\d\d?[-./] ?{_YEAR}"
    rf"|\d\d?[-./ ]*[a-z]{{3,9}}[-./, ]*{_YEAR}|[a-z]{{3,9}}[-./ ]+\d\d?[-./, ]+{_YEAR}"
)
_TIME = re.compile(rf"(?:{_DATE})(?:[T, ]+{_CLOCK}(?:{_ZONE})?)?|{_CLOCK}", re.IGNORECASE)
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?: ?(?:Z|[-+][\d:]+))?)?")
_DATE_PART = re.compile(r"\d+|[^\W\d]+")

_WORDED = [f"{order} {year}" for order in ("%d %b", "%d %B", "%b %d", "%B %d") for year in ("%y", "%Y")]
_DATES = {
    True: ["%d %m %y", "%d %m %Y", "%Y %m %d", *_WORDED],
    False: ["%m %d %y", "%m %d %Y", "%Y %m %d", *_WORDED],
}
_CLOCKS = [
    f"{hour}:%M{seconds}{end}"
    for hour, end in (("%H", ""), ("%I", "%p"), ("%H", "%z"), ("%I", "%p%z"))
    for seconds in ("", ":%S", ":%S.%f")
]


@dataclass(frozen=True, eq=False)
class Times:
    seconds: Array  # since 1970, or since the first midnight; NaN where unknown
    has_days: bool = True
    day_first: bool | None = None  # how it was read, if the cells begin with day and month
    ambiguous: bool = False


def looks_like_times(cells: Array) -> bool:
    """By the form of a few cells, which costs next to nothing."""
    if cells.dtype != object:
        return False
    probes = _probes(cells)
    return bool(probes) and sum(bool(_TIME.fullmatch(cell)) for cell in probes) >= READABLE * len(probes)


def rises(values: Array) -> bool:
    """Samples may share a time, or lack one."""
    known = values[~np.isnan(values)]
    return bool(len(known) and known[-1] > known[0] and np.all(known[1:] >= known[:-1]))


def read_times(cells: Array, day_first: bool | None = None) -> Times | None:
    """`day_first` decides where both orders of day and month give dates."""
    if not looks_like_times(cells):
        return None
    probes = _probes(cells)
    is_iso = all(_ISO.fullmatch(cell) for cell in probes)
    times = _iso(cells, probes[0]) if is_iso else _in_parts(cells, day_first)
    known = np.count_nonzero(~np.isnan(times.seconds))
    return times if known >= READABLE * np.count_nonzero(cells != "") else None


def _probes(cells: Array) -> list[str]:
    return [cell for cell in cells[evenly_spaced(len(cells), MOST_PROBED)] if cell]


def _iso(cells: Array, first: str) -> Times:
    """On the clock of the first cell's zone, so that the times read as they do in the file."""
    seconds = _parsed(cells, ["ISO8601"])
    local = re.sub(rf"(:\d\d(?:\.\d+)?){_ZONE}$", r"\1", first)
    offset = np.diff(_parsed(text_array([first, local]), ["ISO8601"]))
    return Times(seconds + np.nan_to_num(offset))


def _in_parts(cells: Array, day_first: bool | None) -> Times:
    """Days and times of day both repeat, so each distinct one is read only once."""
    import pandas as pd

    cuts = [cell.rfind(" ", 0, cell.find(":")) + 1 if ":" in cell else len(cell) for cell in cells]
    day_of, days = pd.factorize(text_array([cell[:cut] for cell, cut in zip(cells, cuts, strict=True)]))
    clock_of, clocks = pd.factorize(text_array([cell[cut:] for cell, cut in zip(cells, cuts, strict=True)]))
    clocks = text_array([c.upper().replace(" ", "").replace(",", ".").replace("UTC", "Z") for c in clocks])
    midnight = _parsed(text_array(["0:00"]), _CLOCKS[:1])
    clock = np.where(clocks == "", 0, _parsed(clocks, _CLOCKS) - midnight)[clock_of]

    days = text_array([" ".join(_DATE_PART.findall(day)) for day in days])
    readings = {first: _parsed(days, formats)[day_of] + clock for first, formats in _DATES.items()}
    if all(np.isnan(seconds).all() for seconds in readings.values()):
        alone = (days == "")[day_of] & (cells != "")
        return Times(_past_midnight(np.where(alone, clock, np.nan)), has_days=False)
    return _likelier(readings, day_first)


def _likelier(readings: dict[bool, Array], day_first: bool | None) -> Times:
    if np.array_equal(readings[True], readings[False], equal_nan=True):
        return Times(readings[True], day_first=day_first)
    unread = {first: np.count_nonzero(np.isnan(seconds)) for first, seconds in readings.items()}
    ambiguous = False
    if unread[True] != unread[False]:
        day_first = bool(unread[True] < unread[False])
    elif day_first is None:
        ambiguous = rises(readings[True]) == rises(readings[False])
        # Failing all else, samples are more often days apart than months.
        spans = {first: np.nanmax(seconds) - np.nanmin(seconds) for first, seconds in readings.items()}
        day_first = bool(spans[True] <= spans[False]) if ambiguous else rises(readings[True])
    return Times(readings[day_first], day_first=day_first, ambiguous=ambiguous)


def _past_midnight(seconds: Array) -> Array:
    """A clock that falls back by over half a day, and otherwise rises, has run into the next day."""
    known = ~np.isnan(seconds)
    running = seconds.copy()
    running[known] += DAY * np.cumsum(np.diff(seconds[known], prepend=0) < -DAY / 2)
    return running if rises(running) else seconds


def _parsed(cells: Array, formats: list[str]) -> Array:
    """Seconds since 1970, by the first format that fits each cell."""
    import pandas as pd

    seconds = np.full(len(cells), np.nan)
    left = np.flatnonzero(~np.isin(cells, text_array(["", "now", "today"])))  # pandas would read the clock
    for form in formats:
        stamps = pd.to_datetime(cells[left], format=form, errors="coerce", utc=True, cache=False)
        seconds[left] = (stamps.tz_localize(None).to_numpy() - np.datetime64(0, "s")) / np.timedelta64(1, "s")
        if not len(left := left[np.isnan(seconds[left])]):
            break
    return seconds
