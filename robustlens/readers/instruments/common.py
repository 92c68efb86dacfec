"""What the readers of instruments' files share."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from algorithms import InputError
from algorithms.progress import Reporter
from robustlens.data.source import ReadOptions
from robustlens.readers.choices import refuse_options
from robustlens.readers.format import Format
from robustlens.readers.reading import Reading, Spectrum, refusing_damage
from robustlens.readers.spectra import spectra_table

REMEDY = "Export it again from its program, as text if need be."
STEP_DIGITS = 3  # a position is kept to a thousandth of the smallest step, or better


def instrument(
    title: str,
    suffixes: tuple[str, ...],
    signature: bytes | tuple[bytes, ...],
    parse: Callable[[Path], list[Spectrum]],
    patterns: tuple[str, ...] = (),
) -> Format:
    """`signature` is what such a file begins with, under whatever name."""

    def spectra(path: Path, options: ReadOptions) -> list[Spectrum]:
        with refusing_damage(f"in the {title} format"):
            found = parse(path)
        if not found:
            raise InputError(f"It is in the {title} format, but holds no spectrum that can be read. {REMEDY}")
        return found

    def read(path: Path, options: ReadOptions, progress: Reporter) -> Reading:
        refuse_options(options, "An instrument's file", "lines", "drop", "value_column")
        return spectra_table({path.name: spectra(path, options)}, options)

    def recognises(path: Path) -> bool:
        return beginning(path).removeprefix(b"\xef\xbb\xbf").startswith(signature)

    return Format(
        title=title, suffixes=suffixes, patterns=patterns, read=read, spectra=spectra, recognises=recognises
    )


def beginning(path: Path) -> bytes:
    if not path.is_file():  # a pipe could not be read again
        return b""
    try:
        with path.open("rb") as file:
            return file.read(32)
    except PermissionError:
        return b""


def spectrum(
    x: ArrayLike,
    y: ArrayLike,
    *,
    unit: str,
    quantity: str,
    facts: dict[str, str | float],
    notes: tuple[str, ...] = (),
) -> Spectrum:
    """`x` has as many points as the header promises."""
    positions = np.asarray(x, dtype=float)
    values = np.asarray(y, dtype=float)
    if positions.shape != values.shape:
        raise misread(f"{len(positions):,} points", f"{values.size:,}")
    order = np.argsort(positions)
    steps = np.diff(positions[order])
    if not len(steps) or not np.isfinite(positions).all() or not np.all(steps > 0):
        raise InputError(f"Its axis has a single point, or positions that repeat or are missing. {REMEDY}")
    decimals = STEP_DIGITS - int(np.floor(np.log10(steps.min())))
    return Spectrum(positions[order].round(decimals), values[order], notes, unit, quantity.lower(), facts)


def misread(promised: str, found: str) -> InputError:
    return InputError(
        f"It cannot be read reliably: its header promises {promised}, but reading gave {found}. {REMEDY}"
    )


def time_text(time: datetime | None) -> str:
    if time is None:
        return ""
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC" if time.tzinfo else f"{time:%Y-%m-%d %H:%M:%S}"
