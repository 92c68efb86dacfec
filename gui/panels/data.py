"""What is open, and the roles of its columns."""

from gui.views.view import View
from gui.widgets import button, column, label, section
from gui.workspace import Workspace
from robustlens.wording import counted, listed, shortened


class DataPanel(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed, workspace.worker.busy_changed)
        self._facts = label()
        self._facts.setObjectName("dataFacts")
        action = workspace.actions["columns"]
        self._columns = button("Columns…", action.toolTip(), action.trigger)
        self._columns.setObjectName("columnsButton")
        self.setLayout(column(section("Data"), self._facts, self._columns, spacing=4))

    def refresh(self) -> None:
        if not self.document.session:
            return
        dataset = self.document.session.dataset
        lines = [
            shortened(dataset.table.name, 30),
            f"{counted(len(dataset), 'sample')} × {counted(len(dataset.variables), 'variable')}",
            f"Label: {shortened(dataset.label_heading or 'row number', 22)}",
        ]
        if dataset.metadata:
            lines.append(f"Metadata: {listed((shortened(name, 20) for name in dataset.metadata), 3)}")
        self._facts.setText("\n".join(lines))
        self._columns.setEnabled(self.workspace.idle())
