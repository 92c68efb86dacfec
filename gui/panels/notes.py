"""The notes on a result: one line, which opens into a list."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from gui import theme
from gui.banners import NOTE, Banner
from gui.panels.remedies import remedies_for
from gui.views.view import View
from gui.widgets import (
    STRETCH,
    Line,
    button,
    column,
    emptied,
    holding,
    in_tab_order,
    label,
    row,
    scrolling,
    toggle,
)
from gui.workspace import Workspace
from robustlens.inspection.notes import notes_on
from robustlens.plots.spec import ORANGE
from robustlens.results import decision
from robustlens.results.notes import Note
from robustlens.wording import counted

MOST_OF_WINDOW = 0.3
INDENT = 36  # pixels


class Notes(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed)
        self._toggle = toggle("Notes", "List all the notes on this result.", self.invalidate)
        self._toggle.setObjectName("allNotes")
        self._toggle.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._toggle.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # the arrow follows the words
        self._lines = column(spacing=4)
        self._area = scrolling(holding(column(self._lines, STRETCH)))
        self._frame = Banner(NOTE, self._area, holding(column(self._toggle, STRETCH)))
        self._frame.setObjectName("notes")
        self.setLayout(column(self._frame))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.document.opened.connect(lambda: self._toggle.setChecked(False))

    def refresh(self) -> None:
        notes = notes_on(self.document.session) if self.document.session else []
        listed = self._toggle.isChecked()
        self._frame.setVisible(bool(notes))
        self._toggle.setText(counted(len(notes), "note"))
        self._toggle.setIcon(theme.icon("chevron-up" if listed else "chevron-down"))
        emptied(self._lines)
        lines = []
        buttons = []
        for note in notes if listed else notes[:1]:
            remedies = remedies_for(self.workspace, note)
            if note.parts and listed:
                lines.append(self._line(Note("Suggested settings:"), [], listed))
                for part in note.parts:
                    buttons += (undoing := remedies_for(self.workspace, part))
                    lines.append(self._part(part, undoing))
                continue
            if note.parts:
                remedies.append(button("Review", "List the decisions, to undo any.", self._toggle.click))
            buttons += remedies
            lines.append(self._line(note, remedies, listed))
        for line in lines:
            self._lines.addWidget(line)
        in_tab_order(self._toggle, *buttons)
        width = self.width() - self._toggle.sizeHint().width() - 36
        least = self._toggle.sizeHint().height()
        needed = sum(max(line.heightForWidth(width), line.minimumHeight()) + 4 for line in lines) - 4
        self._area.setFixedHeight(max(least, min(needed, int(MOST_OF_WINDOW * self.window().height()))))

    def _part(self, part: Note, remedies: list[QWidget]) -> QWidget:
        line = row(label(part.text), *remedies)
        line.setContentsMargins(INDENT, 0, 0, 0)
        line.setStretch(0, 1)
        return holding(line)

    def _line(self, note: Note, remedies: list[QWidget], whole: bool) -> QWidget:
        mark = QLabel()
        words = label(note.text) if whole else Line()
        asks = remedies and note.kind != decision.KIND
        icon = theme.icon("alert", ORANGE) if asks else theme.icon("information-outline")
        mark.setPixmap(icon.pixmap(16))
        if isinstance(words, Line):
            words.say(note.text)
        line = row(mark, words, *remedies)
        line.setStretch(1, 1)
        made = holding(line)
        made.setMinimumHeight(self.fontMetrics().height() + 10)
        return made
