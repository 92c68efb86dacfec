"""Which rows and which values to export, and how the file will differ from the input."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout

from algorithms.progress import Reporter
from gui.widgets import checkbox, choice, column, label
from gui.worker import Worker
from gui.workspace import Workspace
from robustlens.exports.choice import Choice, ChosenTable, Rows, TableSource, Values

Standard = QDialogButtonBox.StandardButton
OF_THE_INPUT = (Values.TYPED, Values.NUMBERS)
ACCOUNT_LINES = 6


class TableDialog(QDialog):
    def __init__(
        self, workspace: Workspace, source: TableSource, then: Callable[[ChosenTable], object]
    ) -> None:
        super().__init__(workspace.front())
        self.setWindowTitle("Export Table")
        self._workspace = workspace
        self._source = source
        self._table: ChosenTable | None = None
        self.worker = Worker(self)
        self.worker.failed.connect(self._refuse)
        self.finished.connect(self.worker.cancel)

        rows = [Rows.ALL, Rows.INCLUDED]
        if source.run:
            rows.append(Rows.REGULAR)
        if len(source.selected):
            rows.append(Rows.SELECTED)
        self._rows = choice("Rows", "Which samples the file holds.", self._count, rows)
        tip = "As typed, <0.05 and missing codes stay. As numbers, they are 0.025 and empty, as analysed."
        self._values = choice("Values", tip, self._count, Values if source.run else OF_THE_INPUT)
        tip = "A suspect value may be right. Cells that you edited or confirmed stay. It needs a run."
        self._suspects = checkbox("Replace &suspect values by expected ones", tip, self._count)
        tip = "Empty cells and missing codes get the model's value. It needs a run."
        self._gaps = checkbox("&Fill missing cells with expected values", tip, self._count)
        self._headline = label(bold=True)
        self._account = label()
        self._account.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._account.setMinimumHeight(ACCOUNT_LINES * self.fontMetrics().lineSpacing())
        self._rows.setObjectName("tableRows")
        self._values.setObjectName("tableValues")
        self._suspects.setObjectName("tableSuspects")
        self._gaps.setObjectName("tableGaps")
        self._headline.setObjectName("tableHeadline")
        self._account.setObjectName("tableAccount")

        buttons = QDialogButtonBox(Standard.Ok | Standard.Cancel)
        self._export = buttons.button(Standard.Ok)
        self._export.setText("Export…")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(lambda: self._table and then(self._table))

        form = QFormLayout()
        form.addRow("&Rows", self._rows)
        form.addRow("&Values", self._values)
        form.addRow("", self._suspects)
        form.addRow("", self._gaps)
        self.setLayout(column(form, self._headline, self._account, buttons, margin=12, spacing=10))
        self.setMinimumWidth(500)
        self._count()

    def _count(self) -> None:
        """Nothing can be exported until the account of this very choice is on show."""
        values = Values(self._values.currentText())
        can_guess = self._source.run is not None and values in OF_THE_INPUT
        self._suspects.setEnabled(can_guess)
        self._gaps.setEnabled(can_guess)
        chosen = Choice(
            Rows(self._rows.currentText()),
            values,
            replace_suspects=can_guess and self._suspects.isChecked(),
            fill_gaps=can_guess and self._gaps.isChecked(),
        )
        self._export.setEnabled(False)
        self._say("Counting…")
        source = self._source
        self.worker.start("Counting", lambda progress: source.table(chosen, Reporter(progress)), self._offer)

    def _offer(self, table: ChosenTable) -> None:
        self._table = table
        self._say(*table.account)
        self._export.setEnabled(True)

    def _refuse(self, error: Exception) -> None:
        self._say("This table cannot be made.", self._workspace.explain(error))

    def _say(self, headline: str, *details: str) -> None:
        self._headline.setText(headline)
        self._account.setText(" ".join(details))
