"""Where the settings come from: suggested for these data, or the textbook's."""

from functools import partial
from weakref import WeakKeyDictionary

from algorithms.progress import Callback
from gui.presets import use_suggested, use_textbook
from gui.views.view import View
from gui.widgets import choice, column, label, remark, row
from gui.worker import Worker
from gui.workspace import Workspace
from robustlens.analysis.fitting import execute
from robustlens.results.model import Model
from robustlens.results.session import Session
from robustlens.results.suggestion import TEXTBOOK

SUGGESTED = "Suggested"
PAPERS = "Textbook"
OWN = "Your own"


def preset_of(session: Session) -> str:
    if session.is_suggested:
        return SUGGESTED
    return PAPERS if session.follows(TEXTBOOK) else OWN


class PresetsPanel(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed, workspace.worker.busy_changed)
        tip = "Suggested settings suit these data. The textbook's are the papers', as in R's rrcov."
        self._preset = choice("Settings", tip, self._choose, (SUGGESTED, PAPERS))
        self._preset.setPlaceholderText(OWN)
        self._preset.setObjectName("preset")
        self._why = remark()
        self._why.setObjectName("why")
        self.counter = Worker(self)
        self._counts: WeakKeyDictionary[Model, int] = WeakKeyDictionary()
        line = row(label("Settings", wrap=False), self._preset)
        line.setStretch(1, 1)
        self.setLayout(column(line, self._why, spacing=4))

    def refresh(self) -> None:
        self.counter.cancel()
        if not (session := self.document.session):
            return
        suggestion = session.suggestion
        run = session.run
        is_suggested = session.is_suggested
        is_textbook = session.follows(TEXTBOOK)
        self._preset.setEnabled(self.workspace.idle())
        if self.workspace.idle():
            self._preset.setCurrentIndex(self._preset.findText(preset_of(session)))
        words = [suggestion.reason_for(session.recipe)] if suggestion and is_suggested else []
        if (
            run
            and self.workspace.has_fit()
            and not (is_textbook or session.is_out_of_date or run.recipe.known_good)
        ):
            if run.model in self._counts:
                words.append(f"The textbook settings flag {self._counts[run.model]:,}.")
            else:
                self.counter.start(
                    "Counting", partial(_textbook_flags, session), partial(self._keep, run.model)
                )
        self._why.setText(" ".join(words))
        self._why.setVisible(bool(words))

    def _choose(self) -> None:
        use = use_suggested if self._preset.currentText() == SUGGESTED else use_textbook
        use(self.workspace)
        self.invalidate()

    def _keep(self, model: Model, count: int) -> None:
        self._counts[model] = count
        self.invalidate()


def _textbook_flags(session: Session, progress: Callback) -> int:
    session = session.with_settings(TEXTBOOK)
    run = execute(session.dataset, session.recipe, progress, record=False)
    return int(run.flagged[run.fitted_rows].sum())
