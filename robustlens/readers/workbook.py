"""Excel and OpenDocument workbooks."""

import datetime
import mmap
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from algorithms import InputError
from algorithms.progress import Reporter
from robustlens.data.source import ReadOptions
from robustlens.readers.far_cells import without_far_cells
from robustlens.readers.format import Format
from robustlens.readers.instruments.common import beginning
from robustlens.readers.reading import Reading, Remedy, check_sheet, check_size, refusing_damage
from robustlens.readers.summary_sheets import sheet_summed_up
from robustlens.readers.text.cells import Text, is_number
from robustlens.readers.text.records import from_records
from robustlens.readers.text.structure import Record
from robustlens.wording import flag, listed

GRID_ROWS = 5000
ZIP = b"PK\x03\x04"
COMPOUND = b"\xd0\xcf\x11\xe0"

Span = tuple[tuple[int, int], tuple[int, int]]  # the first and the last row and column, from 0


class _Sheet(NamedTuple):
    name: str
    among: tuple[str, ...]
    records: list[Record]
    doubts: list[str]
    summed_up: str  # the sheet with the data, if this one is its summary
    others: list[str]  # further sheets that hold numbers


def read(path: Path, options: ReadOptions, progress: Reporter) -> Reading:
    sheet = _chosen_sheet(path, options, progress)
    reading = from_records(sheet.records, options, "", progress)
    remedies = {}
    if data := sheet.summed_up:
        option = flag(f'--sheet "{data}"')
        words = f"Sheet {sheet.name} was read, but looks like a summary."
        doubt = f"{words} If {data} holds the data, choose it{option}."
        remedies[doubt] = Remedy(f"Read sheet {data}", {"sheet": data})
    choices = []
    if others := sheet.others:
        choices.append(f"Sheet {sheet.name} was read. {listed(others)} also holds numbers.")
        remedies[choices[0]] = Remedy(f"Read sheet {others[0]}", {"sheet": others[0]})
    return replace(
        reading,
        choices=tuple(choices),
        sheets=sheet.among,
        sheet=sheet.name,
        data_sheet=sheet.summed_up,
        doubts=(*remedies, *sheet.doubts, *reading.doubts),
        remedies=reading.remedies | remedies,
    )


def grid(path: Path, options: ReadOptions) -> list[Record]:
    return _chosen_sheet(path, options, Reporter()).records[:GRID_ROWS]


def recognises(path: Path) -> bool:
    """Other programs use both of these containers, too."""
    start = beginning(path)
    if start.startswith(COMPOUND):
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
            return content.find("Workbook\0".encode("utf-16-le")) >= 0
    if start.startswith(ZIP):
        with suppress(InputError), refusing_damage("a workbook"), zipfile.ZipFile(path) as archive:
            members = set(archive.namelist())
            if "mimetype" in members:
                return b"opendocument.spreadsheet" in archive.open("mimetype").read(100)
            return bool(members & {"xl/workbook.xml", "xl/workbook.bin"})
    return False


def is_misnamed_text(path: Path) -> bool:
    """Many instruments call their tab-separated text .xls."""
    if path.suffix.lower() not in FORMAT.suffixes:
        return False
    start = beginning(path)
    has_cells = any(mark in start for mark in b"\t,;\r\n")
    return has_cells and not start.startswith((ZIP, COMPOUND)) and not _is_markup(start)


def _is_markup(start: bytes) -> bool:
    return start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").startswith((b"<", b"MIME-"))


@contextmanager
def opened(path: Path, progress: Reporter) -> Iterator[tuple[Any, dict[str, list[str]]]]:
    """The library's workbook, and the far-off cells that were left out of each sheet."""
    from python_calamine import CalamineWorkbook

    if _is_markup(beginning(path)):
        raise InputError("It is a web page or XML, not a workbook. Open it in Excel, and save it as .xlsx.")
    with refusing_damage("a workbook"):
        file, far = without_far_cells(path, progress)
        with file, CalamineWorkbook.from_filelike(file) as book:
            yield book, far


def _chosen_sheet(path: Path, options: ReadOptions, progress: Reporter) -> _Sheet:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    with opened(path, progress) as (book, far):
        listing = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        names = tuple(each.name for each in listing)
        check_sheet(options.sheet, names)
        visible = [each.name for each in listing if each.visible == SheetVisibleEnum.Visible]
        sheets = {
            name: book.get_sheet_by_name(name) for name in ([options.sheet] if options.sheet else visible)
        }
        if not sheets:
            raise InputError("It has no visible sheet.")
        tables = _holding_tables(sheets)
        chosen = (tables or list(sheets))[0]
        rows = sheets[chosen].to_python(skip_empty_area=False)
        merged = sheets[chosen].merged_cell_ranges
        summed_up = sheet_summed_up(chosen, {name: sheets[name] for name in tables}) if tables[1:] else ""
    others = [name for name in tables[1:] if name != summed_up]
    doubts = []
    if far.get(chosen):
        doubts.append(f"Left out, as far outside the table: cell {listed(far[chosen])}.")
    records = []
    for index, row in enumerate(rows):
        if index % 1000 == 0:
            progress.step(index, len(rows))
        records.append(Record(index + 1, list(map(as_typed, row))))
    doubts += _fill_merged(records, merged or [])
    return _Sheet(chosen, names, _without_margin(records), doubts, summed_up, others)


def _holding_tables(sheets: dict[str, Any]) -> list[str]:
    """A sheet of notes can hold a few numbers, too."""
    amounts = {}
    for name, sheet in sheets.items():
        check_size((sheet.total_height + 1) * (sheet.total_width + 1))
        rows = sheet.to_python(nrows=200)
        amounts[name] = sum(is_number(as_typed(cell)) for row in rows for cell in row[:200])
    enough = min(max(amounts.values()) / 2, 30)
    return [name for name, amount in amounts.items() if amount and amount >= enough]


def _fill_merged(records: list[Record], spans: list[Span]) -> list[str]:
    """A row that holds nothing else is a title or a gap, and stays so. Returns the doubts."""
    from xlsxwriter.utility import xl_range

    repeated = []
    spread = []
    for (top, left), (bottom, right) in spans:
        if top >= len(records) or not (value := "".join(records[top].cells[left : left + 1])).strip():
            continue
        rows = [r.cells for r in records[top : bottom + 1] if any(r.cells[:left] + r.cells[right + 1 :])]
        if rows and is_number(value):
            address = xl_range(top, left, bottom, right)
            if right > left:
                spread.append(address)
                continue
            repeated.append(address)
        for cells in rows:
            cells[left : right + 1] = [value] * len(cells[left : right + 1])
    kinds = (
        (repeated, "A number in merged cells was repeated in each row, though it may be one measurement"),
        (spread, "A number merged across columns was read in its first cell only"),
    )
    return [f"{words}: {listed(addresses)}." for addresses, words in kinds if addresses]


def _without_margin(records: list[Record]) -> list[Record]:
    """The columns left of the table go, but a title that stands there is kept."""
    margin = min(
        (
            next(j for j, cell in enumerate(r.cells) if cell.strip())
            for r in records
            if r.used > 1 and any(map(is_number, r.cells))
        ),
        default=0,
    )
    return [
        Record(r.line, r.cells[margin:] if r.used > margin else r.cells[: len(r.cells) - margin])
        for r in records
    ]


def as_typed(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, str):
        return Text(cell) if cell.rstrip()[-4:-3] == "." and is_number(cell) else cell
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return str(cell)


FORMAT = Format(
    title="Workbooks",
    suffixes=(".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    read=read,
    options=("decimal", "header", "transpose", "arrangement", "below_limit"),
    grid=grid,
    recognises=recognises,
)
