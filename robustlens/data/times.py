"""Dates and times of day, in the ways that people and instruments spell them."""

import re
from dataclasses import dataclass, replace
from string import digits

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced
from robustlens.data.table import text_array
from robustlens.data.time_order import HOUR, in_order, past_midnight

MOST_PROBED = 200
READABLE = 0.9  # a column of times may have a few other entries with digits, such as "day 3"

_CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[AP]M)?"
_ZONE = r" ?(?:Z|UTC|[-+]\d\d(?::?\d\d)?)"
_YEAR = r"(?:\d{4}|\d\d)"
_WORD = r"[^\W\d_]{3,9}"
_DATE = (
    rf"\d{{4}}[-./]\d\d?[-./]\d\d?|\d\d?[-./] ?\d\d?[-./] ?{_YEAR}"
    rf"|\d\d?[-./ ]*{_WORD}[-./, ]*{_YEAR}|{_WORD}[-./ ]+\d\d?[-./, ]+{_YEAR}"
)
_TIME = re.compile(rf"(?:{_DATE})(?:[T, ]+{_CLOCK}(?:{_ZONE})?)?|{_CLOCK}", re.IGNORECASE)
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?Z?")  # with no offset
_THOUSANDS = r"[1-9]\d{0,2}(?:,\d{3})+"  # such a comma need not be a decimal mark
_DIGIT = re.compile(r"\d")
_DATE_PART = re.compile(r"\d+|[^\W\d]+")

# Names of months and AM/PM are never left to the parser, which would expect them in the desktop's language.
_MONTHS = "january february march april may june july august september october november december"
_MONTH_MARKS = {
    spelling: f"M{number}"
    for number, name in enumerate(_MONTHS.split(), 1)
    for spelling in (name, name[:3], name[:4])
}
_WORDED = [f"{order} {year}" for order in ("%d M%m", "M%m %d") for year in ("%y", "%Y")]
_DATES = {
    True: ["%d %m %y", "%d %m %Y", "%Y %m %d", *_WORDED],
    False: ["%m %d %y", "%m %d %Y", "%Y %m %d", *_WORDED],
}
_CLOCK_PARTS = re.compile(
    r"([01]?\d|2[0-4]):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?([AP]M)?(?:(Z|UTC|[-+])(\d\d)?:?(\d\d)?)?"
)
_UNIX_SPAN = 9e8, 2e9  # 1998 to 2033. Numbers such as 2026030508 lie beyond.


@dataclass(frozen=True, eq=False)
class Times:
    seconds: Array  # since 1970 in the first cell's zone, or since the first midnight; NaN where unknown
    written: Array  # the same as each cell's own clock shows it
    has_days: bool = True
    day_first: bool | None = None  # how it was read, if the cells begin with day and month
    ambiguous: bool = False
    zone: float = 0  # seconds by which the first cell's is ahead of UTC


def looks_like_times(cells: Array) -> bool:
    """By the form of a few cells, which costs next to nothing. Words such as NA are gaps."""
    if cells.dtype != object:
        return False
    filled = [cell for cell in cells[evenly_spaced(len(cells), MOST_PROBED)] if cell]
    probes = _probes(cells)
    matches = sum(bool(_TIME.fullmatch(cell)) for cell in probes)
    return bool(probes) and matches >= max(READABLE * len(probes), len(filled) / 2)


def read_times(cells: Array, day_first: bool | None = None) -> Times | None:
    """`day_first` decides where both orders of day and month give dates."""
    if not looks_like_times(cells):
        return None
    times = _read(cells, day_first)
    known = np.count_nonzero(~np.isnan(times.seconds))
    return times if known >= READABLE * (known + len(_unread(cells, times.seconds))) else None


def unreadable(cells: Array, day_first: bool | None) -> list[str]:
    """The cells of a column of times that are neither times nor gaps."""
    return _unread(cells, _read(cells, day_first).seconds)


def numbers_in(cells: Array, decimal_comma: bool = False) -> Array:
    """Numbers that came as text, such as minutes since the start. All NaN if they are not."""
    import pandas as pd

    text = pd.Series(cells, dtype=str)
    with_comma = text[text.str.contains(",")]
    if decimal_comma or not with_comma.str.fullmatch(_THOUSANDS).all():
        text = text.str.replace(",", ".")
    numbers = pd.to_numeric(text, errors="coerce").to_numpy(float)
    are_numbers = not _unread(cells, numbers) and not np.isinf(numbers).any()
    return numbers if are_numbers else np.full(len(cells), np.nan)


def unix_seconds(values: Array) -> Array | None:
    """Seconds since 1970, if these numbers could all be such seconds, or milli-, micro- or nanoseconds."""
    known = values[~np.isnan(values)]
    low, high = _UNIX_SPAN
    for per_second in (1, 1e3, 1e6, 1e9):
        if len(known) and low * per_second <= known.min() and known.max() < high * per_second:
            return values / per_second
    return None


def _probes(cells: Array) -> list[str]:
    return list(filter(_DIGIT.search, cells[evenly_spaced(len(cells), MOST_PROBED)]))


def _unread(cells: Array, seconds: Array) -> list[str]:
    return list(filter(_DIGIT.search, cells[np.isnan(seconds)]))


def _read(cells: Array, day_first: bool | None) -> Times:
    if not all(map(_ISO.fullmatch, _probes(cells))):
        return _in_parts(cells, day_first)
    seconds = _parsed(cells, ["ISO8601"])  # far quicker
    return Times(seconds, seconds)


def _in_parts(cells: Array, day_first: bool | None) -> Times:
    """Days and times of day both repeat, so each distinct one is read only once."""
    import pandas as pd

    cuts = [len(cell[: cell.find(":")].rstrip(digits)) if ":" in cell else len(cell) for cell in cells]
    day_of, days = pd.factorize(text_array([cell[:cut] for cell, cut in zip(cells, cuts, strict=True)]))
    clock_of, clocks = pd.factorize(text_array([cell[cut:] for cell, cut in zip(cells, cuts, strict=True)]))
    clock, offset = np.array([_clock(text or "0:00") for text in clocks])[clock_of].T

    days = text_array([_plain_date(day) for day in days])
    readings = {first: _parsed(days, formats)[day_of] + clock for first, formats in _DATES.items()}
    if all(np.isnan(seconds).all() for seconds in readings.values()):
        alone = (days == "")[day_of] & (clocks != "")[clock_of]
        clock = np.where(alone, clock, np.nan)
        return Times(past_midnight(clock), clock, has_days=False)
    # A cell without a zone, such as a midnight written as a bare date, is in that of its neighbours.
    offset = pd.Series(offset).ffill().bfill().fillna(0).to_numpy()
    ahead = offset - offset[0]
    times = _likelier({first: written - ahead for first, written in readings.items()}, day_first)
    return replace(times, written=times.seconds + ahead, zone=float(offset[0]))


def _plain_date(day: str) -> str:
    """Such as "5 M3 2026" for 5-Mar-2026."""
    parts = _DATE_PART.findall(day.lower().removesuffix("t"))
    return " ".join(_MONTH_MARKS.get(part, part) for part in parts)


def _clock(text: str) -> tuple[float, float]:
    """Seconds since midnight, and those by which its zone is ahead of UTC. NaN for what is not stated."""
    match = _CLOCK_PARTS.fullmatch(text.upper().replace(" ", "").replace(",", "."))
    if not match:
        return np.nan, np.nan
    hour, minute, second, half, sign, zone_hours, zone_minutes = match.groups("0")
    hours = int(hour)
    if half in ("AM", "PM") and hours <= 12:
        hours = hours % 12 + 12 * (half == "PM")
    offset = HOUR * int(zone_hours) + 60 * int(zone_minutes)
    direction = {"-": -1, "0": np.nan}.get(sign, 1)
    return HOUR * hours + 60 * int(minute) + float(second), direction * offset


def _likelier(readings: dict[bool, Array], day_first: bool | None) -> Times:
    if np.array_equal(readings[True], readings[False], equal_nan=True):
        return Times(readings[True], readings[True], day_first=day_first)
    unread = {first: np.count_nonzero(np.isnan(seconds)) for first, seconds in readings.items()}
    ambiguous = False
    if unread[True] != unread[False]:
        day_first = bool(unread[True] < unread[False])
    elif day_first is None:
        ambiguous = in_order(readings[True]) == in_order(readings[False])
        # Failing all else, samples are more often days apart than months.
        spans = {first: np.nanmax(seconds) - np.nanmin(seconds) for first, seconds in readings.items()}
        day_first = bool(spans[True] <= spans[False]) if ambiguous else in_order(readings[True])
    return Times(readings[day_first], readings[day_first], day_first=day_first, ambiguous=ambiguous)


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
