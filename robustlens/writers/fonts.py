"""Installed fonts for the letters that DejaVu lacks, such as those of Chinese, Japanese and Korean."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import matplotlib
from matplotlib.font_manager import findSystemFonts
from matplotlib.ft2font import FT2Font


@dataclass(frozen=True)
class Font:
    path: str
    family: str
    truetype: bool  # the others have PostScript outlines
    letters: frozenset[str]  # those that it was chosen for


def bundled(name: str) -> Path:
    return Path(matplotlib.get_data_path(), "fonts", "ttf", f"{name}.ttf")


def lacking(text: str) -> frozenset[str]:
    return frozenset(letter for letter in set(text) if letter.isprintable() and ord(letter) not in _covered())


@lru_cache(32)
def fonts_for(letters: frozenset[str]) -> tuple[Font, ...]:
    """Few fonts that have these letters between them, as far as any has. TrueType ones come first."""
    offers = []
    # Not matplotlib's own list, which misses every font that was installed after its first run.
    for path in sorted(findSystemFonts()) if letters else ():
        with suppress(OSError, RuntimeError):  # a damaged font is no offer
            face = FT2Font(path)
            # macOS has a font that answers for every letter with a box.
            if face.scalable and "lastresort" not in face.family_name.lower().replace(" ", ""):
                has = frozenset(letter for letter in letters if face.get_char_index(ord(letter)))
                profile = face.get_sfnt_table("maxp")
                truetype = profile is not None and profile["version"] == (1, 0)
                plain = face.style_name in ("Regular", "Book") and "Serif" not in face.family_name
                offers.append((Font(path, face.family_name, truetype, has), plain))
    chosen = []
    while useful := [(font, plain) for font, plain in offers if font.letters & letters]:
        best = max(useful, key=lambda offer: (offer[0].truetype, len(offer[0].letters & letters), offer[1]))[
            0
        ]
        chosen.append(Font(best.path, best.family, best.truetype, best.letters & letters))
        letters -= best.letters
    return tuple(chosen)


@cache
def _covered() -> frozenset[int]:
    return frozenset(FT2Font(str(bundled("DejaVuSans"))).get_charmap())
