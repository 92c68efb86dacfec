"""The stage and progress of the job at hand."""

from PySide6.QtWidgets import QProgressBar, QStatusBar

from algorithms.progress import Progress
from gui.widgets import label
from gui.workspace import Workspace

STEPS = 1000
NOTICEABLE_MS = 250  # to show the progress of a shorter job would only flicker


class StatusBar(QStatusBar):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._worker = workspace.worker
        self._words = label(wrap=False)
        self._words.setObjectName("stage")
        self._words.setMinimumWidth(1)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setObjectName("progressBar")
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedWidth(220)
        self.setSizeGripEnabled(False)
        self.addWidget(self._bar)
        self.addWidget(self._words, 1)
        workspace.announced.connect(self._words.setText)
        self._worker.busy_changed.connect(self._reset)
        self._worker.progressed.connect(self._advance)
        self._reset()

    def _reset(self) -> None:
        self._bar.setVisible(self._worker.busy)
        self._words.clear()

    def _advance(self, reports: list[Progress]) -> None:
        self._words.setText(stage_in_words(reports[-1]))
        show_progress(self._bar, reports[-1])


def stage_in_words(report: Progress) -> str:
    return f"{report.stage}: step {report.step}" if report.objective is not None else f"{report.stage}…"


def show_progress(bar: QProgressBar, report: Progress) -> None:
    bar.setMaximum(STEPS if report.total else 0)
    bar.setValue(STEPS * report.step // max(report.total, 1))
