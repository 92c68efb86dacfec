"""The objective of the fit, live or replayed."""

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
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
from robustlens.plots.spec import Curve, Plot


class Iterations(View):
    def __init__(self, workspace: Workspace) -> None:
        self._replay = replay = workspace.replay
        super().__init__(workspace, replay.changed, workspace.worker.busy_changed)
        self.setObjectName("iterations")
        self.card = PlotCard(workspace)
        self.card.canvas.clicked.connect(lambda step, _: replay.go_to(max(round(step) - 1, 0)))
        self._play, self._slider = QToolButton(autoRaise=True), QSlider(Qt.Orientation.Horizontal)
        self._slider.setPageStep(1)
        self._slider.setObjectName("replaySlider")
        describe(self._play, "Replay", "Replay the fit, step by step.")
        describe(self._slider, "Step", "Show the scores as they were at an earlier step.")
        self._play.clicked.connect(replay.play_or_pause)
        self._slider.valueChanged.connect(replay.go_to)
        self._stage = label(wrap=False, size=0.9)
        self._stage.setMinimumWidth(1)
        self.setLayout(column(self.card, row(self._play, self._slider), self._stage, margin=4, spacing=0))
        self._live: list[Progress] = []
        workspace.worker.progressed.connect(self._follow)
        workspace.worker.busy_changed.connect(self._live.clear)

    def refresh(self) -> None:
        session, run, replay = self.document.session, self.document.run, self._replay
        at = replay.count - 1 if replay.step is None else replay.step
        self._play.setIcon(theme.icon("pause" if replay.playing else "play"))
        for control in (self._play, self._slider):
            control.setEnabled(replay.count > 1 and not self._live)
        with QSignalBlocker(self._slider):
            self._slider.setMaximum(max(replay.count - 1, 0))
            self._slider.setValue(at)
        if session and self._live:
            self._draw(objective_plot(self._live, METHODS[session.recipe.method].objective_name))
            self._stage.setText(self._live[-1].stage)
        elif run and run.iterations:
            self._draw(objective_plot(run.iterations, run.model.method.objective_name, replay.step))
            self._stage.setText(
                f"{at + 1} of {replay.count}: {'Result' if replay.step is None else run.iterations[at].stage}"
            )
        else:
            self.card.show_plot(None)
            self._stage.clear()

    def _draw(self, plot: Plot) -> None:
        """The card is too low for a title along its axis."""
        curve = plot.layers[0]
        if self._live or (isinstance(curve, Curve) and np.isfinite(curve.y).any()):
            self.card.show_plot(plot, title=f"{plot.y_title} by step", x_title="", y_title="")
        else:
            self.card.show_plot(Plot("Solved without iterations", bare=True))

    def _follow(self, reports: list[Progress]) -> None:
        if steps := [report for report in reports if report.preview]:
            self._live += steps
            del self._live[:-MOST_RECORDED_ITERATIONS]
            self.invalidate()
