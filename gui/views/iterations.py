"""The objective of the fit, live or replayed."""

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSlider, QToolButton

from algorithms import METHODS
from algorithms.progress import Progress
from gui import theme
from gui.views.card import PlotCard
from gui.views.view import View
from gui.widgets import column, describe, label, row
from gui.workspace import Workspace
from robustlens.analysis.fitting import MOST_RECORDED_ITERATIONS
from robustlens.plots.fitting import objective_plot
from robustlens.plots.spec import Curve, Plot, padded

STRIP_CURVE = 44
LOWEST_WITH_AXES = 160


class Iterations(View):
    def __init__(self, workspace: Workspace) -> None:
        self._replay = replay = workspace.replay
        super().__init__(workspace, replay.changed, workspace.worker.busy_changed)
        self.setObjectName("iterations")
        self._play = QToolButton(autoRaise=True)
        self._slider = QSlider(Qt.Orientation.Horizontal)
        self._slider.setPageStep(1)
        self._slider.setObjectName("replaySlider")
        describe(self._play, "Replay", "Replay the fit, step by step.")
        describe(self._slider, "Step", "Show the scores as they were at an earlier step.")
        self._play.clicked.connect(replay.play_or_pause)
        self._slider.valueChanged.connect(replay.go_to)
        self._place = label(size=theme.SMALL, muted=True, wrap=False)
        self.card = PlotCard(workspace)
        self.card.canvas.setMinimumHeight(STRIP_CURVE)
        self.card.canvas.clicked.connect(lambda step, _: replay.go_to(max(round(step) - 1, 0)))
        controls = row(self._play, self._slider, self._place)
        controls.setStretch(1, 1)
        self.setLayout(column(self.card, controls, margin=4, spacing=0))
        self._live: list[Progress] = []
        workspace.worker.progressed.connect(self._follow)
        workspace.worker.busy_changed.connect(self._live.clear)

    def refresh(self) -> None:
        session = self.document.session
        run = self.document.run
        replay = self._replay
        at = replay.count - 1 if replay.step is None else replay.step
        self._play.setIcon(theme.icon("pause" if replay.playing else "play"))
        for control in (self._play, self._slider):
            control.setEnabled(replay.count > 1 and not self._live)
        with QSignalBlocker(self._slider):
            self._slider.setMaximum(max(replay.count - 1, 0))
            self._slider.setValue(at)
        if session and self._live:
            self._draw(objective_plot(self._live, METHODS[session.recipe.method].objective_name))
            self._place.clear()
        elif run and run.iterations:
            stage = "" if replay.step is None else run.iterations[at].stage
            self._draw(objective_plot(run.iterations, run.model.method.objective_name, replay.step), stage)
            self._place.setText(f"{at + 1} of {replay.count}")
        else:
            self.card.show_plot(None)
            self._place.clear()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (event.oldSize().height() < LOWEST_WITH_AXES) != (self.height() < LOWEST_WITH_AXES):
            self.invalidate()

    def _draw(self, plot: Plot, stage: str = "") -> None:
        """A strip has no room for axes."""
        curve = plot.layers[0]
        if not (self._live or (isinstance(curve, Curve) and np.isfinite(curve.y).any())):
            self.card.show_plot(Plot("Solved without iterations", bare=True))
        elif self.height() < LOWEST_WITH_AXES:
            self.card.show_plot(
                plot,
                title=stage or f"{plot.y_title} by step",
                bare=True,
                y_range=padded(np.array(plot.y_range), below=0.2, above=0.2),
            )
        else:
            self.card.show_plot(plot, title=stage or plot.title)

    def _follow(self, reports: list[Progress]) -> None:
        if steps := [report for report in reports if report.preview]:
            self._live += steps
            del self._live[:-MOST_RECORDED_ITERATIONS]
            self.invalidate()
