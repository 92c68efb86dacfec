"""What a table keeps of photographs whose variables are their content, and not their pixels."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import dataclass, fields
from io import BytesIO

import numpy as np

from algorithms.numerics.arrays import Array

SIDE = 224  # of the square that the network sees
PATCHES = 256  # 16 × 16, row by row, over the whole picture
FEATURES = 384
FEATURE_NAMES = tuple(f"feature {number}" for number in range(1, FEATURES + 1))
SHOWN_SIDE = 320
QUALITY = 88


@dataclass(frozen=True, eq=False)
class Photographs:
    """Each field has one entry for each row of the table."""

    jpegs: Array  # small copies to show, in their own proportions, as base64 text
    patches: Array  # n × PATCHES × FEATURES bytes: only the direction of each token is kept

    def picture(self, row: int) -> Array:
        """Height × width × 3 bytes."""
        return from_jpeg(self.jpegs[row])

    def tokens(self, rows: Array | slice | int) -> Array:
        """The patch tokens of a few rows, at unit length."""
        tokens = self.patches[rows].astype(np.float32)
        return np.asarray(tokens / np.linalg.norm(tokens, axis=-1, keepdims=True).clip(1))

    def take(self, rows: Array | slice) -> "Photographs":
        return Photographs(*(getattr(self, field.name)[rows] for field in fields(self)))


def joined_photographs(sets: Sequence[Photographs | None]) -> Photographs | None:
    """One set after the other, if every table has one."""
    if len(sets) == 1:
        return sets[0]
    if not all(sets):
        return None
    return Photographs(*(np.concatenate([getattr(s, f.name) for s in sets]) for f in fields(Photographs)))


def as_jpeg(pixels: Array) -> str:
    """An entry of `jpegs`, from height × width × 3 bytes."""
    from PIL import Image

    file = BytesIO()
    Image.fromarray(pixels).save(file, "JPEG", quality=QUALITY)
    return b64encode(file.getvalue()).decode()


def from_jpeg(text: str) -> Array:
    """Height × width × 3 bytes, from an entry of `jpegs`."""
    from PIL import Image

    return np.asarray(Image.open(BytesIO(b64decode(text)), formats=["JPEG"]).convert("RGB"))


def as_bytes(tokens: Array) -> Array:
    """An entry of `patches`. Each token's largest value becomes ±127."""
    return np.asarray(np.rint(127 * tokens / np.abs(tokens).max(axis=-1, keepdims=True)), dtype=np.int8)
