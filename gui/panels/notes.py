"""The notes on a result: a count in the headline's line, which opens into a list."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from gui import theme
from gui.banners import NOTE, Banner
from gui.panels.remedies import remedies_for
from gui.views.view import View
from gui.widgets import (
    STRETCH,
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
from robustlens.checks import unaligned
from robustlens.checks.finding import Finding
from robustlens.inspection.notes import PEELING, notes_on
from robustlens.plots.spec import ORANGE
from robustlens.wording import counted

MOST_OF_WINDOW = 0.3
INDENT = 36  # pixels


class Notes(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed)
        self.toggle = toggle("Notes", "List the notes.", self.invalidate)
        self.toggle.setObjectName("allNotes")
        self.toggle.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._lines = column(spacing=4)
        self._area = scrolling(holding(column(self._lines, STRETCH)))
        self._frame = Banner(NOTE, self._area)
        self._frame.setObjectName("notes")
        self.setLayout(column(self._frame))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._wants_content = False
        self.document.opened.connect(self._start_over)
        workspace.worker.failed.connect(self._offer_remedies)
        workspace.fit_deferred.connect(self._offer_remedies)

    def _start_over(self) -> None:
        self._wants_content = False
        self.toggle.setChecked(False)

    def _follow_photographs(self, notes: list[Finding]) -> None:
        """A result from the pixels of ordinary photographs misleads, so the way out must not be folded."""
        wants_content = any(note.kind == unaligned.KIND for note in notes)
        if wants_content != self._wants_content:
            self._wants_content = wants_content
            self.toggle.setChecked(wants_content)

    def _offer_remedies(self) -> None:
        """If opening gives no result, the way on may be among the notes."""
        session = self.document.session
        if session and not session.run and any(map(_asks, notes_on(session))):
            self.toggle.setChecked(True)

    def refresh(self) -> None:
        notes = notes_on(self.document.session) if self.document.session else []
        self._follow_photographs(notes)
        listed = self.toggle.isChecked()
        self.toggle.setVisible(bool(notes))
        self.toggle.setText(f"{counted(len(notes), 'note')} {'▴' if listed else '▾'}")
        self.toggle.setIcon(_icon(any(map(_asks, notes))))
        self._frame.setVisible(listed and bool(notes))
        emptied(self._lines)
        if listed:
            self._list(notes)

    def _list(self, notes: list[Finding]) -> None:
        lines = []
        buttons = []
        for note in notes:
            remedies = remedies_for(self.workspace, note)
            buttons += remedies
            lines.append(self._line("Decided for you:" if note.parts else note.text, _asks(note), remedies))
            for part in note.parts:
                undoing = remedies_for(self.workspace, part)
                buttons += undoing
                lines.append(self._part(part, undoing))
        for line in lines:
            self._lines.addWidget(line)
        in_tab_order(self.toggle, *buttons)
        width = self.width() - INDENT
        needed = sum(max(line.heightForWidth(width), line.minimumHeight()) + 4 for line in lines)
        self._area.setFixedHeight(min(needed, int(MOST_OF_WINDOW * self.window().height())))

    def _part(self, part: Finding, remedies: list[QWidget]) -> QWidget:
        line = row(label(part.text), *remedies)
        line.setContentsMargins(INDENT, 0, 0, 0)
        line.setStretch(0, 1)
        return holding(line)

    def _line(self, text: str, asks: bool, remedies: list[QWidget]) -> QWidget:
        mark = QLabel()
        mark.setPixmap(_icon(asks).pixmap(16))
        line = row(mark, label(text), *remedies)
        line.setStretch(1, 1)
        made = holding(line)
        made.setMinimumHeight(self.fontMetrics().height() + 10)
        return made


def _asks(note: Finding) -> bool:
    return bool(note.remedies) or note is PEELING


def _icon(asks: bool) -> QIcon:
    return theme.icon("alert", ORANGE) if asks else theme.icon("information-outline")
