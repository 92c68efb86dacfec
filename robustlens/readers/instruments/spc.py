"""Galactic SPC: one spectrum, or a series."""

import struct
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from robustlens.readers.instruments.common import REMEDY, instrument, misread, spectrum
from robustlens.readers.reading import Spectrum, check_size

NEW_FORMAT = b"K"
OTHER_FORMATS = {b"L": "big-endian", b"M": "old"}
FLOATS = -128  # in place of the exponent that scales whole numbers
SHORT_VALUES = 0x01  # flags of the header
OWN_AXES = 0x40
HEADER_BYTES = 512
SUBHEADER_BYTES = 32
DIRECTORY_OFFSET = slice(4, 8)  # where subfiles have their own axes; otherwise the number of points
LIKE_LENGTHS = 0.9  # the shortest of such axes over the longest
LOG_OFFSET = slice(248, 252)
UNITS = {
    "XWAVEN": "cm⁻¹",
    "XRAMANS": "cm⁻¹",
    "XUMETR": "µm",
    "XNMETR": "nm",
    "XPPM": "ppm",
    "XEV": "eV",
    "XHERTZ": "Hz",
    "XSECS": "s",
    "XMINUTS": "min",
}
QUANTITIES = {"YABSRB": "absorbance", "YTRANS": "transmittance", "YREFLEC": "reflectance"}


def parse(path: Path) -> list[Spectrum]:
    from spc_io import SpcRaw

    data = bytearray(path.read_bytes())
    if (version := bytes(data[1:2])) in OTHER_FORMATS:
        raise InputError(f"It is in the {OTHER_FORMATS[version]} SPC format, which cannot be read. {REMEDY}")
    if version != NEW_FORMAT:
        raise InputError(f"It is not a Galactic SPC file; other makers use the suffix too. {REMEDY}")
    if data[0] & OWN_AXES and any(data[DIRECTORY_OFFSET]):
        data = _in_order(data)
    if log := int.from_bytes(data[LOG_OFFSET], "little"):  # not needed, and the library can trip over it
        data[LOG_OFFSET] = bytes(4)
        del data[log:]
    file = SpcRaw.from_bytes_io(BytesIO(data))
    header = file.main_header
    flags = file.main_header.ftflgs
    check_size(0 if flags.TXYXYS else header.fnpts * header.fnsub)
    if len(file.subs) > 1 and not flags.TMULTI:
        raise misread("one spectrum", f"{len(file.subs):,}")
    if flags.TXYXYS:
        _check_axes([sub.xarray for sub in file.subs], are_masses=str(header.fxtype) == "XMUNITS")
    date = header.fdate
    time = (
        f"{date.year}-{date.month:02}-{date.day:02} {date.hour:02}:{date.min:02}" if date.year > 1900 else ""
    )
    spectra = []
    for number, sub in enumerate(file.subs):
        facts: dict[str, str | float] = {"sample name": header.fcmnt.decode("latin-1").strip(), "time": time}
        if flags.TMULTI:
            facts |= _place(file, number)
        elif FLOATS not in (header.fexp, sub.header.subexp):
            sub.header.subexp = header.fexp  # the library scales by the former, which holds only in a series
        x = sub.xarray if flags.TXYXYS else file.xarray
        spectra.append(
            spectrum(
                np.linspace(header.ffirst, header.flast, header.fnpts) if x is None else x,
                sub.yarray,
                unit=UNITS.get(str(header.fxtype), ""),
                quantity=QUANTITIES.get(str(header.fytype), ""),
                facts=facts,
            )
        )
    return spectra


def _in_order(data: bytearray) -> bytearray:
    """The header and the subfiles that the directory points to. The library takes them as they lie."""
    flags, exponent, directory, count = struct.unpack_from("<B2xbI16xI", data)
    ordered = data[:HEADER_BYTES]
    ordered[DIRECTORY_OFFSET] = bytes(4)
    ordered[LOG_OFFSET] = bytes(4)
    for number in range(count):
        start, room = struct.unpack_from("<II4x", data, directory + 12 * number)
        own_exponent, points = struct.unpack_from("<xb14xI", data, start)
        are_short = flags & SHORT_VALUES and FLOATS not in (exponent, own_exponent)
        size = SUBHEADER_BYTES + points * (6 if are_short else 8)
        if start < HEADER_BYTES or size > room or max(start, len(ordered)) + size > len(data):
            raise InputError(f"Its directory does not agree with spectrum {number + 1}. {REMEDY}")
        ordered += data[start : start + size]
    return ordered


def _check_axes(axes: list[Array], are_masses: bool) -> None:
    """Curves on like axes can be interpolated onto one. Lists of peaks cannot."""
    lengths = [len(axis) for axis in axes]
    differ = any(not np.array_equal(axis, axes[0]) for axis in axes)
    if differ and (are_masses or min(lengths) < LIKE_LENGTHS * max(lengths)):
        raise InputError(
            f"Each of its spectra has an axis of its own, of {min(lengths):,} to {max(lengths):,} points, as "
            "lists of peaks do. Export them from their program on one common axis."
        )


def _place(file: Any, number: int) -> dict[str, float]:
    """In a series or a map. The library takes the number of planes for the number of spectra in each."""
    header = file.main_header
    unit = UNITS.get(str(header.fztype))
    name = f"z ({unit})" if unit else "z"
    z = file.subs[number].z
    if not header.fwplanes:
        return {name: float(z)}
    each, rest = divmod(len(file.subs), header.fwplanes)
    if rest:
        raise misread(f"{header.fwplanes:,} equal planes", f"{len(file.subs):,} spectra")
    plane, within = divmod(number, each)
    first = file.subs[0].header
    if not header.ftflgs.TORDRD:
        z = first.subfirst + within * header.fzinc
    w = first.subwlevel + plane * header.fwinc if header.fwinc else file.subs[plane * each].header.subwlevel
    return {name: float(z), "w": float(w)}


FORMAT = instrument("Galactic SPC", (".spc",), (), parse)
