"""How quickly the window answers on very large data. Without a display, it is drawn off screen."""

import gc
import os
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import psutil
from PySide6.QtCore import QEventLoop, QPoint, QSettings, QStandardPaths, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTabWidget

from benchmarks.common import K, contaminated, print_table, write_csv
from gui.app import application
from gui.main_window import MainWindow
from gui.views.canvas import Canvas
from gui.views.chooser import Chooser
from gui.views.samples import SampleGrid
from gui.views.scatter import Scatter
from gui.views.spectra import SpectraView
from gui.views.values import Values
from robustlens.exports.catalogue import export_writer
from robustlens.exports.results import result_files

LEFT = Qt.MouseButton.LeftButton
RIGHT = Qt.MouseButton.RightButton
# The program as users start it, but it ends once its window has been painted.
START = """
import os, main, gui.main_window
gui.main_window.MainWindow.paintEvent = lambda *_: os._exit(0)
main.main()
"""


class Trial:
    def __init__(self) -> None:
        self.window = MainWindow()
        self.workspace = self.window.workspace
        self.actions = self.window.workspace.actions
        self.workspace.worker.failed.connect(lambda error: sys.exit(f"The job failed: {error!r}"))
        self.window.resize(1440, 900)
        self.window.show()
        self.settle()

    def settle(self) -> None:
        while self.workspace.turns.waiting:
            QApplication.processEvents()
        for _ in range(6):
            QApplication.processEvents()

    def milliseconds(self, action: Callable[[], object]) -> float:
        """Until every view has caught up, and has been painted again."""
        start = time.perf_counter()
        action()
        self.settle()
        return 1000 * (time.perf_counter() - start)

    def longest_stall(self, start: Callable[[], object], linger: float = 0.3) -> float:
        """The longest gap between the ticks of a timer, until the job has ended and its result is drawn."""
        ticks = [time.perf_counter()]
        clock = QTimer(interval=2)
        loop = QEventLoop()
        last_busy = ticks[0]

        def tick() -> None:
            nonlocal last_busy
            ticks.append(time.perf_counter())
            if not self.workspace.idle():
                last_busy = ticks[-1]
            elif ticks[-1] > last_busy + linger:
                loop.quit()

        clock.timeout.connect(tick)
        clock.start()
        start()
        loop.exec()
        clock.stop()
        return 1000 * float(np.diff(ticks).max())

    def cancelling(self) -> float:
        self.actions["run"].trigger()
        time.sleep(0.3)
        taken = self.milliseconds(self.actions["cancel"].trigger)
        time.sleep(1)
        return taken

    def measure(self, path: Path) -> dict[str, float]:
        self.longest_stall(self.settle, linger=1.5)  # the chores that piled up while the file was written
        found = {"Longest stall while loading (ms)": self.longest_stall(partial(self.window.open_path, path))}
        self.workspace.document.change_parameters("components", n_components=K)
        # It lingers while the textbook settings are fitted beside the suggested ones.
        found["Longest stall while fitting (ms)"] = self.longest_stall(self.actions["run"].trigger, linger=5)
        found |= self.gestures() | self.values()
        found["Cancel (ms)"] = self.cancelling()
        run = self.workspace.document.run
        folder = path.parent
        assert run
        others = {
            folder / f"a{suffix}": export_writer(run, what, suffix)
            for what, suffix in (("report", ".pdf"), ("project", ".rlproject"))
        }
        export = partial(self.workspace.export, result_files(run, folder) | others, folder)
        return found | {"Longest stall while exporting (ms)": self.longest_stall(export)}

    def panning(self, canvas: Canvas) -> float:
        """Frames a second."""
        view = canvas.viewport()
        middle = view.rect().center()
        QTest.mousePress(view, RIGHT, pos=middle)
        pans = [
            self.milliseconds(partial(QTest.mouseMove, view, middle + QPoint(step, step)))
            for step in range(10, 70)
        ]
        QTest.mouseRelease(view, RIGHT, pos=middle + QPoint(70, 70))
        return 1000 / float(np.mean(pans))

    def browsing(self, scatter: Scatter) -> dict[str, float]:
        cloud = scatter.plot_shown.cloud if scatter.plot_shown else None
        assert cloud

        def click(row: int) -> float:
            x, y = scatter.to_pixels(cloud.x[row], cloud.y[row])
            place = QPoint(int(x), int(y))
            taken = self.milliseconds(partial(QTest.mouseClick, scatter.viewport(), LEFT, pos=place))
            assert self.workspace.selection.single is not None
            return taken

        pan = self.panning(scatter)
        zooms = [self.milliseconds(partial(scatter.box.scaleBy, (0.98, 0.98))) for _ in range(60)]
        scatter.reset_view()
        self.longest_stall(self.settle)
        return {
            "Pan (frames a second)": pan,
            "Zoom (frames a second)": 1000 / float(np.mean(zooms)),
            "Click to details, median (ms)": float(np.median([click(row) for row in range(0, 200, 10)])),
        }

    def values(self) -> dict[str, float]:
        (tabs,) = self.window.findChildren(QTabWidget)[:1]
        (page,) = self.window.findChildren(Values)
        across = page.findChild(Chooser, "against")
        assert across
        before = tabs.currentIndex()
        self.workspace.selection.clear()
        found = {"Values tab: first showing (ms)": self.milliseconds(partial(tabs.setCurrentWidget, page))}
        found["Values tab: opening a list (ms)"] = self.milliseconds(across.showPopup)
        across.hidePopup()
        keys = []
        for kind, name in (("scatter", "x49"), ("strips", "site"), ("control chart", "row order")):
            self.workspace.selection.clear()
            QTest.keySequence(across, QKeySequence.StandardKey.SelectAll)
            keys += [self.milliseconds(partial(QTest.keyClicks, across, letter)) for letter in name]
            enter = partial(QTest.keyClick, QApplication.activePopupWidget(), Qt.Key.Key_Return)
            figures = {"Drawing (ms)": self.milliseconds(enter)}
            assert across.currentText() == name
            self.longest_stall(self.settle)
            figures |= self.browsing(page.scatter)
            found |= {f"Values, {kind}: {what.lower()}": value for what, value in figures.items()}
        found["Values tab: slowest key of a search (ms)"] = max(keys)
        plot = partial(self.workspace.plot_wanted.emit, 0, "x0")
        found["Values tab: from a reason to its plot (ms)"] = self.milliseconds(plot)
        self.longest_stall(partial(tabs.setCurrentIndex, before))
        return found

    def gestures(self) -> dict[str, float]:
        scatter = next(
            each for each in self.window.findChildren(Scatter) if each.accessibleName() == "Outlier map"
        )
        view = scatter.viewport()

        def lasso() -> None:
            corners = view.rect().adjusted(60, 20, -20, -20)
            QTest.mousePress(view, LEFT, pos=corners.topLeft())
            for corner in (corners.topRight(), corners.bottomRight(), corners.bottomLeft()):
                QTest.mouseMove(view, corner)
            QTest.mouseRelease(view, LEFT, pos=corners.bottomLeft())

        found = self.browsing(scatter)
        self.longest_stall(self.actions["show table"].trigger)
        grid = next(each for each in self.window.findChildren(SampleGrid) if each.isVisible())
        sorts = [partial(grid.sortByColumn, column, Qt.SortOrder.AscendingOrder) for column in range(6)]
        found |= {
            "Lasso (ms)": self.milliseconds(lasso),
            "Sort, slowest column (ms)": max(map(self.milliseconds, sorts)),
            "Select all (ms)": self.milliseconds(self.actions["select all"].trigger),
        }
        self.longest_stall(self.actions["show table"].trigger)
        return found

    def spectra(self, path: Path) -> dict[str, float]:
        self.longest_stall(partial(self.window.open_path, path))
        self.workspace.document.change_parameters("components", n_components=K)
        self.longest_stall(self.actions["run"].trigger)
        (tabs,) = self.window.findChildren(QTabWidget)[:1]
        (page,) = self.window.findChildren(SpectraView)
        tabs.setCurrentWidget(page)
        self.settle()
        while page.worker.busy:
            QApplication.processEvents()
        self.longest_stall(self.settle)
        canvas = page.canvas
        view = page.canvas.viewport()
        traces = canvas.plot_shown.traces if canvas.plot_shown else None
        assert traces

        def click(row: int) -> float:
            x, y = canvas.to_pixels(traces.x[900], traces.values[row, 900])
            taken = self.milliseconds(partial(QTest.mouseClick, view, LEFT, pos=QPoint(int(x), int(y))))
            assert self.workspace.selection.single is not None
            return taken

        clicks = [click(row) for row in range(0, 10_000, 1000)]
        return {
            "Pan (frames a second)": self.panning(canvas),
            "Redrawing once the view rests (ms)": self.milliseconds(canvas.redraw),
            "Click to details, median (ms)": float(np.median(clicks)),
        }

    def growth(self, path: Path) -> list[float]:
        """The memory that 50 runs add, after 10 to warm up. Each is undone, since a kept one takes room."""
        self.longest_stall(partial(self.window.open_path, path))
        sizes = []
        tracemalloc.start()
        for seed in range(60):
            self.workspace.document.change_parameters("seed", random_state=seed)
            self.longest_stall(self.actions["run"].trigger, linger=0.05)
            self.actions["undo"].trigger()
            gc.collect()
            sizes.append([tracemalloc.get_traced_memory()[0], psutil.Process().memory_info().rss])
        tracemalloc.stop()
        return list(np.subtract(sizes[-1], sizes[9]) / 1e6)


def write_spectra(path: Path, n: int = 10_000, p: int = 2000) -> Path:
    """Five peaks of varying height, with noise. A tenth of the rows has a sixth."""
    random = np.random.default_rng(0)
    axis = np.linspace(0, 1, p)
    peaks = np.exp(-(((axis - np.linspace(0.1, 0.9, K + 1)[:, None]) / 0.03) ** 2))
    heights = random.normal(1, 0.1, (n, K + 1))
    heights[n // 10 :, K] = 0
    values = heights @ peaks + random.normal(0, 0.005, (n, p))
    np.savetxt(
        path, values, "%.4f", ",", header=",".join(f"{400 + 2 * j} cm-1" for j in range(p)), comments=""
    )
    return path


def prepare(folder: Path) -> QApplication:
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    app = application()
    QStandardPaths.setTestModeEnabled(True)  # keeps the user's own settings and spare copies out of this
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
    return app


def run(folder: Path) -> None:
    _ = prepare(folder)
    start = partial(subprocess.run, [sys.executable, "-c", START], check=True)
    starts = []
    for _ in range(4):
        begun = time.perf_counter()
        start()
        starts.append(time.perf_counter() - begun)
    trial = Trial()
    shapes = ((1_000_000, 50), (500, 100_000))
    gc.freeze()  # as the program does
    memory = trial.growth(write_csv(folder / "data.csv", contaminated(50_000, 50)))
    results = [
        trial.measure(write_csv(folder / "data.csv", contaminated(*shape), sites=12)) for shape in shapes
    ]
    spectra = trial.spectra(write_spectra(folder / "spectra.csv"))
    trial.workspace.document.open(None)
    trial.window.close()
    print_table(
        ["", *(f"{n:,} × {p:,}" for n, p in shapes)],
        ([name, *(each[name] for each in results)] for name in results[0]),
    )
    print_table(["Spectra tab", "10,000 × 2,000"], ([*each] for each in spectra.items()))
    print_table(
        ["Warm start (s)", "50 runs add to live objects (MB)", "To the process (MB)"],
        [[min(starts), *memory]],
    )
