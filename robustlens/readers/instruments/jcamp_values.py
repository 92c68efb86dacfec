"""The numbers in a JCAMP-DX table, after McDonald and Wilks (1988), Applied Spectroscopy 42, 151-162.

Plain numbers stand between spaces or commas (AFFN), or only between their signs (PAC). In compressed ones a
letter takes the place of the sign and the first digit. It also says what the number is: a value (SQZ), the
difference from the last value (DIF), or how often the last of these occurs (DUP).
"""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from algorithms import InputError
from robustlens.readers.instruments.common import REMEDY, misread
from robustlens.wording import shortened


def _digits(letters: str, numbers: Iterable[int]) -> dict[str, str]:
    return dict(zip(letters, map(str, numbers), strict=True))


SQZ = _digits("ihgfedcba@ABCDEFGHI", range(-9, 10))
DIF = _digits("rqponmlkj%JKLMNOPQR", range(-9, 10))
DUP = _digits("STUVWXYZs", range(1, 10))
MISSING = "?"

_DECIMAL = r"[+-]?(?:\d++\.?+\d*+|\.\d++)"
_GAP = r"[\s,;]*+"
_PLAIN = re.compile(rf"({_DECIMAL}(?:[Ee][+-]?\d++)?+|\?)(?!\.){_GAP}", re.ASCII)
# Here E and e are the digits 5 and -5, unless they stand between a fraction and a sign.
_COMPRESSED = re.compile(
    rf"([+-]?\d*+\.\d++[Ee][+-]\d++|{_DECIMAL}|[@%A-Ra-r]\d*+\.?+\d*+|[S-Zs]\d*+|\?)(?!\.){_GAP}", re.ASCII
)


class Start(NamedTuple):
    """What a line says of the position of its first value."""

    point: int  # that value's number, from 0
    x: float
    rounding: float  # one in the last digit of x


def pairs(lines: list[str]) -> tuple[list[float], list[float]]:
    """The x and the y of a table (XY..XY)."""
    numbers = [_value(word) for line in lines for word in _words(line, _PLAIN)]
    if len(numbers) % 2:
        raise InputError(f"Its last position has no value. {REMEDY}")
    return numbers[::2], numbers[1::2]


def ordinates(lines: list[str], promised: int) -> tuple[list[float], list[Start]]:
    """The values of a table (X++(Y..Y)), and where its lines claim to start."""
    pattern = _PLAIN if _are_plain(lines) else _COMPRESSED
    values: list[float] = []
    starts = []
    is_checked = False  # after a difference, the next line begins with the same value again
    for line in lines:
        x, *words = _words(line, pattern)
        if not _PLAIN.fullmatch(x) or x == MISSING:
            raise _unreadable(line)
        if not words:
            continue
        own, ends_in_difference = _decoded(words, line, promised)
        if is_checked and not math.isclose(own[0], values.pop(), rel_tol=1e-12, abs_tol=1e-9):
            raise InputError(f"Its values fail the file's own check, at “{shortened(line, 30)}”. {REMEDY}")
        starts.append(Start(len(values), float(x), _rounding(x)))
        values += own
        if len(values) > promised:
            raise misread(f"{promised:,} points", "more")
        is_checked = ends_in_difference
    return values, starts


def _are_plain(lines: list[str]) -> bool:
    """Alone on its line, 1030E07 is a position and the value 507."""
    return all(len(_split(line, _PLAIN)) > 1 for line in lines if re.search("[@%A-Za-z]", line))


def _words(line: str, pattern: re.Pattern[str]) -> list[str]:
    if words := _split(line, pattern):
        return words
    raise _unreadable(line)


def _split(line: str, pattern: re.Pattern[str]) -> list[str]:
    """Empty if the line holds anything else."""
    words = []
    end = 0
    while found := pattern.match(line, end):
        words.append(found[1])
        end = found.end()
    return words if end == len(line) else []


def _decoded(words: list[str], line: str, promised: int) -> tuple[list[float], bool]:
    """The values of one line, and whether the last was given as a difference."""
    values: list[float] = []
    difference = None
    can_repeat = False
    for word in words:
        letter = word[0]
        if letter in DUP:
            if not can_repeat:
                raise _unreadable(line)
            count = float(DUP[letter] + word[1:]) - 1
            if len(values) + count > promised:
                raise misread(f"{promised:,} points", "more")
            last = values[-1]
            values += (last + (difference or 0) * times for times in range(1, int(count) + 1))
        elif letter in DIF:
            if not values or math.isnan(values[-1]):
                raise _unreadable(line)
            difference = float(DIF[letter] + word[1:])
            values.append(values[-1] + difference)
        else:
            difference = None
            values.append(_value(word))
        can_repeat = letter not in DUP
    return values, difference is not None


def _value(word: str) -> float:
    return math.nan if word == MISSING else float(SQZ.get(word[0], word[0]) + word[1:])


def _rounding(word: str) -> float:
    digits, _, exponent = word.lower().partition("e")
    decimals = len(digits.partition(".")[2])
    return float(f"1e{exponent or 0}") * 0.1**decimals


def _unreadable(line: str) -> InputError:
    return InputError(f"It is damaged: “{shortened(line, 30)}” is no line of values. {REMEDY}")
