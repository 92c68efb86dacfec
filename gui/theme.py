"""Icons and colours, for a light or a dark window."""

from string import Template

import qtawesome
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

import resources

Role = QPalette.ColorRole
# Light, then dark.
COLORS = {
    Role.Window: ("#F3F5F7", "#1A1D22"),
    Role.Base: ("#FFFFFF", "#22262C"),
    Role.AlternateBase: ("#F8F9FB", "#272B32"),
    Role.Button: ("#FFFFFF", "#2C3139"),
    Role.Light: ("#FFFFFF", "#3A404A"),
    Role.Midlight: ("#E7EBEF", "#343A43"),
    Role.Mid: ("#D5DAE0", "#3E454F"),
    Role.Dark: ("#AEB6C0", "#626B78"),
    Role.HighlightedText: ("#FFFFFF", "#FFFFFF"),
    Role.Link: ("#0060A8", "#6CBEF0"),
    Role.PlaceholderText: ("#5F6874", "#A2ABB7"),
    **dict.fromkeys((Role.Highlight, Role.Accent), ("#1B6FB8", "#2B74B8")),
    **dict.fromkeys((Role.Text, Role.WindowText, Role.ButtonText), ("#1B2129", "#E9ECF0")),
}
# Sizes of type, beside the system's own.
TITLE = 1.35
SMALL = 0.9


def apply(name: str) -> None:
    """Any name but light and dark follows the system."""
    scheme = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}.get(name, Qt.ColorScheme.Unknown)
    hints = QApplication.styleHints()
    hints.setColorScheme(scheme)  # for title bars and the system's own dialogs
    side = name == "dark" or (name != "light" and hints.colorScheme() == Qt.ColorScheme.Dark)
    palette = QPalette(QColor(COLORS[Role.Button][side]))
    for role, colors in COLORS.items():
        palette.setColor(role, QColor(colors[side]))
    for role in (Role.Text, Role.WindowText, Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(("#A3ABB5", "#6C7582")[side]))
    QApplication.setPalette(palette)


def style_sheet() -> str:
    accent = QApplication.palette().color(Role.Highlight)
    return Template((resources.FOLDER / "window.qss").read_text(encoding="utf-8")).substitute(
        marks=(resources.FOLDER / "marks").as_posix(),
        tint=faded(accent, 0.16).name(QColor.NameFormat.HexArgb),
        deep=accent.darker(118).name(),
    )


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


def paled(color: str, strength: float) -> str:
    """Mixed with the paper, but opaque."""
    channels = zip(QColor(color).getRgb(), paper().getRgb(), strict=True)  # type: ignore[call-overload]
    return QColor(*(round(strength * own + (1 - strength) * ground) for own, ground in channels)).name()


def icon(name: str, color: QColor | str | None = None) -> QIcon:
    return qtawesome.icon(f"mdi6.{name}", color=color or ink(0.85), color_disabled=ink(0.3))
