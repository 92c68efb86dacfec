"""A table whose columns have roles: variables to analyse, a label, and metadata."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from enum import StrEnum
from functools import cached_property
from itertools import compress
from math import isfinite

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array, bounded
from robustlens.data.table import Table, as_text, text_array
from robustlens.data.times import looks_like_times

FEWEST_AXIS_POINTS = 10
_ID_WORD = r"id|no|nr|num|number|code|name|label"
_ID_NAME = re.compile(
    rf"(?i:(?:.*[\W_])?id\W*|id[\W_].*|#|№|index|row|case|sample|specimen|subject|name|label|barcode"
    r"|(?:.*[\W_])?(?:date|datum|timestamp)"
    rf"|(?:sample|specimen|subject|patient|case|row|lab|serial|obs|object|run)[\W_]*(?:{_ID_WORD}|#)\W*"
    r"|n[or]\.)|.*[a-z](?:ID|Id)"
)
_AXIS_NAME = re.compile(r"X?(-?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?)\s*(nm|µm|um|cm-1|cm⁻¹|1/cm|ppm|k?eV|Hz)?")
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")


Names = str | Sequence[str] | None


class Role(StrEnum):
    VARIABLE = "variable"
    LABEL = "label"
    METADATA = "metadata"


@dataclass(frozen=True, eq=False)
class Dataset:
    table: Table
    variables: tuple[str, ...]
    label: str | None = None  # without one, rows go by their number
    more_labels: tuple[str, ...] = ()  # further columns, whose values follow the label's after a space

    @staticmethod
    def of(table: Table) -> "Dataset":
        """The table with the roles that its columns most likely have."""
        ids = {name for name in table.columns if is_named_like_id(name)}
        worded = [name for name in table.columns if name not in table.positions]
        coded = [name for name in table.columns if name in ids or name in table.text]
        dates_last = sorted(dict.fromkeys(worded + coded), key=lambda n: looks_like_times(table.column(n)))
        label = next((name for name in dates_last if _is_distinct(table.column(name))), None)
        variables = tuple(name for name in table.numeric if name not in ids and name not in table.text)
        return Dataset(table, variables, label)

    def __len__(self) -> int:
        return len(self.table)

    @cached_property
    def values(self) -> Array:
        """The variables as an n × p matrix."""
        return self.rows(slice(None))

    def rows(self, rows: Array | slice) -> Array:
        """The variables of some rows, without a copy of the others."""
        return self.table.numbers[rows][:, self._columns]

    @cached_property
    def _columns(self) -> Array | slice:
        return self.table.places(self.variables)

    @property
    def label_columns(self) -> tuple[str, ...]:
        """All the columns that name the samples, in the order in which they are joined."""
        return () if self.label is None else (self.label, *self.more_labels)

    @property
    def label_heading(self) -> str:
        """Such as "site + id". Empty if rows go by their number."""
        return " + ".join(self.label_columns)

    @cached_property
    def metadata(self) -> tuple[str, ...]:
        """With the parts of a joined label, since each is still worth showing and grouping by."""
        others = (name for name in self.table.columns if name not in self._variable_set)
        return tuple(name for name in others if name != self.label or self.more_labels)

    @cached_property
    def strays(self) -> tuple[str, ...]:
        """The variables that are no wavelengths where all the others are, or break a series like wl1, wl2."""
        if self.table.holds_images:
            return ()
        named = dict.fromkeys(name for name in self.variables if position_on_axis(name) is None)
        if axis_of([name for name in self.variables if name not in named]) is not None:
            return tuple(named)
        forms = [_NUMBER.sub("\0", given_name(name) or name) for name in self.variables]
        usual = max(counts := Counter(forms), key=counts.__getitem__, default="")
        odd = tuple(name for name, form in zip(self.variables, forms, strict=True) if form != usual)
        is_series = "\0" in usual and counts[usual] >= FEWEST_AXIS_POINTS * max(len(odd), 2)
        return odd if is_series else ()

    @cached_property
    def counters(self) -> tuple[str, ...]:
        """The variables that only count the rows."""
        if len(self) < 10 or self.table.holds_images:
            return ()
        likely = compress(self.variables, _rises_by_one(self.rows(slice(10))))
        return tuple(name for name in likely if _rises_by_one(self.table.column(name)))

    @cached_property
    def repeated_label(self) -> tuple[str, list[str]] | None:
        """A column that would be the label but for its repeats, and those."""
        for name in () if self.label else list(self.table.text)[:5]:
            # Under a heading such as "Sample name", there may be replicates of each.
            least = 0.2 if is_named_like_id(name) else 0.8
            if len(set(head := self.table.text[name][:1000])) >= least * len(head):
                repeats = [text for text, count in Counter(iter(self.table.text[name])).items() if count > 1]
                return (name, repeats) if repeats else None
        return None

    @cached_property
    def labels(self) -> Array:
        return self.labels_of(np.arange(len(self)))

    def label_of(self, row: int, offset: int = 0) -> str:
        """`offset` counts the rows of the input that came before this table's."""
        number = offset + row + 1
        if self.label is None:
            return str(number)
        return _joined(self.table.cell(row, name) for name in self.label_columns) or f"row {number}"

    def labels_of(self, rows: Array, offset: int = 0) -> Array:
        if self.label is None:
            return text_array(list(map(str, (rows + offset + 1).tolist())))
        labels = self.table.words(self.label, rows)
        if self.more_labels:
            more = [self.table.words(name, rows) for name in self.more_labels]
            labels = text_array(list(map(_joined, zip(labels, *more, strict=True))))
        empty = labels == ""
        labels[empty] = [f"row {number}" for number in (rows[empty] + offset + 1).tolist()]
        return labels

    def name_of(self, row: int, offset: int = 0) -> str:
        """The label for people to read, who would take a bare row number for an id."""
        label = self.label_of(row, offset)
        return f"row {label}" if self.label is None else label

    @cached_property
    def _variable_set(self) -> frozenset[str]:
        return frozenset(self.variables)

    def role(self, name: str) -> Role:
        if name in self._variable_set:
            return Role.VARIABLE
        return Role.LABEL if name in self.label_columns else Role.METADATA

    def with_role(self, names: Iterable[str], role: Role) -> "Dataset":
        """Columns that are made the label replace the old one, and are joined in the order given."""
        ordered = tuple(dict.fromkeys(names))
        chosen = set(ordered)
        for name in chosen.difference(self.table.columns):
            close = get_close_matches(name, self.table.columns[:1000], 1)
            raise InputError(
                f"There is no column {name!r}." + (f" Did you mean {close[0]!r}?" if close else "")
            )
        if role is Role.VARIABLE and (worded := chosen.difference(self.table.numeric)):
            raise InputError(f"Column {min(worded)!r} holds text, so it cannot be a variable.")
        wanted = self._variable_set | chosen if role is Role.VARIABLE else self._variable_set - chosen
        dataset = replace(self, variables=tuple(name for name in self.table.numeric if name in wanted))
        if role is Role.LABEL and ordered:
            return dataset.labelled_by(ordered)
        return dataset.labelled_by([name for name in self.label_columns if name not in chosen])

    def labelled_by(self, names: Sequence[str]) -> "Dataset":
        """With no check, and no change of the variables."""
        return replace(self, label=next(iter(names), None), more_labels=tuple(names[1:]))


def column_names(given: Names) -> tuple[str, ...]:
    """One name, several or none, as callers may give them for the label."""
    names = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return tuple(filter(None, (as_text(name) for name in names if name is not None)))


def is_named_like_id(name: str) -> bool:
    return _ID_NAME.fullmatch(name) is not None


def given_name(name: str) -> str:
    """Without what reading adds: V3 for a column that has no name, and (2) for a repeated one."""
    return re.sub(r"^V\d+(?: \(\d+\))?$| \(\d+\)$", "", name)


def plain_words(name: str) -> str:
    """Both SiteNo and site_no. become "site no"."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", given_name(name))
    return " ".join(re.findall(r"[^\W_]+|[#%]", parted.casefold()))


def position_on_axis(name: str) -> float | None:
    """The number in a column name such as 1102, 1102 nm or R's X1102."""
    match = _AXIS_NAME.fullmatch(name)
    return point if match and isfinite(point := float(match[1].replace(",", "."))) else None


def unit_on_axis(name: str) -> str:
    match = _AXIS_NAME.fullmatch(name)
    return (match and match[2]) or ""


def spelling(name: str) -> str:
    """One form for the names that programs give the same wavelength: 1102, 1102.0 and X1102."""
    position = position_on_axis(name) if name[-1:].isdigit() and "cm" not in name else None
    return name if position is None else repr(position)


def is_axis(points: Array) -> bool:
    """Ten or more numbers in order, almost evenly spaced but for a few gaps."""
    steps = np.diff(bounded(points))
    if len(points) < FEWEST_AXIS_POINTS or not (np.all(steps > 0) or np.all(steps < 0)):
        return False
    return bool(np.mean(np.abs(np.diff(steps)) <= 0.25 * np.abs(steps[1:])) >= 0.85)


def axis_of(names: Sequence[str]) -> Array | None:
    """The wavelengths, or the like, that these column names spell."""
    points = []
    for name in names:
        if (point := position_on_axis(name)) is None:
            return None
        points.append(point)
    axis = np.array(points)
    # 0, 1, 2, … and X1, X2, X3, … only count the columns.
    counts = len(axis) and axis[0] in (0, 1) and np.all(np.diff(axis) == 1)
    return axis if is_axis(axis) and not counts else None


def _joined(parts: Iterable[str]) -> str:
    return " ".join(filter(None, parts))


def _is_distinct(values: Array) -> bool:
    head = [as_text(value) for value in values[:1000]]
    if len(set(head)) < len(head):
        return False
    # Building a set of a million texts would hold the interpreter, and so the window, for too long.
    keys = np.sort(
        np.fromiter((hash(text) for text in values), np.int64) if values.dtype == object else values
    )
    return not np.any(keys[1:] == keys[:-1])


def _rises_by_one(values: Array) -> Array:
    return np.asarray(np.all(np.diff(bounded(values), axis=0) == 1, axis=0))
