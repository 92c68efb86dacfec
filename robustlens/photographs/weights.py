"""The network's weights, from the model hub or from a folder. Nothing else in the program goes online."""

import hashlib
from importlib.util import find_spec
from pathlib import Path

from algorithms import InputError
from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter

MODEL = "facebook/dinov2-small"
REVISION = "ed25f3a31f01632728cabb09d1542f84ab7b0056"
FILE = "model.safetensors"
SHA256 = "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"
BYTES = 88_249_960
ADDRESS = f"https://huggingface.co/{MODEL}/resolve/{REVISION}/{FILE}"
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
    return safetensors.load(_checked(file))


def _checked(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            content = stream.read(BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}. {_how_to_bring()}") from error
    if hashlib.sha256(content).hexdigest() != SHA256:
        raise InputError(f"{file} is damaged, or holds another network. {_how_to_bring()}")
    return content


def _downloaded() -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    found = try_to_load_from_cache(MODEL, FILE, revision=REVISION)
    return Path(found) if isinstance(found, str) else None


def _download(progress: Reporter) -> Path:
    from huggingface_hub import constants, hf_hub_download

    constants.HF_HUB_DISABLE_TELEMETRY = True
    constants.HF_HUB_DISABLE_XET = True
    progress.stage("Downloading the network")
    return Path(hf_hub_download(MODEL, FILE, revision=REVISION, token=False))


def _how_to_bring() -> str:
    return f"Fetch {ADDRESS} on any computer, put it in a folder here, and name that folder."
