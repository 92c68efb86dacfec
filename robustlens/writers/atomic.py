"""Writing that leaves the earlier files whole if it fails."""

import errno
import os
import secrets
import shutil
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event
from typing import BinaryIO

from algorithms import InputError
from algorithms.numerics.blocks import serial_blas
from algorithms.progress import Callback, Reporter
from robustlens.readers.folder import could_be_read

Writer = Callable[[BinaryIO, Reporter], object]
TEMPORARIES = f".{'[0-9a-f]' * 12}.part"
ABANDONED_SECONDS = 24 * 3600
SYNC_SECONDS = 0.5
ADVICE = {
    errno.EACCES: "If it is open in another program, such as Excel, close it. Else choose another place.",
    errno.ENOSPC: "Choose another place, or make room.",
}


@serial_blas()  # writers multiply many small matrices
def write_files(writers: Mapping[Path, Writer], progress: Callback | None = None) -> None:
    """Each file is written under a temporary name, in order. Then all take their places, or none does."""
    reporter = Reporter(progress)
    if folders := [path for path in writers if os.path.isdir(path)]:  # noqa: PTH112 (Path.is_dir can raise)
        raise InputError(f"Cannot write to {folders[0]}: it is a folder. Choose another name.")
    with _temporaries(writers) as written:
        for path, write in writers.items():
            reporter.stage(f"Writing {path.name}")
            with _refusing_unwritable(path), written[path].open("xb") as file, _syncing(file):
                write(file, reporter)
        reporter.step(1, 1)  # the last chance to cancel
        _put_in_place(written)
    _sweep(writers)


@contextmanager
def _syncing(file: BinaryIO) -> Iterator[None]:
    """All is on the disk at the end. Little is left to wait for, since the disk works while we compute."""
    finished = Event()

    def keep_up() -> None:
        while not finished.wait(SYNC_SECONDS):
            os.fsync(file.fileno())

    with ThreadPoolExecutor(1) as pool:
        keeping_up = pool.submit(keep_up)
        try:
            yield
        finally:
            finished.set()
        keeping_up.result()  # the system reports a failed write only once
    file.flush()
    os.fsync(file.fileno())


def _put_in_place(written: Mapping[Path, Path]) -> None:
    """Old files are copied first, so as to be put back. The largest goes last, and so needs no copy."""
    sizes = {path: path.stat().st_size for path in written if path.is_file()}
    order = sorted(written, key=lambda path: sizes.get(path, -1))
    placed = []
    with _temporaries(sizes.keys() & order[:-1]) as copies:
        try:
            for path in order:
                with _refusing_unwritable(path):
                    if path in copies:
                        shutil.copy(path, copies[path])
                    written[path].replace(path)
                placed.append(path)
        except BaseException:
            for path in placed:
                with suppress(OSError):
                    if path in copies:
                        copies[path].replace(path)
                    elif path not in sizes:
                        path.unlink()
            raise


@contextmanager
def _temporaries(paths: Iterable[Path]) -> Iterator[dict[Path, Path]]:
    names = {path: path.with_name(f"{_mark(path)}{secrets.token_hex(3)}.part") for path in paths}
    try:
        yield names
    finally:
        for temporary in names.values():
            with suppress(OSError):
                temporary.unlink()


def _mark(path: Path) -> str:
    """How the names of its temporary files begin. Its own name may leave no room for an ending."""
    return f".{zlib.crc32(os.fsencode(path.name)) >> 8:06x}"


def _sweep(paths: Iterable[Path]) -> None:
    """Delete what a killed write left behind: at once if it was meant for one of these paths."""
    for folder in {path.parent for path in paths}:
        marks = tuple(_mark(path) for path in paths if path.parent == folder)
        with suppress(OSError):
            for left in folder.glob(TEMPORARIES):
                if left.name.startswith(marks) or time.time() - left.stat().st_mtime > ABANDONED_SECONDS:
                    left.unlink()


def protect_inputs(inputs: Iterable[Path], targets: Iterable[Path]) -> None:
    """Files are compared, not their names: one file can have many spellings."""
    sources = set(map(_identity, inputs)) - {None}
    for target in filter(_identity, targets):
        within = not sources.isdisjoint(map(_identity, target.resolve().parents)) and could_be_read(target)
        if within or _identity(target) in sources:
            raise InputError(
                f"{target} holds the data, and would be overwritten. Choose another place for the results."
            )


def _identity(path: Path) -> tuple[int, int | str] | None:
    """Some network drives do not number their files."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino or os.path.normcase(path.resolve())


def make_folder(folder: Path) -> None:
    with _refusing_unwritable(folder):
        folder.mkdir(parents=True, exist_ok=True)


@contextmanager
def _refusing_unwritable(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = ADVICE.get(error.errno or 0, "Choose another place.")
        raise InputError(f"Cannot write to {path}: {error.strerror or error}. {advice}") from error
