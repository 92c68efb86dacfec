"""Checking new samples: the model as it is locked, and the batches so far."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy

from gui.commands.models import ModelCommands
from gui.panels.start import drop_area
from gui.panels.tables import Tables
from gui.views.view import View
from gui.widgets import STRETCH, button, column, emptied, holding, label, row, scrolling, section, tool
from gui.workspace import Workspace
from robustlens.data.table import Table
from robustlens.results.run import NOT_ANALYSED
from robustlens.results.summary import model_facts
from robustlens.wording import shortened

MOST_LISTED = 60


class CheckPage(View):
    """What a saved model shows until it has samples to judge."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed)
        self.setObjectName("checkPage")
        self._title = label(bold=True, size=1.6)
        self._facts = Tables("The model's settings")
        action = workspace.actions["apply"]
        area = drop_area(
            "Drop the new samples here", button("Choose Files…", action.toolTip(), action.trigger)
        )
        about = label("Each sample passes or fails by this model, which they never change.")
        page = holding(column(STRETCH, self._title, about, area, self._facts, STRETCH, margin=12, spacing=12))
        page.setMaximumWidth(640)
        self.setLayout(column(scrolling(holding(row(page)))))

    def refresh(self) -> None:
        if model := self.document.session and self.document.session.saved_model:
            self._title.setText(f"Check new samples against {model.saved_training().name}")
            self._facts.show_tables([[["Locked settings", ""], *model_facts(model)]])


class LockedPanel(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed)
        self.setObjectName("locked")
        self._facts = Tables("The model's settings")
        action = workspace.actions["analyse new"]
        anew = button("New analysis of these…", action.toolTip(), action.trigger)
        self.setLayout(column(section("Model (locked)"), self._facts, anew, spacing=4))

    def refresh(self) -> None:
        if model := self.document.session and self.document.session.saved_model:
            self._facts.show_tables([[["", ""], *model_facts(model)]])


class BatchesPanel(View):
    def __init__(self, workspace: Workspace, models: ModelCommands) -> None:
        super().__init__(workspace, workspace.document.changed, workspace.worker.busy_changed)
        self.setObjectName("batches")
        self._models = models
        self._lines = column(spacing=2)
        self.setLayout(column(section("New samples"), self._lines, spacing=4))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        workspace.document.changed.connect(self._appear)

    def _appear(self) -> None:
        self.setVisible(bool(self.document.session and self.document.session.batches))

    def refresh(self) -> None:
        emptied(self._lines)
        self.setEnabled(self.workspace.idle())
        if not (lineup := self.document.lineup):
            return
        tables = self.document.current.batches
        judged = lineup.runs[-1]
        ends = np.cumsum([0, *map(len, tables)])
        for place, table in list(enumerate(tables))[-MOST_LISTED:]:
            rows = slice(ends[place], ends[place + 1])
            words = "not judged"
            if not judged.is_fit:
                size = np.count_nonzero(judged.verdicts[rows] != NOT_ANALYSED)
                words = f"{judged.flagged[rows].sum():,} of {size:,} failed"
            name = label(f"{shortened(table.name, 26)}\n{words}")
            line = row(name, tool("close", f"Remove {table.name}", partial(self._remove, table)))
            line.setStretch(0, 1)
            line.setAlignment(Qt.AlignmentFlag.AlignTop)
            self._lines.addWidget(holding(line))

    def _remove(self, table: Table) -> None:
        self._models.keep(tuple(each for each in self.document.current.batches if each is not table))
