"""Weka's ARFF: a list of attributes, then the rows, in full or sparse."""

import gzip
import re
import zlib
from dataclasses import replace
from pathlib import Path

from algorithms import InputError
from algorithms.progress import Reporter
from robustlens.data.source import ReadOptions
from robustlens.readers.format import Format
from robustlens.readers.reading import Reading, check_size
from robustlens.readers.text.opening import is_gzip, opened
from robustlens.readers.text.records import from_records
from robustlens.readers.text.structure import Record

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"(?i)@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S.*)")
_VALUE = re.compile(rf"{_QUOTED}|%.*|[{{}}]|[^\s,{{}}%]+")
_START = re.compile(rb"(?i)(?:\xef\xbb\xbf)?(?:\s|%[^\r\n]*+)*+@relation\s")


def recognises(path: Path) -> bool:
    if not path.is_file():
        return False
    with gzip.open(path) if is_gzip(path) else path.open("rb") as file:
        try:
            return bool(_START.match(file.read(1 << 16)))
        except (gzip.BadGzipFile, EOFError, zlib.error):  # the reader of text names the damage
            return False


def read(path: Path, options: ReadOptions, progress: Reporter) -> Reading:
    names: list[str] = []
    zeros: list[str] = []  # what a sparse row means by leaving a value out
    labels: set[int] = set()
    records: list[Record] = []
    is_weighted = False
    with opened(path, options) as (file, _, notes):
        for number, line in enumerate(map(str.strip, file), 1):
            if not line or line.startswith("%"):
                continue
            if records:
                values, has_weight = _row(line)
                is_weighted |= has_weight
                records.append(Record(number, _cells(values, number, zeros)))
                if len(records) % 1000 == 0:
                    check_size(len(records) * len(names))
                    progress.step(0, 0)
            elif attribute := _ATTRIBUTE.match(line):
                kind = attribute[2]
                if kind.lower().startswith("relational"):
                    raise InputError(
                        f"Line {number} declares a table within the table, which cannot be read."
                    )
                if is_label := not kind.lower().startswith(("numeric", "real", "integer")):
                    labels.add(len(names))
                names.append(_unquoted(attribute[1]))
                levels = _VALUE.findall(kind)[1:] if kind.startswith("{") else []
                zeros.append(_unquoted(levels[0]) if levels else "" if is_label else "0")
            elif line.lower().startswith("@data") and names:
                records.append(Record(number, names))
            elif not line.lower().startswith("@relation"):
                raise InputError(f"Line {number} is no declaration of ARFF, but stands before @data.")
    if not records:
        raise InputError("It has no @data line, so it holds no samples.")
    if is_weighted:
        notes.append("The weights of its rows are not used: every sample counts once.")
    options = replace(options, header=records[0].line, decimal="point")
    reading = from_records(records, options, ",", progress, labels=labels)
    return replace(reading, table=replace(reading.table, notes=(*notes, *reading.table.notes)))


def _row(line: str) -> tuple[list[str], bool]:
    """Its words without any comment or weight, and whether it had a weight."""
    values = [value for value in _VALUE.findall(line) if not value.startswith("%")]
    if values[-3::2] == ["{", "}"] and len(values) > 3:
        return values[:-3], True
    return values, False


def _cells(values: list[str], number: int, zeros: list[str]) -> list[str]:
    if values[:1] == ["{"] and values[-1] == "}":
        places = values[1:-1:2]
        cells = list(zeros)
        if len(values) % 2 or not all(each.isdecimal() and float(each) < len(zeros) for each in places):
            raise InputError(f"Line {number} is no sparse row of {len(zeros)} attributes.")
        for place, value in zip(places, values[2:-1:2], strict=True):
            cells[int(place)] = _unquoted(value)
        return cells
    if len(values) != len(zeros):
        raise InputError(f"Line {number} has {len(values)} values, for {len(zeros)} attributes.")
    return list(map(_unquoted, values))


def _unquoted(value: str) -> str:
    if value[0] in "'\"":
        return re.sub(r"\\([\\'\"%])", r"\1", value[1:-1])
    return "" if value == "?" else value


FORMAT = Format(title="ARFF", suffixes=(".arff",), read=read, options=("encoding",), recognises=recognises)
