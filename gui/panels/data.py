"""What is open, and the roles of its columns."""

from algorithms.params import declared
from gui.form import Form
from gui.views.view import View
from gui.widgets import button, column, label, remark, section
from gui.workspace import Workspace
from robustlens.data.source import ReadOptions
from robustlens.wording import counted, listed, shortened


class DataPanel(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed, workspace.worker.busy_changed)
        self._facts = label()
        self._facts.setObjectName("dataFacts")
        self._roles = remark()
        action = workspace.actions["columns"]
        self._columns = button("Columns…", action.toolTip(), action.trigger)
        self._columns.setObjectName("columnsButton")
        self._features = Form({"features": declared(ReadOptions)["features"]}, self._compare_by)
        self.setLayout(
            column(section("Data"), self._facts, self._roles, self._features, self._columns, spacing=4)
        )

    def refresh(self) -> None:
        if not self.document.session:
            return
        dataset = self.document.session.dataset
        lines = [
            shortened(dataset.table.name, 30),
            f"{counted(len(dataset), 'sample')} × {counted(len(dataset.variables), 'variable')}",
        ]
        self._facts.setText("\n".join(lines))
        roles = f"Label: {shortened(dataset.label_heading or 'row number', 22)}."
        if aside := [name for name in dataset.metadata if name not in dataset.label_columns]:
            roles += f" Not analysed: {listed((shortened(name, 20) for name in aside), 3)}."
        self._roles.setText(roles)
        self._columns.setEnabled(self.workspace.idle())
        self._features.setVisible(dataset.table.holds_image_files)
        self._features.setEnabled(self.workspace.has_data())
        self._features.show_values(vars(dataset.table.origin.options))

    def _compare_by(self, _: str, features: str) -> None:
        self.workspace.actions[f"by {features}"].trigger()
        self.refresh()  # the choice shows only once it has come about
