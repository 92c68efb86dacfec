"""A user who does anything, at any time."""

import random

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QInputDialog,
    QLineEdit,
    QTabWidget,
)

from gui import worker
from robustlens.analysis.fitting import execute
from robustlens.inspection.headline import basis, finding
from tests import samples
from tests.gui.user import CONTROL, LEFT, PLAIN, RIGHT, SHIFT

COMMANDS = [
    *("open", "import", "reread", "example verdicts", "example clusters", "save", "save as", "close"),
    *("apply", "remove batch", "counterpart", "columns", "groups", "export results", "copy", "paste"),
    *("select all", "select none", "show excluded", "include all", "previous", "theme dark", "theme system"),
    *3 * ("undo", "redo", "exclude", "include", "select flagged", "next"),
]


class Monkey:
    def __init__(self, user, folder, seed):
        self.user, self.folder, self.random = user, folder, random.Random(seed)
        self.qtbot, self.during_jobs, self.results = user.qtbot, 0, set()
        samples.spectra().to_csv(folder / "spectra.csv", index=False)
        gappy = samples.assay()
        gappy.iloc[3, 2:], gappy.iloc[7, 4] = np.nan, np.nan
        gappy.to_csv(folder / "gappy.csv", index=False)
        (folder / "empty.csv").touch()

    def act(self):
        self.during_jobs += not self.user.workspace.idle()
        if dialog := QApplication.activeModalWidget():
            self.answer(dialog)
        elif not self.user.document.session and self.user.workspace.idle():
            self.user.workspace.actions["open"].trigger()
        else:
            acts = {self.command: 8, self.run: 4, self.cancel: 1, self.set: 3, self.point: 3, self.browse: 3}
            self.random.choices(list(acts), acts.values())[0]()
        QApplication.processEvents()

    def answer(self, dialog):
        if isinstance(dialog, QFileDialog):
            if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
                path = self.folder / "work.rlproject"
            elif dialog.fileMode() == QFileDialog.FileMode.Directory:
                path = self.folder
            else:
                names = (
                    "assay.csv",
                    "gappy.csv",
                    "spectra.csv",
                    "empty.csv",
                    "work.rlproject",
                    "model.rlmodel",
                )
                path = self.random.choice([p for name in names if (p := self.folder / name).exists()])
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            dialog.accept()
        elif isinstance(dialog, QInputDialog):
            dialog.accept()
        else:
            assert dialog.objectName() != "crash", dialog.detailedText()
            self.click_one(dialog.findChildren(QAbstractButton))

    def click_one(self, widgets):
        if usable := [each for each in widgets if each.isVisible() and each.isEnabled()]:
            self.user.click(self.random.choice(usable), wait=False)

    def command(self):
        self.user.workspace.actions[self.random.choice(COMMANDS)].trigger()

    def run(self):
        self.user.click("runButton", wait=False)

    def cancel(self):
        self.user.click("cancelButton", wait=False)

    def set(self):
        field = self.user.find(self.random.choice(["n_components", "method", "scale"]))
        if field.isVisible():
            self.qtbot.keyClick(field, self.random.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))

    def point(self):
        canvas = self.user.canvas(self.random.choice(["outlierMap", "scores", "scree", "cells"]))
        if canvas.isVisible():
            view, keys = canvas.viewport(), self.random.choice([PLAIN, SHIFT, CONTROL])
            path = [self.spot(view) for _ in range(self.random.choice([1, 4]))]
            self.qtbot.mousePress(view, LEFT, keys, path[0])
            for point in path[1:]:
                self.qtbot.mouseMove(view, point)
            self.qtbot.mouseRelease(view, LEFT, keys, path[-1])

    def browse(self):
        """A tab, a run, a row of the table, or any button beside the plots."""
        window = self.user.window
        views = [self.user.find(name).viewport() for name in ("runs", "samplesTable")]
        target = self.random.choice([window.findChild(QTabWidget).tabBar(), *views, None])
        if not target:
            self.click_one(window.centralWidget().findChildren(QAbstractButton))
        elif target.isVisible():
            self.qtbot.mouseClick(target, LEFT, pos=self.spot(target))

    def spot(self, widget):
        return QPoint(self.random.randrange(widget.width()), self.random.randrange(widget.height()))

    def check(self):
        """Whatever is on show is what the open data give."""
        self.user.settle()
        user, session, lineup = self.user, self.user.document.session, self.user.document.lineup
        assert len(user.workspace.selection.mask) == len(lineup or ())
        assert all(run.dataset.table is session.dataset.table for run in (session.runs if session else ()))
        if not lineup:
            return
        run = session.run
        assert lineup.run is run and user.text("headline") == f"{finding(run)} {basis(run)}"
        assert user.find("outOfDate").isVisible() == session.is_out_of_date
        if (canvas := user.canvas("outlierMap")).isVisible():
            drawn, distances = canvas.plot_shown.cloud.x, lineup.shown(lineup.distances[:, 0])
            assert canvas.plot_shown.log or np.array_equal(drawn, distances, equal_nan=True)
        if run.is_fit and not session.is_out_of_date and run.model not in self.results:
            self.results.add(run.model)
            fresh = execute(session.dataset, session.recipe)
            assert np.allclose(fresh.distances, run.distances, equal_nan=True)


@pytest.mark.parametrize("seed", [0, 3])
def test_random_actions_leave_no_error_no_stale_result_and_no_thread(analysed, tmp_path, seed):
    monkey = Monkey(analysed, tmp_path, seed)
    for _ in range(300):
        monkey.act()
        if monkey.random.random() < 0.4:
            monkey.check()
    assert monkey.during_jobs > 10 and len(monkey.results) > 3
    for dialog in analysed.dialogs():
        dialog.reject()
    analysed.qtbot.waitUntil(lambda: not worker.keeper().jobs, timeout=30_000)


def test_other_data_that_open_during_a_fit_do_not_get_its_result(analysed, tmp_path):
    samples.spectra().to_csv(tmp_path / "spectra.csv", index=False)
    analysed.menu("import")
    analysed.name_file(tmp_path / "spectra.csv")
    analysed.answer("Discard")
    (preview,) = analysed.dialogs()
    analysed.qtbot.waitUntil(lambda: not preview.worker.busy)
    analysed.workspace.actions["run"].trigger()
    analysed.press("OK", preview)
    assert analysed.document.title == "spectra.csv" and not analysed.document.session.runs


def test_panning_for_two_thousand_frames(analysed):
    canvas, qtbot = analysed.canvas("outlierMap"), analysed.qtbot
    view, before, items = canvas.viewport(), np.array(canvas.box.viewRange()), len(canvas.scene().items())
    middle, lefts = view.rect().center(), set()
    qtbot.mousePress(view, RIGHT, pos=middle)
    for turn in np.linspace(0, 20 * np.pi, 2000):
        qtbot.mouseMove(view, middle + QPoint(round(60 * np.sin(turn)), round(60 - 60 * np.cos(turn))))
        view.repaint()
        lefts.add(round(canvas.box.viewRange()[0][0], 6))
    assert len(lefts) > 100 and len(canvas.scene().items()) == items
    assert np.allclose(canvas.box.viewRange(), before)
    qtbot.mouseMove(view, middle + QPoint(20, 0))
    qtbot.mouseRelease(view, RIGHT, pos=middle + QPoint(20, 0))
    analysed.click_at("outlierMap", *analysed.document.run.distances[11])
    assert analysed.selected() == {"R12"}
