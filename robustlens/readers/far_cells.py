"""Cells far outside a sheet's table. The library holds a full rectangle, so one could exhaust the memory."""

import re
import zipfile
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO
from xml.etree import ElementTree

import numpy as np

from algorithms import InputError
from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.readers.reading import check_size

MOST_UNPACKED_BYTES = 3_000_000_000
MOST_REWRITTEN_BYTES = 300_000_000
# Of the empty cells in a rectangle that is nearly all empty.
HARMLESS_CELLS = 200_000
MOST_EMPTY_CELLS = 20_000_000
FAR_ROWS = 1000
FAR_COLUMNS = 100
REMEDY = "Delete the cells that lie far outside the table."
_ADDRESS = re.compile(rb'<(?:\w+:)?c (?:[^>]*? )??r="([A-Z]{1,3})(\d+)"[^>/]*>')
_CELL = re.compile(_ADDRESS.pattern + rb".*?</(?:\w+:)?c>", re.DOTALL)


def without_far_cells(path: Path, progress: Reporter) -> tuple[IO[bytes], dict[str, list[str]]]:
    """The workbook, opened, and the addresses of the cells that were taken out of each sheet."""
    if not zipfile.is_zipfile(path):
        return path.open("rb"), {}
    with zipfile.ZipFile(path) as archive:
        if (size := sum(member.file_size for member in archive.infolist())) > MOST_UNPACKED_BYTES:
            raise InputError(
                f"It unpacks to {size / 1e9:.1f} GB, and the limit is {MOST_UNPACKED_BYTES / 1e9:.0f} GB."
            )
        trimmed = {}
        far = {}
        for member in archive.namelist():
            if not re.fullmatch(r"xl/worksheets/[^/]+\.xml", member):
                continue
            with archive.open(member) as sheet:
                filled, area = _extent(sheet, progress)
            if area > max(HARMLESS_CELLS, 20 * filled) and size <= MOST_REWRITTEN_BYTES:
                trimmed[member], far[_sheet_name(archive, member)] = _trimmed(archive.read(member))
                filled, area = _extent(BytesIO(trimmed[member]), progress)
            check_size(area, REMEDY)
            if area > max(MOST_EMPTY_CELLS, 20 * filled):
                raise InputError(f"A sheet spreads {filled:,} values over {area:,} cells. {REMEDY}")
        if not any(far.values()):
            return path.open("rb"), {}
        with zipfile.ZipFile(copy := BytesIO(), "w") as target:
            for member in archive.namelist():
                target.writestr(member, trimmed.get(member) or archive.read(member))
    copy.seek(0)
    return copy, far


def _extent(sheet: IO[bytes], progress: Reporter) -> tuple[int, int]:
    """The number of cells that hold something, and of those from A1 to the last."""
    filled = rows = columns = 0
    rest = b""
    while chunk := sheet.read(1 << 20):
        progress.step(0, 0)
        text, _, rest = (rest[-1000:] + chunk).rpartition(b">")
        if addresses := _ADDRESS.findall(text + b">"):
            filled = filled + len(addresses)
            rows = max(rows, int(addresses[-1][1]))
            columns = max(columns, *map(_column_number, {letters for letters, _ in addresses}))
    return filled, rows * columns


def _trimmed(sheet: bytes) -> tuple[bytes, list[str]]:
    addresses = _ADDRESS.findall(sheet)
    rows = np.array([int(row) for _, row in addresses])
    columns = np.array([_column_number(letters) for letters, _ in addresses])
    beyond = (rows > _table_end(rows, FAR_ROWS)) | (columns > _table_end(columns, FAR_COLUMNS))
    if beyond.mean() > 0.1:  # too many to be strays
        return sheet, []
    far = dict.fromkeys(addresses[index] for index in np.flatnonzero(beyond))
    kept = _CELL.sub(lambda cell: b"" if cell.groups() in far else cell[0], sheet)
    return kept, [b"".join(address).decode() for address in far]


def _table_end(places: Array, gap: int) -> int:
    """The first wide gap after most of the cells."""
    later = np.unique(places[places >= np.sort(places)[len(places) // 2]])
    return int(later[np.argmax(np.diff(later, append=np.inf) > gap)])


def _sheet_name(archive: zipfile.ZipFile, member: str) -> str:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    file = PurePosixPath(member).name
    ids = {link.get("Id") for link in links if PurePosixPath(link.get("Target", "")).name == file}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        if any(key.endswith("}id") and value in ids for key, value in sheet.items()):
            return sheet.get("name", "")
    return ""


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))
