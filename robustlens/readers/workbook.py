"""Excel and OpenDocument workbooks."""

import datetime
import re
import zipfile
from dataclasses import replace
from pathlib import Path

from algorithms import InputError
from algorithms.progress import Reporter
from robustlens.data.source import ReadOptions
from robustlens.readers.format import Format
from robustlens.readers.reading import Reading, check_sheet, check_size, refusing_damage
from robustlens.readers.text.cells import is_number
from robustlens.readers.text.records import from_records
from robustlens.readers.text.structure import Record
from robustlens.wording import listed

MOST_UNPACKED_BYTES = 3_000_000_000
_ADDRESS = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d+)"[^>/]*>')


def read(path: Path, options: ReadOptions, progress: Reporter) -> Reading:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    check_unpacked_size(path, progress)
    with path.open("rb") as file, refusing_damage("a workbook"), CalamineWorkbook.from_filelike(file) as book:
        sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        names = tuple(each.name for each in sheets)
        check_sheet(options.sheet, names)
        visible = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
        grids = {}
        for name in [options.sheet] if options.sheet else visible:
            sheet = book.get_sheet_by_name(name)
            check_size((sheet.total_height + 1) * (sheet.total_width + 1))
            grids[name] = sheet.to_python(skip_empty_area=False)
    # A sheet of notes can hold a few numbers, too.
    amounts = {
        name: sum(is_number(as_typed(cell)) for row in rows[:200] for cell in row[:200])
        for name, rows in grids.items()
    }
    tables = [
        name for name, amount in amounts.items() if amount and amount >= min(max(amounts.values()) / 2, 30)
    ]
    if not grids:
        raise InputError("It has no visible sheet.")
    chosen = (tables or list(grids))[0]
    records = []
    for index, row in enumerate(grids[chosen]):
        if index % 1000 == 0:
            progress.step(index, len(grids[chosen]))
        records.append(Record(index + 1, list(map(as_typed, row))))
    margin = min(
        (
            next(j for j, cell in enumerate(r.cells) if cell.strip())
            for r in records
            if r.used > 1 and any(map(is_number, r.cells))
        ),
        default=0,
    )
    records = [
        Record(r.line, r.cells[margin:] if r.used > margin else r.cells[: len(r.cells) - margin])
        for r in records
    ]
    reading = from_records(records, options, "", progress)
    others = [f"Sheet {chosen} was read. {listed(tables[1:])} also holds numbers."] if len(tables) > 1 else []
    return replace(reading, sheets=names, sheet=chosen, doubts=(*others, *reading.doubts))


def as_typed(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return str(cell)


def check_unpacked_size(path: Path, progress: Reporter) -> None:
    """The library holds a sheet as a full rectangle, so even one far-off cell could exhaust the memory."""
    if not zipfile.is_zipfile(path):
        return
    with refusing_damage("a workbook"):
        archive = zipfile.ZipFile(path)
    with archive:
        if (size := sum(member.file_size for member in archive.infolist())) > MOST_UNPACKED_BYTES:
            raise InputError(
                f"It unpacks to {size / 1e9:.1f} GB, and the limit is {MOST_UNPACKED_BYTES / 1e9:.0f} GB."
            )
        for name in archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                rows = columns = 0
                with refusing_damage("a workbook"), archive.open(name) as sheet:
                    while chunk := sheet.read(1 << 20):
                        addresses = _ADDRESS.findall(chunk) or [(b"A", b"1")]
                        rows = max(rows, int(addresses[-1][1]))
                        columns = max(columns, *map(_column_number, {letters for letters, _ in addresses}))
                        check_size(rows * columns, "Delete the cells that lie far outside the table.")
        progress.step(0, 0)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))


FORMAT = Format(
    title="Workbooks",
    suffixes=(".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    read=read,
    options=("decimal", "header", "transpose", "below_limit"),
)
