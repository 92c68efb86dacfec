"""Numbers for columns that were read as text, since no model then needed them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from robustlens.data.columns import has_decimal_commas
from robustlens.data.table import Table
from robustlens.readers.text.builder import HEAD_RECORDS
from robustlens.readers.text.cells import Kind
from robustlens.readers.text.numbers import NumberReader


def with_numbers(table: Table, names: Sequence[str]) -> Table:
    """Columns of words, and numbers whose decimal mark is in doubt, stay as they are."""
    if not names:
        return table
    cells = np.column_stack([table.text[name] for name in names])
    options = table.origin.options
    if has_decimal_commas(table):
        reader = NumberReader(cells[:HEAD_RECORDS], names, replace(options, decimal="comma"), ";")
    else:
        reader = NumberReader(cells[:HEAD_RECORDS], names, options, ",")
    values = reader.read(cells, np.arange(len(names)))
    if reader.question:
        return table
    present = np.count_nonzero(~np.isnan(values), axis=0)
    numeric = [j for j in range(len(names)) if present[j] >= reader.counts[Kind.WORD][j]]
    notes, doubts = reader.remarks(values[:, numeric], numeric, ())
    return replace(
        table,
        numeric=(*table.numeric, *(names[j] for j in numeric)),
        numbers=np.hstack([table.numbers, values[:, numeric]]),
        notes=(*table.notes, *doubts, *notes),
    )
