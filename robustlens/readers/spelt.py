"""The text of Parquet files and DataFrames, read as the cells of a text file are."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.data.dataset import is_named_like_id, spelling
from robustlens.data.source import ReadOptions
from robustlens.data.table import as_text
from robustlens.readers.text.builder import HEAD_RECORDS, are_codes
from robustlens.readers.text.cells import Kind, is_number
from robustlens.readers.text.numbers import NumberReader


def cell_text(value: object) -> str:
    """As a text file would have it."""
    if isinstance(value, str):
        return value.strip()
    return "" if value is None else as_text(value)


class SpeltNumbers:
    """Columns such as "1.5", "<0.5", "n.d.". The first piece of a table settles which they are."""

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._wanted = set(map(spelling, options.variables))
        self._names: list[str] = []
        self._numeric: list[int] = []
        self._reader: NumberReader | None = None
        self._is_settled = False

    @property
    def question(self) -> str:
        return self._reader.question if self._reader else ""

    def is_wanted(self, name: str) -> bool:
        return bool(self._wanted) and spelling(name) in self._wanted

    def move(self, names: Sequence[str], numbers: dict[str, Array], text: dict[str, Array]) -> list[str]:
        """From `text` to `numbers`, those of `names` that are numeric. The notes cover the pieces so far."""
        is_first = not self._is_settled
        self._is_settled = True
        if is_first:
            self._names = [n for n in names if self.is_wanted(n) or _spells_numbers(n, text[n])]
        if not self._names:
            return []
        cells = np.column_stack([text[name] for name in self._names])
        self._reader = self._reader or NumberReader(cells[:HEAD_RECORDS], self._names, self._options, "")
        values = self._reader.read(cells, np.arange(len(self._names)))
        if is_first:
            self._numeric = self._numeric_among(values, self._reader.counts[Kind.WORD])
        for j in self._numeric:
            numbers[self._names[j]] = values[:, j]
            del text[self._names[j]]
        notes, doubts = self._reader.remarks(values[:, self._numeric], self._numeric, ())
        return [*doubts, *notes]

    def _numeric_among(self, values: Array, words: Counter[int]) -> list[int]:
        present = np.count_nonzero(~np.isnan(values), axis=0)
        return [j for j, name in enumerate(self._names) if self.is_wanted(name) or present[j] > words[j]]


def _spells_numbers(name: str, cells: Array) -> bool:
    head = cells[cells != ""][:HEAD_RECORDS].tolist()
    return any(map(is_number, head)) and not is_named_like_id(name) and not are_codes("\0".join(head))
