"""What stands around a picture of cells: the names of its columns, and the scale of its colours."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from gui import theme
from robustlens.plots.spec import Range, Scale, Ticks, colored, with_room

Align = Qt.AlignmentFlag
SCALE_WIDTH = 92
SMALLEST_TYPE = 9  # in pixels


def name_columns(painter: QPainter, area: QRectF, ticks: Ticks, reach: Range) -> None:
    """Upright and under a tick, since a slanted name lies under its neighbours too."""
    pitch = area.width() / (reach[1] - reach[0])
    usual = painter.fontInfo().pixelSize()
    font = painter.font()
    all_fit = pitch >= SMALLEST_TYPE
    font.setPixelSize(min(int(pitch), usual) if all_fit else usual)
    room = pitch / 2 if all_fit else 1.4 * usual
    for at, name in with_room(ticks, reach, max(area.width(), 1) / room):
        painter.save()
        painter.setFont(font)
        painter.setPen(theme.ink(0.85))
        painter.translate(area.left() + (at - reach[0]) * pitch, area.bottom())
        painter.drawLine(QLineF(0, 0, 0, 6))
        painter.rotate(-90)
        painter.drawText(QRectF(-209, -10, 200, 20), Align.AlignRight | Align.AlignVCenter, name)
        painter.restore()


def draw_scale(painter: QPainter, area: QRectF, scale: Scale) -> None:
    bar = QRectF(area.right() + 8, area.top() + 6, 10, min(area.height() - 12, 220))
    colors = colored(scale.ramp)[::-1, 0].tolist()
    step = bar.height() / len(colors)
    for at, color in enumerate(colors):
        painter.fillRect(QRectF(bar.left(), bar.top() + at * step, bar.width(), step + 1), QColor(*color))
    painter.save()
    painter.setPen(theme.ink(0.85))
    for value, name in scale.ticks:
        y = float(np.interp(value, [scale.ticks[0][0], scale.ticks[-1][0]], [bar.bottom(), bar.top()]))
        painter.drawLine(QLineF(bar.left(), y, bar.right(), y))
        painter.drawText(QRectF(bar.right() + 7, y - 10, 50, 20), Align.AlignVCenter, name)
    painter.translate(area.right() + SCALE_WIDTH - 10, max(bar.center().y(), 90))
    painter.rotate(-90)
    painter.drawText(QRectF(-150, -10, 300, 20), Align.AlignCenter, scale.title)
    painter.restore()
