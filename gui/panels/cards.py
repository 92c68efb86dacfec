"""Large buttons with a picture, and a grid that reflows them."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from gui import theme

RADIUS = 6
PADDING = 12
GAP = 12
LOWEST_PICTURE = 44
TALLEST_PICTURE = 116


class PictureCard(QAbstractButton):
    def __init__(self, picture: Path, title: str, caption: str) -> None:
        super().__init__()
        self._picture = QPixmap(picture)
        self._caption = caption
        self.setText(title)
        self.setAccessibleDescription(caption)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)

    def _bold(self) -> QFont:
        font = self.font()
        font.setBold(True)
        return font

    def minimumSizeHint(self) -> QSize:
        plain = self.fontMetrics()
        bold = QFontMetrics(self._bold())
        width = max(plain.horizontalAdvance(self._caption), bold.horizontalAdvance(self.text()))
        return QSize(width + 2 * PADDING, LOWEST_PICTURE + 2 * plain.height() + 2 * PADDING)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint() + QSize(0, TALLEST_PICTURE - LOWEST_PICTURE)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_frame(painter)
            inside = self.rect().adjusted(PADDING, 8, -PADDING, -8)
            height = self.fontMetrics().height()
            caption = QRect(inside.left(), inside.bottom() + 1 - height, inside.width(), height)
            self._paint_picture(painter, inside.adjusted(0, 0, 0, -2 * height - 8))
            painter.setPen(theme.ink(0.7))
            painter.drawText(caption, Qt.TextFlag.TextSingleLine, self._caption)
            painter.setPen(theme.ink())
            painter.setFont(self._bold())
            painter.drawText(caption.translated(0, -height), Qt.TextFlag.TextSingleLine, self.text())

    def _paint_frame(self, painter: QPainter) -> None:
        colors = self.palette()
        width = 2 if self.hasFocus() else 1
        accent = colors.highlight().color()
        frame = QRectF(self.rect()).adjusted(width / 2, width / 2, -width / 2, -width / 2)
        painter.setPen(QPen(accent if self.hasFocus() or self.underMouse() else colors.mid().color(), width))
        painter.setBrush(colors.base())
        painter.drawRoundedRect(frame, RADIUS, RADIUS)
        if self.underMouse() or self.isDown():
            painter.setBrush(theme.faded(accent, 0.16 if self.isDown() else 0.06))
            painter.drawRoundedRect(frame, RADIUS, RADIUS)

    def _paint_picture(self, painter: QPainter, room: QRect) -> None:
        # Scaled beforehand, since the painter's own scaling loses thin lines.
        ratio = self.devicePixelRatioF()
        picture = self._picture.scaled(
            room.size() * ratio,
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        picture.setDevicePixelRatio(ratio)
        spare = room.size() - picture.deviceIndependentSize().toSize()
        painter.drawPixmap(room.left() + spare.width() // 2, room.top() + spare.height() // 2, picture)


class CardGrid(QWidget):
    def __init__(self, cards: Sequence[QWidget]) -> None:
        super().__init__()
        self._cards = cards
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(GAP)
        self.reflow(0)

    def reflow(self, width: int) -> None:
        """Equal columns, as many as fit, up to half the number of cards."""
        widest = max(card.minimumSizeHint().width() for card in self._cards)
        columns = max(1, min((width + GAP) // (widest + GAP), len(self._cards) // 2))
        for index, card in enumerate(self._cards):
            self._grid.removeWidget(card)
            self._grid.addWidget(card, *divmod(index, columns))
            self._grid.setColumnStretch(index, 1 if index < columns else 0)
