"""Images as rows of pixels, on a scale from 0 to 255."""

import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from algorithms import InputError
from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.data.source import ReadOptions
from robustlens.data.table import Table, pixel_names, table_of, with_finite_numbers
from robustlens.readers.reading import MOST_PIXELS, check_size
from robustlens.wording import counted, listed

ORIENTATION_TAG, QUARTER_TURNS = 0x0112, (5, 6, 7, 8)


def read_images(paths: list[Path], options: ReadOptions, progress: Reporter) -> tuple[Table, list[Path]]:
    """The table, and the files that are in it."""
    sizes, stacks, colored = {}, [], False
    for index, path in enumerate(paths):
        progress.step(index, 5 * len(paths))
        with _skipping_unreadable(), _opened(path) as image:
            turned = image.format != "PNG" and image.getexif().get(ORIENTATION_TAG) in QUARTER_TURNS
            sizes[path] = image.size[::-1] if turned else image.size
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
        len(sizes) * int(np.prod(shape)), "Set a longest side (--image-side), or convert to grey (--grey)."
    )

    pixels = np.empty((len(sizes), *shape))
    used: list[Path] = []
    for index, path in enumerate(sizes):
        progress.step(len(sizes) + 4 * index, 5 * len(sizes))
        with _skipping_unreadable(), _opened(path) as image:
            pixels[len(used)] = _pixels(ImageOps.exif_transpose(image), shape)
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
    notes = []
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


def _opened(path: Path) -> Image.Image:
    with suppress(Image.DecompressionBombError), warnings.catch_warnings(action="ignore"):
        image = Image.open(path)
        if image.width * image.height <= MOST_PIXELS:
            return image
        image.close()
    raise InputError(f"{path.name} has more than {MOST_PIXELS:,} pixels, which is the limit.")


def _pixels(image: Image.Image, shape: tuple[int, ...]) -> Array:
    deep = image.mode.startswith("I")
    if deep or image.mode == "F":
        image = Image.fromarray(np.asarray(image, dtype=np.float32) / (257 if deep else 1))
    else:
        if image.has_transparency_data:  # a hidden colour is not what the user sees
            image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
        image = image.convert("RGB" if len(shape) == 3 else "L")
    pixels = np.asarray(image.resize((shape[1], shape[0]), Image.Resampling.BILINEAR))
    return pixels[..., None] if pixels.ndim < len(shape) else pixels
