"""What the user writes at the top of a report."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit

from gui.workspace import Workspace
from robustlens.results.notes import Heading

Standard = QDialogButtonBox.StandardButton


class ReportDialog(QDialog):
    def __init__(self, workspace: Workspace, heading: Heading, then: Callable[[Heading], None]) -> None:
        super().__init__(workspace.front())
        self.setWindowTitle("Report")
        self._settings = workspace.settings
        self._then = then
        self._form = QFormLayout(self)
        analyst = heading.analyst or str(self._settings.value("analyst", ""))
        self._title = self._field("Title", heading.title, "Outlier report, and the name of the data")
        self._analyst = self._field("Analyst", analyst, "Your name, which is remembered")
        self._comment = self._field("Comment", heading.comment, "Anything that a reader should know")
        buttons = QDialogButtonBox(Standard.Ok | Standard.Cancel)
        buttons.button(Standard.Ok).setText("Continue…")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._form.addRow(buttons)
        self.accepted.connect(self._go_on)
        self.setMinimumWidth(480)

    def _field(self, name: str, text: str, hint: str) -> QLineEdit:
        field = QLineEdit(text)
        field.setObjectName(f"report{name}")
        field.setAccessibleName(name)
        field.setPlaceholderText(hint)
        field.setToolTip(f"{hint}.")
        self._form.addRow(f"&{name}", field)
        return field

    def _go_on(self) -> None:
        heading = Heading(*(field.text().strip() for field in (self._title, self._analyst, self._comment)))
        self._settings.setValue("analyst", heading.analyst)
        self._then(heading)
