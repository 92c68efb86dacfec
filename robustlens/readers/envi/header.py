"""The fields of an ENVI header, each checked: a wrong one would give numbers that only look right."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from robustlens.readers.reading import refusing_damage

MOST_BYTES = 20_000_000
# The axes as they are stored, where lines are 0, pixels 1 and bands 2.
INTERLEAVES = {"bip": (0, 1, 2), "bil": (0, 2, 1), "bsq": (2, 0, 1)}
BYTE_ORDERS: dict[str, Literal["<", ">"]] = {"0": "<", "1": ">"}
UNITS = {
    **dict.fromkeys(("nanometers", "nanometres", "nm"), "nm"),
    **dict.fromkeys(("micrometers", "micrometres", "microns", "um", "µm", "μm"), "µm"),
    **dict.fromkeys(("wavenumber", "cm-1"), "cm⁻¹"),
    **dict.fromkeys(("unknown", "index", "<unspecified>"), ""),
}


@dataclass(frozen=True)
class Header:
    fields: dict[str, list[str]]  # by names in lower case; a single value is a list of one

    @staticmethod
    def of(path: Path) -> "Header":
        import spectral

        if path.stat().st_size > MOST_BYTES:
            raise InputError(f"Its header is over {MOST_BYTES // 10**6} MB long, so it is no ENVI header.")
        spectral.settings.envi_support_nonlowercase_params = True  # else it warns of them
        # The library reads in the computer's own encoding, which need not be the header's.
        with TemporaryDirectory() as folder, refusing_damage("an ENVI header"):
            copy = Path(folder, "header")
            copy.write_text("\n".join(_decoded(path.read_bytes()).strip().splitlines()), errors="replace")
            found = spectral.envi.read_envi_header(str(copy))
        lists = {name.lower(): [value] if isinstance(value, str) else value for name, value in found.items()}
        return Header({name: values for name, values in lists.items() if any(values)})

    def text(self, name: str, default: str | None = None) -> str:
        if name in self.fields:
            return ", ".join(self.fields[name])
        if default is None:
            raise InputError(f"Its header lacks the field “{name}”.")
        return default

    def count(self, name: str, least: int = 1, default: str | None = None) -> int:
        text = self.text(name, default)
        if not text.isdecimal() or len(text) > 18 or int(text) < least:
            raise self.wrong(name, f"a whole number of {least} or more")
        return int(text)

    def words(self, name: str, count: int) -> list[str] | None:
        if name not in self.fields:
            return None
        words = self.fields[name]
        if len(words) == count + 1 and not words[-1]:  # some programs end a list with a comma
            return words[:-1]
        if len(words) != count:
            raise InputError(f"Its header has {len(words):,} values for “{name}”, and should have {count:,}.")
        return words

    def numbers(self, name: str, count: int) -> Array | None:
        words = self.words(name, count)
        try:
            return None if words is None else np.array(words, dtype=float)
        except ValueError as error:
            raise InputError(f"In its header, “{name}” holds something that is no number.") from error

    def wrong(self, name: str, wanted: str) -> InputError:
        return InputError(f"In its header, “{name}” is {self.text(name)[:40]}, and must be {wanted}.")

    @property
    def shape(self) -> tuple[int, int, int]:
        """Lines, pixels and bands."""
        return self.count("lines"), self.count("samples"), self.count("bands")

    @property
    def order(self) -> tuple[int, int, int]:
        """The library would take any unknown word for bsq."""
        if (order := INTERLEAVES.get(self.text("interleave").lower())) is None:
            raise self.wrong("interleave", "bsq, bil or bip")
        return order

    @property
    def dtype(self) -> np.dtype:
        from spectral.io.envi import envi_to_dtype

        code = envi_to_dtype.get(self.text("data type"))
        if code is None or np.dtype(code).kind == "c":
            raise self.wrong("data type", "that of real numbers: 1 to 5, or 12 to 15")
        if self.text("byte order") not in BYTE_ORDERS:
            raise self.wrong("byte order", "0 or 1")
        return np.dtype(code).newbyteorder(BYTE_ORDERS[self.text("byte order")])

    @property
    def is_library(self) -> bool:
        return "spectral library" in self.text("file type", "").lower()

    @property
    def unit(self) -> str:
        given = self.text("wavelength units", "")
        return UNITS.get(given.lower(), given)


def _decoded(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")
