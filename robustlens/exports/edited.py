"""The input's table with only the changes that the user asked for, and an account of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.data.dataset import Dataset
from robustlens.data.typed import MOST_TYPED
from robustlens.exports.tables import deeds, notes_sheet
from robustlens.recipe import Recipe
from robustlens.results.run import Run
from robustlens.wording import counted
from robustlens.writers.corrections import (
    COLOR_KEY,
    Batch,
    Changes,
    changed_sheet,
    changes_sheet,
    differences,
)
from robustlens.writers.sheets import Sheet, input_sheet, spelt_columns
from robustlens.writers.spelling import is_plain, typed_column


@dataclass(frozen=True, eq=False)
class EditedTable:
    dataset: Dataset
    recipe: Recipe
    rows: Array  # rising
    changed: Changes
    as_numbers: bool  # as they were analysed: <0.05 is 0.025, and a missing code is empty

    @staticmethod
    def of(
        dataset: Dataset, recipe: Recipe, rows: Array, guesses: Sequence[Batch] = (), as_numbers: bool = False
    ) -> "EditedTable":
        """`guesses` are the model's values for cells that the user wants replaced or filled."""
        changed = differences(dataset, recipe, rows, guesses, without_codes=as_numbers)
        return EditedTable(dataset, recipe, rows, changed, as_numbers)

    @staticmethod
    def whole(run: Run) -> "EditedTable":
        """Every row, with the edits alone."""
        return EditedTable.of(run.dataset, run.recipe, np.arange(len(run)))

    def sheets(self, suffix: str, account: list[str]) -> dict[str, Sheet]:
        """For a file of that kind."""
        plain = input_sheet(self.dataset.table, self.rows, spelt_columns(self.dataset))
        typed = self._typed(plain, in_workbook=suffix == ".xlsx")
        sheets: dict[str, Sheet] = {
            "samples": changed_sheet(self.dataset.table, typed, self.rows, self.changed)
        }
        if len(self.changed.rows):
            sheets["changes"] = changes_sheet(self.dataset, self.recipe.edits, self.changed)
            account = [*account, COLOR_KEY]
        return sheets | notes_sheet(self.dataset.table, account)

    def _typed(self, plain: Sheet, in_workbook: bool) -> Sheet:
        """A workbook gets numbers where it can, since its sums skip text."""
        table = self.dataset.table
        spelt = spelt_columns(self.dataset)
        names = spelt if self.as_numbers else [name for name in table.numeric if name not in table.text]
        places = {name: place for place, name in enumerate(table.columns)}

        def cells(piece: slice) -> list[Array]:
            rows = self.rows[piece]
            values = plain.cells(piece)
            for name, texts in zip(names, table.typed_cells(names, rows).T, strict=True):
                plain_as_numbers = in_workbook and name not in spelt
                values[:, places[name]] = typed_column(texts, table.column(name)[rows], plain_as_numbers)
            return [values]

        return Sheet(plain.headings, plain.length, cells, plain.units)

    def account(self, progress: Reporter) -> list[str]:
        """It begins with how many cells differ from the file."""
        converted = self._converted(progress) if self.as_numbers else 0
        differing = len(self.changed.rows) + converted
        verb = "differs" if differing == 1 else "differ"
        said = [f"{counted(differing, 'cell') if differing else 'No cells'} {verb} from the file."]
        if len(self.changed.rows):
            said += deeds(self.changed)
        if converted:
            said.append(
                f"Text such as <0.05 or n.d. became a number or a gap in {counted(converted, 'cell')}."
            )
        return said if self.as_numbers else said + self._respellings()

    def _converted(self, progress: Reporter) -> int:
        """How many of the unchanged cells lose a text that is no plain number."""
        table = self.dataset.table
        if not table.typed:
            return 0
        worded = {*table.text, *spelt_columns(self.dataset)}
        names = [name for name in table.numeric if name not in worded]
        pieces = input_sheet(table, self.rows).slices(progress)
        texts = (table.typed_cells(names, self.rows[piece]).ravel().tolist() for piece in pieces)
        count = sum(not is_plain(text) for some in texts for text in some)
        for row, column in zip(self.changed.rows.tolist(), self.changed.columns.tolist(), strict=True):
            name = table.numeric[column]
            count -= name not in worded and not is_plain(table.typed.cell(row, name))
        return count

    def _respellings(self) -> list[str]:
        table = self.dataset.table
        said = []
        if table.numbers.size > MOST_TYPED:
            said.append(
                "In a table of over a million numbers, plain numbers keep their values but may be respelt: "
                "1.50 as 1.5, 1,5 as 1.5, and NA as an empty cell."
            )
        if table.typed and any("," in line for line in table.typed.lines[self.rows]):
            said.append("Numbers are written with a decimal point, and keep their values.")
        return said
