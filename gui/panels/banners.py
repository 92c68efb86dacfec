"""The lines above the plots: the result in a sentence, its notes, and errors."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy, QWidget

from gui.panels.remedies import remedies_for
from gui.views.view import View
from gui.widgets import STRETCH, button, column, emptied, holding, in_tab_order, label, row, scrolling, toggle
from gui.workspace import Workspace
from robustlens.explain.advice import MISSING, NEGATIVE, before_a_run, doubtful_codes
from robustlens.results.run import Note
from robustlens.results.session import Session
from robustlens.results.summary import headline, passes_in_words
from robustlens.wording import counted

AMBER, RED, BLUE = "230, 159, 0", "213, 60, 0", "86, 180, 233"
TALLEST_NOTES = 76
PEELING = Note(
    "The last exclusions held only borderline samples. Each refit narrows the cutoffs and flags a few more, "
    "so this peels off good data. Consider undoing them."
)


class Banner(QFrame):
    def __init__(self, rgb: str, *parts: QWidget) -> None:
        super().__init__()
        self.setStyleSheet(f"Banner {{ background: rgba({rgb}, 0.2); border-left: 4px solid rgb({rgb}); }}")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        line = row(*parts, margin=4)
        line.setContentsMargins(10, 3, 4, 3)
        line.setStretch(0, 1)
        self.setLayout(line)


class ErrorBanner(Banner):
    def __init__(self, workspace: Workspace) -> None:
        self.message = label()
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._act: Callable[[], object] = lambda: None
        self._way_out = button("Mend", "See what went wrong, and put it right.", lambda: self._act())
        super().__init__(
            RED, self.message, self._way_out, button("Dismiss", "Hide this message.", lambda: self.hide())
        )
        self.setObjectName("errorBanner")
        workspace.refused.connect(self._say)
        workspace.offered.connect(self._offer)
        self.hide()

    def _offer(self, text: str, action: Callable[[], object]) -> None:
        self._act = action
        self._way_out.setText(text)
        self._way_out.setAccessibleName(text)
        self._way_out.show()

    def _say(self, message: str) -> None:
        self._way_out.hide()
        self.message.setText(message)
        self.setVisible(bool(message))


class Headline(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed)
        self._sentence = label(bold=True)
        self._sentence.setObjectName("headline")
        self._batch = label()
        self._batch.setObjectName("batch")
        self._toggle = toggle(
            "Notes", "Show or hide the notes on this result.", self.invalidate, checked=True
        )
        again = button(
            "Run again", "Analyse the data with the new settings.", workspace.actions["run"].trigger
        )
        self._stale = Banner(BLUE, label("The settings have changed, so this result is out of date."), again)
        self._stale.setObjectName("outOfDate")
        self._notes = column(spacing=2)
        self._note_area = scrolling(holding(column(self._notes, STRETCH)))
        self._note_area.setObjectName("notes")
        top = row(column(self._sentence, self._batch, spacing=1), self._toggle, margin=2)
        top.setStretch(0, 1)
        self.setLayout(column(top, self._stale, self._note_area, spacing=2))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def refresh(self) -> None:
        session, run = self.document.session, self.document.run
        if not session:
            return
        self._sentence.setText(headline(run) if run else "Check the columns, then press Run.")
        batch = run.batch if run else None
        self._batch.setText(
            f"★ New samples from {batch.dataset.table.name}: {passes_in_words(batch)}." if batch else ""
        )
        self._batch.setVisible(batch is not None)
        self._stale.setVisible(session.is_out_of_date)
        notes = _notes_on(session)
        if session.peeling > 1:
            notes.insert(0, PEELING)
        notes[:0] = [Note(f"New samples: {text}") for text in batch.warnings] if batch else []
        self._toggle.setText(f"⚠ {counted(len(notes), 'note')}")
        self._toggle.setVisible(bool(notes))
        self._note_area.setVisible(bool(notes) and self._toggle.isChecked())
        emptied(self._notes)
        banners = [Banner(AMBER, label(note.text), *remedies_for(self.workspace, note)) for note in notes]
        for banner in banners:
            self._notes.addWidget(banner)
        remedies = (
            remedy for banner in (self._stale, *banners) for remedy in banner.findChildren(QPushButton)
        )
        in_tab_order(self._toggle, *remedies)
        needed = sum(banner.heightForWidth(self.width() - 20) + 2 for banner in banners)
        self._note_area.setFixedHeight(min(needed, max(TALLEST_NOTES, self.window().height() // 7)))


def _notes_on(session: Session) -> list[Note]:
    dataset, recipe, run = session.dataset, session.recipe, session.run
    if not run:
        return before_a_run(dataset, recipe)
    if not (run.is_fit and session.is_out_of_date):
        return list(run.notes)
    # Codes can stop the next run, so their notes follow its settings.
    others = (note for note in run.notes if note.remedy not in (MISSING, NEGATIVE))
    return [*doubtful_codes(dataset, dataset.variables, recipe), *others]
