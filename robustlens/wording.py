"""Small pieces of the sentences that users read."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import isfinite

from algorithms import InputError

EXPECTED_ERRORS = (InputError, OSError, MemoryError)
_in_command = ContextVar("in_command", default=False)


@contextmanager
def naming_flags() -> Iterator[None]:
    """Notes and errors that are worded meanwhile are for somebody who typed a command."""
    token = _in_command.set(True)
    try:
        yield
    finally:
        _in_command.reset(token)


def flag(typed: str) -> str:
    """Follows a piece of advice with what to type for it. Outside a command there is nothing to type."""
    return f" ({typed})" if _in_command.get() else ""


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], most: int = 20) -> str:
    """ "a, b and c", cut short after `most` items."""
    names = [str(item) for item in items]
    if len(names) > most:
        names = [*names[:most], f"{len(names) - most:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def number(value: float, digits: int = 4) -> str:
    """A value rounded for reading, with an exponent only where it is very large or small."""
    if not isfinite(value):
        return ""
    if 10**digits <= abs(value) + 0.5 < 1e9:
        return f"{value:,.0f}"
    return f"{value + 0.0:{',' if abs(value) >= 10_000 else ''}.{digits}g}"


def times_the_limit(severity: float) -> str:
    return f"{number(severity, 3 if severity < 2 else 2)} × the limit"


def duration(seconds: float) -> str:
    """Roughly, in the largest unit that it holds twice."""
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * length:
            return counted(round(seconds / length), unit)
    return f"{number(seconds, 3)} s"


def shortened(text: str, most: int) -> str:
    """One line of at most `most` characters. The middle goes, since labels often differ at their ends."""
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most // 2]}…{text[-(most - most // 2 - 1) :]}"


def explained(error: BaseException) -> str:
    """The message for one of the `EXPECTED_ERRORS`."""
    if isinstance(error, MemoryError):
        return "There is not enough memory for this. Close other programs, or use fewer samples or variables."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return str(error)


def natural_key(text: str) -> str:
    """Sorts S2 before S10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), text.casefold())


def file_stem(name: str) -> str:
    """A name that every system takes for a file, without the suffix that it may have."""
    return re.sub(r"[^\w ,()-]+", " ", re.sub(r"\.[a-zA-Z]\w{1,9}$", "", name))[:60].strip() or "data"
