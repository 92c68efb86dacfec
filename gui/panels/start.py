"""What the window shows while nothing is open."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QFrame, QLayout, QPushButton, QSizePolicy, QToolButton, QWidget

from gui import theme
from gui.commands.files import FileCommands
from gui.panels.cards import GAP, RADIUS, CardGrid, PictureCard
from gui.widgets import (
    STRETCH,
    button,
    column,
    describe,
    emptied,
    holding,
    in_tab_order,
    label,
    literal,
    row,
    scrolling,
)
from gui.workspace import Workspace
from robustlens.examples import EXAMPLES, picture_of

WIDEST = 1120
MARGIN = 12
LOGO = 48
RECENT_WIDTH = 264
MOST_RECENT = 4  # the File menu lists more


class StartPage(QWidget):
    def __init__(self, workspace: Workspace, files: FileCommands) -> None:
        super().__init__()
        self._files = files
        self._workspace = workspace
        self._openers = [self._button(key) for key in ("open", "paste")]
        self._openers[0].setProperty("primary", True)
        self._recent = column(spacing=0)
        recent = _Panel(inviting=False)
        recent.setLayout(
            column(label("Recent files", bold=True, wrap=False), self._recent, STRETCH, spacing=4)
        )
        recent.setContentsMargins(MARGIN, 8, MARGIN, 4)
        recent.setFixedWidth(RECENT_WIDTH)
        area = drop_area("Drop a table, or a folder of images or spectra", *self._openers)
        own = holding(row(area, recent, spacing=GAP))
        own.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        own.setMaximumHeight(180)
        self._examples = CardGrid([self._card(key) for key in EXAMPLES])
        examples = column(label("Or try an example", bold=True, wrap=False), self._examples, spacing=8)
        parts = column(STRETCH, self._heading(), own, examples, STRETCH, margin=MARGIN, spacing=GAP)
        parts.setStretchFactor(own, 4)
        page = holding(parts)
        page.setMaximumWidth(WIDEST)
        self._area = scrolling(holding(row(page)))
        self.setLayout(column(self._area))
        workspace.document.opened.connect(self._list_recent)
        self._list_recent()

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.width() - self._area.verticalScrollBar().sizeHint().width()
        self._examples.reflow(min(room, WIDEST) - 2 * MARGIN)

    def _heading(self) -> QLayout:
        logo = label(wrap=False)
        logo.setPixmap(theme.logo().pixmap(LOGO, LOGO))
        name = label("RobustLens", bold=True, size=1.8, wrap=False)
        about = label("Find the samples that do not fit, and see why.", wrap=False)
        tutorial = button(
            "Five-minute tutorial", "Open the manual.", self._workspace.actions["manual"].trigger
        )
        return row(logo, holding(column(name, about, spacing=0)), STRETCH, tutorial, spacing=GAP)

    def _button(self, key: str) -> QPushButton:
        action = self._workspace.actions[key]
        return button(action.text().replace("&", ""), action.toolTip(), action.trigger)

    def _card(self, key: str) -> PictureCard:
        example = EXAMPLES[key]
        card = PictureCard(picture_of(key), example.title, example.caption)
        describe(card, example.title, f"{example.summary} {example.credit}")
        card.clicked.connect(lambda: self._files.open_example(key))
        return card

    def _list_recent(self) -> None:
        emptied(self._recent)
        links = []
        for path in self._workspace.recent()[:MOST_RECENT]:
            link = QToolButton(autoRaise=True)
            name = link.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, RECENT_WIDTH - 48)
            link.setText(literal(name))
            describe(link, path.name, str(path))
            link.clicked.connect(partial(self._open, path))
            self._recent.addWidget(link)
            links.append(link)
        if not links:
            self._recent.addWidget(label("None yet.", wrap=False))
        in_tab_order(self._openers[-1], *links)

    def _open(self, path: Path, _checked: bool = False) -> None:
        self._files.open_path(path)


class _Panel(QFrame):
    def __init__(self, inviting: bool) -> None:
        super().__init__()
        self._inviting = inviting

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            dashed = QPen(self.palette().highlight(), 1, Qt.PenStyle.DashLine)
            painter.setPen(dashed if self._inviting else QPen(self.palette().mid(), 1))
            painter.setBrush(self.palette().base())
            painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), RADIUS, RADIUS)


def drop_area(invitation: str, *buttons: QWidget) -> QFrame:
    area = _Panel(inviting=True)
    words = label(invitation, size=1.3, wrap=False)
    area.setObjectName("dropArea")
    words.setAlignment(Qt.AlignmentFlag.AlignCenter)
    choices = row(STRETCH, *buttons, STRETCH, spacing=8)
    area.setLayout(column(STRETCH, words, choices, STRETCH, margin=16, spacing=12))
    return area
