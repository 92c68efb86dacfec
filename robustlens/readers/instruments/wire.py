"""Renishaw WDF, from WiRE: one Raman spectrum, a series or a map."""

import struct
from dataclasses import replace
from pathlib import Path
from typing import Any

from algorithms import InputError
from robustlens.readers.instruments.common import REMEDY, instrument, misread, spectrum, time_text
from robustlens.readers.reading import Spectrum, check_size

BLOCK = struct.Struct("<4sIQ")  # its name, number and size
UNITS = {
    "RamanShift": "cm⁻¹",
    "Wavenumber": "cm⁻¹",
    "Nanometre": "nm",
    "ElectronVolt": "eV",
    "Micron": "µm",
    "Millimetres": "mm",
    "Seconds": "s",
    "Kelvin": "K",
    "Celcius": "°C",
}


def parse(path: Path) -> list[Spectrum]:
    from wdf import Wdf, WdfFlags

    sizes = _block_sizes(path)
    # Given a path, the library leaves a damaged file open, and Windows then keeps it locked.
    with path.open("rb") as stream:
        (file := Wdf()).open_fd(stream)
        header = file.hdr
        count = header.ncollected
        cells = header.ncollected * header.npoints
        if header.flags & WdfFlags.Multitrack:
            raise InputError(f"It has several tracks, which cannot be read. {REMEDY}")
        if cells > (stored := sizes.get(b"DATA", 0) // 4):
            raise misread(f"{cells:,} values", f"{stored:,}")
        check_size(cells)
        x = file.xlist()
        columns = _origins(file, count) if b"ORGN" in sizes else {}
        spectra = [
            spectrum(
                x,
                file[row],
                unit=UNITS.get(x.units.name, ""),
                quantity="",
                facts={"sample name": header.title} | {name: cells[row] for name, cells in columns.items()},
            )
            for row in range(count)
        ]
    stopped = f"The measurement stopped after {count:,} of {header.nspectra:,} spectra."
    return [replace(each, notes=(stopped,)) for each in spectra] if count < header.nspectra else spectra


def _block_sizes(path: Path) -> dict[bytes, int]:
    """The library would search for ever in a file with a block of no length."""
    sizes = {}
    place = 0
    end = path.stat().st_size
    with path.open("rb") as file:
        while place + BLOCK.size <= end:
            file.seek(place)
            name, _, size = BLOCK.unpack(file.read(BLOCK.size))
            if not BLOCK.size <= size <= end - place:
                raise InputError(f"It is cut short, or is not in the Renishaw WDF format. {REMEDY}")
            sizes[name] = size - BLOCK.size
            place = place + size
    return sizes


def _origins(file: Any, count: int) -> dict[str, list[Any]]:
    """Where and when each spectrum was taken."""
    columns: dict[str, list[Any]] = {}
    for origin in file.origins.values():
        if origin.dataunit.name == "FileTime":
            columns["time"] = [time_text(time) for time in origin[:count]]
        elif origin.datatype.name not in ("Flags", "Checksum"):
            name = origin.label or origin.datatype.name
            unit = UNITS.get(origin.dataunit.name)
            columns[f"{name} ({unit})" if unit else name] = list(origin[:count])
    return columns


FORMAT = instrument("Renishaw WDF", (".wdf",), b"WDF1\x01\0\0\0", parse)
