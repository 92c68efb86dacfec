"""The list of findings. Choosing one selects its samples."""

from collections.abc import Callable
from functools import partial
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame

from gui import theme
from gui.views.view import View
from gui.widgets import (
    STRETCH,
    breakable,
    button,
    column,
    describe,
    emptied,
    holding,
    label,
    remark,
    row,
    scrolling,
)
from gui.workspace import Workspace
from robustlens.inspection.findings import Entry, Findings, findings
from robustlens.plots.spec import GLYPHS

BEFORE_A_RUN = (
    "After a run, this lists what stands out: patterns of samples with one cause, alarms that last, "
    "shifts, single odd samples and suspect values. Click one to see its evidence."
)


class FindingList(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.lineup_changed)
        self.setObjectName("findings")
        self._entries = column(spacing=0)
        self._closing = remark()
        run = workspace.actions["run"]
        self._run = button("Run the Analysis", run.toolTip(), run.trigger)
        run.enabledChanged.connect(self._run.setEnabled)
        title = label("Findings", bold=True, size=theme.TITLE)
        body = holding(
            column(self._entries, column(self._closing, row(self._run, STRETCH), margin=5), STRETCH)
        )
        self.setLayout(column(column(title, margin=5), scrolling(body), margin=4, spacing=2))

    def refresh(self) -> None:
        lineup = self.document.lineup
        found = findings(lineup) if lineup else Findings([], BEFORE_A_RUN)
        self._run.setVisible(not lineup)
        emptied(self._entries)
        for finding in found.listed:
            self._entries.addWidget(EntryButton(finding, partial(self.selection.select, finding.rows)))
        self._closing.setText(found.closing)


class EntryButton(QFrame):
    """A button whose text wraps."""

    def __init__(self, finding: Entry, choose: Callable[[], object]) -> None:
        super().__init__()
        self._choose = choose
        self.setObjectName("finding")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        describe(self, f"{finding.name}, {finding.remark}", "Select, and show the evidence")
        self.setAccessibleDescription(finding.sentence)
        heading = label(
            f'<span style="color: {finding.mark.color}">{GLYPHS[finding.mark.symbol]}</span> '
            f"<b>{escape(breakable(finding.name))}</b>, {escape(finding.remark)}",
            rich=True,
        )
        heading.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setLayout(column(heading, label(breakable(finding.sentence), muted=True), margin=5, spacing=1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._choose()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose()
        else:
            super().keyPressEvent(event)
