"""Where the settings come from: suggested for these data, or the textbook's."""

from functools import partial
from weakref import WeakKeyDictionary

from algorithms.params import declared
from algorithms.progress import Callback
from gui.presets import fit_by, use_suggested, use_textbook, vouch
from gui.views.view import View
from gui.widgets import button, checkbox, choice, column, offer, remark, row, section
from gui.worker import Worker
from gui.workspace import Workspace
from robustlens.analysis.fitting import execute
from robustlens.recipe import Recipe
from robustlens.results.groups import grouping_columns
from robustlens.results.model import Model
from robustlens.results.session import Session
from robustlens.results.suggestion import TEXTBOOK


class PresetsPanel(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed, workspace.worker.busy_changed)
        self._suggested = button(
            "Suggested", "Choose settings that suit these data.", partial(use_suggested, workspace)
        )
        self._textbook = button(
            "Textbook", "The papers' settings, as in R's rrcov.", partial(use_textbook, workspace)
        )
        for each in (self._suggested, self._textbook):
            each.setCheckable(True)
            each.clicked.connect(self.invalidate)
        about = declared(Recipe)["known_good"]
        self._known = checkbox(about.label, about.help, lambda: vouch(workspace, self._known.isChecked()))
        self._known.setObjectName("known_good")
        self._why = remark()
        self.counter = Worker(self)
        self._why.setObjectName("why")
        self._counts: WeakKeyDictionary[Model, int] = WeakKeyDictionary()
        self._by = choice(
            "Models", "Fit one model to all samples, or one to each group.", self._group, letters=8
        )
        self._by.setObjectName("by")
        self._columns: list[str] = []
        choices = row(self._suggested, self._textbook, spacing=2)
        self.setLayout(column(section("Settings"), choices, self._why, self._known, self._by, spacing=4))

    def refresh(self) -> None:
        self.counter.cancel()
        if not (session := self.document.session):
            return
        suggestion = session.suggestion
        run = session.run
        is_suggested = session.is_suggested
        is_textbook = session.follows(TEXTBOOK)
        for control, checked in (
            (self._suggested, is_suggested),
            (self._textbook, is_textbook and not is_suggested),
            (self._known, session.recipe.known_good),
        ):
            control.setEnabled(self.workspace.idle())
            if self.workspace.idle():
                control.setChecked(checked)
        self._columns = list(dict.fromkeys(["", *grouping_columns(session.dataset), session.recipe.by]))
        offer(
            self._by, [f"A model for each {name}" if name else "One model for all" for name in self._columns]
        )
        self._by.setCurrentIndex(self._columns.index(session.recipe.by))
        self._by.setVisible(len(self._columns) > 1)
        self._by.setEnabled(self.workspace.idle())
        words = [suggestion.reason] if suggestion and is_suggested else []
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

    def _group(self) -> None:
        fit_by(self.workspace, self._columns[self._by.currentIndex()])

    def _keep(self, model: Model, count: int) -> None:
        self._counts[model] = count
        self.invalidate()


def _textbook_flags(session: Session, progress: Callback) -> int:
    session = session.with_settings(TEXTBOOK)
    run = execute(session.dataset, session.recipe, progress, record=False)
    return int(run.flagged[run.fitted_rows].sum())
