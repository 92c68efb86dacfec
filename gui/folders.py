"""Where the program keeps its own files."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths


def own_folder() -> Path:
    return Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation), "RobustLens"
    )
