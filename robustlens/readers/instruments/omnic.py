"""Thermo OMNIC SPA: one spectrum."""

from pathlib import Path
from struct import unpack_from

from algorithms import InputError
from robustlens.readers.instruments.common import beginning, instrument, spectrum, time_text
from robustlens.readers.reading import Spectrum

SIGNATURE = b"Spectral Data File"
UNITS = {"cm^-1": "cm⁻¹", "nm": "nm", "um": "µm"}
FIRST_KEY = 304
KEY_BYTES = 16
HEADER_KEY = 2
LAST_KEYS = (0, 1)


def _check_points(data: bytes) -> None:
    """The library makes room for the promised axis unseen, which one damaged byte turns into gigabytes."""
    for start in range(FIRST_KEY, len(data), KEY_BYTES):
        key, position = unpack_from("<BxI", data, start)
        if key in LAST_KEYS:
            return
        if key == HEADER_KEY and (points := unpack_from("<4xI", data, position)[0]) > len(data):
            raise InputError(f"It is damaged: its header promises {points:,} points in {len(data):,} bytes.")


def parse(path: Path) -> list[Spectrum]:
    from spectrochempy_omnic import OMNICReader

    if not beginning(path).startswith(SIGNATURE) or path.suffix.lower() != ".spa":  # a group begins alike
        raise InputError("Of OMNIC's files, only SPA can be read. Save each spectrum as an SPA file.")
    data = path.read_bytes()
    _check_points(data)
    # Given a path, the library leaves a damaged file open, and so locked on Windows.
    file = OMNICReader(data, suffix=".spa")
    (time,), (name,) = file.y_labels
    facts: dict[str, str | float] = {"sample name": name, "time": time_text(time)}
    return [
        spectrum(file.x, file.data[0], unit=UNITS.get(file.x_units, ""), quantity=file.title, facts=facts)
    ]


FORMAT = instrument("Thermo OMNIC SPA", (".spa",), (SIGNATURE, b"Spectral Exte File"), parse)
