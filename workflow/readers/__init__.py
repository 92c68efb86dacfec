"""From files to tables."""

from pathlib import Path

import numpy as np
import pandas as pd

from algorithms import InputError
from workflow.dataset import is_axis
from workflow.table import Table, text_array


def read_table(path: Path) -> Table:
    """Read a clean CSV or TSV file."""
    try:
        separator = "\t" if b"\t" in path.read_bytes().partition(b"\n")[0] else ","
        cells = pd.read_csv(path, sep=separator, header=None, dtype=str, keep_default_na=False)
    except pd.errors.EmptyDataError:
        raise InputError(f"{path.name} is empty.") from None
    except ValueError as error:
        raise InputError(f"{path.name} cannot be read as a table: {error}") from None
    first = pd.to_numeric(cells.iloc[0], errors="coerce").dropna().to_numpy()
    if is_axis(first) or len(first) == 0:
        cells = cells[1:].set_axis(cells.iloc[0], axis=1)
    else:
        cells.columns = [f"V{index + 1}" for index in cells.columns]
    if cells.empty:
        raise InputError(f"{path.name} has a header but no data.")
    numbers = cells.apply(pd.to_numeric, errors="coerce")
    numeric = numbers.notna().mean() > 0.5
    return Table(
        name=path.name,
        columns=tuple(cells.columns),
        numeric=tuple(cells.columns[numeric]),
        numbers=np.ascontiguousarray(numbers.loc[:, numeric], dtype=float),
        text={name: text_array(cells[name]) for name in cells.columns[~numeric]},
    )
