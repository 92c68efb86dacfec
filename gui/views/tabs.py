"""The tabs in the middle of the window."""

from functools import partial

from PySide6.QtWidgets import QStackedWidget, QTabWidget, QWidget

from algorithms.progress import Progress
from gui.layout import remembered_splitter
from gui.views.cells import Cells
from gui.views.clouds import Directions
from gui.views.compare import Compare
from gui.views.components import Components
from gui.views.data import DataView
from gui.views.enlargement import PAGES
from gui.views.gallery import Gallery
from gui.views.iterations import Iterations, Narration
from gui.views.overview import Overview
from gui.views.spectra import SpectraView
from gui.views.values import Values
from gui.widgets import column, holding, scrolling
from gui.workspace import Workspace
from robustlens.checks.alarms import alarms
from robustlens.data.table import Table
from robustlens.plots.positions import opens_on_map
from robustlens.plots.replay import can_replay, can_show_directions
from robustlens.results.timeline import timeline


class Tabs(QTabWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setAccessibleName("Views")
        self.setMinimumSize(400, 240)
        self._document = workspace.document
        self._worker = workspace.worker
        self.findChildren(QStackedWidget)[0].setObjectName(PAGES)
        self._overview = Overview(workspace)
        self._data = DataView(workspace)
        self._iterations = Iterations(workspace)
        parts = {Directions(workspace): 2, self._iterations: 1}
        page_layout = column(
            Narration(workspace), remembered_splitter(workspace, "directions", parts), margin=4
        )
        page_layout.setStretch(1, 1)
        self._directions = holding(page_layout)
        self._spectra = SpectraView(workspace)
        self._values = Values(workspace)
        self._cells = Cells(workspace)
        self._gallery = Gallery(workspace)
        self._compare = _roomy(Compare(workspace))
        workspace.actions["counterpart"].triggered.connect(self._await_counterpart)
        workspace.plot_wanted.connect(lambda: self.setCurrentWidget(self._values))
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
                when=lambda: self._document.run or self._spectra.whole_layout(),
                keys=keys,
            )
        for page, title, tip in (
            (self._overview, "Overview", "Which samples are odd."),
            (self._values, "Values", "Any column, score or distance against another, or against time."),
            (self._spectra, "Spectra", "All curves, as read or as prepared. Drag to cut out a band."),
            (self._gallery, "Gallery", "All the images, worst first."),
            (self._cells, "Cells", "Which values of which samples are unexpected."),
            (
                _roomy(Components(workspace)),
                "Components",
                "How much each component explains, and what it is made of.",
            ),
            (self._compare, "Compare", "Two runs side by side."),
            (
                self._directions,
                "Directions",
                "The points themselves, with the fitted and the classical directions.",
            ),
            (self._data, "Data", "The values, as read or as prepared."),
        ):
            page.setContentsMargins(4, 4, 4, 4)
            self.setTabToolTip(self.addTab(page, title), tip)
        self._had_result = False
        self._batches: tuple[Table, ...] = ()
        self._document.opened.connect(self._start_over)
        self._document.lineup_changed.connect(self._follow_result)
        self._document.changed.connect(self._offer_spectra)
        self._document.changed.connect(self._offer_compare)
        # Later, since a job ends before its run is added.
        workspace.worker.busy_changed.connect(lambda: workspace.turns.add(self._offer_compare))
        workspace.worker.progressed.connect(self._follow_fit)
        workspace.worker.busy_changed.connect(self._follow_result)

    def _turn(self, step: int) -> None:
        shown = [
            index for index in range(self.count()) if self.isTabVisible(index) and self.isTabEnabled(index)
        ]
        self.setCurrentIndex(shown[(shown.index(self.currentIndex()) + step) % len(shown)])

    def _start_over(self) -> None:
        self._had_result = False
        self._offer_spectra()
        self._follow_result()
        if not self._had_result:
            self.setCurrentWidget(self._first_page())
        self.setFocus()  # or keys would be typed into the first field

    def _first_page(self) -> QWidget:
        """What shows the data best, before any result."""
        if self.isTabVisible(self.indexOf(self._gallery)):
            return self._gallery
        return self._spectra if self._spectra.whole_layout() else self._data

    def _offer_spectra(self) -> None:
        wanted = self._spectra.whole_layout() is not None
        if not wanted and self.currentWidget() is self._spectra:
            self.setCurrentWidget(self._overview if self._document.run else self._data)
        if wanted != self.isTabVisible(self.indexOf(self._spectra)):
            self.setTabVisible(self.indexOf(self._spectra), wanted)

    def _await_counterpart(self) -> None:
        self.setTabVisible(self.indexOf(self._compare), True)
        self.setCurrentWidget(self._compare)

    def _offer_compare(self) -> None:
        session = self._document.session
        on_show = self.currentWidget() is self._compare
        wanted = bool(session and len(session.runs) > 1) or (on_show and self._worker.busy)
        if on_show and not wanted:
            self.setCurrentWidget(self._overview if self._document.run else self._data)
        if wanted != self.isTabVisible(self.indexOf(self._compare)):
            self.setTabVisible(self.indexOf(self._compare), wanted)

    def _suit_images(self) -> None:
        session = self._document.session
        table = session.dataset.table if session else None
        self.setTabVisible(self.indexOf(self._gallery), bool(table and table.holds_images))
        self.setTabVisible(self.indexOf(self._cells), not (table and table.photographs))

    def _follow_result(self) -> None:
        run = self._document.run
        has_result = run is not None
        batches = run.new.batches if run and run.new else ()
        self._suit_images()
        self.setTabVisible(self.indexOf(self._directions), run is not None and can_show_directions(run))
        self._iterations.setVisible(run is not None and can_replay(run))
        # These need no result.
        early = (self._spectra, self._gallery, self._data)
        current = self.currentWidget()
        for index in range(self.count()):
            self.setTabEnabled(index, has_result or self.widget(index) in early)
        if run is not None and not self._had_result:
            in_time = alarms(run) or (not run.is_fit and timeline(run))
            first = self._gallery if run.model.layout.holds_images else self._overview
            self.setCurrentWidget(self._values if in_time or opens_on_map(run) else first)
        elif run and run.new and batches != self._batches and timeline(run.new):
            self._values.show_control_chart()
            self.setCurrentWidget(self._values)
        elif not has_result:
            self.setCurrentWidget(self._data if current is self._data else self._first_page())
        self._had_result = has_result
        self._batches = batches

    def _follow_fit(self, reports: list[Progress]) -> None:
        waiting = self.currentWidget() is self._data or not self._had_result
        if waiting and any(report.preview for report in reports):
            self.setTabEnabled(self.indexOf(self._overview), True)
            self.setCurrentWidget(self._overview)


def _roomy(page: QWidget) -> QWidget:
    """In a low window it scrolls, where its plots would be crushed."""
    page.setMinimumHeight(26 * page.fontMetrics().height() + 90)
    return scrolling(page)
