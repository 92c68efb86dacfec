"""Corrections and missing codes, as people type them."""

from pathlib import Path

from algorithms import InputError
from robustlens.data.dataset import Dataset
from robustlens.data.edits import Edit
from robustlens.readers.text.cells import USUAL_MARKERS, Kind, read_cell
from robustlens.wording import shortened


def typed_value(text: str) -> float | None:
    """None is missing. A point is the decimal mark, as in every number that the program shows."""
    cell, quoted = read_cell(text.strip()), repr(shortened(text.strip(), 40))
    if cell.kind is Kind.EMPTY or text.strip() in USUAL_MARKERS:
        return None
    if cell.kind not in (Kind.NUMBER, Kind.PERCENT):
        raise InputError(f"{quoted} is not a number.")
    if cell.is_ambiguous and "," in text:
        raise InputError(f"{quoted} could be {cell.comma:g} or {cell.point:g}. Write it as one of those.")
    return cell.comma if cell.point is None else cell.point


def missing_code(typed: float | str) -> float:
    try:
        code = typed_value(str(typed))
    except InputError as error:
        raise InputError(f"The missing code {error}") from error
    if code is None:
        raise InputError(f"The missing code {typed!r} is not a number. Such cells are missing already.")
    return code


def read_edits(path: Path, dataset: Dataset) -> tuple[Edit, ...]:
    raise NotImplementedError
