"""Finding the header, the units and the first sample among the first rows of a file."""

import re
import unicodedata
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import multimode
from typing import NamedTuple

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array, evenly_spaced
from robustlens.data.dataset import is_axis, is_named_like_id, spelling
from robustlens.data.source import ReadOptions
from robustlens.readers.reading import Remedy
from robustlens.readers.text.cells import Kind, is_number, read_cell
from robustlens.wording import counted, listed, shortened

_UNIT = re.compile(
    r"[(\[].*[)\]]|.*[/%°‰].*|-+|units?|pp[mbt]|[mµμnkc]?(?:g|m|l|s|mol)|mV|kV|mL|wt|a\.?u\.?|cps|counts|abs|cm-1|Hz|[kM]?Pa"
)
# The second and third lines of Orange's header: each column's type or levels, and its role.
_ORANGE_NUMBER = ("c", "continuous")
_ORANGE_LABEL = ("d", "discrete", "s", "string", "text", "t", "time")
_ORANGE_ROLES = {"class", "meta", "ignore", "weight", "c", "m", "i", "w"}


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


def find_structure(head: list[Record], options: ReadOptions, spaced: bool = False) -> Structure:
    """`spaced` says that spaces separate the cells, so that any sentence looks like a row of names."""
    records = [record for record in head if record.used]
    if not records:
        raise InputError("It is empty.")
    at = chosen_header(records, options) if options.header else None
    if options.header != 0 and not at and (declared := _orange(records)):
        return declared
    glance = _Glance(records, at or 0)
    if options.header is None:
        at = _named_header(records, options.variables)
        at = glance.header(spaced) if at is None else at
    start = glance.first if at is None else at + 1
    structure = Structure([], records[start:])
    skipped = records[: start if at is None else at]
    if at is not None:
        structure.header = records[at].line
        structure.above = [records[at]]
        while start < glance.first and (glance.wordy[start] or _holds_only_units(records[start])):
            if structure.units:
                skipped.append(structure.body[0])
            else:
                structure.above.append(structure.body[0])
            structure.units = structure.units or structure.body[0].cells
            structure.body = structure.body[1:]
            start = start + 1
        structure.names = [clean_name(cell) for cell in _uncommented(records[at].cells, spaced)]
        _fit_names(structure, glance.width, records[at].line)
    else:
        structure.names = [""] * max(glance.width, *(len(r.cells) for r in structure.body[:1]))
        unsure = options.header is None and (
            glance.is_ordered(glance.first) or any(r.used > 1 for r in skipped[-1:])
        )
        structure.remark(
            f"No header was found, so line {records[start].line} is the first sample.", bool(unsure)
        )
    if not structure.body:
        raise InputError("It has a header but no data.")
    if skipped:
        structure.above += skipped
        words = f"Skipped above the data: line {listed(skipped, 4)}."
        tabular = [record for record in skipped if sum(map(is_number, record.cells[:20])) > 1]
        if len(tabular) >= 3 and options.header is None:
            lines = (skipped[0].line, tabular[-1].line)
            structure.remedies[words] = Remedy("Read the table above", {"lines": lines, "drop": ()})
        unsure = options.header is None and glance.dense[: len(skipped)].any()
        structure.remark(words, bool(unsure or structure.remedies))
    return structure


def _orange(records: list[Record]) -> Structure | None:
    """Names, types, and then roles, whose line may be blank."""
    if len(records) < 3 or records[1].line != records[0].line + 1:
        return None
    types = [cell.strip() for cell in records[1].cells]
    above = records[: 3 if records[2].line == records[1].line + 1 else 2]
    roles = [{word for word in cell.split() if "=" not in word} for each in above[2:] for cell in each.cells]
    if (
        len(above) == len(records)
        or not any(kind in _ORANGE_NUMBER for kind in types)
        or not all(kind in ("", *_ORANGE_NUMBER, *_ORANGE_LABEL) or " " in kind for kind in types)
        or not all(words <= _ORANGE_ROLES for words in roles)
    ):
        return None
    names = [clean_name(cell) for cell in records[0].cells]
    labels = {j for j, kind in enumerate(types[: len(names)]) if kind not in ("", *_ORANGE_NUMBER)}
    labels |= {j for j, words in enumerate(roles[: len(names)]) if words}
    structure = Structure(names, records[len(above) :], records[0].line, above, labels)
    others = f" By it, these are no variables: {listed(names[j] for j in sorted(labels))}." if labels else ""
    structure.remark(f"The header has Orange's three lines.{others}", unsure=False)
    return structure


def clean_name(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text.replace("\ufeff", "").replace("\u200b", "")).split())


class _Glance:
    """The kinds of some cells in each record, and what follows from them."""

    def __init__(self, records: list[Record], top: int) -> None:
        """The records before `top` are known not to belong to the table."""
        self._records = records
        widest = max(len(record.cells) for record in records)
        columns = np.union1d(np.arange(min(widest, 16)), evenly_spaced(widest, 24)).tolist()
        kinds = np.array(
            [[read_cell(r.cells[j]).kind if j < len(r.cells) else 0 for j in columns] for r in records]
        )
        kinds[:top] = Kind.EMPTY
        numbers = kinds >= Kind.NUMBER
        words = kinds == Kind.WORD
        counts = numbers.sum(axis=1)
        # The second largest count, so that one overlong row does not make all others look sparse.
        self.dense = counts > (np.sort(counts)[-2] if np.count_nonzero(counts) > 3 else counts.max()) / 2
        numeric = numbers[self.dense].sum(axis=0) >= np.maximum(words[self.dense].sum(axis=0), 1)
        sizes = [len(record.cells) for record, dense in zip(records, self.dense, strict=True) if dense]
        numeric &= np.array(columns) < max(multimode(sizes), default=0)
        filled, self._worded = ((each[:, numeric]).sum(axis=1) for each in (kinds > Kind.EMPTY, words))
        self.wordy = (self._worded > numbers[:, numeric].sum(axis=1)) & ~self.dense
        lengths = [record.used for record, dense in zip(records, self.dense, strict=True) if dense]
        self.width = max(multimode(lengths or [record.used for record in records]))
        # R's header is one cell short, and so can miss half of a narrow table's numeric columns.
        one_short = np.array([len(record.cells) == record.used == self.width - 1 > 1 for record in records])
        self._covering = (filled > numeric.sum() / 2) | one_short
        self.first = self._first_sample()
        # A second table has no say in the width of the first.
        runs = np.cumsum(self.wordy & self._covering)
        if len(own := np.flatnonzero(self.dense & (runs == runs[self.first]))) >= 3:
            self.width = max(multimode(records[index].used for index in own))

    def _first_sample(self) -> int:
        """The start of the first real run of numbers. A preamble can hold a stray line of them."""
        if not self.dense.any():
            return next(index for index, record in enumerate(self._records) if record.used >= self.width)
        runs = np.cumsum(self.wordy & self._covering)[self.dense]
        sizes = np.bincount(runs)
        return int(np.flatnonzero(self.dense)[np.argmax(sizes[runs] >= min(3, sizes.max()))])

    def header(self, spaced: bool) -> int | None:
        first = self.first
        records = self._records
        if not self.dense.any() or (is_axis(self._numbers(first)) and not is_axis(self._numbers(first + 1))):
            return first
        candidates = [
            index
            for index in range(first)
            if self._covering[index]
            and (self._worded[index] or self.dense[index])
            and not (
                spaced and len(_uncommented(records[index].cells, spaced)) not in (self.width, self.width - 1)
            )
        ]
        while len(candidates) > 1 and any(
            records[b].line - records[a].line > 1 for a, b in pairwise(candidates)
        ):
            del candidates[0]
        if candidates:
            return max(reversed(candidates), key=lambda index: _merit(records[index].cells))
        return first if self._names_by_numbers(first) else None

    def _names_by_numbers(self, index: int) -> bool:
        """A few wavelengths or years, or pandas' 0, 1, 2."""
        numbers = self._numbers(index)
        corner = self._records[index].cells[0].strip()
        steps = np.diff(numbers)
        even = (
            len(steps) > 1
            and np.all(steps == steps[0])
            and np.all(numbers % 1 == 0)
            and self.is_ordered(index)
        )
        below = self._records[index + 1 : index + 2]
        blank_corner = (
            not corner and any(record.cells[0].strip() for record in below) and self.is_ordered(index)
        )
        return bool(
            even
            or blank_corner
            or is_named_like_id(corner)
            or (self._worded[index] and self.is_ordered(index))
        )

    def is_ordered(self, index: int) -> bool:
        """Whether this row's numbers rise or fall throughout, unlike those of the rows after it."""

        def ordered(at: int) -> bool:
            steps = np.diff(self._numbers(at))
            return len(steps) > 0 and bool(np.all(steps > 0) or np.all(steps < 0))

        whole = bool(np.all(self._numbers(index) % 1 == 0)) and np.any(self._numbers(index + 1) % 1 != 0)
        return ordered(index) and bool(whole or not any(ordered(index + step) for step in (1, 2, 3)))

    def _numbers(self, index: int) -> Array:
        cells = [
            read_cell(cell) for record in self._records[index : index + 1] for cell in record.cells[:500]
        ]
        comma = any(cell.kind is Kind.NUMBER and cell.point is None for cell in cells)
        values = [cell.comma if comma else cell.point for cell in cells if cell.kind is Kind.NUMBER]
        return np.array([value for value in values if value is not None])


def _holds_only_units(record: Record) -> bool:
    return all(_UNIT.fullmatch(cell.strip()) for cell in record.cells if cell.strip())


def _merit(cells: list[str]) -> int:
    """Names differ from each other, and count for more if they do not look like units."""
    names = {cell.strip() for cell in cells[:200] if cell.strip()}
    return sum(2 if _UNIT.fullmatch(name) else 3 for name in names)


def _uncommented(cells: list[str], spaced: bool) -> list[str]:
    """NumPy writes its header as a comment."""
    if spaced and cells[0] in ("#", "%"):
        return cells[1:]
    return [re.sub(r"^# (?=\S)", "", cells[0]), *cells[1:]]


def chosen_header(records: list[Record], options: ReadOptions) -> int:
    for index, record in enumerate(records):
        if record.line == options.header:
            return index
    raise InputError(f"Line {options.header} is empty or past the end, so it cannot be the header.")


def _named_header(records: list[Record], variables: tuple[str, ...]) -> int | None:
    wanted = set(map(spelling, variables))
    for index, record in enumerate(records[:50] if wanted else []):
        if len(wanted.intersection(spelling(clean_name(cell)) for cell in record.cells)) > len(wanted) / 2:
            return index
    return None


def _fit_names(structure: Structure, width: int, line: int) -> None:
    """R leaves out the name of the first column. Any other shortfall would put values under wrong names."""
    names = structure.names
    if len(names) >= width:
        return
    firsts = [record.cells[0].strip() for record in structure.body if record.used >= width]
    row_names = len(set(firsts)) == len(firsts) and all(
        f.isdigit() or read_cell(f).kind is Kind.WORD for f in firsts
    )
    if (
        len(names) + 1 < width
        or not row_names
        or (is_named_like_id(names[0]) and not _has_second_label(structure))
    ):
        raise InputError(
            f"The header in line {line} has {counted(len(names), 'name')}, but the rows have {width} cells. "
            "Name every column, and check the separator and the decimal mark."
        )
    names.insert(0, "")
    structure.notes.append(
        "The header is one name short, as R writes it, so the first column holds row names."
    )


def _has_second_label(structure: Structure) -> bool:
    """R's row numbers, then the column of ids that the first name belongs to."""
    firsts = [record.cells[0].strip() for record in structure.body[:5]]
    return all(map(str.isdigit, firsts)) and len(firsts[0].lstrip("0")) <= 1
