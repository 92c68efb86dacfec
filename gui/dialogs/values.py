"""Asking for a cell's new value, and for two columns to swap."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QWidget

from algorithms import InputError
from gui.widgets import choice, column, describe, label, row
from robustlens.readers.edits import typed_value
from robustlens.wording import shortened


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
        prompt = label(f"New value for {shortened(what, 80)}:")
        self.setLayout(column(prompt, self._value, why, self._refusal, _buttons(self), margin=12))
        self.setMinimumWidth(340)

    def accept(self) -> None:
        try:
            value = typed_value(self._value.text())
        except InputError as error:
            self._refusal.setText(f"⚠ {error}")
            self.resize(self.width(), self.heightForWidth(self.width()))  # a window does not grow by itself
            return
        self._pass_reason_on()
        super().accept()
        self._keep(value)


class SwapDialog(QDialog):
    def __init__(
        self, parent: QWidget, who: str, names: Sequence[str], swap: Callable[[str, str], None]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Swap Two Columns")
        self._swap = swap
        self._refusal = label()
        self.first = choice("First column", "Its values go to the second.", self._refusal.clear, names, 14)
        self.second = choice("Second column", "Its values go to the first.", self._refusal.clear, names, 14)
        self.first.setObjectName("swapFirst")
        self.second.setObjectName("swapSecond")
        prompt = label(f"In {shortened(who, 80)}, swap the values of:")
        self.setLayout(column(prompt, row(self.first, self.second), self._refusal, _buttons(self), margin=12))

    def accept(self) -> None:
        if self.first.currentIndex() == self.second.currentIndex():
            self._refusal.setText("⚠ Choose two different columns.")
            return
        super().accept()
        self._swap(self.first.currentText(), self.second.currentText())


def _buttons(dialog: QDialog) -> QDialogButtonBox:
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons
