"""Thermo OMNIC SPA: one spectrum."""

from pathlib import Path

from algorithms import InputError
from robustlens.readers.instruments.common import beginning, instrument, spectrum, time_text
from robustlens.readers.reading import Spectrum

SIGNATURE = b"Spectral Data File"
UNITS = {"cm^-1": "cm⁻¹", "nm": "nm", "um": "µm"}


def parse(path: Path) -> list[Spectrum]:
    from spectrochempy_omnic import OMNICReader

    if not beginning(path).startswith(SIGNATURE) or path.suffix.lower() != ".spa":  # a group begins alike
        raise InputError("Of OMNIC's files, only SPA can be read. Save each spectrum as an SPA file.")
    file = OMNICReader(path)
    (time,), (name,) = file.y_labels
    facts: dict[str, str | float] = {"sample name": name, "time": time_text(time)}
    return [
        spectrum(file.x, file.data[0], unit=UNITS.get(file.x_units, ""), quantity=file.title, facts=facts)
    ]


FORMAT = instrument("Thermo OMNIC SPA", (".spa",), (SIGNATURE, b"Spectral Exte File"), parse)
