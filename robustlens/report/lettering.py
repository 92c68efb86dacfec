"""Which font each letter of a PDF report is set in."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from html import escape
from itertools import groupby
from unicodedata import east_asian_width, name

from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from robustlens.report.blocks import Block, Figures, Grid, Text
from robustlens.writers.fonts import fonts_for, lacking


class Lettering:
    """An installed font is embedded where it can be. For other CJK letters, the PDF's reader finds one."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        words = [block.text for block in blocks if isinstance(block, Text)]
        words += [
            cell for block in blocks if isinstance(block, Grid) for line in block.lines for cell in line
        ]
        words += [each for block in blocks if isinstance(block, Figures) for each in block.captions]
        letters = lacking("".join(words))
        self._fonts = {
            letter: _standard("HYGothic-Medium" if "HANGUL" in name(letter, "") else "STSong-Light")
            for letter in letters
            if east_asian_width(letter) in "WFH" and letter <= "\uffff"
        }
        for font in fonts_for(letters):
            with suppress(TTFError):  # its outlines are PostScript, or its licence forbids embedding
                self._fonts |= dict.fromkeys(font.letters, _embedded(font.path, font.family))

    def marked_up(self, text: str) -> str:
        pieces = ((font, escape("".join(letters))) for font, letters in groupby(text, self._fonts.get))
        return "".join(
            f'<font name="{escape(font)}">{piece}</font>' if font else piece for font, piece in pieces
        )


@cache
def _standard(font: str) -> str:
    registerFont(UnicodeCIDFont(font))
    return font


@cache
def _embedded(path: str, family: str) -> str:
    registerFont(TTFont(family, path))
    return family
