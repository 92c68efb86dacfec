"""From a file's bytes, packed or not, to its text."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from io import StringIO, TextIOWrapper
from pathlib import Path
from typing import TextIO

from algorithms import InputError
from robustlens.data.source import ENCODINGS, ReadOptions
from robustlens.readers.reading import refusing_damage

ENCODING_BYTES = 1 << 23
MOST_UNPACKED_BYTES = 3_000_000_000
BINARY = "It is not a text file: it is binary, of an unknown kind, or damaged. Export it again, as CSV."
# UTF-16 has two byte orders, so even when it is chosen there is something to detect.
_CANDIDATES = {
    "auto": ["ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252"],
    "utf-16": ["utf-16", "utf-16-le", "utf-16-be"],
}
_PLAIN_BYTES = b"\t\r\n" + bytes(range(ord(" "), ord("~") + 1))


def is_gzip(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) == b"\x1f\x8b"


@contextmanager
def opened(source: Path | str, options: ReadOptions) -> Iterator[tuple[TextIO, int, list[str]]]:
    """The text, its length in letters, and a note on its encoding."""
    if isinstance(source, str):
        yield StringIO(source, newline=None), len(source), []
        return
    packed = is_gzip(source)
    size = _unpacked_size(source) if packed else source.stat().st_size
    encoding = options.encoding
    with gzip.open(source) if packed else source.open("rb") as raw:
        if encoding in _CANDIDATES:
            encoding = _detected(raw.read(ENCODING_BYTES), _CANDIDATES[encoding])
            raw.seek(0)
        guessed = options.encoding == "auto" and not encoding.startswith("utf")
        name = ENCODINGS.get(encoding, encoding.upper())
        note = f"The text is not Unicode, and was read as {name}. If letters look wrong, change the encoding."
        try:
            with TextIOWrapper(raw, "utf-8-sig" if encoding == "utf-8" else encoding) as file:
                yield file, size // (2 if encoding.startswith("utf-16") else 1), [note] if guessed else []
        except UnicodeError as error:
            raise InputError(f"Part of it is not {name} text. Choose another encoding.") from error


def _detected(data: bytes, candidates: list[str]) -> str:
    if "ascii" in candidates and not data.translate(None, _PLAIN_BYTES):
        return "utf-8"  # most files, and chardet would take a tenth of a second to say so
    import chardet

    found = chardet.detect(
        data,
        include_encodings=candidates,
        max_bytes=len(data) or 1,
        compat_names=False,
        no_match_encoding=candidates[-1],
        empty_input_encoding=candidates[0],
    )["encoding"]
    if found is None:
        raise InputError(BINARY)
    return "utf-8" if found == "ascii" else found


def _unpacked_size(path: Path) -> int:
    """Counted, since the size that gzip states wraps round at 4 GB."""
    with refusing_damage("a gzip file"), gzip.open(path) as file:
        size = file.seek(MOST_UNPACKED_BYTES + 1)
    if size > MOST_UNPACKED_BYTES:
        raise InputError(f"It unpacks to more than the limit of {MOST_UNPACKED_BYTES / 1e9:.0f} GB.")
    return size
