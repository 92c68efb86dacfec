"""Short ways to make the small widgets. Users' text stays text in all of them."""

import re
from collections.abc import Callable, Iterable, Sequence
from html import escape
from itertools import pairwise

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from gui import theme

LONGEST_WORD = 22
STRETCH = None
Part = QWidget | QLayout | None


def label(
    text: str = "",
    *,
    bold: bool = False,
    size: float = 1,
    wrap: bool = True,
    rich: bool = False,
    muted: bool = False,
) -> QLabel:
    made = QLabel(text)
    if muted:
        made.setForegroundRole(theme.Role.PlaceholderText)
    made.setTextFormat(Qt.TextFormat.RichText if rich else Qt.TextFormat.PlainText)
    made.setWordWrap(wrap)
    if wrap:
        made.setMinimumWidth(40)  # or one long word would widen the whole panel
    font = made.font()
    font.setBold(bold)
    font.setPointSizeF(font.pointSizeF() * size)
    made.setFont(font)
    return made


def section(title: str) -> QLabel:
    return label(title.upper(), bold=True, size=theme.SMALL, muted=True, wrap=False)


def remark(text: str = "") -> QLabel:
    return label(text, size=theme.SMALL, muted=True)


class Line(QLabel):
    """Plain text that never takes more than one line. Its tooltip has all of it."""

    def __init__(self, *, bold: bool = False, size: float = 1, muted: bool = False) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setFont(label(bold=bold, size=size).font())
        self.setForegroundRole(theme.Role.PlaceholderText if muted else theme.Role.WindowText)
        self.setMinimumWidth(30)

    def say(self, text: str, tip: str = "") -> None:
        self.setText(" ".join(text.split()))
        self.setToolTip(tooltip(tip or text) if text else "")

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(self._fitting_font())
            painter.setPen(QApplication.palette().color(self.foregroundRole()))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, self.shown())

    def shown(self) -> str:
        metrics = QFontMetrics(self._fitting_font())
        return metrics.elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())

    def _fitting_font(self) -> QFont:
        """Large type shrinks to the usual size before any of the text is cut."""
        font = QFont(self.font())
        usual = QApplication.font().pointSizeF()
        while font.pointSizeF() > usual and QFontMetrics(font).horizontalAdvance(self.text()) >= self.width():
            font.setPointSizeF(max(font.pointSizeF() - 0.5, usual))
        return font


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup. This one always is, and so it also wraps."""
    return f"<p>{escape(text)}</p>"


def literal(text: str) -> str:
    """For menus and buttons, where one ampersand would mark a shortcut."""
    return text.replace("&", "&&")


def describe(widget: QWidget, name: str, tip: str) -> None:
    widget.setAccessibleName(name)
    widget.setToolTip(tooltip(tip))


def button(text: str, tip: str, slot: Callable[[], object]) -> QPushButton:
    made = QPushButton(literal(text))
    made.setAutoDefault(False)
    describe(made, text, tip)
    made.clicked.connect(lambda: slot())
    return made


def checkbox(text: str, tip: str, slot: Callable[[], object], checked: bool = False) -> QCheckBox:
    made = QCheckBox(text)
    made.setChecked(checked)
    describe(made, text, tip)
    made.clicked.connect(lambda: slot())
    return made


def choice(
    name: str, tip: str, slot: Callable[[], object], items: Iterable[str] = (), letters: int = 4
) -> QComboBox:
    """A drop-down list that calls `slot` when the user, not the program, changes it."""
    made = QComboBox()
    describe(made, name, tip)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setMinimumContentsLength(letters)
    made.setMaxVisibleItems(20)
    made.addItems(list(items))
    made.activated.connect(lambda: slot())
    return made


def offer(box: QComboBox, items: Sequence[str], default: int = 0) -> None:
    """Change the items of a drop-down list, and keep the current one if it is still there."""
    if [box.itemText(index) for index in range(box.count())] != list(items):
        current = box.currentText()
        with QSignalBlocker(box):
            box.clear()
            box.addItems(items)
            box.setCurrentIndex(items.index(current) if current in items else min(default, len(items) - 1))
        box.view().setMinimumWidth(min(box.view().sizeHintForColumn(0) + 30, 400))


def row(*parts: Part, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def _filled(layout: QBoxLayout, parts: Iterable[Part], margin: int, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def framed(widget: QWidget) -> QFrame:
    """On a sheet of paper, like the tabs' pages."""
    frame = QFrame()
    frame.setObjectName("paper")
    frame.setLayout(column(widget, margin=1))
    return frame


def scrolling(widget: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidget(widget)
    for each in (widget, area.viewport()):  # it takes the colour of whatever it lies on
        each.setAutoFillBackground(False)
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def in_tab_order(*widgets: QWidget) -> None:
    """Qt puts a widget that is made late at the very end."""
    for before, after in pairwise(widgets):
        QWidget.setTabOrder(before, after)


def emptied(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def toggle(text: str, tip: str, slot: Callable[[], object], checked: bool = False) -> QToolButton:
    """A flat button that stays down."""
    made = QToolButton(autoRaise=True)
    made.setText(text)
    made.setCheckable(True)
    made.setChecked(checked)
    describe(made, text, tip)
    made.toggled.connect(lambda: slot())
    return made


def tool(icon: str, name: str, slot: Callable[[], object], enabled: bool = True) -> QToolButton:
    made = QToolButton(autoRaise=True)
    made.setIcon(theme.icon(icon))
    made.setFixedSize(20, 20)
    made.setEnabled(enabled)
    describe(made, name, f"{name}.")
    made.clicked.connect(lambda: slot())
    return made


def breakable(name: str) -> str:
    """A label wraps only between words, and would clip a long file name. A space of no width lets it wrap."""
    return re.sub(rf"[^\s/-]{{{LONGEST_WORD}}}(?=[^\s/-])", "\\g<0>\u200b", name)
