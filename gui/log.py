"""The log file, which users attach to a bug report."""

import faulthandler
import logging
import platform
from importlib.metadata import version
from pathlib import Path

from PySide6.QtCore import qInstallMessageHandler

LIBRARIES = ("numpy", "scipy", "pandas", "PySide6-Essentials", "pyqtgraph")
MOST_BYTES = 1_000_000


def versions() -> str:
    libraries = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    return f"Python {platform.python_version()}, {libraries}, on {platform.platform()}"


def start_logging(folder: Path) -> None:
    """Without a place to write, the program still runs, and its warnings go to the terminal."""
    path = folder / "robustlens.log"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Only at the start, since the handler of fatal signals holds the file open from here on.
        if path.exists() and path.stat().st_size > MOST_BYTES:
            path.replace(path.with_suffix(".old.log"))
        file = path.open("a", encoding="utf-8", errors="backslashreplace")
    except OSError as error:
        logging.warning("No log file can be kept: %s", error)
        return
    logging.basicConfig(
        stream=file, level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s", force=True
    )
    logging.captureWarnings(True)
    faulthandler.enable(file)
    qInstallMessageHandler(lambda kind, context, message: logging.warning("Qt: %s", message))
    logging.info("RobustLens %s, with %s", version("robustlens"), versions())
