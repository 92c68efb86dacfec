"""Tables as an Excel workbook."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from algorithms import InputError
from algorithms.progress import Reporter
from robustlens.writers.sheets import Sheet

MOST_ROWS = 1_048_576
MOST_COLUMNS = 16_384


@dataclass(frozen=True, eq=False, kw_only=True)
class ColoredSheet(Sheet):
    colors: Callable[[int], Mapping[int, str]]  # for a line under the head, by column


def write_workbook(sheets: Mapping[str, Sheet], file: BinaryIO, progress: Reporter) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    for name, sheet in sheets.items():
        if len(sheet.head) + sheet.length > MOST_ROWS or len(sheet.headings) > MOST_COLUMNS:
            raise InputError(
                f"The {name} need {len(sheet.head) + sheet.length:,} "
                f"rows and {len(sheet.headings):,} columns, but "
                f"an Excel sheet holds {MOST_ROWS:,} and {MOST_COLUMNS:,}. Export them as CSV instead."
            )
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        book = Workbook(
            file, {"constant_memory": True, "tmpdir": scratch, "nan_inf_to_errors": True, "use_zip64": True}
        )
        for name, sheet in sheets.items():
            _fill(book, book.add_worksheet(name), sheet, progress)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from error


def _fill(book: Any, page: Any, sheet: Sheet, progress: Reporter) -> None:
    page.freeze_panes(len(sheet.head), 0)
    left, right = (book.add_format({"bold": True, "align": side}) for side in ("left", "right"))
    looks = []  # each heading stands on the side of its cells
    for column, cells in enumerate(zip(*sheet.head, *sheet.cells(slice(200)), strict=True)):
        longest = max(len(cell) for cell in cells if isinstance(cell, str))
        page.set_column(column, column, min(max(longest + 2, 11), 80))
        looks.append(left if isinstance(cells[-1], str | bool) else right)
    lines = (line for piece in chain([sheet.head], sheet.pieces(progress)) for line in piece.tolist())
    painted = cache(lambda color: book.add_format({"bg_color": color}))
    head = len(sheet.head)
    for row, line in enumerate(lines):
        colors = sheet.colors(row - head) if isinstance(sheet, ColoredSheet) and row >= head else {}
        for column, cell in enumerate(line):
            look = painted(colors[column]) if column in colors else None
            # Each type has its own call, since the general one would take "=1+1" for a formula.
            if isinstance(cell, str | bool):
                if cell != "":
                    page.write_string(row, column, str(cell), look if row else looks[column])
            elif cell is not None:
                page.write_number(row, column, cell, look)
            elif look:
                page.write_blank(row, column, None, look)
