"""The tabs in the middle of the window."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from algorithms.progress import Progress
from gui.views.cells import Cells
from gui.views.clouds import Directions, OutlierMap, Scores
from gui.views.compare import Compare
from gui.views.components import Components
from gui.views.data import DataView
from gui.views.gallery import Gallery
from gui.views.iterations import Iterations
from gui.views.samples import SamplesView
from gui.workspace import Workspace
from robustlens.plots.replay import can_show_directions


class Tabs(QTabWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setAccessibleName("Views")
        self._document = workspace.document
        plots = _split(OutlierMap(workspace), Scores(workspace), (1, 1))
        rest = _split(Iterations(workspace), SamplesView(workspace), (2, 3))
        self._overview, self._data = _split(plots, rest, (3, 2), Qt.Orientation.Vertical), DataView(workspace)
        self._directions = _split(Directions(workspace), Iterations(workspace), (2, 1))
        self._gallery, self._compare = Gallery(workspace), Compare(workspace)
        workspace.actions["counterpart"].triggered.connect(lambda: self.setCurrentWidget(self._compare))
        workspace.actions["find"].triggered.connect(lambda: self.setCurrentWidget(self._overview))
        for key, text, keys, step in (
            ("next tab", "&Next Tab", "Ctrl+Tab", 1),
            ("previous tab", "&Previous Tab", "Ctrl+Shift+Tab", -1),
        ):
            workspace.actions.add(
                key,
                text,
                "Show another view",
                partial(self._turn, step),
                when=lambda: self._document.run,
                keys=keys,
            )
        for page, title, tip in (
            (self._overview, "Overview", "Which samples are odd."),
            (
                Components(workspace),
                "Components",
                "How much each component explains, and what it is made of.",
            ),
            (Cells(workspace), "Cells", "Which values of which samples are unexpected."),
            (self._gallery, "Gallery", "The flagged images."),
            (self._compare, "Compare", "Two runs side by side."),
            (
                self._directions,
                "Directions",
                "The points themselves, with the fitted and the classical directions.",
            ),
            (self._data, "Data", "The values, as read or as prepared."),
        ):
            self.setTabToolTip(self.addTab(page, title), tip)
        self._had_result = False
        self._document.opened.connect(self._start_over)
        self._document.lineup_changed.connect(self._follow_result)
        workspace.worker.progressed.connect(self._follow_fit)
        workspace.worker.busy_changed.connect(self._follow_result)

    def _turn(self, step: int) -> None:
        shown = [index for index in range(self.count()) if self.isTabVisible(index)]
        self.setCurrentIndex(shown[(shown.index(self.currentIndex()) + step) % len(shown)])

    def _start_over(self) -> None:
        self._had_result = False
        self._follow_result()
        self.setFocus()  # or keys would be typed into the first field

    def _follow_result(self) -> None:
        run = self._document.run
        has_result = run is not None
        self.setTabVisible(self.indexOf(self._gallery), bool(run and run.model.layout.image_shape))
        self.setTabVisible(self.indexOf(self._directions), run is not None and can_show_directions(run))
        for index in range(self.count()):
            self.setTabEnabled(index, has_result or self.widget(index) is self._data)
        if not (has_result and self._had_result):
            self.setCurrentWidget(self._overview if has_result else self._data)
        self._had_result = has_result

    def _follow_fit(self, reports: list[Progress]) -> None:
        if self.currentWidget() is self._data and any(report.preview for report in reports):
            self.setTabEnabled(self.indexOf(self._overview), True)
            self.setCurrentWidget(self._overview)


def _split(
    first: QWidget, second: QWidget, shares: tuple[int, int], way: Qt.Orientation = Qt.Orientation.Horizontal
) -> QSplitter:
    splitter = QSplitter(way, childrenCollapsible=False)
    splitter.addWidget(first)
    splitter.addWidget(second)
    splitter.setSizes([10_000 * share for share in shares])
    return splitter
