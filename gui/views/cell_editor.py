"""The buttons that correct cells, wherever those are chosen."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QWidget

from algorithms import InputError
from gui.fitting import update_run
from gui.messages import present
from gui.widgets import button, column, describe, label, row
from gui.workspace import Workspace
from robustlens.data.edits import Edit, by_cell
from robustlens.readers.edits import typed_value
from robustlens.wording import counted, shortened

Chosen = tuple[int, str, float | None]  # a row, a variable, and the value that is expected there


class CellEditor(QWidget):
    def __init__(self, workspace: Workspace, chosen: Callable[[], list[Chosen]]) -> None:
        super().__init__()
        self._workspace = workspace
        self._document = workspace.document
        self._chosen = chosen
        self._set = button("Set value…", "Type a value for the chosen cells.", self._ask)
        self._blank = button("Mark missing", "Treat the chosen cells as not measured.", self.mark_missing)
        self._accept = button("Accept expected", "Take the values that the model expects.", self._take)
        self._revert = button("Revert", "Go back to the values in the file.", self._take_back)
        self._reason = QLineEdit(placeholderText="Reason (optional)")
        self._reason.setObjectName("editReason")
        describe(self._reason, "Reason", "It is kept with the next edit, and listed in the report.")
        self.setLayout(row(self._set, self._blank, self._accept, self._revert, self._reason, spacing=4))
        for each in (self._set, self._blank, self._accept, self._revert):
            each.setEnabled(False)

    def can_edit(self) -> bool:
        """A saved model's samples are new to it, and are judged as they are."""
        session = self._document.session
        return session is not None and (session.run is None or session.run.is_fit)

    def update_buttons(self) -> None:
        cells = self._cells()
        edited = by_cell(self._document.current.recipe.edits) if cells else {}
        self._set.setEnabled(bool(cells))
        self._blank.setEnabled(bool(cells))
        self._accept.setEnabled(any(expected is not None for _, _, expected in cells))
        self._revert.setEnabled(any(cell[:2] in edited for cell in cells))

    def set_values(self, cells: Iterable[Chosen], usual_reason: str = "") -> None:
        """Each cell comes with its new value."""
        reason = self._reason.text().strip() or usual_reason
        new = [Edit(int(row), name, value, reason) for row, name, value in cells]
        edits = by_cell([*self._document.current.recipe.edits, *new])
        self._reason.clear()  # or it would be given for edits that have another
        self._keep(f"edit of {counted(len(new), 'cell')}", edits.values())

    def mark_missing(self) -> None:
        if cells := self._cells():
            self._fill(cells, None)

    def _cells(self) -> list[Chosen]:
        if not self.can_edit():
            return []
        rows = len(self._document.current.dataset)
        return [cell for cell in self._chosen() if cell[0] < rows]

    def _fill(self, cells: list[Chosen], value: float | None) -> None:
        self.set_values((row, name, value) for row, name, _ in cells)

    def _ask(self) -> None:
        if cells := self._cells():
            sample = self._document.current.dataset.name_of(cells[0][0])
            what = f"{cells[0][1]} of {sample}" if len(cells) == 1 else counted(len(cells), "cell")
            present(ValueDialog(self._workspace.front(), what, self._reason, partial(self._fill, cells)))

    def _take(self) -> None:
        # More digits would pass a guess off as a measurement.
        cells = [(row, name, float(f"{x:.6g}")) for row, name, x in self._cells() if x is not None]
        self.set_values(cells, "the model's expected value")

    def _take_back(self) -> None:
        cells = {cell[:2] for cell in self._cells()}
        edits = by_cell(self._document.current.recipe.edits)
        self._keep("reverting cells", (edit for cell, edit in edits.items() if cell not in cells))

    def _keep(self, what: str, edits: Iterable[Edit]) -> None:
        """The edit comes first, so that it outlives a fit that fails or is cancelled."""
        session = self._document.current
        if (recipe := replace(session.recipe, edits=tuple(edits))) == session.recipe:
            return
        self._workspace.refused.emit("")
        self._document.edit(what, replace(session, recipe=recipe))
        if self._workspace.has_fit():
            update_run(self._workspace, self._document.complete)


class ValueDialog(QDialog):
    def __init__(
        self, parent: QWidget, what: str, reason: QLineEdit, keep: Callable[[float | None], None]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Set Value")
        self._keep = keep
        self._value = QLineEdit()
        self._refusal = label()
        self._value.setObjectName("cellValue")
        describe(self._value, "Value", "A number, in the units of the file. Empty is missing.")
        why = QLineEdit(reason.text(), placeholderText=reason.placeholderText())
        describe(why, "Reason", "It is listed in the report.")
        self._pass_reason_on = lambda: reason.setText(why.text())
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        prompt = label(f"New value for {shortened(what, 80)}:")
        self.setLayout(column(prompt, self._value, why, self._refusal, buttons, margin=12))
        self.setMinimumWidth(340)

    def accept(self) -> None:
        try:
            value = typed_value(self._value.text())
        except InputError as error:
            self._refusal.setText(f"⚠ {error}")
            return
        self._pass_reason_on()
        super().accept()
        self._keep(value)
