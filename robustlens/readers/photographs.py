"""Images as rows of what a network sees in them."""

from dataclasses import replace
from functools import partial
from hashlib import file_digest
from pathlib import Path
from threading import Lock

import numpy as np
from PIL import Image

from algorithms import InputError
from algorithms.numerics.arrays import Array, unit_rows
from algorithms.progress import Reporter
from robustlens.data.photographs import (
    FEATURE_NAMES,
    FEATURES,
    PATCHES,
    SHOWN_SIDE,
    SIDE,
    Photographs,
    as_bytes,
    as_jpeg,
)
from robustlens.data.source import ReadOptions
from robustlens.data.table import Table, table_of, text_array
from robustlens.photographs import weights
from robustlens.photographs.features import features_of
from robustlens.readers.images import NONE_READABLE, Headers, read_headers, skipping_unreadable, white_among
from robustlens.readers.pixels import picture
from robustlens.wording import counted, flag

MOST_PHOTOGRAPHS = 20_000
LANCZOS = Image.Resampling.LANCZOS


def read_photographs(paths: list[Path], options: ReadOptions, progress: Reporter) -> tuple[Table, list[Path]]:
    """The table, and the files that are in it."""
    if options.image_side or options.grey:
        raise InputError(
            f"A longest side{flag('--image-side')} and grey{flag('--grey')} are for pixels. "
            f"By content, every image is seen in colour at {SIDE} × {SIDE}."
        )
    if len(paths) > MOST_PHOTOGRAPHS:
        raise InputError(f"It holds {len(paths):,} images, and the limit by content is {MOST_PHOTOGRAPHS:,}.")
    if not weights.is_at_hand(options.weights):
        weights.load(options.weights, progress)  # it may fail, which is better known before a long read
    progress.stage(f"Reading {counted(len(paths), 'image')}")
    headers = read_headers(paths, progress)
    decoder = _Decoder(headers, progress)
    jpegs = {}
    inputs = []
    for index, path in enumerate(headers.sizes):
        progress.step(index, len(headers.sizes))
        with skipping_unreadable():
            image, key = decoder.image_and_key(path)
            image.thumbnail((SHOWN_SIDE, SHOWN_SIDE), LANCZOS)
            jpegs[path] = as_jpeg(np.asarray(image))
            # Decoding again costs less than the network does, and spares holding every picture.
            inputs.append((key, partial(decoder.square, path)))
    if not inputs:
        raise InputError(NONE_READABLE)
    tokens = np.empty((len(inputs), FEATURES))
    patches = np.empty((len(inputs), PATCHES, FEATURES), np.int8)
    for row, found in enumerate(features_of(inputs, options.weights, progress)):
        tokens[row] = found.token
        patches[row] = as_bytes(found.patches)
    table = replace(
        table_of(unit_rows(tokens), FEATURE_NAMES),
        photographs=Photographs(text_array(list(jpegs.values())), patches),
        notes=(*decoder.notes, *headers.notes),
    )
    return table, list(jpegs)


class _Decoder:
    """Gives each file in 8-bit colour, and not much larger than is needed."""

    def __init__(self, headers: Headers, progress: Reporter) -> None:
        self._sizes = headers.sizes
        self._progress = progress
        self._whites = {"": 255}
        self._lock = Lock()  # opening a file silences warnings, which only one thread may do at a time
        self.notes: list[str] = []

    def image_and_key(self, path: Path) -> tuple[Image.Image, str]:
        """The key names all that the image depends on."""
        image, white = self._image(path)
        with path.open("rb") as file:
            digest = file_digest(file, "sha256").hexdigest()
        return image, digest if white == 255 else f"{digest} {white}"

    def square(self, path: Path) -> Array:
        """As the network sees it."""
        with self._lock:
            image, _ = self._image(path)
        return np.asarray(image.resize((SIDE, SIDE), LANCZOS))

    def _image(self, path: Path) -> tuple[Image.Image, int]:
        pixels, kind = self._pixels(path)
        if kind not in self._whites:
            self._whites[kind] = self._find_white(kind)
        white = self._whites[kind]
        if pixels.dtype != np.uint8:
            pixels = np.nan_to_num(pixels * (255 / white)).clip(0, 255).round().astype(np.uint8)
        return Image.fromarray(pixels), white

    def _pixels(self, path: Path) -> tuple[Array, str]:
        width, height = self._sizes[path]
        # Twice the network's side leaves the last, finer resizing all the detail that it can keep.
        factor = max(1, min(width, height) // (2 * SIDE))
        return picture(path, (height // factor, width // factor, 3), drafted=True)[:2]

    def _find_white(self, kind: str) -> int:
        """Of a type that does not say which value is white. That takes a look at all the images."""
        peaks = []
        for path in self._sizes:
            self._progress.step(0, 0)
            with skipping_unreadable():
                pixels, its_kind = self._pixels(path)
                if its_kind == kind:
                    peaks.append(np.max(pixels, where=np.isfinite(pixels), initial=0))
        white = white_among(peaks, kind)
        self.notes.append(f"In {counted(len(peaks), f'{kind} image')}, {white:,} was taken as white.")
        return white
