"""Telling a sheet that sums up another, as a pivot table does, from one that holds data of its own."""

import re
from collections import Counter
from typing import Any

from robustlens.readers.text.cells import is_number
from robustlens.readers.text.summaries import is_summary

LONGER = 2  # how many times as long the data are, at least
MOST_ROWS = 5000  # that are looked at
MOST_COLUMNS = 30  # likewise
_TITLE = re.compile(r"(?i)summar|pivot|overview|\b(?:stats|statistics|means|averages|totals)\b")


def sheet_summed_up(name: str, tables: dict[str, Any]) -> str:
    """The longest sheet, if this one is its summary: by its title, or since its rows are no samples."""
    longest = max(tables, key=lambda each: tables[each].height)
    if tables[longest].height < LONGER * tables[name].height or longest == name:
        return ""
    if _TITLE.search(name) or _sums_up(_rows(tables[name]), _rows(tables[longest])):
        return longest
    return ""


def _sums_up(rows: list[list[object]], data: list[list[object]]) -> bool:
    counts = Counter(word for row in data for word in set(_words(row)))
    groups = {word for word, count in counts.items() if count > 1}
    headings = {word for row in data if not _has_numbers(row) for word in _words(row)}
    labels = [words[0] for row in rows if _has_numbers(row) and (words := _words(row))]
    derived = sum(label in groups or label in headings or is_summary(label) for label in labels)
    # A shorter run of the same sites has the same columns, and a summary has not.
    has_same_columns = _words(rows[0]) == _words(data[0])
    only_statistics = all(map(is_summary, labels))
    return derived > len(labels) / 2 and (only_statistics or not has_same_columns)


def _rows(sheet: Any) -> list[list[object]]:
    return [row[:MOST_COLUMNS] for row in sheet.to_python(nrows=MOST_ROWS)]


def _words(row: list[object]) -> list[str]:
    return [cell.strip() for cell in row if isinstance(cell, str) and cell.strip() and not is_number(cell)]


def _has_numbers(row: list[object]) -> bool:
    return any(is_number(str(cell)) for cell in row)
