"""The kinds of file that can be read. All are imported at the start, so each imports its library late."""

from collections.abc import Iterable
from pathlib import Path

from robustlens.readers import envi, matrices, parquet, workbook
from robustlens.readers.format import Format
from robustlens.readers.instruments import jcamp_dx, omnic, opus, spc, wire
from robustlens.readers.text import arff, delimited

FORMATS = [
    delimited.FORMAT,
    arff.FORMAT,
    workbook.FORMAT,
    matrices.FORMAT,
    parquet.FORMAT,
    jcamp_dx.FORMAT,
    spc.FORMAT,
    opus.FORMAT,
    omnic.FORMAT,
    wire.FORMAT,
    envi.FORMAT,
]
PICTURES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".gif", ".pgm", ".ppm", ".pbm", ".webp")


def known_suffixes() -> list[str]:
    return list(dict.fromkeys(suffix for each in FORMATS for suffix in each.suffixes))


def companions_of(files: Iterable[Path]) -> list[Path]:
    finders = [each.companions for each in FORMATS if each.companions]
    return [found for file in files for find in finders for found in find(file)]


def format_claiming(file: Path) -> Format | None:
    by_content = (each for each in FORMATS if each.recognises and each.recognises(file))
    by_suffix = (each for each in FORMATS if file.suffix.lower() in each.suffixes)
    misnamed = delimited.FORMAT if workbook.is_misnamed_text(file) else None
    return next(by_content, None) or misnamed or next(by_suffix, None)
