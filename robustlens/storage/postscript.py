"""The work on the data since a project was stored. It has no arrays, and so is written in an instant."""

import json
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from robustlens.results.session import Session
from robustlens.storage.codec import Decoder, Encoder
from robustlens.storage.migrations import migrate
from robustlens.storage.schema import VERSION

WORK = ("dataset", "recipe", "suggestion", "decisions")  # fields of a session


def has_same_work(one: Session, other: Session) -> bool:
    """Without comparing any values."""
    return all(getattr(one, name) is getattr(other, name) for name in WORK)


def write_postscript(session: Session, path: Path) -> None:
    """It does not wait for the disk: the system finishes a write even if the program is killed."""
    encoder = Encoder(_no_array, known=session.dataset.table)
    encoder.encode(Session(**{name: getattr(session, name) for name in WORK}))
    temporary = path.with_suffix(".part")
    temporary.write_text(json.dumps({"version": VERSION, "objects": encoder.objects}))
    temporary.replace(path)


def with_postscript(session: Session, path: Path) -> Session:
    """The session must have the table that the postscript was written for."""
    manifest = json.loads(path.read_text())
    decoder = Decoder(manifest["objects"], _no_array, known=session.dataset.table)
    last = len(decoder.records) - 1
    migrate(decoder, manifest["version"])
    later = decoder.object(last)
    return replace(session, **{name: getattr(later, name) for name in WORK})


def _no_array(_: object) -> NoReturn:
    raise ValueError("A postscript holds no array.")
