"""Icons and colours, for a light or a dark window."""

import qtawesome
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

import resources

Role = QPalette.ColorRole
# Light, then dark. Qt can switch its own colours only on some desktops.
COLORS = {
    Role.Window: ("#EFEFEF", "#383838"),
    Role.Base: ("#FFFFFF", "#1B1B1B"),
    Role.AlternateBase: ("#F7F7F7", "#252525"),
    Role.Highlight: ("#2A7AB8", "#2A6FA8"),
    Role.HighlightedText: ("#FFFFFF", "#FFFFFF"),
    Role.Link: ("#0060A8", "#6CBEF0"),
    Role.PlaceholderText: ("#757575", "#9A9A9A"),
    **dict.fromkeys((Role.Text, Role.WindowText, Role.ButtonText), ("#000000", "#EDEDED")),
}


def apply(name: str) -> None:
    """Any name but light and dark gives the system's colours."""
    palette = QPalette()
    if name in ("light", "dark"):
        side = name == "dark"
        palette = QPalette(QColor(("#EFEFEF", "#3C3C3C")[side]))
        for role, colors in COLORS.items():
            palette.setColor(role, QColor(colors[side]))
        for role in (Role.Text, Role.WindowText, Role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(("#A8A8A8", "#808080")[side]))
    scheme = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}.get(name, Qt.ColorScheme.Unknown)
    QApplication.styleHints().setColorScheme(scheme)  # for title bars and the system's own dialogs
    QApplication.setPalette(palette)


def logo() -> QIcon:
    return QIcon(str(resources.FOLDER / "icon.svg"))


def ink(opacity: float = 1) -> QColor:
    return faded(QApplication.palette().color(Role.Text), opacity)


def paper() -> QColor:
    return QApplication.palette().color(Role.Base)


def faded(color: QColor | str, opacity: float) -> QColor:
    result = QColor(color)
    result.setAlphaF(opacity)
    return result


def icon(name: str) -> QIcon:
    return qtawesome.icon(f"mdi6.{name}", color=ink(0.85), color_disabled=ink(0.3))
