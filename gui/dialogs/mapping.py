"""Matching the columns of new samples to the variables of a model."""

from collections.abc import Callable
from difflib import get_close_matches

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QWidget

from gui.widgets import choice, column, holding, label, scrolling
from robustlens.analysis.scoring import MissingColumns
from robustlens.data.table import Table
from robustlens.wording import shortened

Answer = QDialogButtonBox.StandardButton
MOST_MATCHED = 200


class MappingDialog(QDialog):
    """`accept` is given the model's name for each of the chosen columns."""

    def __init__(
        self, parent: QWidget, table: Table, lack: MissingColumns, accept: Callable[[dict[str, str]], object]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Match the columns")
        self._spare = lack.spare[: 5 * MOST_MATCHED]
        self.boxes = {}
        lines = QFormLayout()
        offered = [
            "Choose a column",
            *(f"{name}  ({shortened(table.cell(0, name), 12)}, …)" for name in self._spare),
        ]
        free = {name.casefold(): place for place, name in enumerate(self._spare, 1)}
        for name in lack.missing[:MOST_MATCHED]:
            box = self.boxes[name] = choice(
                name, "The column that holds this variable.", self._update, offered, 22
            )
            for close in get_close_matches(name.casefold(), free, 1):
                box.setCurrentIndex(free.pop(close))
            lines.addRow(label(shortened(name, 30), wrap=False), box)
        self._answers = QDialogButtonBox(Answer.Ok | Answer.Cancel)
        self._answers.accepted.connect(self.accept)
        self._answers.rejected.connect(self.reject)
        self.accepted.connect(lambda: accept(self._chosen()))
        about = label(
            f"The model needs these variables, and {table.name} has none by their names. Say which column "
            "holds each; no column can serve twice. Later files are matched in the same way."
        )
        self.setLayout(column(about, scrolling(holding(lines)), self._answers, margin=12, spacing=10))
        self.resize(480, min(170 + 34 * len(self.boxes), 520))
        self._update()

    def _chosen(self) -> dict[str, str]:
        return {self._spare[at - 1]: name for name, box in self.boxes.items() if (at := box.currentIndex())}

    def _update(self) -> None:
        self._answers.button(Answer.Ok).setEnabled(len(self._chosen()) == len(self.boxes))
