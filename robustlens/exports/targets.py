"""Each file that a command writes holds one thing."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from algorithms import InputError
from robustlens.exports.results import LOADINGS_FILE, MODEL_FILE, SAMPLES_FILE, SUMMARY_FILE

Export = tuple[str, Path]  # what, and where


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
