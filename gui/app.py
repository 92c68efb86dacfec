"""Starting the application."""

import gc
import signal
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from gui import theme
from gui.folders import own_folder
from gui.log import start_logging
from gui.main_window import MainWindow


def application() -> QApplication:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("RobustLens")
    app.setStyle("Fusion")
    app.setWindowIcon(theme.logo())
    # Python loops in the worker would otherwise hold the interpreter for whole frames.
    # Windows waits in whole milliseconds, so less would be no wait at all, and threads would spin.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0005)
    return app


def launch(path: Path | None, example: str | None) -> int:
    start_logging(own_folder())
    app = application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = MainWindow()
    sys.excepthook = lambda kind, error, trace: window.workspace.report(error)
    window.show()
    # What exists by now lives as long as the program, so the collector need not visit it again.
    gc.freeze()
    if example:
        window.files.open_example(example)
    elif path:
        window.open_path(path)
    return app.exec()
