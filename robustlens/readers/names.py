"""The names of columns."""

import re
from collections.abc import Sequence

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.wording import listed

# What pandas and R call a first column that had no name, once they have read it back.
_STAND_IN = re.compile(r"|Unnamed: 0|X|\.\.\.1|__index_level_0__")
# Our exports put an apostrophe before what a spreadsheet would run as a formula.
_GUARD = re.compile(r"^'(?=\s*[=+\-@]|[\t\r])")
COUNTER_NOTE = "The first column only counts the rows, and was left out."


def unguarded(text: str) -> str:
    return _GUARD.sub("", text) if text.startswith("'") else text


def unique_names(names: Sequence[str]) -> tuple[list[str], list[str]]:
    """A distinct name for every column, and a note if some had to change."""
    taken = set(names)
    result = []
    changed = []
    seen: dict[str, int] = {}
    for index, given in enumerate(names):
        name = stem = given or f"V{index + 1}"
        while name in seen or (name != given and name in taken):
            seen[stem] = seen.get(stem, 1) + 1
            name = f"{stem} ({seen[stem]})"
        seen.setdefault(name, 1)
        result.append(name)
        if given and name != given:
            changed.append(name)
    return result, [f"Repeated column names were numbered: {listed(changed)}."] if changed else []


def is_counter(name: str, values: Array, has_header: bool) -> bool:
    enough = len(values) >= (2 if has_header else 5)
    return bool(enough and _STAND_IN.fullmatch(name) and values[0] in (0, 1) and np.all(np.diff(values) == 1))
