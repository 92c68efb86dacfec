"""The icon, in the form that Windows wants."""

from pathlib import Path

from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from installers.project import ROOT

DRAWING = ROOT / "resources" / "icon.svg"


def write_icon(path: Path) -> Path:
    reader = QImageReader(str(DRAWING))
    reader.setScaledSize(QSize(256, 256))
    Image.fromqimage(reader.read()).save(path)  # with every smaller size
    return path
