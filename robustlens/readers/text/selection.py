"""The lines and columns of a file that the user chose."""

from io import TextIOBase
from typing import TextIO

from algorithms import InputError
from robustlens.data.source import ReadOptions
from robustlens.wording import listed


def chosen_lines(options: ReadOptions) -> tuple[int, int]:
    """The first and the last, which is 0 for the end."""
    first, last = options.lines or (1, 0)
    if first < 1 or (last and last < max(first, options.header or 0)):
        raise InputError(
            f"Lines {first} to {last} cannot be read. They count from 1, and the last may not lie "
            "above the first or the header. A last line of 0 is the end."
        )
    return first, last


def lines_notes(options: ReadOptions, more_below: bool) -> list[str]:
    first, last = chosen_lines(options)
    parts = [f"above line {first}"] if first > 1 else []
    parts += [f"below line {last}"] if more_below else []
    return [f"Skipped, as chosen: all {listed(parts)}."] if parts else []


def none_chosen(options: ReadOptions) -> InputError:
    return InputError(f"It holds nothing in the chosen lines, from line {chosen_lines(options)[0]} on.")


class Shortened(TextIOBase):
    """A text that ends after so many more lines."""

    def __init__(self, file: TextIO, lines: int) -> None:
        self._file = file
        self._left = lines
        self._excess = ""

    def read(self, size: int | None = -1) -> str:
        return self._within(self._file.read(size or -1)) if self._left else ""

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        return self._within(self._file.readline(size)) if self._left else ""

    def has_more(self) -> bool:
        return bool(self._excess or self._file.read(1))

    def _within(self, text: str) -> str:
        if (count := text.count("\n")) >= self._left:
            self._excess = text.split("\n", self._left)[-1]
            count = self._left
            text = text[: len(text) - len(self._excess)]
        self._left -= count
        return text
