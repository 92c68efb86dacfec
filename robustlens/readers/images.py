"""Images as rows of pixels, on a scale from 0 to 255."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from PIL import Image

from algorithms import InputError
from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.data.source import Origin, ReadOptions
from robustlens.data.table import Table, pixel_names, table_of, with_finite_numbers
from robustlens.readers.pixels import made_by_us, opened, picture, upright_size
from robustlens.readers.reading import check_size
from robustlens.wording import counted, flag, listed

SUGGESTED_SIDE = 128
SMALLEST_SUGGESTED_SIDE = 32
SUGGESTED_PIXELS = 10_000_000  # in all the images together
NONE_READABLE = "None of its images can be read."
WHITES = {"float": (1, 255, 2**16 - 1, 2**32 - 1), "32-bit": (2**16 - 1, 2**32 - 1)}


@dataclass
class Headers:
    """What the files say of themselves, before any is decoded."""

    sizes: dict[Path, tuple[int, int]] = field(default_factory=dict)  # width and height
    animated: list[str] = field(default_factory=list)
    any_colored: bool = False

    @property
    def notes(self) -> list[str]:
        return [f"Only the first frame was read of {listed(self.animated)}."] if self.animated else []


@dataclass(eq=False)
class _Decoded:
    pixels: Array
    used: list[Path] = field(default_factory=list)
    unscaled: dict[str, list[int]] = field(default_factory=dict)  # the rows of each key of WHITES
    coarsened: list[str] = field(default_factory=list)


def read_images(paths: list[Path], options: ReadOptions, progress: Reporter) -> tuple[Table, list[Path]]:
    """The table, and the files that are in it."""
    headers = read_headers(paths, progress)
    usual = _usual_size(headers, options)
    side = options.image_side or _suggested_side(usual, len(headers.sizes), options)
    shrink = min(1, (side or max(usual)) / max(usual))
    width, height = (max(1, round(side * shrink)) for side in usual)
    channels = (3,) if headers.any_colored and not options.grey else ()
    decoded = _decode(list(headers.sizes), options.image_shape or (height, width, *channels), progress)
    pixels = decoded.pixels
    if not options.image_shape and _is_grey_in_color(pixels):
        pixels = pixels[..., 0]

    notes = [_scale(pixels, rows, kind) for kind, rows in decoded.unscaled.items()]
    if coarsened := decoded.coarsened:
        notes.append(f"Only the upper 8 bits could be read of {listed(coarsened)}. Save them as RGB PNG.")
    if odd := [path.name for path in decoded.used if headers.sizes[path] != usual]:
        notes.append(
            f"Resized {counted(len(odd), 'image')} of another size to {width} × {height}: {listed(odd)}."
        )
    if shrink < 1:
        advice = (
            "" if options.image_side else f" To keep more detail, set a longest side{flag('--image-side')}."
        )
        notes.append(f"The images were shrunk to {width} × {height}.{advice}")
    notes += headers.notes
    table = table_of(np.ascontiguousarray(pixels.reshape(len(pixels), -1)), pixel_names(pixels.shape[1:]))
    origin = Origin(options=ReadOptions(image_side=side))
    table = replace(table, notes=tuple(notes), image_shape=pixels.shape[1:], origin=origin)
    return with_finite_numbers(table), decoded.used


def read_headers(paths: list[Path], progress: Reporter) -> Headers:
    headers = Headers()
    for index, path in enumerate(paths):
        progress.step(index, 5 * len(paths))
        with skipping_unreadable(), opened(path) as image:
            if made_by_us(image):
                continue
            headers.sizes[path] = upright_size(image)
            headers.any_colored |= Image.getmodebase(image.mode) != "L"
            if getattr(image, "is_animated", False):
                headers.animated.append(path.name)
    if not headers.sizes:
        raise InputError(NONE_READABLE)
    return headers


def _usual_size(headers: Headers, options: ReadOptions) -> tuple[int, int]:
    """The width and height that a model needs, or else those of most images."""
    if options.image_shape:
        return options.image_shape[1], options.image_shape[0]
    return Counter(headers.sizes.values()).most_common(1)[0][0]


def _suggested_side(usual: tuple[int, int], count: int, options: ReadOptions) -> int | None:
    """None, where the images are to keep their size."""
    if not options.may_shrink or options.image_shape:
        return None
    side = SUGGESTED_SIDE
    while side > SMALLEST_SUGGESTED_SIDE and count * min(side, max(usual)) ** 2 > SUGGESTED_PIXELS:
        side //= 2
    return side if side < max(usual) else None


def _decode(paths: list[Path], shape: tuple[int, ...], progress: Reporter) -> _Decoded:
    check_size(
        len(paths) * int(np.prod(shape)),
        f"Set a longest side{flag('--image-side')}, or convert to grey{flag('--grey')}.",
    )
    decoded = _Decoded(np.empty((len(paths), *shape)))
    for index, path in enumerate(paths):
        progress.step(len(paths) + 4 * index, 5 * len(paths))
        row = len(decoded.used)
        with skipping_unreadable():
            decoded.pixels[row], kind, is_coarsened = picture(path, shape)
            if kind:
                decoded.unscaled.setdefault(kind, []).append(row)
            if is_coarsened:
                decoded.coarsened.append(path.name)
            decoded.used.append(path)
    if not decoded.used:
        raise InputError(NONE_READABLE)
    decoded.pixels = decoded.pixels[: len(decoded.used)]
    return decoded


def _is_grey_in_color(pixels: Array) -> bool:
    return pixels.ndim == 4 and all(np.all(image == image[..., :1]) for image in pixels)


@contextmanager
def skipping_unreadable() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError, SyntaxError):
        pass


def white_among(peaks: list[float], kind: str) -> int:
    """From each image's largest value. The typical image decides, so that an outlier cannot."""
    peak = np.median(peaks)
    return next((white for white in WHITES[kind] if peak <= 2 * white), WHITES[kind][-1])


def _scale(pixels: Array, rows: list[int], kind: str) -> str:
    """To 0–255, in place, and all alike."""
    white = white_among(
        [np.max(pixels[row], where=np.isfinite(pixels[row]), initial=0) for row in rows], kind
    )
    beyond = 0
    for row in rows:
        pixels[row] = pixels[row] * 255 / white
        beyond += bool(np.any((pixels[row] < 0) | (pixels[row] > 255.001)))
    note = f"In {counted(len(rows), f'{kind} image')}, {white:,} was taken as white, and became 255."
    return f"{note} Values outside 0 to 255 were kept, in {counted(beyond, 'image')}." if beyond else note
