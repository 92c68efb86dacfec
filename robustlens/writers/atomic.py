"""Writing that leaves the earlier files whole if it fails."""

import os
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from algorithms import InputError
from algorithms.numerics.blocks import serial_blas
from algorithms.progress import Callback, Reporter

Writer = Callable[[BinaryIO, Reporter], object]


@serial_blas()  # writers multiply many small matrices
def write_files(writers: Mapping[Path, Writer], progress: Callback | None = None) -> None:
    """Each file is written under a temporary name, in order. None takes its place until all are complete."""
    reporter = Reporter(progress)
    temporaries = {path: path.with_name(f".{secrets.token_hex(6)}.part") for path in writers if path.name}
    if folders := [path for path in writers if os.path.isdir(path)]:  # noqa: PTH112 (Path.is_dir can raise)
        raise InputError(f"Cannot write to {folders[0]}: it is a folder. Choose another name.")
    try:
        for path, write in writers.items():
            reporter.stage(f"Writing {path.name}")
            with _refusing_unwritable(path), temporaries[path].open("xb") as file:
                write(file, reporter)
                file.flush()
                os.fsync(file.fileno())
        reporter.step(1, 1)  # the last chance to cancel
        for path, temporary in temporaries.items():
            with _refusing_unwritable(path):
                temporary.replace(path)
    finally:
        for temporary in temporaries.values():
            with suppress(OSError):
                temporary.unlink()


def protect_inputs(inputs: Iterable[Path], targets: Iterable[Path]) -> None:
    taken = set(map(Path.resolve, targets))
    for source in inputs:
        if source.resolve() in taken:
            raise InputError(
                f"{source} holds the data, and would be overwritten. Choose another place for the results."
            )


def make_folder(folder: Path) -> None:
    with _refusing_unwritable(folder):
        folder.mkdir(parents=True, exist_ok=True)


@contextmanager
def _refusing_unwritable(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise InputError(f"Cannot write to {path}: {cause}. Choose another place, or make room.") from error
