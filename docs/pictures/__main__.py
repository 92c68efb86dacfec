"""Take the pictures of the manual, by following the tutorial in the real window."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import ImageQt
from PySide6.QtCore import QPoint, QSettings, QStandardPaths, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog, QTabWidget, QWidget

from gui import theme
from gui.app import application
from gui.main_window import MainWindow
from gui.views.scatter import Scatter

FOLDER = Path(__file__).parent
LEFT = Qt.MouseButton.LeftButton


class Tour:
    def __init__(self) -> None:
        self.window = MainWindow()
        self.workspace = self.window.workspace
        theme.apply("light")
        self.window.resize(1280, 760)
        self.window.show()
        self.card = self.window.findChildren(QWidget, "outlierMap")[0]
        self.map = self.card.findChildren(Scatter)[0]

    def settle(self) -> None:
        while True:
            QTest.qWait(200)
            if self.workspace.idle():
                return

    def do(self, action: str) -> None:
        self.workspace.actions[action].trigger()
        self.settle()

    def take(self, name: str, widget: QWidget | None = None) -> None:
        self.settle()
        picture = ImageQt.fromqpixmap((widget or self.window).grab())
        picture.convert("RGB").save(FOLDER / f"{name}.png", optimize=True)

    def pixel(self, distances: np.ndarray) -> QPoint:
        x, y = self.map.to_pixels(*distances)
        return QPoint(int(x), int(y))

    def lasso(self, low: np.ndarray, high: np.ndarray) -> None:
        view, corners = self.map.viewport(), [low, [high[0], low[1]], high, [low[0], high[1]]]
        QTest.mousePress(view, LEFT, pos=self.pixel(low))
        for corner in corners:
            QTest.mouseMove(view, self.pixel(np.array(corner)))
        QTest.mouseRelease(view, LEFT, pos=self.pixel(low))

    def follow(self) -> None:
        self.take("start")
        self.do("example verdicts")
        self.take("verdicts", self.card)
        self.do("example glass")
        run = self.workspace.document.run
        assert run
        QTest.mouseClick(
            self.map.viewport(), LEFT, pos=self.pixel(run.distances[run.distances[:, 1].argmax()])
        )
        self.take("overview")
        group = run.distances[run.distances[:, 0] > 8]
        self.lasso(0.97 * group.min(axis=0), 1.03 * group.max(axis=0))
        self.take("group")
        self.do("counterpart")
        self.take("compare")
        self.window.findChildren(QTabWidget)[0].setCurrentIndex(0)
        self.do("exclude")
        self.window.findChildren(QInputDialog)[0].accept()
        self.settle()
        self.do("select none")
        self.take("excluded")
        self.workspace.document.open(None)
        self.window.close()


os.environ["QT_QPA_PLATFORM"] = "offscreen"
app = application()
with TemporaryDirectory() as settings:  # the user's own recent files stay out of the pictures
    QStandardPaths.setTestModeEnabled(True)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, settings)
    Tour().follow()
