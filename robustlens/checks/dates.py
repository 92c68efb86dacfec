"""Variables that say when a sample was taken."""

import re
from collections.abc import Iterator

import numpy as np

from algorithms.numerics.arrays import Array, bounded
from robustlens.checks.columns import matching, no_measurements, whole_within, within
from robustlens.checks.finding import Data, Finding
from robustlens.data.time_order import rises

KIND = "dates"
_OF_SAMPLING = "(?:(?:sample|sampling|collection|survey|calendar|obs) )?"
# In the singular and alone, since "Age (months)" and "Dose per day" are measured.
PARTS_OF_DATES = {
    r"(?:.+ )?(?:year|yr|yyyy|jahr|année|año)|year of .+": (1800, 2100),
    f"{_OF_SAMPLING}(?:month|mon|monat|mois|mes)": (0, 12),
    f"{_OF_SAMPLING}(?:week|woche)": (0, 53),
    f"{_OF_SAMPLING}(?:day|doy|julian day|day of (?:year|month|week)|weekday)": (0, 366),
    f"{_OF_SAMPLING}hour": (0, 24),
    "minute": (0, 59),
}
_TIME = r"(?:.+ )?(?:time|zeit|(?:date|unix)time|timestamp|epoch|unix|posix|utc|ts)(?: .+)?"
UNIX_SECONDS = (6e8, 2.6e9)  # from 1989 to 2052
FEWEST_TICKS = 10
_STAMP = re.compile(r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])[0-2]\d(?:[0-5]\d){1,2}\.0")


def check(data: Data) -> Iterator[Finding]:
    table = data.dataset.table
    parts = [
        name
        for pattern, ends in PARTS_OF_DATES.items()
        for name in matching(data, pattern, whole_within(*ends))
    ]
    clocks = matching(data, f"{_TIME}|t", _is_unix)
    clocks += [name for name in matching(data, _TIME) if _ticks(table.column(name))]
    firsts = table.numbers[:1].ravel()
    long = [table.numeric[place] for place in np.flatnonzero(firsts > 1e11)]
    parts += [name for name in long if name in data.dataset.variables and _are_stamps(table.column(name))]
    if names := sorted({*parts, *clocks}, key=table.positions.__getitem__):
        order = next((name for name in clocks if rises(table.column(name))), "")
        yield no_measurements(KIND, names, "dates or times", time=order)


def _is_unix(values: Array) -> bool:
    """In seconds, or in thousandths, millionths or billionths of one."""
    return any(within(*UNIX_SECONDS)(values / unit) for unit in (1, 1e3, 1e6, 1e9))


def _are_stamps(values: Array) -> bool:
    """Such as 202401151000, which needs no name to be known."""
    return all(_STAMP.fullmatch(str(value)) for value in values[~np.isnan(values)][:1000].tolist())


def _ticks(values: Array) -> bool:
    """A clock rises in even steps. A measured time does not, even in a table that is sorted by it."""
    steps = np.diff(bounded(values[:1000]))
    if len(steps) < FEWEST_TICKS or not np.all(steps > 0):
        return False
    return within(0.95, 1.05)(steps / np.median(steps))
