"""A command as the shell of this system needs it spelt: on one line, or folded to fit a page."""

import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from itertools import groupby
from unicodedata import east_asian_width

COLUMNS = 92
LONGEST_PIECE = 80


class Shell:
    """A word may be written in pieces, which the shell joins."""

    name: str
    continuation: str

    def quoted(self, text: str) -> str:
        raise NotImplementedError

    def coded(self, letter: str) -> str:
        raise NotImplementedError

    def joined(self, pieces: list[str]) -> list[str]:
        raise NotImplementedError

    def line(self, words: Sequence[str]) -> str:
        return " ".join("".join(self._spelt(word, folded=False)) for word in words)

    def folded(self, words: Sequence[str]) -> list[str]:
        """Lines that mean the same when copied from a PDF, which keeps no run of spaces and no indent."""
        lines = [""]
        for word in words:
            *first, last = self._spelt(word, folded=True)
            for piece in (*first, f"{last} "):
                if lines[-1] and _width(lines[-1] + piece) > COLUMNS:
                    lines[-1] += self.continuation
                    lines.append("")
                lines[-1] += piece
        return [line.rstrip() for line in lines]

    def _spelt(self, word: str, folded: bool) -> list[str]:
        pieces: list[str] = []
        for printable, letters in groupby(word, str.isprintable):
            text = "".join(letters)
            if printable:
                pieces += self._pieces(text) if folded else [text]
            else:
                pieces += text
        return self.joined(pieces or [""])

    def _pieces(self, text: str) -> Iterator[str]:
        piece = ""
        for letter in text:
            if piece[-1:] == letter == " " or _width(self.quoted(piece + letter)) > LONGEST_PIECE:
                yield piece
                piece = ""
            piece += letter
        yield piece

    def _literal(self, piece: str) -> str:
        return self.quoted(piece) if piece.isprintable() else self.coded(piece)


class Bash(Shell):
    name = "bash or zsh"
    continuation = "\\"

    def quoted(self, text: str) -> str:
        return f"''{shlex.quote(text)}" if text.startswith("=") else shlex.quote(text)  # zsh expands =name

    def coded(self, letter: str) -> str:
        return "$'" + "".join(rf"\x{byte:02x}" for byte in letter.encode(errors="surrogateescape")) + "'"

    def joined(self, pieces: list[str]) -> list[str]:
        return [self._literal(piece) for piece in pieces]


class PowerShell(Shell):
    name = "PowerShell"
    continuation = "`"
    # It splits -0.5ppm at the point, and takes 3,7 for a list.
    _BARE = re.compile(r"--?[a-z][a-z-]*|\d+|[A-Za-z][\w.:=\\/-]*", re.ASCII)

    def quoted(self, text: str) -> str:
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", text) + "'"

    def coded(self, letter: str) -> str:
        return f"[char]::ConvertFromUtf32({ord(letter)})"

    def joined(self, pieces: list[str]) -> list[str]:
        if len(pieces) == 1 and pieces[0].isprintable():
            return pieces if self._BARE.fullmatch(pieces[0]) else [self.quoted(pieces[0])]
        *first, last = map(self._literal, pieces)
        terms = [*(f"{term} + " for term in first), f"{last})"]
        return [f"({terms[0]}", *terms[1:]]


def _width(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


SHELL = PowerShell() if sys.platform == "win32" else Bash()
