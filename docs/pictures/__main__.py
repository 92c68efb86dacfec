"""Take the pictures of the manual, by following the tutorial in the real window."""

import os
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import ImageQt
from PySide6.QtCore import QEventLoop, QSettings, QStandardPaths, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QTableView, QTabWidget, QWidget

import robustlens
from docs.pictures.animation import write_animation
from gui.app import application
from gui.main_window import MainWindow
from gui.views.clouds import Scores
from robustlens.examples import load_example
from robustlens.readers.frames import frame_of

FOLDER = Path(__file__).parent
PEUGEOT = 4  # its place among the suspect values


class Tour:
    def __init__(self) -> None:
        self.window = MainWindow()
        self.workspace = self.window.workspace
        self.window.resize(1360, 800)
        self.window.show()
        self.card = self.window.findChildren(QWidget, "outlierMap")[0]

    def settle(self) -> None:
        """In an event loop, since QTest's own wait would keep the worker from running."""
        loop = QEventLoop()
        calm = 0
        while calm < 3:
            QTimer.singleShot(200, loop.quit)
            loop.exec()
            calm = calm + 1 if self.workspace.idle() else 0

    def do(self, action: str) -> None:
        self.workspace.actions[action].trigger()
        self.settle()

    def take(self, name: str, widget: QWidget | None = None) -> None:
        self.settle()
        picture = ImageQt.fromqpixmap((widget or self.window).grab())
        picture.convert("RGB").save(FOLDER / f"{name}.png", optimize=True)

    def open(self, example: str, tab: str = "Overview") -> None:
        self.workspace.document.open(None)
        self.do(f"example {example}")
        self.turn_to(tab)

    def turn_to(self, title: str) -> None:
        tabs = self.window.findChildren(QTabWidget)[0]
        tabs.setCurrentIndex([tabs.tabText(place) for place in range(tabs.count())].index(title))
        self.settle()

    def run_with(self, **settings: Any) -> None:
        session = self.workspace.document.current
        recipe = replace(session.recipe.with_method(settings.pop("method", "robpca")), **settings)
        self.workspace.document.edit("settings", replace(session, recipe=recipe))
        self.do("run")

    def click_suspect(self, place: int) -> None:
        grid = next(each for each in self.window.findChildren(QTableView) if each.isVisible())
        cell = grid.visualRect(grid.model().index(place, 0))
        QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=cell.center())

    def follow(self, folder: Path) -> None:
        self.open("verdicts")
        self.take("verdicts", self.card)
        self.open("glass")
        self.do("next")
        self.take("overview")
        self.open("wine")
        self.take("table")
        self.open("topgear", "Cells")
        self.click_suspect(PEUGEOT)
        self.take("cells")
        self.open("glass", "Spectra")
        self.run_with(cuts=(("V1", "V60"),))
        self.take("spectra")
        self.check(folder)
        self.open("digits")
        self.run_with(method="lpp-mcc")
        self.turn_to("Overview")
        self.window.findChildren(QComboBox, "colour")[0].setCurrentText("digit")
        self.window.findChildren(Scores)[0].invalidate()
        self.do("next")
        self.take("images")
        self.workspace.document.open(None)
        self.window.close()

    def check(self, folder: Path) -> None:
        """The reactor's first three days make the model, and the other two are checked."""
        readings = frame_of(load_example("reactor"))
        readings[:144].to_csv(folder / "days 1 to 3.csv")
        result = robustlens.fit(folder / "days 1 to 3.csv", known_good=True, suggested=True)
        result.export(folder / "reactor.rlmodel")
        days = {folder / "day 4.csv": readings[144:192], folder / "day 5.csv": readings[192:]}
        for path, rows in days.items():
            rows.to_csv(path)
        self.window.open_path(folder / "reactor.rlmodel")
        self.settle()
        self.window.files.drop(list(days))
        self.take("check")


write_animation(FOLDER / "robust-fit.gif")
os.environ["QT_QPA_PLATFORM"] = "offscreen"
app = application()
with TemporaryDirectory() as settings:  # the user's own recent files stay out of the pictures
    QStandardPaths.setTestModeEnabled(True)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, settings)
    Tour().follow(Path(settings))
