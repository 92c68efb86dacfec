"""What can be exported, and where it goes. Each file that a command writes holds one thing."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from algorithms import InputError
from robustlens.data.source import MODEL, PROJECT
from robustlens.exports.results import LOADINGS_FILE, MODEL_FILE, SAMPLES_FILE, SUMMARY_FILE

Export = tuple[str, Path]  # what, and where

TABLES = (".csv", ".tsv", ".xlsx")
REPORTS = (".html", ".pdf")
FIGURES = (".png", ".svg", ".pdf", ".tiff", ".tif")
# What can be exported of a run, and as which kinds of file. Without a name, the kind decides.
EXPORTS: dict[str, tuple[str, ...]] = {
    "results": TABLES,
    "report": REPORTS,
    "project": (PROJECT,),
    "model": (MODEL,),
    "edited": TABLES,
    "cleaned": TABLES,
    "included": TABLES,
    "corrected": TABLES,
    "suspects": TABLES,
    "edits": TABLES,
    "exclusions": TABLES,
    "prepared": TABLES,
    "calibration": TABLES,
    **dict.fromkeys(("map", "scores", "scree", "loadings", "cells", "chart", "positions"), FIGURES),
}


def export_target(text: str) -> Export:
    """What [WHAT=]FILE asks for, and where."""
    what, equals, name = text.partition("=")
    named = bool(equals) and what in EXPORTS
    path = Path(name if named else text)
    kinds = {what: EXPORTS[what]} if named else EXPORTS
    for what, suffixes in kinds.items():
        if path.suffix.lower() in suffixes:
            return what, path
    allowed = dict.fromkeys(suffix for suffixes in kinds.values() for suffix in suffixes)
    raise InputError(f"{path} must end in one of {', '.join(allowed)}")


def distinct_exports(exports: Iterable[Export], out: Path | None, with_model: bool) -> list[Export]:
    """Refuse two things for one file, counting the result files in `out`. A repeat is left out."""
    taken = {}
    if out is not None:
        contents = {SAMPLES_FILE: "results", LOADINGS_FILE: "table of loadings", SUMMARY_FILE: "summary"}
        if with_model:
            contents[MODEL_FILE] = "model"
        taken = {_place(out / name): what for name, what in contents.items()}
    distinct = []
    for what, path in exports:
        place = _place(path)
        if place not in taken:
            taken[place] = what
            distinct.append((what, path))
        elif taken[place] != what:
            raise InputError(
                f"{path} cannot hold both the {taken[place]} and the {what} export. Choose another name."
            )
    return distinct


def _place(path: Path) -> str:
    """The same for every spelling of a file that need not exist yet."""
    place = str(Path(os.path.realpath(path.parent), path.name))  # `resolve` raises on a loop of links
    # The disks of Windows and macOS ignore case, as a rule.
    return place.casefold() if sys.platform in ("win32", "darwin") else place
