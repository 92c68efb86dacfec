"""JCAMP-DX: text with labelled records, and values that may be compressed."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from robustlens.readers.instruments.common import REMEDY, instrument, misread, spectrum, time_text
from robustlens.readers.instruments.jcamp_values import Start, ordinates, pairs
from robustlens.readers.reading import Spectrum, check_size
from robustlens.wording import shortened

UNITS = {"1/cm": "cm⁻¹", "cm-1": "cm⁻¹", "cm^-1": "cm⁻¹", "nanometers": "nm", "micrometers": "µm", "hz": "Hz"}
TOLERANCE = 0.01  # of the range of the values; headers round them
STRAY_STEPS = 1.5  # some programs begin a line with the position of its second value
# A few letters can repeat a value without end, so the size of a file limits its points.
FREE_POINTS = 1_000_000
POINTS_PER_BYTE = 10
TABLES = ("XYDATA", "XYPOINTS")

Block = dict[str, list[str]]  # the lines of each record, by its label


def parse(path: Path) -> list[Spectrum]:
    data = path.read_bytes().replace(b"\x1a", b"")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeError:
        text = data.decode("latin-1")
    tables = [(block, block[label]) for block in _blocks(text) for label in TABLES if label in block]
    promised = sum(abs(_number(block, "NPOINTS", 0)) for block, _ in tables)
    check_size(promised)
    if promised > FREE_POINTS + POINTS_PER_BYTE * len(data):
        raise InputError(f"Its header promises {promised:,.0f} points in {len(data):,} bytes. {REMEDY}")
    with np.errstate(over="ignore", invalid="ignore"):  # the checks refuse what comes of absurd factors
        return [_spectrum(block, table) for block, table in tables]


def _blocks(text: str) -> list[Block]:
    blocks: list[Block] = [{}]
    record: list[str] = []
    for whole in re.split(r"\r\n?|\n", text):
        line = whole.partition("$$")[0].strip()
        if line.startswith("##"):
            name, _, value = line[2:].partition("=")
            label = re.sub(r"[\s/_-]", "", name).upper()
            if label == "TITLE":
                blocks.append({})
            if label in TABLES and label in blocks[-1]:
                raise InputError(f"It has two tables of values under one title. {REMEDY}")
            record = [value.strip()]
            blocks[-1][label] = record
        elif line:
            record.append(line)
    return blocks


def _text(block: Block, label: str) -> str:
    return block.get(label, [""])[0]


def _number(block: Block, label: str, default: float | None = None) -> float:
    text = _text(block, label)
    if not text and default is not None:
        return default
    with suppress(ValueError):
        if np.isfinite(number := float(text.replace(",", "."))):
            return number
    raise InputError(f"Its header has no number for {label}. {REMEDY}")


def _spectrum(block: Block, table: list[str]) -> Spectrum:
    form, *lines = table
    match form.replace(" ", "").upper():
        case "(X++(Y..Y))":
            promised = int(_number(block, "NPOINTS"))
            values, starts = ordinates(lines, promised)
            y = _scaled(block, values)
            x = np.linspace(_number(block, "FIRSTX"), _number(block, "LASTX"), promised)
            notes = _check_starts(x, starts, _number(block, "XFACTOR", 1))
        case "(XY..XY)":
            positions, values = pairs(lines)
            y = _scaled(block, values)
            x = np.array(positions) * _number(block, "XFACTOR", 1)
            notes = ()
        case _:
            raise InputError(
                f"Its table has the form “{shortened(form, 30)}”, which cannot be read. {REMEDY}"
            )
    unit = _text(block, "XUNITS").lower()
    return spectrum(
        x,
        y,
        unit=UNITS.get(unit, unit),
        quantity=_text(block, "YUNITS"),
        facts={"sample name": _text(block, "TITLE"), "time": _time(block)},
        notes=notes,
    )


def _scaled(block: Block, values: list[float]) -> Array:
    """Times their factor, and checked against the header."""
    promised = _number(block, "NPOINTS", len(values))
    if len(values) != promised:
        raise misread(f"{promised:,.0f} points", f"{len(values):,}")
    y = np.array(values) * _number(block, "YFACTOR", 1)
    known = y[np.isfinite(y)]
    if not len(known):
        raise InputError(f"Its table holds no values. {REMEDY}")
    try:
        first = _number(block, "FIRSTY")
    except InputError:  # it serves only as a check
        return y
    slack = TOLERANCE * np.ptp(known) + abs(_number(block, "YFACTOR", 0))
    if not np.isnan(y[0]) and not np.isclose(y[0], first, rtol=1e-3, atol=slack):
        raise misread(f"a first value of {first:g}", f"{y[0]:g}")
    return y


def _check_starts(x: Array, starts: list[Start], factor: float) -> tuple[str, ...]:
    """A line out of place is refused. A slow drift, as from adding up a rounded step, gets a note."""
    points, written, rounding = np.array(starts).T
    expected = x[points.astype(int)]
    if np.abs(written - expected).max() < np.abs(written * factor - expected).max():
        factor = 1  # some programs state a factor that they do not use
    errors = written * factor - expected
    slack = STRAY_STEPS * np.ptp(x[:2]) + rounding * abs(factor)
    if not (fits := np.abs(np.diff(errors, prepend=0)) <= slack).all():
        line = fits.argmin()
        raise misread(f"a line that starts at {expected[line]:g}", f"{written[line] * factor:g}")
    if np.all(np.abs(errors) <= slack):
        return ()
    return (
        f"The axis is the header's. The positions in the lines stray up to {abs(errors).max():g} from it.",
    )


def _time(block: Block) -> str:
    """The year comes first. A date that cannot be one of that kind stays as it is written."""
    written = _text(block, "LONGDATE") or _text(block, "DATE")
    day, _, clock = re.sub(r"/ +", "/", written).partition(" ")
    clock = clock.strip() or _text(block, "TIME")
    for form in ("%y/%m/%d", "%Y/%m/%d"):
        with suppress(ValueError):
            day = datetime.strptime(day, form).date().isoformat()
    text = f"{day} {clock}".strip()
    with suppress(ValueError, OverflowError):
        return time_text(datetime.fromisoformat(re.sub(r" +(?=[+-])", "", text)))
    return text


FORMAT = instrument("JCAMP-DX", (".jdx", ".dx", ".jcamp", ".jcm"), (b"##TITLE=", b"##TITLE ="), parse)
