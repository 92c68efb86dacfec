"""A line's cells, and what the first lines of a file say about its table."""

import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from algorithms import InputError
from robustlens.data.source import ReadOptions
from robustlens.readers.reading import Remedy
from robustlens.wording import shortened


class Record(NamedTuple):
    line: int
    cells: list[str]

    @property
    def used(self) -> int:
        """The number of cells, without the empty ones at the end."""
        count = len(self.cells)
        while count and not self.cells[count - 1].strip():
            count -= 1
        return count

    @property
    def height(self) -> int:
        """The number of lines, since a quoted cell can hold several."""
        return 1 + "".join(self.cells).count("\n")

    def __str__(self) -> str:
        return f"{self.line} (“{shortened(' '.join(self.cells[:12]), 40)}”)"


@dataclass
class Structure:
    names: list[str]  # empty for a column without one
    body: list[Record]
    header: int = 0  # its line
    above: list[Record] = field(default_factory=list)  # the header's lines, and those named as skipped
    labels: set[int] = field(default_factory=set)  # the columns that the file declares to be no variables
    remedies: dict[str, Remedy] = field(default_factory=dict)
    units: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    routine: list[str] = field(default_factory=list)  # those of both that any instrument's file may draw

    def remark(self, words: str, unsure: bool) -> None:
        (self.doubts if unsure else self.notes).append(words)
        self.routine.append(words)


def clean_name(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text.replace("\ufeff", "").replace("\u200b", "")).split())


def chosen_header(records: list[Record], options: ReadOptions) -> int:
    for index, record in enumerate(records):
        if record.line == options.header:
            return index
    raise InputError(f"Line {options.header} is empty or past the end, so it cannot be the header.")
