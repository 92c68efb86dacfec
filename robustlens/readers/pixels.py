"""One picture as numbers, at its full depth, and in the size and colours that are wanted."""

import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageOps

from algorithms import InputError
from algorithms.numerics.arrays import Array
from robustlens.readers.own import SOFTWARE
from robustlens.readers.reading import MOST_PIXELS, check_size

# TIFF and EXIF tags.
ORIENTATION = 0x0112
BITS = 258
PLANES = 284
MAKER = 305
SAMPLE_FORMAT = 339
QUARTER_TURNS = (5, 6, 7, 8)
LUMA = (0.299, 0.587, 0.114)
_DEEP_COLOUR = re.compile(r"(RGB[AX]?;16)([BLN])")
_OTHER_ORDER = {"B": "L", "L": "B", "N": "B" if sys.byteorder == "little" else "L"}


class Picture(NamedTuple):
    pixels: Array  # from 0 to 255, unless it is `unscaled`
    unscaled: str = ""  # "float" or "32-bit": types that do not say which value is white
    coarsened: bool = False  # it has more than the 8 bits a colour that could be read


@contextmanager
def opened(path: Path) -> Iterator[Image.Image]:
    too_large = InputError(f"{path.name} has more than {MOST_PIXELS:,} pixels, which is the limit.")
    # Given a name, Pillow maps a plain TIFF into memory, and garbles one that is stored on its side.
    with path.open("rb") as file:
        try:
            with warnings.catch_warnings(action="ignore"):
                image = Image.open(file)
        except Image.DecompressionBombError:
            raise too_large from None
        if image.width * image.height > MOST_PIXELS:
            raise too_large
        yield image


def made_by_us(image: Image.Image) -> bool:
    return (image.getexif().get(MAKER) if image.format == "TIFF" else image.info.get("Software")) == SOFTWARE


def is_own_figure(path: Path) -> bool:
    try:
        with opened(path) as image:
            return made_by_us(image)
    except (OSError, ValueError, SyntaxError):
        return False


def upright_size(image: Image.Image) -> tuple[int, int]:
    """Pillow gives that of a TIFF already."""
    turned = image.format != "TIFF" and image.getexif().get(ORIENTATION) in QUARTER_TURNS
    return (image.height, image.width) if turned else image.size


def picture(path: Path, shape: tuple[int, ...], drafted: bool = False) -> Picture:
    """If `drafted`, a large JPEG is decoded at a fraction of its size: quicker, and not quite the same."""
    with opened(path) as image:
        if drafted:
            image.draft(None, (min(shape[:2]),) * 2)
        tags = dict(getattr(image, "tag_v2", {}))
        layout = _layout(image)
        bits = _bits(image, tags)
        upright = ImageOps.exif_transpose(image)
    if upright.mode == "F":
        return Picture(resized(np.asarray(upright), shape), "float")
    if upright.mode.startswith("I"):
        values = np.asarray(upright)
        if bits == 32:  # Pillow has only signed ones
            values = values.view(np.uint32) if tags.get(SAMPLE_FORMAT, (1,))[0] == 1 else values
            return Picture(resized(values, shape), "32-bit")
        return Picture(resized(values.astype(np.float32) / 257, shape))
    if _DEEP_COLOUR.fullmatch(layout) and tags.get(PLANES, 1) == 1:
        values = (np.asarray(upright, dtype=np.float32) * 256 + _low_bytes(path)) / 257
        opacity = values[..., 3:] / 255 if upright.mode == "RGBA" else 1
        return Picture(resized(values[..., :3] * opacity + 255 * (1 - opacity), shape))
    if upright.has_transparency_data:  # a hidden colour is not what the user sees
        upright = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright.convert("RGBA"))
    upright = upright.convert("RGB" if len(shape) == 3 else "L")
    pixels = np.asarray(upright.resize((shape[1], shape[0]), Image.Resampling.BILINEAR))
    return Picture(pixels, coarsened=bits > 8)


def resized(pixels: Array, shape: tuple[int, ...]) -> Array:
    if pixels.ndim > len(shape):
        pixels = pixels @ LUMA
    planes = np.moveaxis(np.atleast_3d(pixels).astype(np.float32), -1, 0)
    size = (shape[1], shape[0])
    each = [np.asarray(Image.fromarray(plane).resize(size, Image.Resampling.BILINEAR)) for plane in planes]
    return np.broadcast_to(np.dstack(each), shape) if len(shape) == 3 else each[0]


def stack_for_model(stack: Array, shape: tuple[int, ...]) -> tuple[Array, list[str]]:
    """Pictures in the model's size and colours, and a note if they had others."""
    if stack.shape[1:] == shape:
        return stack, []
    check_size(len(stack) * int(np.prod(shape)))
    before, after = (" × ".join(map(str, (s[1], s[0], *s[2:]))) for s in (stack.shape[1:], shape))
    note = f"The images were resized from {before} to the model's {after}."
    return np.array([resized(each, shape) for each in stack], dtype=float), [note]


def _arguments(tile: Any) -> tuple[Any, ...]:
    return tile.args if isinstance(tile.args, tuple) else (tile.args,)


def _layout(image: Any) -> str:
    """Pillow's "raw mode": how the file stores a pixel."""
    return str(_arguments(image.tile[0])[0]) if image.tile else ""


def _bits(image: Any, tags: dict[int, Any]) -> int:
    if image.format == "PPM" and image.mode == "RGB" and image.tile[0].codec_name != "raw":
        return int(_arguments(image.tile[0])[-1]).bit_length()
    return int(max(tags.get(BITS, (16 if _layout(image).endswith(";16B") else 8,))))


def _low_bytes(path: Path) -> Array:
    """Pillow keeps the high byte of each colour. Told the other byte order, it keeps the low one."""
    image: Any
    with opened(path) as image:
        layout = _DEEP_COLOUR.sub(lambda found: found[1] + _OTHER_ORDER[found[2]], _layout(image))
        image.tile = [
            tile._replace(args=(layout, *tile.args[1:]) if isinstance(tile.args, tuple) else layout)
            for tile in image.tile
        ]
        return np.asarray(ImageOps.exif_transpose(image))
