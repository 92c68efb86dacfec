"""Fixing the values of the cells that are chosen on the tab on show."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from algorithms import InputError
from gui.dialogs.values import SwapDialog, ValueDialog
from gui.messages import present
from gui.views.cell_editor import CellEditor, Chosen
from gui.workspace import Workspace
from robustlens.data.digits import with_column_digits
from robustlens.data.edits import Edit, by_cell
from robustlens.inspection.fixing import Place, Values
from robustlens.readers.edits import pasted_values
from robustlens.wording import counted

PASTE = QKeySequence.StandardKey.Paste


class FixCommands:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._document = workspace.document
        self._editors: list[CellEditor] = []
        self._accepted: set[Edit] = set()  # so that a second press does not follow the refitted model
        add = self._add
        add(
            "correct slips",
            "Correct &Decimal Slips",
            "Move the decimal point of the chosen suspects that a power of ten explains",
            self._correct_slips,
            when=lambda: any(cell.unslipped is not None for cell in self._cells()),
            keys="Ctrl+Return",
        )
        add(
            "accept expected",
            "&Accept Expected",
            "Take the values that the model expects",
            self._accept,
            when=self._acceptable,
            keys="Ctrl+Shift+Return",
        )
        add(
            "confirm value",
            "This Value Is &Right",
            "Keep the chosen values, and take them off the list of suspects for good",
            self._confirm,
            keys="Ctrl+K",
        )
        tip = "Move the decimal point of the chosen cells one place to the"
        add("times ten", "&Multiply by 10", f"{tip} right", partial(self._shift, 1), keys="Ctrl+Shift+M")
        add("tenth", "Di&vide by 10", f"{tip} left", partial(self._shift, -1), keys="Ctrl+Shift+D")
        add("set value", "&Set Value…", "Type a value for the chosen cells", self._ask)
        add("mark missing", "Mark M&issing", "Treat the chosen cells as not measured", self._mark_missing)
        add(
            "paste cells",
            "&Paste into Cells",
            "Put the clipboard's values into the chosen cells",
            self._paste,
            when=lambda: self._document.session,
        )
        add(
            "swap columns",
            "S&wap Two Columns…",
            "Exchange the values of two columns, in the chosen rows",
            self._ask_to_swap,
        )
        add(
            "revert cells",
            "Rever&t",
            "Go back to the values in the file",
            self._revert,
            when=self._any_edited,
        )
        self._document.opened.connect(self._start_afresh)

    def _add(
        self,
        key: str,
        text: str,
        tip: str,
        command: Callable[[], None],
        when: Callable[[], object] | None = None,
        keys: str = "",
    ) -> None:
        def attempt() -> None:
            try:
                command()
            except InputError as error:
                self._workspace.refused.emit(f"No cell was changed. {error}")

        self._workspace.actions.add(key, text, tip, attempt, when=when or self._cells, keys=keys)

    def _start_afresh(self) -> None:
        """While data are open, the key for pasting must not put another table in their place."""
        self._accepted.clear()
        self._editors = self._workspace.window.findChildren(CellEditor)
        pasting = ["paste", "paste cells"]
        if self._document.session:
            pasting.reverse()
        self._workspace.actions[pasting[0]].setShortcut(QKeySequence(PASTE))
        self._workspace.actions[pasting[1]].setShortcut(QKeySequence())

    @property
    def _editor(self) -> CellEditor:
        """For commands that can only be reached while cells are chosen."""
        return next(editor for editor in self._editors if editor.isVisible())

    def _cells(self) -> list[Chosen]:
        return next((editor.cells for editor in self._editors if editor.isVisible()), [])

    def _places(self) -> list[Place]:
        return [cell.place for cell in self._cells()]

    def _edits(self) -> dict[Place, Edit]:
        if not (self._document.session and self._cells()):
            return {}
        return by_cell(self._document.session.recipe.edits)

    def _any_edited(self) -> bool:
        return not self._edits().keys().isdisjoint(self._places())

    def _correct_slips(self) -> None:
        new: Values = {cell.place: cell.unslipped for cell in self._cells() if cell.unslipped is not None}
        self._editor.set_values(new, "a slipped decimal point")

    def _acceptable(self) -> dict[Place, float]:
        edits = self._edits()
        return {
            cell.place: cell.expected
            for cell in self._cells()
            if cell.expected is not None and edits.get(cell.place) not in self._accepted
        }

    def _accept(self) -> None:
        """More digits than the column has would pass a guess off as a measurement."""
        by_column: dict[str, dict[Place, float]] = {}
        for place, expected in self._acceptable().items():
            by_column.setdefault(place[1], {})[place] = expected
        table = self._document.current.dataset.table
        new: Values = {}
        for name, cells in by_column.items():
            rounded = with_column_digits(table, name, np.array(list(cells.values())))
            new.update(zip(cells, rounded.tolist(), strict=True))
        self._editor.set_values(new, "the model's expected value")
        self._accepted.update(edit for edit in self._document.current.recipe.edits if _place(edit) in new)
        self._workspace.actions.update()

    def _confirm(self) -> None:
        editor = self._editor
        places = self._places()
        edits = editor.fixes().with_confirmed(places, editor.take_reason())
        editor.keep(f"confirming {counted(len(places), 'value')}", edits)

    def _shift(self, power: int) -> None:
        new = self._editor.fixes().shifted(self._places(), power)
        self._editor.set_values(new, "a slipped decimal point")

    def _mark_missing(self) -> None:
        self._editor.set_values(dict.fromkeys(self._places()))

    def _ask(self) -> None:
        editor = self._editor
        places = self._places()
        what = counted(len(places), "cell")
        if len(places) == 1:
            row, name = places[0]
            what = f"{name} of {self._document.current.dataset.name_of(row)}"

        def fill(value: float | None) -> None:
            editor.set_values(dict.fromkeys(places, value))

        present(ValueDialog(self._workspace.front(), what, editor.reason, fill))

    def _paste(self) -> None:
        """One value fills every chosen cell."""
        if not (places := self._places()):
            raise InputError(
                "Choose the cells to paste into, on the Data or Cells tab. "
                "To open the clipboard as a new table, use File > Paste Table."
            )
        block = pasted_values(QApplication.clipboard().text())
        values = [value for line in block for value in line]
        if len(values) == 1:
            values *= len(places)
        elif self._editor.block:
            places = self._editor.block(len(block), len(block[0]))
        elif len(values) != len(places):
            raise InputError(f"The clipboard has {len(values):,} values, for {counted(len(places), 'cell')}.")
        self._editor.set_values(dict(zip(places, values, strict=True)), "pasted")

    def _ask_to_swap(self) -> None:
        editor = self._editor
        dataset = self._document.current.dataset
        rows = sorted({cell.row for cell in self._cells()})
        who = counted(len(rows), "row")
        if len(rows) == 1:
            who = dataset.name_of(rows[0])

        def swap(first: str, second: str) -> None:
            editor.set_values(editor.fixes().swapped(rows, first, second), f"{first} and {second} swapped")

        dialog = SwapDialog(self._workspace.front(), who, dataset.variables, swap)
        names = list(dict.fromkeys(cell.name for cell in self._cells()))
        dialog.first.setCurrentText(names[0])
        dialog.second.setCurrentText(names[-1])
        present(dialog)

    def _revert(self) -> None:
        self._editor.keep("reverting cells", self._editor.fixes().without(self._places()))


def _place(edit: Edit) -> Place:
    return edit.row, edit.variable
