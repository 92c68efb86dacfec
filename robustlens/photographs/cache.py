"""Features on disk, one file for each image. Whatever goes wrong here only costs time.

A checksum tells a whole file from one that is damaged, or that another process is still writing.
"""

import os
import time
import zlib
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from threading import Lock

MOST_BYTES = 2_000_000_000
SURVEY_EVERY = 100  # files written: another process may be filling the folder too
SUFFIX = ".features"
CHECKSUM_BYTES = 4


def folder() -> Path:
    from platformdirs import user_cache_path

    own = os.environ.get("ROBUSTLENS_CACHE") or user_cache_path("RobustLens", appauthor=False)
    return Path(own, "features")


class Cache:
    """For one pass over some images, from any thread.

    The files that were used longest ago make room, but none that this pass has used. Otherwise a folder
    too large for the cache would push out each file just before the next pass asks for it.
    """

    def __init__(self) -> None:
        self._folder = folder()
        self._lock = Lock()
        self._used: set[Path] = set()
        self._spare: list[tuple[float, int, Path]] = []  # last use, size and file; the oldest last
        self._bytes = 0
        self._writes = 0

    def get(self, key: str) -> bytes | None:
        file = self._file(key)
        try:
            stored = file.read_bytes()
        except OSError:
            return None
        content = stored[CHECKSUM_BYTES:]
        if stored[:CHECKSUM_BYTES] != _checksum(key, content):
            return None
        self._mark_used(file)
        return content

    def put(self, key: str, content: bytes) -> None:
        file = self._file(key)
        stored = _checksum(key, content) + content
        with self._lock, suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            if self._writes % SURVEY_EVERY == 0:
                self._survey()
            self._writes += 1
            self._shrink_to(MOST_BYTES - len(stored))
            if self._bytes + len(stored) <= MOST_BYTES:
                self._bytes += len(stored)
                file.write_bytes(stored)
                self._mark_used(file)

    def _survey(self) -> None:
        found = []
        for file in self._folder.glob("*" + SUFFIX):
            with suppress(OSError):  # another process has removed it
                facts = file.stat()
                found.append((facts.st_mtime, facts.st_size, file))
        self._spare = sorted(found, reverse=True)
        self._bytes = sum(size for _, size, _ in found)

    def _shrink_to(self, most: int) -> None:
        while self._bytes > most and self._spare:
            _, size, file = self._spare.pop()
            if file not in self._used:
                file.unlink(missing_ok=True)
                self._bytes -= size

    def _mark_used(self, file: Path) -> None:
        self._used.add(file)
        now = time.time()  # finer than the file system's own clock
        with suppress(OSError):
            os.utime(file, (now, now))

    def _file(self, key: str) -> Path:
        return self._folder / (sha256(key.encode()).hexdigest() + SUFFIX)


def _checksum(key: str, content: bytes) -> bytes:
    return zlib.crc32(key.encode() + content).to_bytes(CHECKSUM_BYTES)
