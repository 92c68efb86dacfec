"""JCAMP-DX: text with labelled records, and values that may be compressed."""

import re
from contextlib import redirect_stdout
from datetime import datetime
from io import StringIO
from pathlib import Path
from typing import Any

import numpy as np

from algorithms import InputError
from robustlens.readers.instruments.common import REMEDY, instrument, misread, spectrum, time_text
from robustlens.readers.reading import Spectrum, check_size

UNITS = {"1/cm": "cm⁻¹", "cm-1": "cm⁻¹", "cm^-1": "cm⁻¹", "nanometers": "nm", "micrometers": "µm", "hz": "Hz"}
TOLERANCE = 0.01  # of the range of the values; headers round them
_DATA = re.compile(r"^##(?:XYDATA|XYPOINTS) *=.*\n([^#]*)", re.MULTILINE | re.IGNORECASE)
# The library takes a difference before a whole value for a whole value, and repeats only differences.
_MISREAD = re.compile(r"[%J-Rj-r][\dS-Zs]*[@A-Ia-i +-]|[@A-Ia-i ]\d*[S-Zs]")


def parse(path: Path) -> list[Spectrum]:
    data = path.read_bytes().replace(b"\x1a", b"")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeError:
        text = data.decode("latin-1")
    text = "\n".join(line.partition("$$")[0].strip() for line in re.split(r"\r\n?|\n", text))
    # One block at a time: of several that are not linked, the library would keep the last alone.
    blocks = re.split(r"(?im)^(?=##TITLE *=)", text)
    return [_block(block, found[1]) for block in blocks if (found := _DATA.search(block))]


def _block(text: str, data: str) -> Spectrum:
    import jcamp

    if _MISREAD.search(data):
        raise InputError(f"Its values are compressed in a way that cannot be read reliably. {REMEDY}")
    for count in re.findall(r"(?im)^##NPOINTS *= *(\d+)", text):
        check_size(int(count))
    with redirect_stdout(StringIO()) as complaints:  # it prints what it finds wrong, and goes on
        block = jcamp.read(text.split("\n"))
    _check(block)
    if "Y-Check failed" in complaints.getvalue():
        raise InputError(f"Its lines of values fail the file's own check. {REMEDY}")
    unit = str(block.get("xunits", "")).lower()
    title = text.partition("\n")[0].partition("=")[2].strip()
    time = block.get("longdate") or f"{block.get('date', '')} {block.get('time', '')}".strip()
    return spectrum(
        block["x"],
        block["y"],
        unit=UNITS.get(unit, unit),
        quantity=str(block.get("yunits", "")),
        facts={"sample name": title, "time": time_text(time) if isinstance(time, datetime) else str(time)},
    )


def _check(block: dict[str, Any]) -> None:
    y = block["y"]
    if len(y) != block.get("npoints", len(y)):
        raise misread(f"{block['npoints']:,} points", f"{len(y):,}")
    first = block.get("firsty")
    slack = TOLERANCE * np.ptp(y) + abs(block.get("yfactor", 0))
    if isinstance(first, int | float) and not np.isclose(y[0], first, rtol=1e-3, atol=slack):
        raise misread(f"a first value of {first:g}", f"{y[0]:g}")


FORMAT = instrument("JCAMP-DX", (".jdx", ".dx", ".jcamp", ".jcm"), (b"##TITLE=", b"##TITLE ="), parse)
