"""The network's weights, from the model hub or from a folder. Nothing else in the program goes online."""

import hashlib
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from algorithms import InputError
from algorithms.numerics.arrays import Array
from algorithms.progress import Cancelled, Reporter
from robustlens.wording import flag

MODEL = "facebook/dinov2-small"
REVISION = "ed25f3a31f01632728cabb09d1542f84ab7b0056"
FILE = "model.safetensors"
SHA256 = "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"
BYTES = 88_249_960
ADDRESS = f"https://huggingface.co/{MODEL}/resolve/{REVISION}/{FILE}"
CHUNK_BYTES = 1 << 18
LIBRARIES = ("huggingface_hub", "platformdirs", "safetensors")

Folder = str | Path | None  # where the user keeps the file; without one, the hub's own cache


def require_extra() -> None:
    """Say how to install the extra, if it is missing."""
    if not all(map(find_spec, LIBRARIES)):
        raise InputError("Comparing images by content needs an extra: install robustlens[photographs].")


def is_at_hand(folder: Folder = None) -> bool:
    """Whether the file is on this computer, so that `load` will not download it."""
    if folder:
        return Path(folder, FILE).is_file()
    require_extra()
    return _downloaded() is not None


def load(folder: Folder, progress: Reporter) -> dict[str, Array]:
    """The weights by name. Without a folder, they are downloaded if they are not yet here."""
    require_extra()
    from safetensors import numpy as safetensors

    file = Path(folder, FILE) if folder else _downloaded() or _download(progress)
    content = _read(file)
    if hashlib.sha256(content).hexdigest() == SHA256:
        return safetensors.load(content)
    if folder:
        raise InputError(f"{file} is damaged, or holds another network. {_how_to_bring()}")
    with suppress(OSError):
        file.resolve().unlink()  # the hub's cache links to the bytes
        file.unlink(missing_ok=True)
    raise InputError(f"The download {file} is damaged. Try again, to download it anew. {_how_to_bring()}")


def _read(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            return stream.read(BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}. {_how_to_bring()}") from error


def _downloaded() -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    found = try_to_load_from_cache(MODEL, FILE, revision=REVISION)
    return Path(found) if isinstance(found, str) else None


def _download(progress: Reporter) -> Path:
    """In a thread, so that a stalled connection cannot delay a cancel."""
    progress.stage("Downloading the network")
    meter = _Meter()
    pool = ThreadPoolExecutor(1)
    job = pool.submit(_fetch, meter.as_bar)
    pool.shutdown(wait=False)
    try:
        while wait([job], timeout=0.1).not_done:
            progress.step(meter.bytes // 10**6, BYTES // 10**6)
    finally:
        meter.is_wanted = False
    if error := job.exception():
        # The hub's own errors have no `strerror`, and their words are for programmers.
        cause = getattr(error, "strerror", None) or "huggingface.co is out of reach"
        raise InputError(
            f"The network's weights could not be downloaded: {cause}. {_how_to_bring()}"
        ) from error
    return job.result()


def _fetch(bar: Any) -> Path:
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url

    # The library reads its environment only once, and another part of the process may have imported it.
    constants.HF_HUB_DISABLE_TELEMETRY = True
    constants.HF_HUB_DISABLE_XET = True  # that transfer cannot be stopped from its progress bar
    constants.DOWNLOAD_CHUNK_SIZE = CHUNK_BYTES
    # Offline, this fails at once, where the download would keep trying for half a minute.
    get_hf_file_metadata(hf_hub_url(MODEL, FILE, revision=REVISION), token=False)
    return Path(hf_hub_download(MODEL, FILE, revision=REVISION, token=False, tqdm_class=bar))


@dataclass
class _Meter:
    """Stands in for the hub's progress bar."""

    bytes: int = 0
    is_wanted: bool = True

    def as_bar(self, **_: object) -> Any:
        return nullcontext(self)

    def update(self, count: int) -> None:
        if not self.is_wanted:
            raise Cancelled
        self.bytes += count


def _how_to_bring() -> str:
    return (
        f"You can fetch {ADDRESS} ({BYTES // 10**6} MB) on any computer, put it in a folder on this one, "
        f"and name that folder as the one with the weights{flag('--weights FOLDER')}."
    )
