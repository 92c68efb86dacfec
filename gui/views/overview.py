"""The first tab: the map, the scores and the table. While a fit runs, its scores and its objective."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QBoxLayout, QWidget

from algorithms.progress import Progress
from gui.layout import remembered_splitter
from gui.status import NOTICEABLE_MS
from gui.views.card import UNLIMITED, SharedLegend
from gui.views.clouds import OutlierMap, Scores
from gui.views.iterations import Iterations
from gui.views.samples import SamplesView
from gui.widgets import column, holding, row
from gui.workspace import Workspace

STRIP_LINES = 7


class Overview(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._map = OutlierMap(workspace)
        scores = Scores(workspace)
        self._iterations = Iterations(workspace)
        self.table = SamplesView(workspace)
        self._fit = column(scores, self._iterations, spacing=0)
        self._fit.setStretch(0, 1)
        plots = remembered_splitter(workspace, "plots", {self._map: 67, holding(self._fit): 33})
        key = row(SharedLegend(self._map.card, scores.card), self.table.search)
        key.setContentsMargins(4, 0, 4, 0)
        key.setStretch(0, 1)
        self._key = holding(key)
        top = column(plots, self._key, spacing=0)
        top.setStretch(0, 1)
        # The table's holder is what the user folds away, so that a fit can hide the table itself.
        self.table_holder = holding(column(self.table))
        parts = {holding(top): 78, self.table_holder: 22}
        self._whole = remembered_splitter(workspace, "overview", parts, Qt.Orientation.Vertical)
        self.setLayout(column(self._whole))
        self._patience = QTimer(self, singleShot=True, interval=NOTICEABLE_MS)
        workspace.worker.busy_changed.connect(self._patience.start)
        workspace.worker.busy_changed.connect(self._arrange)
        workspace.document.lineup_changed.connect(self._arrange)
        workspace.worker.progressed.connect(self._follow)

    def _follow(self, reports: list[Progress]) -> None:
        worth_it = not (self._workspace.document.run and self._patience.isActive())
        if worth_it and not self._map.isHidden() and any(report.preview for report in reports):
            self._arrange(fitting=True)

    def _arrange(self, fitting: bool = False) -> None:
        run = self._workspace.document.run
        for part in (self._map, self._key, self.table):
            part.setHidden(fitting)
        self.table_holder.setMaximumHeight(0 if fitting else UNLIMITED)
        self._fit.setDirection(
            QBoxLayout.Direction.LeftToRight if fitting else QBoxLayout.Direction.TopToBottom
        )
        self._fit.setStretch(1, int(fitting))
        self._iterations.setMaximumHeight(UNLIMITED if fitting else STRIP_LINES * self.fontMetrics().height())
        self._iterations.setVisible(fitting or bool(run and run.iterations))
