"""Corrections, exclusions and missing codes, as people type them."""

import re
from math import isclose, isnan
from pathlib import Path

from algorithms import InputError
from algorithms.progress import Reporter
from robustlens.data.columns import numbers_of
from robustlens.data.dataset import Dataset, Role
from robustlens.data.edits import Edit
from robustlens.data.memo import derived
from robustlens.data.source import ReadOptions
from robustlens.readers import workbook
from robustlens.readers.formats import format_claiming
from robustlens.readers.text import delimited
from robustlens.readers.text.cells import USUAL_MARKERS, Cell, Kind, read_cell
from robustlens.readers.text.opening import opened
from robustlens.readers.text.structure import Record
from robustlens.wording import listed, shortened

# Our own CSV files put an apostrophe before text that a spreadsheet would run as a formula.
_FORMULA_GUARD = re.compile(r"\A'(?=\s*[=+\-@]|[\t\r])")
MOVED = "Have the rows moved? If they are right, delete the list's column {!r}."
SPREADSHEET_ROUNDING = 1e-6


def typed_value(text: str) -> float | None:
    """None is missing. A point is the decimal mark, as in every number that the program shows."""
    cell = read_cell(text.strip())
    quoted = repr(shortened(text.strip(), 40))
    if cell.kind is Kind.EMPTY or text.strip() in USUAL_MARKERS:
        return None
    if cell.kind not in (Kind.NUMBER, Kind.PERCENT):
        raise InputError(f"{quoted} is not a number.")
    if cell.is_ambiguous and "," in text:
        raise InputError(f"{quoted} could be {cell.comma:g} or {cell.point:g}. Write it as one of those.")
    return cell.comma if cell.point is None else cell.point


def pasted_values(text: str) -> list[list[float | None]]:
    """A block of cells as a spreadsheet copies it, row by row. Its other numbers settle what 1,234 means."""
    if not text.strip():
        raise InputError("The clipboard holds no values.")
    lines = [[cell.strip() for cell in line.split("\t")] for line in text.splitlines()]
    if len({len(line) for line in lines}) > 1:
        raise InputError("The rows on the clipboard differ in their number of cells.")
    points, commas = _decimal_marks([read_cell(cell) for line in lines for cell in line])
    return [[_value(cell, commas and not points) for cell in line] for line in lines]


def missing_code(typed: float | str) -> float:
    try:
        code = typed_value(str(typed))
    except InputError as error:
        raise InputError(f"The missing code {error}") from error
    if code is None:
        raise InputError(f"The missing code {typed!r} is not a number. Such cells are missing already.")
    return code


def missing_codes(text: str) -> tuple[float, ...]:
    """Several, as typed in one line. A bare comma between digits could also be a decimal mark."""
    words = [word for word in re.split(r"[;\s]+|(?<!\d),|,(?!\d)", text) if word]
    for word in words:
        if "," in word:
            raise InputError(f"{word!r} could be one code or two. Write a decimal point, or add a space.")
    return tuple(dict.fromkeys(map(missing_code, words)))


def read_edits(path: Path, dataset: Dataset) -> tuple[Edit, ...]:
    """Columns go by their headings, and others may stand among them."""
    try:
        records, separator = _records(path, ("row", "variable", "value"))
        headings = [cell.strip().lower() for cell in records[0].cells]
        lines = [(record, dict(zip(headings, record.cells, strict=False))) for record in records[1:]]
        cells = [read_cell(line.get("value", "").strip()) for _, line in lines]
        points, commas = _decimal_marks(cells)
        comma = bool(separator) and not points and (commas or separator == ";")
        edits = []
        for record, line in lines:
            try:
                _check_split(record, headings, separator)
                edits.append(_edit(line, dataset, comma))
                _check_label(line, edits[-1].row, dataset)
                _check_old_value(line, edits[-1], dataset)
            except InputError as error:
                raise InputError(f"Line {record.line}: {error}") from error
    except InputError as error:
        raise InputError(f"The edits in {path.name} cannot be used. {error}") from error
    return tuple(edits)


def read_exclusions(path: Path, dataset: Dataset) -> dict[int, str]:
    """The reason for each row."""
    try:
        (header, *records), _ = _records(path, ("row", "reason"))
        headings = [cell.strip().lower() for cell in header.cells]
        lines = [dict(zip(headings, record.cells, strict=False)) for record in records]
        reasons = {}
        for line in lines:
            row = _row(line.get("row", "").strip(), dataset)
            _check_label(line, row, dataset)
            reasons[row] = _text(line, "reason")
        return reasons
    except InputError as error:
        raise InputError(f"The exclusions in {path.name} cannot be used. {error}") from error


def _records(path: Path, needed: tuple[str, ...]) -> tuple[list[Record], str]:
    """From the header on, and the separator that makes it one."""
    if format_claiming(path) is workbook.FORMAT:
        splits = [(records, "") for records in _sheets(path)]
    else:
        with opened(path, ReadOptions()) as (file, _, _):
            lines = list(file)
        first = next((line for line in lines if line.strip()), "")
        separator = max(",;\t|", key=first.count)
        splits = [(delimited.split_lines(lines, [], separator, 0)[0], separator)]
    for records, separator in splits:
        used = [record for record in records if record.used]
        if used and {cell.strip().lower() for cell in used[0].cells}.issuperset(needed):
            return used, separator
    optional = "" if "reason" in needed else ", and may name reason"
    raise InputError(f"Its first line must name the columns {listed(needed)}{optional}.")


def _sheets(path: Path) -> list[list[Record]]:
    with workbook.opened(path, Reporter()) as (book, _):
        grids = [book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in book.sheet_names]
    return [
        [Record(i + 1, list(map(workbook.as_typed, row))) for i, row in enumerate(grid)] for grid in grids
    ]


def _row(typed: str, dataset: Dataset) -> int:
    if not (re.fullmatch(r"[0-9]{1,12}(\.0)?", typed) and 1 <= float(typed) <= len(dataset)):
        raise InputError(f"There is no row {shortened(typed, 40)!r}. Rows go from 1 to {len(dataset)}.")
    return int(float(typed)) - 1


def _check_split(record: Record, headings: list[str], separator: str) -> None:
    place = headings.index("value")
    if record.used > len(headings):
        raise InputError(f"It has {record.used} cells, and the header has {len(headings)}.")
    if separator and len(record.cells) <= place:
        raise InputError("It ends before the value. For a missing one, leave that cell empty.")
    pair = ",".join(record.cells[place : place + 2])
    if (
        separator == ","
        and headings[place + 1 : place + 2] == ["reason"]
        and re.fullmatch(r"-?\d+,\d+", pair)
    ):
        raise InputError(f"{pair} could be one number. Write a decimal point, or give the reason in words.")


def _edit(line: dict[str, str], dataset: Dataset, comma: bool) -> Edit:
    row, name, text = (line.get(heading, "").strip() for heading in ("row", "variable", "value"))
    place = _row(row, dataset)
    if name not in dataset.table.columns:
        name = _FORMULA_GUARD.sub("", name)
    if name not in dataset.table.positions:
        dataset.with_role([name], Role.VARIABLE)  # refuses it, as unknown or as text
    return Edit(place, name, _value(text, comma), _text(line, "reason"))


def _check_label(line: dict[str, str], row: int, dataset: Dataset) -> None:
    """The list may have been made with other labels, so only that of another sample shows a fault."""
    label = _text(line, "label")
    if label in ("", dataset.label_of(row), str(row + 1)) or not dataset.label_columns:
        return
    is_own = any(label == dataset.table.cell(row, name) for name in dataset.metadata)
    if not is_own and (other := _rows_by_label(dataset).get(label)) is not None:
        raise InputError(
            f"Row {row + 1} is {dataset.label_of(row)!r}, and {label!r} is in row {other + 1}. "
            + MOVED.format("label")
        )


@derived
def _rows_by_label(dataset: Dataset) -> dict[str, int]:
    return {label: row for row, label in enumerate(dataset.labels)}


def _check_old_value(line: dict[str, str], edit: Edit, dataset: Dataset) -> None:
    """A cell that has its new value already is in order."""
    typed = _text(line, "was")
    was = read_cell(typed)
    cell = dataset.table.cell(edit.row, edit.variable)
    if was.kind is not Kind.NUMBER or typed == cell:
        return
    held = numbers_of(dataset.table, edit.variable)[edit.row]
    if isnan(held) and edit.value is None:
        return
    expected = (each for each in (was.point, was.comma, edit.value) if each is not None)
    if not any(isclose(held, each, rel_tol=SPREADSHEET_ROUNDING) for each in expected):
        raise InputError(
            f"{edit.variable} in row {edit.row + 1} is {cell or 'empty'}, where the list says that it "
            f"was {typed}. " + MOVED.format("was")
        )


def _decimal_marks(cells: list[Cell]) -> tuple[bool, bool]:
    """Whether any can only have a decimal point, and whether any can only have a decimal comma."""
    points = any(cell.comma is None and cell.point is not None for cell in cells)
    commas = any(cell.point is None and cell.comma is not None for cell in cells)
    return points, commas


def _value(text: str, comma: bool) -> float | None:
    if comma and (cell := read_cell(text)).is_ambiguous and cell.kind is Kind.NUMBER:
        if "," not in text:
            raise InputError(f"{text!r} could be {cell.point:g} or {cell.comma:g}. Write a decimal comma.")
        return cell.comma
    return typed_value(text)


def _text(line: dict[str, str], heading: str) -> str:
    return _FORMULA_GUARD.sub("", line.get(heading, "").strip()).strip()
