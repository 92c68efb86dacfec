"""Icons and colours that follow the system's light or dark theme."""

import qtawesome
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication


def ink(opacity: float = 1) -> QColor:
    return faded(QApplication.palette().color(QPalette.ColorRole.Text), opacity)


def paper() -> QColor:
    return QApplication.palette().color(QPalette.ColorRole.Base)


def faded(color: QColor | str, opacity: float) -> QColor:
    result = QColor(color)
    result.setAlphaF(opacity)
    return result


def icon(name: str) -> QIcon:
    return qtawesome.icon(f"mdi6.{name}", color=ink(0.85), color_disabled=ink(0.3))
