"""The first tab: the map, the scores and the table. While a fit runs or is replayed, its steps."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QBoxLayout, QWidget

from algorithms.progress import Progress
from gui.layout import Fold, Handle, remembered_splitter
from gui.status import NOTICEABLE_MS
from gui.views.card import UNLIMITED, SharedLegend
from gui.views.clouds import Directions, OutlierMap, Scores
from gui.views.gallery import Gallery
from gui.views.iterations import Iterations, Narration
from gui.views.samples import SamplesView
from gui.widgets import STRETCH, column, holding, row
from gui.workspace import Workspace
from robustlens.plots.replay import can_show_directions, weights_at

STRIP_LINES = 14


class Overview(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._map = OutlierMap(workspace)
        self._directions = Directions(workspace)
        self._directions.setObjectName("replayedDirections")
        self._gallery = Gallery(workspace)
        self._gallery.list.setObjectName("replayedGallery")
        self._left = holding(row(self._map, self._directions, self._gallery))
        scores = Scores(workspace)
        self._iterations = Iterations(workspace)
        self.table = SamplesView(workspace)
        self._fit = column(scores, self._iterations, spacing=0)
        plots = remembered_splitter(workspace, "plots", {self._left: 67, holding(self._fit): 33})
        self._legend = SharedLegend(self._map.card, scores.card)
        self._all = Handle(
            "All samples", "A table of every sample with its verdict and reason, and a search."
        )
        self._all.setObjectName("allSamples")
        key = column(self._legend, row(self._all, STRETCH, self.table.search), spacing=2)
        key.setContentsMargins(4, 0, 4, 0)
        self._key = holding(key)
        top = column(Narration(workspace), plots, self._key, spacing=0)
        top.setStretch(1, 1)
        # The table's holder is what the user folds away, so that a fit can hide the table itself.
        self.table_holder = holding(column(self.table))
        parts = {holding(top): 70, self.table_holder: 30}
        self._whole = remembered_splitter(workspace, "overview", parts, Qt.Orientation.Vertical)
        self.setLayout(column(self._whole))
        Fold(workspace, "show table", self.table_holder, lambda size: size.height() < 620, at_first=False)
        self._fold = workspace.actions["show table"]
        self._fold.toggled.connect(self._follow_fold)
        self._all.clicked.connect(self._fold.trigger)
        self._follow_fold()
        self._patience = QTimer(self, singleShot=True, interval=NOTICEABLE_MS)
        workspace.worker.busy_changed.connect(self._patience.start)
        workspace.worker.busy_changed.connect(self._arrange)
        workspace.document.lineup_changed.connect(self._arrange)
        workspace.worker.progressed.connect(self._follow)
        workspace.replay.changed.connect(self._follow_replay)
        self._iterations.slider.sliderReleased.connect(self._follow_replay)
        workspace.actions["find"].triggered.connect(self._find)
        self._arrange()

    def _follow_fold(self) -> None:
        self._all.setChecked(self._fold.isChecked())
        self.table.search.setVisible(self._fold.isChecked())

    def _find(self) -> None:
        if not self._fold.isChecked():
            self._fold.trigger()
        self._workspace.replay.stop()  # a replay hides the field
        self.table.search.setFocus()

    def _follow_replay(self) -> None:
        if not self._iterations.slider.isSliderDown():  # it must not move from under the pointer
            self._arrange()

    def _follow(self, reports: list[Progress]) -> None:
        if self._workspace.replay.step is not None and any(report.preview for report in reports):
            self._workspace.replay.stop()
        worth_it = not (self._workspace.document.run and self._patience.isActive())
        if worth_it and not self._map.isHidden() and any(report.preview for report in reports):
            self._arrange(fitting=True)

    def _arrange(self, fitting: bool = False) -> None:
        """In a replay, the points themselves or the images take the map's place, where there are such."""
        run = self._workspace.document.run
        replay = self._workspace.replay
        replaying = replay.step is not None and not fitting
        watching = fitting or replaying
        points = bool(replaying and run and can_show_directions(run))
        images = bool(replaying and run and run.model.layout.image_shape and weights_at(run, -1) is not None)
        wide = watching and not (points or images)
        self._directions.setVisible(points)
        self._gallery.setVisible(images)
        self._left.setHidden(wide)
        for part in (self._map, self._key, self.table):
            part.setHidden(watching)
        self._legend.share(not watching)
        self.table_holder.setMaximumHeight(0 if watching else UNLIMITED)
        self._fit.setDirection(QBoxLayout.Direction.LeftToRight if wide else QBoxLayout.Direction.TopToBottom)
        self._fit.setStretch(0, 4)
        self._fit.setStretch(1, 3)
        self._iterations.setMaximumHeight(UNLIMITED if wide else STRIP_LINES * self.fontMetrics().height())
        self._iterations.setVisible(fitting or replay.count > 0)
