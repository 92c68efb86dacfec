"""Turning columns of typed cells into numbers, and keeping count of all that was not plain."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.data.source import ReadOptions
from robustlens.readers.text.cells import USUAL_MARKERS, Cell, Kind, Text, read_cell
from robustlens.wording import listed, shortened

SHARE_OF_LIMIT = {"half": 0.5, "limit": 1.0, "zero": 0.0, "missing": np.nan}
BECAME = {"half": "half the limit", "limit": "the limit", "zero": "zero", "missing": "missing"}
EITHER_MARK = "may have a decimal mark or a thousands separator"
MOST_EXAMINED = 100_000
# pandas holds the interpreter while it converts, and the window waits as long.
CELLS_IN_A_CALL = 20_000
_SWAP_MARKS = str.maketrans(".,", "_.")


class NumberReader:
    """The decimal mark is settled from a sample: by each column's own cells, else by the whole file's."""

    def __init__(self, sample: Array, names: Sequence[str], options: ReadOptions, separator: str) -> None:
        self._names = names
        self._options = options
        self._typed = bool(separator)
        self.comma = np.full(len(names), options.decimal == "comma")
        self.counts: dict[Kind, Counter[int]] = defaultdict(Counter)
        self.question = ""
        self.doubts: list[str] = []
        self._examples: dict[tuple[Kind, int], str] = {}  # the first of each kind in each column
        self._against: dict[int, str] = {}  # a cell with the other mark, by column
        self._grouped: dict[int, tuple[str, float]] = {}
        self._unsettled = False  # semicolons, and no mark in the sample: a later comma is a decimal one
        self._late = ""
        if options.decimal == "auto":
            self._settle_marks(sample, separator)
        elif "decimal" in options.remembered:
            self._weigh_remembered_mark(sample, separator)

    def _weigh_remembered_mark(self, sample: Array, separator: str) -> None:
        """A model's mark settles only what the file leaves open."""
        remembered = self.comma
        self.comma = np.zeros_like(remembered)
        self._settle_marks(sample, separator)
        texts = sample.ravel()[:MOST_EXAMINED].tolist()
        cells = [read_cell(text) for text in texts]
        shows_mark = any((cell.point is None) != (cell.comma is None) for cell in cells)
        unsure = [text.strip() for text, cell in zip(texts, cells, strict=True) if cell.is_ambiguous]
        # In a workbook, or between commas, a point needs no evidence.
        shows_mark |= separator in ("", ",") and any("." in text for text in unsure)
        if shows_mark and not self.question:
            return
        disagrees = bool(unsure) and not self.question and (self.comma != remembered).any()
        self.comma = remembered
        self.doubts = []
        self._unsettled = False
        self.question = ""
        if disagrees:
            self.question = (
                f"{unsure[0]} may have a decimal mark or a thousands separator, "
                f"since the model's data had a decimal {self._options.decimal}."
            )

    def _settle_marks(self, sample: Array, separator: str) -> None:
        has_commas = any("," in "".join(cells.tolist()) for cells in sample)
        if not has_commas and separator != ";":
            return
        points, commas, unsure = _count_marks(sample, len(self._names))
        # In a workbook, or between commas, a point needs no evidence.
        trusts_points = separator in ("", ",") and any("." in text for text in unsure.values())
        for_point = points.sum() or int(trusts_points)
        for_comma = commas.sum()
        if for_point or for_comma:
            usually_comma = bool(for_comma > for_point)
        else:
            usually_comma = separator == ";" and has_commas
            self._unsettled = separator == ";" and not unsure
        self.comma = np.where(points == commas, usually_comma, commas > points)
        undecided = [column for column in unsure if points[column] == commas[column]]
        if undecided and bool(for_point) == bool(for_comma):
            self._query_mark(undecided, unsure, separator, usually_comma)

    def _query_mark(
        self, undecided: list[int], unsure: dict[int, str], separator: str, usually_comma: bool
    ) -> None:
        """Ask or warn about a cell like 1,234, which neither its column nor the file explains."""
        column = next((column for column in undecided if "," in unsure[column]), undecided[0])
        text = unsure[column]
        words = f"{text} in column {self._names[column]} {EITHER_MARK}."
        if "," in text and (separator != ";" or any("." in each for each in unsure.values())):
            self.question = words
        elif "," in text or separator == ";" or usually_comma:
            self.doubts.append(f"{words} It was read with a decimal {'comma' if usually_comma else 'point'}.")

    def read(self, cells: Array, columns: Array) -> Array:
        """`cells` holds strings, in the given columns."""
        return self.read_marked(cells, columns)[0]

    def read_marked(self, cells: Array, columns: Array) -> tuple[Array, Array]:
        """The numbers, and a mask of the cells that were neither empty nor plain numbers."""
        import pandas as pd

        plain = cells
        comma = self.comma[columns]
        if comma.any():
            plain = cells.copy()
            swapped = "\0".join(cells[:, comma].ravel().tolist()).translate(_SWAP_MARKS).split("\0")
            plain[:, comma] = np.array(swapped, dtype=object).reshape(len(cells), -1)
        parts = np.array_split(plain.ravel(), 1 + plain.size // CELLS_IN_A_CALL)
        values = np.concatenate([pd.to_numeric(part, errors="coerce") for part in parts], dtype=float)
        values = values.reshape(cells.shape)
        odd = ~np.isfinite(values)
        odd[odd] = cells[odd] != ""
        for row, place in np.argwhere(odd).tolist():
            values[row, place] = self._odd(cells[row, place], int(columns[place]))
        return values, odd

    def _odd(self, text: str, column: int) -> float:
        cell = read_cell(text)
        if text.strip() in USUAL_MARKERS:  # as plain as an empty cell; the fit counts both
            return np.nan
        self.counts[cell.kind][column] += 1
        self._examples.setdefault((cell.kind, column), text)
        if cell.kind < Kind.NUMBER:
            return np.nan
        value = self._value(cell, text, column)
        if cell.percent and self._options.whole_percent:
            value = float(f"{value * 100:.15g}")
        return value * SHARE_OF_LIMIT[self._options.below_limit] if cell.kind is Kind.BELOW else value

    def _value(self, cell: Cell, text: str, column: int) -> float:
        if self._unsettled and "," in text and cell.comma is not None:
            if cell.is_ambiguous and not self._late:
                self._late = f"{text.strip()} in column {self._names[column]}"
            return cell.comma
        is_typed = (
            self._typed or isinstance(text, Text) or "," in text
        )  # a workbook's own numbers have points
        comma = self.comma[column] and is_typed
        value, other = (cell.comma, cell.point) if comma else (cell.point, cell.comma)
        if value is None:
            self._against.setdefault(column, text.strip())
            assert other is not None
            return other
        if other is not None and abs(value) > abs(other):
            self._grouped.setdefault(column, (text.strip(), other))
        return value

    def remarks(
        self, numbers: Array, columns: list[int], also_text: Iterable[int]
    ) -> tuple[list[str], list[str]]:
        """Notes and doubts on the columns that turned out numeric. One that is also text has lost nothing."""
        kept = set(columns).difference(also_text)
        notes = self._notes_on_kinds(kept)
        if mixed := [f"{self._names[j]} ({text})" for j, text in self._against.items() if j in kept]:
            notes.append(
                f"Decimal points and commas are mixed in {listed(mixed)}. Both were read as decimal marks."
            )
        doubts = list(self.doubts)
        if self._late:
            doubts.append(f"{self._late} {EITHER_MARK}. It was read with a decimal comma.")
        if not self._options.whole_percent:
            doubts += self._doubts_on_percentages(numbers, columns, kept)
        if self._options.decimal == "auto":
            doubts += self._doubts_on_thousands(numbers, columns, kept)
        return notes, doubts

    def _notes_on_kinds(self, kept: set[int]) -> list[str]:
        notes = []
        percent = (
            "Per cent signs were dropped, so 12% is 12, as when this older model was fitted"
            if self._options.whole_percent
            else "Percentages became fractions, so 12% is 0.12"
        )
        below = f"Values below a detection limit became {BECAME[self._options.below_limit]}"
        for kind, what in (
            (Kind.BELOW, below),
            (Kind.ABOVE, "Values above a limit became that limit"),
            (Kind.MARKER, "Markers of no value became missing"),
            (Kind.WORD, "Text among numbers became missing"),
            (Kind.PERCENT, percent),
        ):
            if found := [j for j in self.counts[kind] if j in kept]:
                counts = listed(f"{self._names[j]} ({self.counts[kind][j]:,})" for j in found)
                examples = dict.fromkeys(shortened(self._examples[kind, j], 20) for j in found[:8])
                notes.append(f"{what}, in {counts}. For example: {'; '.join(examples)}")
        return notes

    def _doubts_on_percentages(self, numbers: Array, columns: list[int], kept: set[int]) -> Iterator[str]:
        for column in kept.intersection(self.counts[Kind.PERCENT]):
            present = np.count_nonzero(~np.isnan(numbers[:, columns.index(column)]))
            if present > sum(self.counts[kind][column] for kind in (Kind.PERCENT, Kind.BELOW, Kind.ABOVE)):
                yield f"Only some values of {self._names[column]} had a % sign, and were divided by 100."

    def _doubts_on_thousands(self, numbers: Array, columns: list[int], kept: set[int]) -> Iterator[str]:
        for column, (text, as_decimal) in self._grouped.items():
            if column in kept:
                sizes = np.abs(numbers[:, columns.index(column)])
                if column in self._against or np.nanmedian(sizes) < 30 * abs(as_decimal):
                    yield f"{text} in column {self._names[column]} was read with a thousands separator."


def _count_marks(sample: Array, width: int) -> tuple[Array, Array, dict[int, str]]:
    """By column: the cells that need a decimal point, those that need a comma, and one that takes either."""
    points = np.zeros(width)
    commas = np.zeros(width)
    unsure = {}
    rows = max(3, MOST_EXAMINED // max(sample.shape[1], 1))
    for (_, column), text in np.ndenumerate(sample[:rows]):
        cell = read_cell(text)
        points[column] += cell.point is not None and cell.comma is None
        commas[column] += cell.comma is not None and cell.point is None
        if cell.is_ambiguous:
            unsure[column] = text.strip()
    return points, commas, unsure
