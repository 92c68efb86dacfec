"""The zip file that holds a project or a model: one JSON manifest, and a member for each array."""

import hashlib
import json
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, BinaryIO, TypeVar
from zipfile import ZipFile

import numpy as np
from tqdm.utils import CallbackIOWrapper

from algorithms import InputError
from algorithms.numerics.arrays import Array
from algorithms.progress import Callback, Reporter
from robustlens.data.source import Origin
from robustlens.data.table import text_array
from robustlens.readers.reading import promised_by_npy, refusing_damage
from robustlens.results.model import Model
from robustlens.results.session import Project
from robustlens.storage.codec import Decoder, Encoder, UnknownContent
from robustlens.storage.migrations import migrate
from robustlens.storage.schema import KEYS, VERSION
from robustlens.storage.soundness import require

Stored = TypeVar("Stored", Project, Model)

MANIFEST = "manifest.json"
TEXTS_IN_A_LINE = 10_000
# Members are written uncompressed, so only a file from elsewhere can grow as it is read.
MOST_GROWTH = 1 << 30


def store(content: Project | Model, file: BinaryIO, progress: Reporter) -> None:
    if isinstance(content, Model):
        content.saved_training()
        content = replace(content, file=None)
    progress.stage(f"Saving the {KEYS[type(content)]}")
    with ZipFile(file, "w") as archive:

        def store_array(array: Array) -> str:
            is_text = array.dtype == object
            name = f"{len(archive.filelist)}.{'jsonl' if is_text else 'npy'}"
            with archive.open(name, "w", force_zip64=True) as member:
                watched = CallbackIOWrapper(lambda _: progress.step(0, 0), member, "write")
                if is_text:
                    for start in range(0, len(array), TEXTS_IN_A_LINE):
                        watched.write(
                            json.dumps(array[start : start + TEXTS_IN_A_LINE].tolist()).encode() + b"\n"
                        )
                else:
                    np.lib.format.write_array(watched, array, allow_pickle=False)
            return name

        encoder = Encoder(store_array)
        encoder.encode(content)
        manifest = {
            "format": f"robustlens {KEYS[type(content)]}",
            "version": VERSION,
            "written_by": version("robustlens"),
            "objects": encoder.objects,
        }
        archive.writestr(MANIFEST, json.dumps(manifest))


def load(kind: type[Stored], path: Path, progress: Callback | None = None) -> Stored:
    reporter = Reporter(progress)
    reporter.stage(f"Opening {path.name}")
    try:
        with refusing_damage(f"a RobustLens {KEYS[kind]}"), path.open("rb") as file, ZipFile(file) as archive:
            if sum(member.file_size for member in archive.filelist) > path.stat().st_size + MOST_GROWTH:
                raise InputError("It would grow by more than 1 GB when unpacked, which is the limit.")
            manifest = json.loads(archive.read(MANIFEST))
            _check_format(manifest, KEYS[kind])
            load_array = cache(lambda name: _array(archive, name, reporter))
            decoder = Decoder(manifest["objects"], load_array)
            last = len(decoder.records) - 1  # migrations may add more
            migrate(decoder, manifest["version"])
            content = decoder.object(last)
            require(isinstance(content, kind), "the last object")
            require(not isinstance(content, Model) or content.training, "the model")
            if kind is Model:
                file.seek(0)
                digest = hashlib.file_digest(file, "sha256").hexdigest()
                content = replace(content, file=Origin(path=str(path), sha256=digest))
            return content
    except UnknownContent as error:
        raise InputError(
            f"{path.name}: It holds a kind of {error} that this release does not know, and was saved by "
            f"RobustLens {manifest.get('written_by')}. Update RobustLens to open it."
        ) from error
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from error


def _check_format(manifest: dict[str, Any], wanted: str) -> None:
    maker, _, found = manifest["format"].partition(" ")
    require(maker == "robustlens" and manifest["version"] >= 1, "the format")
    if manifest["version"] > VERSION:
        raise InputError(
            f"It was saved by a newer RobustLens, {manifest.get('written_by')}, "
            f"in format {manifest['version']}. "
            f"This one reads up to format {VERSION}. Update RobustLens to open it."
        )
    if found != wanted:
        raise InputError(f"It holds a {found}, and a {wanted} is needed here.")


def _array(archive: ZipFile, name: str, progress: Reporter) -> Array:
    with archive.open(name) as member:
        if name.endswith(".npy"):
            count, kind = promised_by_npy(member)
            require(
                member.tell() + count * kind.itemsize == archive.getinfo(name).file_size,
                "the length of an array",
            )
            member.seek(0)
            watched = CallbackIOWrapper(lambda _: progress.step(0, 0), member, "read")
            array = np.lib.format.read_array(watched, allow_pickle=False)
            require(not member.read(1), "the length of an array")  # reaching the end also tests the checksum
            return array
        texts = [text for line in member for text in json.loads(line)]
        require(all(isinstance(text, str) for text in texts), "a text")
        return text_array(texts)
