"""Bruker OPUS. Its suffix counts the measurements of a sample: .0, .1 and so on."""

from pathlib import Path

import numpy as np

from algorithms import InputError
from robustlens.readers.instruments.common import REMEDY, instrument, misread, spectrum, time_text
from robustlens.readers.reading import Spectrum

# A file also holds what its result was computed from. The single channel comes last, for lack of a result.
RESULTS = ("a", "t", "r", "km", "atr", "logr", "ra", "pas", "e", "pw", "sm")
# The extended types of blocks that accompany a result, as its compact copy does, and need no header.
EXTRAS = (4, 6)
UNITS = {"WN": "cm⁻¹", "MI": "µm"}


def parse(path: Path) -> list[Spectrum]:
    from brukeropus import read_opus

    file = read_opus(str(path))
    if not file:
        raise InputError("It is not a Bruker OPUS file.")
    unmatched = [each for each in file.unmatched_data_blocks if each.type[5] not in EXTRAS]
    if unmatched or any(each.is_data() for each in file.parse_error_blocks):
        raise InputError(f"Some of its spectra do not agree with their headers. {REMEDY}")
    key = next((key for keys in (file.series_keys, file.data_keys) for key in RESULTS if key in keys), None)
    if key is None:
        return []
    block = getattr(file, key)
    if key in file.data_keys:
        promised = block.params.mxy * block.params.csf
        found = block.y.max()
        if not np.isclose([promised, block.params.mxy], found, rtol=1e-3).any():
            raise misread(f"a largest value of {promised:g}", f"{found:g}")
    facts: dict[str, str | float] = {"sample name": file.snm or "", "time": time_text(block.datetime)}
    return [
        spectrum(block.x, y, unit=UNITS.get(block.params.dxu, ""), quantity=block.label, facts=facts)
        for y in np.atleast_2d(block.y)
    ]


FORMAT = instrument(
    "Bruker OPUS", (), b"\n\n\xfe\xfe", parse, patterns=("*.[0-9]", "*.[0-9][0-9]", "*.[0-9][0-9][0-9]")
)
