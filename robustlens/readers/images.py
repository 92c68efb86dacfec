"""Images as rows of pixels, on a scale from 0 to 255."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from algorithms import InputError
from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.data.source import ReadOptions
from robustlens.data.table import Table, pixel_names, table_of, with_finite_numbers
from robustlens.readers.pixels import made_by_us, opened, picture, upright_size
from robustlens.readers.reading import check_size
from robustlens.wording import counted, flag, listed

WHITES = {"float": (1, 255, 2**16 - 1, 2**32 - 1), "32-bit": (2**16 - 1, 2**32 - 1)}


def read_images(paths: list[Path], options: ReadOptions, progress: Reporter) -> tuple[Table, list[Path]]:
    """The table, and the files that are in it."""
    sizes = {}
    stacks = []
    colored = False
    for index, path in enumerate(paths):
        progress.step(index, 5 * len(paths))
        with _skipping_unreadable(), opened(path) as image:
            if made_by_us(image):
                continue
            sizes[path] = upright_size(image)
            colored |= Image.getmodebase(image.mode) != "L"
            if getattr(image, "is_animated", False):
                stacks.append(path.name)
    if not sizes:
        raise InputError("None of its images can be read.")
    usual = Counter(sizes.values()).most_common(1)[0][0]
    usual = (options.image_shape[1], options.image_shape[0]) if options.image_shape else usual
    shrink = min(1, (options.image_side or max(usual)) / max(usual))
    width, height = (max(1, round(side * shrink)) for side in usual)
    shape = options.image_shape or ((height, width, 3) if colored and not options.grey else (height, width))
    check_size(
        len(sizes) * int(np.prod(shape)),
        f"Set a longest side{flag('--image-side')}, or convert to grey{flag('--grey')}.",
    )

    pixels = np.empty((len(sizes), *shape))
    used: list[Path] = []
    unscaled: dict[str, list[int]] = {}
    coarsened = []
    for index, path in enumerate(sizes):
        progress.step(len(sizes) + 4 * index, 5 * len(sizes))
        with _skipping_unreadable():
            pixels[len(used)], kind, is_coarsened = picture(path, shape)
            if kind:
                unscaled.setdefault(kind, []).append(len(used))
            if is_coarsened:
                coarsened.append(path.name)
            used.append(path)
    if not used:
        raise InputError("None of its images can be read.")
    pixels = pixels[: len(used)]
    if (
        pixels.ndim == 4
        and not options.image_shape
        and all(np.all(image == image[..., :1]) for image in pixels)
    ):
        pixels = pixels[..., 0]
    odd = [path.name for path in used if sizes[path] != usual]
    notes = [_scale(pixels, rows, kind) for kind, rows in unscaled.items()]
    if coarsened:
        notes.append(f"Only the upper 8 bits could be read of {listed(coarsened)}. Save them as RGB PNG.")
    if odd:
        notes.append(
            f"Resized {counted(len(odd), 'image')} of another size to {width} × {height}: {listed(odd)}."
        )
    if shrink < 1:
        notes.append(f"The images were shrunk to {width} × {height}.")
    if stacks:
        notes.append(f"Only the first frame was read of {listed(stacks)}.")
    table = table_of(np.ascontiguousarray(pixels.reshape(len(used), -1)), pixel_names(pixels.shape[1:]))
    return with_finite_numbers(replace(table, notes=tuple(notes), image_shape=pixels.shape[1:])), used


@contextmanager
def _skipping_unreadable() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError, SyntaxError):
        pass


def _scale(pixels: Array, rows: list[int], kind: str) -> str:
    """To 0–255, in place, and all alike. The typical image decides, so that an outlier cannot."""
    peak = np.median([np.max(pixels[row], where=np.isfinite(pixels[row]), initial=0) for row in rows])
    white = next((white for white in WHITES[kind] if peak <= 2 * white), WHITES[kind][-1])
    beyond = 0
    for row in rows:
        pixels[row] = pixels[row] * 255 / white
        beyond += bool(np.any((pixels[row] < 0) | (pixels[row] > 255.001)))
    note = f"In {counted(len(rows), f'{kind} image')}, {white:,} was taken as white, and became 255."
    return f"{note} Values outside 0 to 255 were kept, in {counted(beyond, 'image')}." if beyond else note
