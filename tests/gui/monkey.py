"""A user who does anything, at any time."""

import random
from collections import Counter

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialogButtonBox,
    QFileDialog,
    QInputDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QTabWidget,
    QWidget,
)

from gui.layout import Handle
from gui.views.canvas import Canvas
from gui.views.card import PlotCard
from gui.views.cell_editor import CellEditor
from robustlens.analysis.fitting import execute
from robustlens.inspection.headline import basis, finding
from robustlens.plots.positions import opens_on_map
from tests.gui.monkey_inputs import write_inputs
from tests.gui.user import CONTROL, LEFT, PLAIN, RIGHT, SHIFT

COMMANDS = [
    *("open", "open", "import", "reread", "example verdicts", "example clump", "save", "save as", "close"),
    *("apply", "apply", "remove batch", "open model", "analyse new", "counterpart", "columns", "groups"),
    *("export results", "export table", "export edits", "export model", "export batch", "copy", "paste"),
    *("select all", "select none", "show excluded", "include all", "previous", "theme dark", "theme system"),
    *("show settings", "show table", "show findings", "by pixels", "by content", "by content", "delete run"),
    *("export suspects", "export exclusions", "export workbook", "update"),
    *2 * ("undo", "redo", "exclude", "include", "select flagged", "next"),
]
FIXES = [
    *("correct slips", "accept expected", "confirm value", "times ten", "tenth", "set value"),
    *("mark missing", "paste cells", "swap columns", "revert cells"),
]
METHODS = ["Cellwise PCA", "ROBPCA", "LPP", "LPP-MCC", "PCA-MCC", "Forecast"]
TYPED = ["", "0", "2", "7", "-999", "0.5", "1e9", "Mg", "<b>", "500 to 600"]
INPUTS = (".csv", ".npy", ".png")
ARROWS = [Qt.Key.Key_Up, Qt.Key.Key_Down]


def features_of(session, workspace):
    """What a long run should have met, or it says little."""
    run = session.run
    table = run.dataset.table
    met = {
        "decisions": session.decisions,
        "edits": run.recipe.edits,
        "replay": workspace.replay.step is not None,
        "classes": run.recipe.classes,
        "forecast": run.recipe.method == "forecast",
        "forecast with new samples": run.recipe.method == "forecast" and run.new,
        "map": opens_on_map(run),
        "cube": table.name == "cube.npy",
        "despike": any(step.key == "despike" for step in run.recipe.steps),
        "gallery": table.holds_images,
        "photographs": table.photographs,
    }
    return [name for name, value in met.items() if value]


class Monkey:
    def __init__(self, user, folder, seed):
        self.user = user
        self.folder = folder
        self.random = random.Random(seed)
        self.qtbot = user.qtbot
        self.window = user.window
        self.during_jobs = 0
        self.results = set()
        self.count = 0
        self.done = Counter()
        self.seen = Counter()
        self.batches = write_inputs(folder)
        self.inputs = {path: path.read_bytes() for path in folder.rglob("*") if path.suffix in INPUTS}
        self.wanted = None  # the file that the next dialog is for
        self.intent = None  # what that file is opened for
        self.acts = {
            **{self.command: 9, self.run: 4, self.cancel: 1, self.set: 4, self.point: 4, self.browse: 4},
            **{self.turn: 4, self.preset: 2, self.step: 1, self.correct: 3, self.follow: 3, self.menu: 2},
            **{self.open: 4, self.check_new: 2, self.method: 3, self.fold: 2, self.fix: 3, self.replay: 2},
            **{self.despike: 1, self.tie: 1, self.export_table: 1, self.values: 2, self.gallery: 1},
            **{self.forecast: 1},
        }

    def act(self):
        self.during_jobs += not self.user.workspace.idle()
        if QApplication.activePopupWidget():
            act = self.choose
        elif QApplication.activeModalWidget():
            act = self.answer
        elif self.intent:
            act = self.intent
            self.intent = None
        elif not self.user.document.session and self.user.workspace.idle():
            act = self.open
        else:
            (act,) = self.random.choices(list(self.acts), self.acts.values())
        self.done[act.__name__] += 1
        act()
        self.count += 1
        QApplication.processEvents()

    def one(self, kind, within=None, name=None):
        """Any such widget that can be used, or None."""
        found = (within or self.window.centralWidget()).findChildren(kind, *([name] if name else []))
        usable = [each for each in found if each.isVisible() and each.isEnabled() and each.rect().isValid()]
        return self.random.choice(usable) if usable else None

    def choose(self):
        popup = QApplication.activePopupWidget()
        if entries := [each for each in popup.actions() if each.isEnabled() and each.text()]:
            self.qtbot.mouseClick(popup, LEFT, pos=popup.actionGeometry(self.random.choice(entries)).center())
        else:
            popup.close()

    def answer(self):
        dialog = QApplication.activeModalWidget()
        assert dialog.objectName() != "crash", dialog.detailedText()
        self.done[type(dialog).__name__] += 1
        if isinstance(dialog, QFileDialog):
            self.name_file(dialog)
        elif self.wanted and isinstance(dialog, QMessageBox):
            self.click(dialog.button(QMessageBox.StandardButton.Discard) or self.one(QAbstractButton, dialog))
        elif isinstance(dialog, QInputDialog):
            dialog.accept()
        elif self.random.random() < 0.4:
            self.click(self.one(QAbstractButton, dialog.findChild(QDialogButtonBox) or dialog))
        else:
            self.random.choice([self.set, self.set, self.browse])(dialog)

    def name_file(self, dialog):
        path = self.path_for(dialog)
        whole = [each for each in dialog.findChildren(QAbstractButton) if each.text() == "Open Whole Folder"]
        if path.is_dir() and whole:
            dialog.setDirectory(str(path))
            self.click(whole[0])
        else:
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            dialog.accept()

    def path_for(self, dialog):
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            return self.folder / "work"
        if dialog.fileMode() == QFileDialog.FileMode.Directory:
            return self.folder
        wanted = self.wanted
        self.wanted = None
        return wanted or self.random.choice(sorted([*self.batches, *self.folder.glob("*.rl*")]))

    def click(self, button):
        if button and getattr(button, "menu", lambda: None)():  # a click would wait for the menu to close
            button.menu().popup(button.pos())
        elif button:
            self.user.click(button, wait=False)

    def command(self):
        actions = self.user.workspace.actions
        actions[self.random.choice([key for key in COMMANDS if actions[key].isEnabled()])].trigger()

    def trigger(self, key):
        self.user.workspace.actions[key].trigger()  # which does nothing if it is disabled

    def open(self):
        self.wanted = self.random.choice([*self.batches, None])
        self.trigger("open")

    def check_new(self):
        if self.user.workspace.actions["apply"].isEnabled():
            name = self.user.document.current.dataset.table.name
            self.wanted = self.batches.get(self.folder / name)
            self.trigger("apply")

    def export_table(self):
        self.trigger("export table")

    def run(self):
        self.user.click("runButton", wait=False)

    def cancel(self):
        self.user.click("cancelButton", wait=False)

    def set(self, within=None):
        """Any list, number or text: the method, the groups, the missing codes, a plot's colours."""
        field = self.one(self.random.choice([QComboBox, QComboBox, QAbstractSpinBox, QLineEdit]), within)
        if isinstance(field, QLineEdit) and not isinstance(field.parent(), QAbstractSpinBox):
            field.selectAll()
            self.qtbot.keyClicks(field, self.random.choice(TYPED))
            self.qtbot.keyClick(field, Qt.Key.Key_Return)
        elif field:
            self.qtbot.keyClick(field, self.random.choice(ARROWS))

    def fold(self):
        self.click(self.one(Handle))

    def unfolded(self, name):
        """The control of this name, if opening the folds brings it into view."""
        for handle in self.window.findChildren(Handle):
            if handle.isVisible() and not handle.isChecked() and handle.text() in ("Prepare", "Advanced"):
                self.click(handle)
        QApplication.processEvents()
        return self.one(QWidget, name=name)

    def pick(self, box, index):
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(index, 0))
        self.qtbot.keyClick(box.view(), Qt.Key.Key_Return)

    def pick_any(self, box):
        if box and box.count():
            self.pick(box, self.random.randrange(box.count()))

    def method(self):
        self.use(self.random.choice(METHODS))
        self.run()

    def use(self, method):
        self.user.settle()
        if box := self.one(QComboBox, name="method"):
            self.pick(box, box.findText(method))

    def has_opened(self, name):
        """If not, it starts to."""
        self.user.settle()
        session = self.user.document.session
        if session and session.dataset.table.name == name:
            return True
        self.wanted = self.folder / name
        self.trigger("open")
        return False

    def forecast(self):
        """Chance alone would seldom take these steps in order."""
        if not self.has_opened("plant.csv"):
            self.intent = self.forecast
            return
        if not self.user.document.current.recipe.known_good:
            self.click(self.one(QAbstractButton, name="known_good"))
        self.use("Forecast")
        self.run()
        self.user.settle()
        self.check_new()

    def preset(self):
        if self.random.random() < 0.3:
            self.click(self.one(QAbstractButton, name="known_good"))
        else:
            self.pick_any(self.unfolded(self.random.choice(["preset", "by"])))

    def tie(self):
        self.use(self.random.choice(["LPP", "LPP-MCC"]))
        self.user.settle()
        if box := self.unfolded("ties"):
            self.pick(box, box.count() - 1)
        self.run()

    def despike(self):
        if (steps := self.unfolded("steps")) and self.user.workspace.idle():
            menu = steps.findChild(QMenu)
            menu.popup(self.window.pos())
            for entry in menu.actions():
                if entry.text() == "Despike":
                    self.qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(entry).center())
            self.run()

    def fix(self):
        """Choose one suspect value or all, and do something to them."""
        self.turn("Cells")
        QApplication.processEvents()
        if grid := self.one(QAbstractItemView, name="suspects"):
            self.qtbot.mouseClick(grid.viewport(), LEFT, pos=QPoint(20, self.random.randint(2, 60)))
            if self.random.random() < 0.4:
                self.qtbot.keyClick(grid, Qt.Key.Key_A, CONTROL)
        self.trigger(self.random.choice(FIXES))

    def replay(self):
        self.turn(self.random.choice(["Overview", "Directions"]))
        if self.random.random() < 0.5:
            self.click(self.one(QAbstractButton, self.user.find("iterations")))
        elif slider := self.one(QWidget, name="replaySlider"):
            self.qtbot.keyClick(slider, self.random.choice([Qt.Key.Key_Home, *ARROWS]))

    def values(self):
        self.turn("Values")
        QApplication.processEvents()
        self.pick_any(self.one(QComboBox, self.window.findChild(QTabWidget)))
        self.point()

    def gallery(self):
        if self.random.random() < 0.6:
            self.trigger("by content")
        self.turn("Gallery")
        self.browse(self.window.findChild(QTabWidget))

    def step(self):
        self.click(self.one(QAbstractButton, self.user.find("steps")))

    def correct(self):
        """Choose a cell, and do something to it."""
        if not self.one(CellEditor):
            self.turn(self.random.choice(["Cells", "Data"]))
        elif grid := self.one(QAbstractItemView, self.window.findChild(QTabWidget)):
            self.qtbot.mouseClick(grid.viewport(), LEFT, pos=self.spot(grid.viewport()))
            self.click(self.one(QAbstractButton, self.one(CellEditor)))

    def follow(self):
        """A finding, a note's remedy, or a batch's button."""
        if (toggle := self.user.find("allNotes")).isVisible() and not toggle.isChecked():
            self.click(toggle)
        part = self.user.find(self.random.choice(["findings", "notes", "notes", "batches"]))
        self.click(self.one(QWidget, part, "finding") or self.one(QAbstractButton, part))

    def turn(self, title=None):
        bar = self.window.findChild(QTabWidget).tabBar()
        tabs = [each for each in range(bar.count()) if title in (None, bar.tabText(each))]
        if bar.isVisible() and (tabs := [each for each in tabs if bar.isTabVisible(each)]):
            self.qtbot.mouseClick(bar, LEFT, pos=bar.tabRect(self.random.choice(tabs)).center())

    def point(self):
        if canvas := self.one(Canvas):
            view = canvas.viewport()
            keys = self.random.choice([PLAIN, SHIFT, CONTROL])
            path = [self.spot(view) for _ in range(self.random.choice([1, 4]))]
            self.qtbot.mousePress(view, LEFT, keys, path[0])
            for point in path[1:]:
                self.qtbot.mouseMove(view, point)
            self.qtbot.mouseRelease(view, LEFT, keys, path[-1])

    def menu(self):
        """A plot's menu, which saves it or cuts a band; or the double click that enlarges it."""
        if card := self.one(PlotCard):
            view = card.canvas.viewport()
            if self.random.random() < 0.3:
                self.qtbot.mouseDClick(view, LEFT, pos=(spot := self.spot(view)))
                self.qtbot.mouseRelease(view, LEFT, pos=spot)
            else:
                self.qtbot.mouseClick(view, RIGHT, pos=self.spot(view))

    def browse(self, within=None):
        """A run, a row of a table, or any button."""
        if self.random.random() < 0.5:
            self.click(self.one(QAbstractButton, within))
        elif grid := self.one(QAbstractItemView, within):
            self.qtbot.mouseClick(grid.viewport(), LEFT, pos=self.spot(grid.viewport()))

    def spot(self, widget):
        return QPoint(self.random.randint(0, widget.width()), self.random.randint(0, widget.height()))

    def check(self):
        """Whatever is on show is what the open data give, and the inputs are as they were."""
        self.user.settle()
        user = self.user
        session = self.user.document.session
        lineup = self.user.document.lineup
        assert all(path.read_bytes() == content for path, content in self.inputs.items())
        assert len(user.workspace.selection.mask) == len(lineup or ())
        assert all(run.dataset.table is session.dataset.table for run in (session.runs if session else ()))
        if not lineup:
            return
        run = session.run
        self.seen.update(features_of(session, user.workspace))
        assert lineup.run is run and user.text("headline") == f"{finding(run)} {basis(run)}"
        assert user.find("outOfDate").isVisible() == session.is_out_of_date
        if (canvas := user.find("outlierMap").scatter).isVisible():  # enlarged, it is not the view's child
            meant = lineup.relative_distances if run.model.groups else lineup.distances
            drawn = canvas.plot_shown.cloud.x
            distances = lineup.shown(meant[:, 0])
            assert canvas.plot_shown.log or np.array_equal(drawn, distances, equal_nan=True)
        if run.is_fit and not session.is_out_of_date and run.model not in self.results:
            self.results.add(run.model)
            fresh = execute(session.dataset, session.recipe)
            assert np.allclose(fresh.distances, run.distances, equal_nan=True)
