"""An ENVI cube is two files: a header of text, and the bare numbers beside it."""

from collections.abc import Iterator
from pathlib import Path

from robustlens.readers.instruments.common import beginning

HEADER = ".hdr"
DATA_SUFFIXES = (".img", ".dat", ".sli", ".hyspex", ".raw", ".bin", ".bil", ".bip", ".bsq")


def is_header(path: Path) -> bool:
    """Other formats have files of this suffix, too."""
    is_named_so = path.suffix.lower() == HEADER
    return is_named_so and beginning(path).removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"ENVI")


def data_files(header: Path) -> list[Path]:
    """Those that it could describe, the likeliest first. Both a.hdr and a.img.hdr can belong to a.img."""
    found = (
        next(filter(Path.is_file, _spellings(header.with_suffix(""), each)), None)
        for each in ("", *DATA_SUFFIXES)
    )
    return [path for path in found if path]


def header_of(path: Path) -> Path | None:
    """Given either of the two files."""
    if path.suffix.lower() == HEADER:
        return path if is_header(path) else None
    if path.suffix.lower() not in ("", *DATA_SUFFIXES) or not path.is_file():
        return None
    headers = (*_spellings(path, HEADER), *_spellings(path.with_suffix(""), HEADER))
    return next((each for each in headers if is_header(each) and _describes(each, path)), None)


def companions(path: Path) -> list[Path]:
    """The other of the two, if it is there."""
    if is_header(path):
        return data_files(path)[:1]
    header = header_of(path)
    return [header] if header else []


def _describes(header: Path, data: Path) -> bool:
    return any(map(data.samefile, data_files(header)[:1]))


def _spellings(stem: Path, suffix: str) -> Iterator[Path]:
    yield stem.with_name(stem.name + suffix)
    yield stem.with_name(stem.name + suffix.upper())
