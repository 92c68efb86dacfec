"""Long and careless use. RANDOM_ACTIONS=1000 RANDOM_SEEDS=10 makes it 10,000 actions."""

import os

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from gui import worker
from tests import samples
from tests.gui.monkey import Monkey
from tests.gui.user import RIGHT

ACTIONS = int(os.environ.get("RANDOM_ACTIONS", "40"))
SEEDS = int(os.environ.get("RANDOM_SEEDS", "1"))


@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_actions_leave_no_error_no_stale_result_and_no_thread(analysed, tmp_path, seed):
    monkey = Monkey(analysed, tmp_path, seed)

    def has_been_thorough():
        return monkey.during_jobs > 10 and len(monkey.results) > 3

    try:
        for taken in range(ACTIONS + 400):  # on a slow machine, fewer fits end before they are cancelled
            if taken >= ACTIONS and has_been_thorough():
                break
            monkey.act()
            if monkey.random.random() < 0.25:
                monkey.check()
    finally:
        print(f"Seed {seed}: {monkey.count} actions, {len(monkey.results)} fits, {dict(monkey.done)}")
        print(f"Met: {dict(monkey.seen)}")
        while front := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            assert front.objectName() != "crash", front.detailedText()
            front.close()
    assert has_been_thorough()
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
    assert analysed.document.title == "spectra.csv"
    assert [run.dataset.table.name for run in analysed.document.session.runs] == ["spectra.csv"]


def test_panning_for_two_thousand_frames(analysed):
    canvas = analysed.canvas("outlierMap")
    qtbot = analysed.qtbot
    view = canvas.viewport()
    before = np.array(canvas.box.viewRange())
    items = len(canvas.scene().items())
    middle = view.rect().center()
    lefts = set()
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
