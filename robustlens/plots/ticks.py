"""Ticks that follow the part of an axis that is in view. Each function gives about `most` or fewer."""

import numpy as np

from robustlens.data.time_order import DAY, HOUR
from robustlens.plots.spec import Range, Ticks

MINUTE = 60
MONTH = 2_629_746
CLOCK_STEPS = (
    *(unit * count for unit in (1, MINUTE) for count in (1, 2, 5, 10, 15, 30)),
    *(HOUR * count for count in (1, 2, 3, 6, 12)),
    *(DAY * count for count in (1, 2, 7, 14)),
)
MONDAY = 4 * DAY  # the first of 1970, so that weeks start on one
CALENDAR = (-6e10, 2.5e11)  # in seconds, the years that have four digits


def _multiples(reach: Range, step: float, origin: float = 0) -> list[float]:
    first = np.ceil((reach[0] - origin) / step)
    last = np.floor((reach[1] - origin) / step)
    return [origin + step * count for count in range(int(first), int(last) + 1)]


def _round_step(least: float) -> float:
    power = 10.0 ** np.floor(np.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)


def number_ticks(reach: Range, most: float, least_step: float = 1e-300) -> Ticks:
    step = _round_step(max((reach[1] - reach[0]) / most, least_step))
    return [(at, f"{at:,.12g}") for at in _multiples(reach, step)]


def log_ticks(reach: Range, most: float) -> Ticks:
    """For coordinates that are logarithms."""
    low, high = np.clip(reach, -300, 300)
    if high - low < 1:
        return [(np.log10(at), name) for at, name in number_ticks((10**low, 10**high), most)]
    factors = (1, 2, 5) if 3 * (high - low) <= most else (1,)
    powers = _multiples((low - 1, high), np.ceil((high - low) / most))
    values = [factor * 10**power for power in powers for factor in factors]
    return [(np.log10(value), f"{value:g}") for value in values if low <= np.log10(value) <= high]


def time_ticks(reach: Range, most: float, has_days: bool = True) -> Ticks:
    """For seconds since 1970. Between days, the date stands under the first time of each."""
    low, high = np.clip(reach, *CALENDAR)
    least = (high - low) / most
    if least > CLOCK_STEPS[-1]:
        return _month_ticks((low, high), least / MONTH)
    step = _round_step(max(least, 0.001)) if least < 0.5 else next(s for s in CLOCK_STEPS if s >= least)
    ticks = []
    last_day = ""
    for at in _multiples((low, high), step, MONDAY):
        day, clock = str(np.datetime64(round(1000 * at), "ms")).split("T")
        clock = clock[: len("08:00" if step >= MINUTE else "08:00:00" if step >= 1 else clock)]
        if not has_days:
            ticks.append((at, clock))
        else:
            ticks.append((at, day if step >= DAY else clock if day == last_day else f"{clock}\n{day}"))
        last_day = day
    return ticks


def _month_ticks(reach: Range, least: float) -> Ticks:
    step = next((count for count in (1, 2, 3, 6) if count >= least), 0) or 12 * _round_step(
        max(least / 12, 1)
    )
    counts = _multiples((reach[0] / MONTH - 1, reach[1] / MONTH + 1), step, origin=-12 * 1970)
    months = [np.datetime64(int(count), "M") for count in counts]
    ticks = [(float(m.astype("datetime64[s]").astype(int)), str(m)[: 4 if step >= 12 else 7]) for m in months]
    return [(at, name) for at, name in ticks if reach[0] <= at <= reach[1]]
