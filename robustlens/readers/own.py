"""Knowing our own results again, so that they are never taken for samples."""

from codecs import BOM_UTF8
from contextlib import suppress
from pathlib import Path

SOFTWARE = "RobustLens"  # which a figure names as its maker
RESULT_FILES = ("samples.csv", "loadings.csv", "summary.json", "model.rlmodel")
SAMPLES_BEGIN = b"row,label,verdict,outlier,"


def is_result_file(path: Path) -> bool:
    if path.name in RESULT_FILES:
        with suppress(OSError), path.with_name(RESULT_FILES[0]).open("rb") as samples:
            return samples.read(64).removeprefix(BOM_UTF8).startswith(SAMPLES_BEGIN)
    return False
