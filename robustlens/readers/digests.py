"""The SHA-256 of what is read, so that a report can say which bytes it is about."""

import hashlib
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Event

from algorithms.progress import Cancelled, Reporter
from robustlens.data.source import Origin
from robustlens.readers.folder import absolute, files_in

MOST_NAMED = 50
CHUNK_BYTES = 1 << 22


class Digests:
    """Hashes in a thread from its creation on, while the same files are parsed."""

    def __init__(self, origin: Origin, progress: Reporter) -> None:
        self._origin = origin
        self._progress = progress
        self._stop = Event()
        self._is_several = origin.is_folder or bool(origin.files or origin.companions)
        self._folder = absolute(Path(origin.path))
        if origin.companions and not origin.files:
            self._folder = self._folder.parent
        files = files_in(map(Path, origin.sources), progress)
        # Only regular files: to hash a pipe would take its bytes from the reader.
        self._stamps = {file: _stamp(file) for file in files if file.is_file()}
        pool = ThreadPoolExecutor(1)
        self._found = pool.submit(self._hash_all)
        pool.shutdown(wait=False)

    def close(self) -> None:
        self._stop.set()
        wait([self._found])  # on Windows, a file that is still open cannot be moved or replaced

    def origin(self) -> Origin:
        """With the digests, unless a file has changed meanwhile: they could be of other bytes."""
        while wait([self._found], timeout=0.05).not_done:
            self._progress.step(0, 0)
        found = self._found.result()
        if not found or any(_stamp(file) != stamp for file, stamp in self._stamps.items()):
            return self._origin
        if not self._is_several:
            return replace(self._origin, sha256=next(iter(found.values())))
        named = sorted((file.relative_to(self._folder).as_posix(), each) for file, each in found.items())
        listing = "".join(f"{digest}  {name}\n" for name, digest in named)
        return replace(
            self._origin,
            sha256=hashlib.sha256(listing.encode(errors="surrogateescape")).hexdigest(),
            file_count=len(named),
            digests=dict(named[:MOST_NAMED]),
        )

    def _hash_all(self) -> dict[Path, str]:
        found = {}
        for file in self._stamps:
            with suppress(OSError), file.open("rb") as content:  # the reader tells of an unreadable one
                digest = hashlib.sha256()
                while chunk := content.read(CHUNK_BYTES):
                    if self._stop.is_set():
                        raise Cancelled
                    digest.update(chunk)
                found[file] = digest.hexdigest()
        return found


def _stamp(file: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        facts = file.stat()
        return facts.st_size, facts.st_mtime_ns
    return None
