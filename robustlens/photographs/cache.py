"""Features on disk, one file for each image. Whatever goes wrong here only costs time."""

import os
import zlib
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

MOST_BYTES = 2_000_000_000
VARIABLE = "ROBUSTLENS_CACHE"
SUFFIX = ".features"


def folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get(VARIABLE) or user_cache_path("RobustLens", appauthor=False), "features")


class Cache:
    """For one pass over some images, from any thread."""

    def __init__(self) -> None:
        self._folder = folder()

    def get(self, key: str) -> bytes | None:
        file = self._file(key)
        try:
            stored = file.read_bytes()
        except OSError:
            return None
        content = stored[4:]
        return content if content and stored[:4] == _checksum(key, content) else None

    def put(self, key: str, content: bytes) -> None:
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            self._file(key).write_bytes(_checksum(key, content) + content)

    def _file(self, key: str) -> Path:
        return self._folder / (sha256(key.encode()).hexdigest() + SUFFIX)


def _checksum(key: str, content: bytes) -> bytes:
    return zlib.crc32(key.encode() + content).to_bytes(4)
