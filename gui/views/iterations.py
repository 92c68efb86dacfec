"""The objective of the fit and what each stage does, live or replayed."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QLabel, QSlider, QToolButton

from algorithms.progress import Progress
from algorithms.registry import OFFERED
from gui import theme
from gui.views.card import PlotCard
from gui.views.view import View
from gui.widgets import button, column, describe, label, row
from gui.workspace import Workspace
from robustlens.analysis.fitting import MOST_RECORDED_ITERATIONS
from robustlens.plots.fitting import objective_plot

STRIP_CURVE = 44


class Iterations(View):
    def __init__(self, workspace: Workspace) -> None:
        self._replay = replay = workspace.replay
        super().__init__(workspace, replay.changed, workspace.worker.busy_changed)
        self.setObjectName("iterations")
        self._play = QToolButton(autoRaise=True)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setPageStep(1)
        self.slider.setObjectName("replaySlider")
        self._play.setText("Replay")
        self._play.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        describe(self._play, "Replay", "Replay the fit, step by step.")
        describe(self.slider, "Step", "Show the scores as they were at an earlier step.")
        self._play.clicked.connect(replay.play_or_pause)
        self.slider.valueChanged.connect(replay.go_to)
        self._place = label(size=theme.SMALL, muted=True, wrap=False)
        self.card = PlotCard(workspace)
        self.card.canvas.setMinimumHeight(STRIP_CURVE)
        self.card.canvas.clicked.connect(lambda step, _: replay.go_to(max(round(step) - 1, 0)))
        self._done = button("Result", "Leave the replay, and show the result.", replay.stop)
        controls = row(self._play, self.slider, self._place, self._done)
        controls.setStretch(1, 1)
        self.setLayout(column(self.card, controls, margin=4, spacing=0))
        self._live: list[Progress] = []
        workspace.worker.progressed.connect(self._follow)
        workspace.worker.busy_changed.connect(self._live.clear)

    def refresh(self) -> None:
        session = self.document.session
        run = self.document.run
        replay = self._replay
        at = replay.count if replay.step is None else replay.step
        self._play.setIcon(theme.icon("pause" if replay.playing else "play"))
        for control in (self._play, self.slider):
            control.setEnabled(replay.count > 1 and not self._live)
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(replay.count)
            self.slider.setValue(at)
        self._done.setVisible(replay.step is not None)
        self._place.setText("" if replay.step is None else f"{at + 1} of {replay.count}")
        if session and self._live:
            self.card.show_plot(objective_plot(self._live, OFFERED[session.recipe.method].plain_objective))
        elif run and replay.count:
            method = run.model.method
            plot = objective_plot(run.iterations, method.plain_objective, replay.step, method.objective_name)
            self.card.show_plot(plot)
        else:
            self.card.show_plot(None)

    def _follow(self, reports: list[Progress]) -> None:
        if steps := [report for report in reports if report.preview]:
            self._live += steps
            del self._live[:-MOST_RECORDED_ITERATIONS]
            self.invalidate()


class Narration(QLabel):
    """The sentence of the stage on show. Without one, it takes no room."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True, margin=4)
        self.setObjectName("narration")
        self.setFont(label(bold=True, size=1.25).font())
        self.hide()
        self._replay = workspace.replay
        workspace.replay.changed.connect(self._follow_replay)
        workspace.worker.busy_changed.connect(self._follow_replay)
        workspace.worker.progressed.connect(self._follow_fit)

    def _say(self, sentence: str) -> None:
        self.setText(sentence)
        self.setVisible(bool(sentence))

    def _follow_replay(self) -> None:
        self._say(self._replay.sentence)

    def _follow_fit(self, reports: list[Progress]) -> None:
        if sentences := [report.sentence for report in reports if report.preview and report.sentence]:
            self._say(sentences[-1])
