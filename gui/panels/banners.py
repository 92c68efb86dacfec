"""The lines above the plots: the result in a sentence, its notes, and errors."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy, QWidget

from gui.dialogs.groups import GroupsDialog
from gui.dialogs.messages import present
from gui.fitting import refit, refit_with
from gui.presets import use_suggested
from gui.views.view import View
from gui.widgets import STRETCH, button, column, emptied, holding, in_tab_order, label, row, scrolling, toggle
from gui.workspace import Workspace
from robustlens.data.dataset import Role
from robustlens.explain.advice import CALIBRATE, GROUPS, LABEL, METADATA, SUGGEST, before_a_run
from robustlens.results.run import Note
from robustlens.results.session import Session
from robustlens.results.summary import flags_in_words, headline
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
        super().__init__(RED, self.message, button("Dismiss", "Hide this message.", lambda: self.hide()))
        self.setObjectName("errorBanner")
        workspace.refused.connect(self._say)
        self.hide()

    def _say(self, message: str) -> None:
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
            f"★ New samples from {batch.dataset.table.name}: {flags_in_words(batch)}" if batch else ""
        )
        self._batch.setVisible(batch is not None)
        self._stale.setVisible(session.is_out_of_date)
        notes = list(run.notes if run else before_a_run(session.dataset))
        if session.peeling > 1:
            notes.insert(0, PEELING)
        notes[:0] = [Note(f"New samples: {text}") for text in batch.warnings] if batch else []
        self._toggle.setText(f"⚠ {counted(len(notes), 'note')}")
        self._toggle.setVisible(bool(notes))
        self._note_area.setVisible(bool(notes) and self._toggle.isChecked())
        emptied(self._notes)
        banners = [Banner(AMBER, label(note.text), *self._remedies(note)) for note in notes]
        for banner in banners:
            self._notes.addWidget(banner)
        remedies = (
            remedy for banner in (self._stale, *banners) for remedy in banner.findChildren(QPushButton)
        )
        in_tab_order(self._toggle, *remedies)
        needed = sum(banner.heightForWidth(self.width() - 20) + 2 for banner in banners)
        self._note_area.setFixedHeight(min(needed, max(TALLEST_NOTES, self.window().height() // 7)))

    def _remedies(self, note: Note) -> list[QWidget]:
        if note.remedy == CALIBRATE:
            calibrate = partial(refit_with, self.workspace, "calibration", cutoffs="calibrated")
            return [button("Calibrate", "Refit with calibrated cutoffs.", calibrate)]
        if note.remedy == SUGGEST:
            return [button("Use suggested", "Refit with settings for these data.", self._suggest)]
        if note.remedy == GROUPS:
            tip = "See the flag rate of each group, and fit on some."
            return [button("Groups…", tip, partial(self._groups, note.column))]
        if note.remedy == METADATA:
            dataset = self.document.current.dataset
            set_aside = partial(self._give_role, dataset.strays + dataset.counters, Role.METADATA)
            return [button("Make metadata", "Show and export it, but do not analyse it.", set_aside)]
        if note.remedy == LABEL:
            use = partial(self._give_role, (note.column,), Role.LABEL)
            return [button("Use it anyway", "Name the samples by this column.", use)]
        return []

    def _give_role(self, names: tuple[str, ...], role: Role) -> None:
        def change(session: Session) -> Session:
            return replace(session, dataset=session.dataset.with_role(names, role))

        if self.workspace.has_fit():
            refit(self.workspace, "column roles", change)
        elif self.workspace.has_data():
            self.document.edit("column roles", change(self.document.current))

    def _suggest(self) -> None:
        if self.workspace.has_fit():
            use_suggested(self.workspace)

    def _groups(self, name: str) -> None:
        if self.workspace.has_fit():
            present(GroupsDialog(self.workspace, name))
