"""Galactic SPC: one spectrum, or a series."""

from io import BytesIO
from pathlib import Path

import numpy as np

from algorithms import InputError
from robustlens.readers.instruments.common import REMEDY, instrument, misread, spectrum
from robustlens.readers.reading import Spectrum, check_size

NEW_FORMAT = b"K"
OTHER_FORMATS = {b"L": "big-endian", b"M": "old"}
FLOATS = -128  # in place of the exponent that scales whole numbers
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
    if log := int.from_bytes(data[LOG_OFFSET], "little"):  # not needed, and the library can trip over it
        data[LOG_OFFSET] = bytes(4)
        del data[log:]
    file = SpcRaw.from_bytes_io(BytesIO(data))
    header = file.main_header
    flags = file.main_header.ftflgs
    check_size(0 if flags.TXYXYS else header.fnpts * header.fnsub)
    if len(file.subs) > 1 and not flags.TMULTI:
        raise misread("one spectrum", f"{len(file.subs):,}")
    date = header.fdate
    z_unit = UNITS.get(str(header.fztype))
    time = (
        f"{date.year}-{date.month:02}-{date.day:02} {date.hour:02}:{date.min:02}" if date.year > 1900 else ""
    )
    spectra = []
    for sub in file.subs:
        facts: dict[str, str | float] = {"sample name": header.fcmnt.decode("latin-1").strip(), "time": time}
        if flags.TMULTI:
            facts[f"z ({z_unit})" if z_unit else "z"] = float(sub.z)
            facts |= {"w": float(sub.w)} if header.fwplanes else {}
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


FORMAT = instrument("Galactic SPC", (".spc",), (), parse)
