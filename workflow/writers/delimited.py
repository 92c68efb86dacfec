"""Tables as delimited text that is safe to open in a spreadsheet."""

import re
from collections.abc import Iterable
from typing import BinaryIO

import pandas as pd

# A spreadsheet runs text that begins so, unless it is a plain number.
_FORMULA = re.compile(r"(?![-+][\d.]+(?:[eE][-+]?\d+)?\Z)(?:\s*[=+\-@]|[\t\r])")


def guarded(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def write_delimited(
    file: BinaryIO, frames: Iterable[pd.DataFrame], separator: str = ",", header: bool = True
) -> None:
    for frame in frames:
        safe = frame.copy(deep=False)
        for name in frame.select_dtypes(exclude="number"):
            safe[name] = frame[name].map(guarded)
        names = [guarded(name) for name in frame.columns] if header else False
        file.write(safe.to_csv(sep=separator, header=names, index=False, lineterminator="\r\n").encode())
        header = False
