"""The finding in large type, and the method under it. While a job runs, its stage and progress."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from algorithms.progress import Progress
from gui import theme
from gui.banners import OFFER, Banner
from gui.status import NOTICEABLE_MS, show_progress, stage_in_words
from gui.views.view import View
from gui.widgets import Line, button, column, holding, label, row
from gui.workspace import Workspace
from robustlens.inspection.headline import basis, finding

WIDEST_SENTENCE = 240  # pixels


class Headline(View):
    def __init__(self, workspace: Workspace, notes: QWidget) -> None:
        super().__init__(workspace, workspace.document.changed, workspace.worker.busy_changed)
        self._first = Line(bold=True, size=theme.TITLE)
        self._second = Line(muted=True)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._bar.hide()
        words = holding(column(self._first, row(self._second, self._bar), spacing=1))
        words.setObjectName("headline")
        self._again = button(
            "Run again", "Analyse the data with the new settings.", workspace.actions["run"].trigger
        )
        update = workspace.actions["update"]
        self._update = button("Bring up to date", update.toolTip(), update.trigger)
        self._why_stale = label()
        self._stale = Banner(OFFER, self._why_stale, self._again, self._update)
        self._stale.setObjectName("outOfDate")
        line = row(words, self._stale, notes, margin=2)
        line.setStretch(0, 1)
        self.setLayout(line)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._report: Progress | None = None
        self._patience = QTimer(self, singleShot=True, interval=NOTICEABLE_MS)
        self._patience.timeout.connect(self.invalidate)
        workspace.worker.busy_changed.connect(self._patience.start)
        workspace.worker.progressed.connect(self._follow)

    def refresh(self) -> None:
        session = self.document.session
        run = self.document.run
        report = None if self.workspace.idle() or self._patience.isActive() else self._report
        self._bar.setVisible(report is not None)
        self._stale.setVisible(bool(session and session.is_out_of_date and not report))
        if session and run:
            self._explain_staleness(session.lack(run), session.has_other_settings)
        if report:
            self._first.say(stage_in_words(report))
            self._second.say("Cancel keeps the last result." if run else "Working…")
            show_progress(self._bar, report)
        elif run:
            self._first.say(finding(run))
            self._second.say(basis(run))
        else:
            self._first.say("Ready to analyse")
            self._second.say("Check the columns and the settings, then press Run.")

    def _explain_staleness(self, lack: str, other_settings: bool) -> None:
        sentences = []
        if lack:
            sentences.append(f"Made {lack}.")
        if other_settings or not lack:
            sentences.append("The settings have changed.")
        words = " ".join(sentences)
        self._why_stale.setText(words)
        width = self._why_stale.fontMetrics().horizontalAdvance(words)
        self._why_stale.setWordWrap(width > WIDEST_SENTENCE)
        self._why_stale.setMinimumWidth(min(width, WIDEST_SENTENCE))  # or Qt wraps at every word
        only_behind = bool(lack) and not other_settings
        self._update.setVisible(only_behind)
        self._again.setVisible(not only_behind)

    def _follow(self, reports: list[Progress]) -> None:
        self._report = reports[-1]
        if not self._patience.isActive():
            self.invalidate()
