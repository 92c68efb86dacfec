"""What one typed cell means."""

import re
from enum import IntEnum
from functools import lru_cache
from math import isfinite
from typing import NamedTuple

from robustlens.data.typed import USUAL_MARKERS as USUAL_MARKERS  # others are found by `read_cell`

_MARKER = re.compile(
    r"NA|na|ND|nd|(?i:n[./]\s?[ad]\.?|[-+]?(?:nan|inf|infinity|∞)|null|none|missing|b\.?d\.?l?\.?|<?\s*(?:lod|loq)"
    r"|<\s*[a-z.]*|#[\w/¡¿.]+[!?]|#n/[ad]|#nv|#+|err:\d+|[-–—.?*]+)"
)
_PLAIN_SIGNS = str.maketrans("−–‐‑\u00a0\u202f\u2009’", "----   '", "\u200b\ufeff\u200e\u200f")
_PLAIN_SIGNS |= {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}  # full-width digits and signs
# Most cells: digits, with a point that cannot be a thousands separator.
_PLAIN = re.compile(r"-?[0-9]{1,99}(?:\.(?![0-9]{3}$)[0-9]+)?")
_CURRENCY = r"[$€£¥]"
_NUMBER = re.compile(
    r"'?(?:(?i:n\.?d\.?|b\.?d\.?l\.?)\s*(?=[<≤]))?"
    rf"(?P<limit>[<>≤≥])?=?\s*(?P<open>\()?(?P<sign>[-+])?\s*{_CURRENCY}?\s*(?P<late>-)?"
    rf"(?P<digits>[.,]?\d[\d.,' ]*?)(?:[eEdD](?P<power>[-+]?\d+))?\s*(?P<percent>%)?{_CURRENCY}?"
    r"(?P<after>-)?(?(open)\))"
)
_GROUPED = r"(?:\d*|[1-9]\d{0,2}(?:(?:G\d{2})*(?:G\d{3})+|(?:[ ']\d{3})+))(?:M\d*)?"
_WITH_POINT = re.compile(_GROUPED.replace("G", ",").replace("M", r"\."))
_WITH_COMMA = re.compile(_GROUPED.replace("G", r"\.").replace("M", ","))


class Kind(IntEnum):
    EMPTY = 0
    MARKER = 1  # says that there is no value
    WORD = 2
    NUMBER = 3
    PERCENT = 4
    BELOW = 5  # a detection limit
    ABOVE = 6


class Text(str):
    """A workbook's text such as 2.320. Unlike that of a number there, its point can part the thousands."""

    __slots__ = ()


class Cell(NamedTuple):
    """A number can be read with a decimal point, with a decimal comma, or both ways."""

    kind: Kind
    point: float | None = None
    comma: float | None = None
    percent: bool = False  # so it was divided by 100, as a spreadsheet does

    @property
    def is_ambiguous(self) -> bool:
        return self.point is not None and self.comma is not None and self.point != self.comma


@lru_cache(maxsize=1 << 16)
def read_cell(text: str) -> Cell:
    if _PLAIN.fullmatch(text):
        value = float(text)
        return Cell(Kind.NUMBER, value, None if "." in text else value)
    return _read_spelled(text)


def _read_spelled(text: str) -> Cell:
    text = text.translate(_PLAIN_SIGNS).strip()
    if not text:
        return Cell(Kind.EMPTY)
    if len(text) > 400 or not (match := _NUMBER.fullmatch(" ".join(text.split()))):
        return Cell(Kind.MARKER if _MARKER.fullmatch(text) else Kind.WORD)
    digits = match["digits"].strip()
    sign = "-" if match["open"] or "-" in (match["sign"], match["late"], match["after"]) else ""

    power = int(match["power"] or 0) - (2 if match["percent"] else 0)

    def value(convention: re.Pattern[str], mark: str) -> float | None:
        # Nobody groups thousands before an exponent.
        if not convention.fullmatch(digits) or (match["power"] and re.search(rf"[^\d{mark}]", digits)):
            return None
        return float(sign + re.sub(rf"[^\d{mark}]", "", digits).replace(",", ".") + f"e{power}")

    point = value(_WITH_POINT, ".")
    comma = value(_WITH_COMMA, ",")
    if point is None and comma is None:
        return Cell(Kind.WORD)
    if not isfinite(point or comma or 0):
        return Cell(Kind.MARKER)
    if match["limit"]:
        return Cell(
            Kind.BELOW if match["limit"] in "<≤" else Kind.ABOVE, point, comma, bool(match["percent"])
        )
    return Cell(Kind.PERCENT if match["percent"] else Kind.NUMBER, point, comma, bool(match["percent"]))


def is_number(text: str) -> bool:
    return read_cell(text).kind >= Kind.NUMBER
