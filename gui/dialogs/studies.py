"""The studies: settings, progress, a table and plots."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMargins, Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QProgressBar, QSplitter, QTabWidget, QWidget

from algorithms import METHODS
from algorithms.params import Param, declared
from algorithms.progress import Progress
from gui.dialogs.paths import ask_for_folder, unless_overwriting
from gui.form import Form
from gui.selection import Selection
from gui.views.card import PlotCard
from gui.views.grid import Grid, ListedModel
from gui.views.scatter import Scatter
from gui.widgets import STRETCH, button, checkbox, choice, column, holding, label, offer, row
from gui.worker import Worker
from gui.workspace import Workspace
from robustlens.exports.study import study_files
from robustlens.plots.samples import outlier_map
from robustlens.results.run import Run
from robustlens.results.samples import Lineup
from robustlens.studies.findings import Findings, together
from robustlens.studies.occlusion import USUAL_METHODS, Occlusion
from robustlens.studies.standardization import Standardization
from robustlens.writers.atomic import write_files


class StudyDialog(QDialog):
    def __init__(self, workspace: Workspace, kind: Any, *extras: QWidget) -> None:
        super().__init__(workspace.window)
        self.setWindowTitle(kind.title)
        self._workspace = workspace
        self.worker = Worker(self)
        self.findings: Findings | None = None
        self._runs: list[Findings] = []
        self._shown = choice("Plots", "The run whose plots are shown. The table holds all.", self._plot)
        self._shown.setObjectName("shownRun")
        self.form = Form(declared(kind), lambda *_: self.settings_changed())
        self.form.show_values(vars(kind()))
        self._start = button("Run", "Run the study with these settings.", self._run)
        self._cancel = button("Cancel", "Stop the study.", self.worker.cancel)
        self._export = button("Export…", "Write the table and the plots to a folder.", self._choose_folder)
        self._bar = QProgressBar(textVisible=False)
        self._words = label("Press Run to fill in the findings.")
        self.grid = Grid("Findings")
        self._cards = [PlotCard(workspace) for _ in range(2)]
        results = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        results.addWidget(self.grid)
        results.addWidget(holding(row(*self._cards)))
        results.setSizes([2500, 3000])
        self.tabs = QTabWidget(tabBarAutoHide=True)
        self.tabs.addTab(results, "Findings")
        controls = row(self._start, self._cancel), self._bar, self._shown, self._export, self._words
        side = holding(column(label(kind.about), *extras, self.form, *controls, STRETCH))
        side.setFixedWidth(260)
        self.setLayout(row(side, self.tabs, margin=10, spacing=12))
        self.resize(workspace.window.size().shrunkBy(QMargins(30, 20, 30, 20)))
        self.worker.busy_changed.connect(self._update)
        self.worker.progressed.connect(self._advance)
        self.worker.failed.connect(self._fail)
        self.finished.connect(self.worker.cancel)
        self._update()

    def study(self) -> Any:
        raise NotImplementedError

    def settings_changed(self) -> None:
        if self.findings:
            self._words.setText("The settings have changed. Run again to update the findings.")

    def _run(self) -> None:
        self._words.clear()
        self.worker.start("Starting", self.study().run, self._show)

    def _show(self, findings: Findings) -> None:
        self._runs.append(findings)
        self.findings = together(self._runs)
        self.grid.show_model(ListedModel(self.findings.titles, self.findings.lines()))
        self.grid.resizeColumnsToContents()
        self._shown.addItem(f"Plots of run {len(self._runs)}")
        self._shown.setCurrentIndex(len(self._runs) - 1)
        self._plot()
        self._update()

    def _plot(self) -> None:
        findings = self._runs[self._shown.currentIndex()]
        for card, plot in zip(self._cards, findings.plots.values(), strict=True):
            card.show_plot(plot)
        self._words.setText(" ".join(findings.notes))

    def _update(self) -> None:
        busy = self.worker.busy
        self._start.setEnabled(not busy)
        self._cancel.setEnabled(busy)
        self._bar.setVisible(busy)
        self._shown.setVisible(len(self._runs) > 1)
        self._export.setEnabled(self.findings is not None and not busy)

    def _advance(self, reports: list[Progress]) -> None:
        self._bar.setMaximum(reports[-1].total)
        self._bar.setValue(reports[-1].step)

    def _fail(self, error: Exception) -> None:
        self._words.setText(f"⚠ {self._workspace.explain(error)}")

    def _choose_folder(self) -> None:
        ask_for_folder(self._workspace, "Folder for the study", self._write)

    def _write(self, folder: Path) -> None:
        assert self.findings
        files = study_files(self.findings, folder)

        def write() -> None:
            self.worker.start(
                "Exporting",
                partial(write_files, files),
                lambda _: self._words.setText(f"Exported to {folder}"),
            )

        unless_overwriting(self._workspace, list(files), write)


class StandardizationDialog(StudyDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, Standardization)
        self._selection = Selection(self)
        self._drawer = Worker(self)
        self._design = choice("Design", "The kind of data set to simulate.", self._draw, letters=26)
        which = Param("Data set", 1, "Which of the repeats to show.", low=1, high=10_000)
        self._which = Form({"repeat": which}, lambda *_: self._draw())
        self._scatters = [Scatter(self._selection) for _ in range(2)]
        self.maps = [PlotCard(workspace, canvas=scatter) for scatter in self._scatters]
        for scatter in self._scatters:
            self._selection.changed.connect(scatter.show_selection)
        top = row(
            self._design, self._which, label("The last rows are the planted outliers.", wrap=False), STRETCH
        )
        self.tabs.addTab(holding(column(top, row(*self.maps), margin=6)), "One data set (Figure 2)")
        self._drawer.failed.connect(self._fail)
        self.finished.connect(self._drawer.cancel)
        self.settings_changed()

    def study(self) -> Standardization:
        return Standardization(**self.form.values())

    def settings_changed(self) -> None:
        super().settings_changed()
        offer(self._design, [str(design) for design in self.study().designs()], default=1)
        self._draw()

    def _draw(self) -> None:
        study = self.study()
        repeat = self._which.values()["repeat"] - 1
        design = study.designs()[self._design.currentIndex()]
        self._drawer.start("Simulating", lambda _: study.analyse(design, repeat), self._show_maps)

    def _show_maps(self, runs: list[Run]) -> None:
        for card, run in zip(self.maps, runs, strict=True):
            card.show_plot(
                replace(outlier_map(Lineup(run)), title=f"{run.recipe.scale.title()} standardisation")
            )
        self._selection.resize(len(runs[0]), 0)


class OcclusionDialog(StudyDialog):
    def __init__(self, workspace: Workspace) -> None:
        session = workspace.document.session
        self._dataset = session.dataset if session else None
        self._columns = list(session.dataset.metadata) if session else []
        sources = ["Bundled digits", *(f"Open data, by {name}" for name in self._columns)]
        self.source = choice(
            "Data", "The samples, and the column that holds their class.", self.settings_changed, sources
        )
        self._methods = {
            key: checkbox(method.title, method.summary, self.settings_changed, key in USUAL_METHODS)
            for key, method in METHODS.items()
        }
        boxes = QGridLayout()
        boxes.setContentsMargins(0, 0, 0, 0)
        for index, box in enumerate(self._methods.values()):
            boxes.addWidget(box, *divmod(index, 2))
        super().__init__(workspace, Occlusion, self.source, holding(boxes))

    def study(self) -> Occlusion:
        study = Occlusion(
            methods=tuple(key for key, box in self._methods.items() if box.isChecked()), **self.form.values()
        )
        chosen = self.source.currentIndex()
        return replace(study, dataset=self._dataset, classes=self._columns[chosen - 1]) if chosen else study
