import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication
from scipy.spatial.distance import cdist

from algorithms import METHODS
from tests.samples import angle


def test_every_method_runs_and_has_a_clickable_map(analysed):
    for key, method in METHODS.items():
        analysed.choose("method", method.title)
        analysed.run()
        run = analysed.document.run
        worst = run.severity.argmax()
        analysed.click_at("outlierMap", *run.distances[worst])
        assert run.recipe.method == key and analysed.text("sampleName") == f"R{worst + 1:02}"


def test_a_clicked_samples_neighbours_are_highlighted(user):
    user.press("Hidden clusters")
    run = user.document.run
    worst = run.severity.argmax()
    X = run.dataset.values
    user.click_at("outlierMap", *run.distances[worst])
    assert list(user.canvas("scores")._related) == list(cdist(X[[worst]], X)[0].argsort()[1:11])
    assert "neighbour" in user.text("legend")


def test_the_slider_replays_the_turn_away_from_the_clump(user):
    def drawn_direction():
        curve = user.canvas("directions").plot_shown.layers[1]
        return [np.diff(curve.x)[0], np.diff(curve.y)[0]]

    user.press("Line and far clump")
    user.tab("Directions")
    assert angle(drawn_direction(), [1, 0]) < 3
    user.qtbot.keyClick(user.find("replaySlider"), Qt.Key.Key_Home)
    user.settle()
    assert angle(drawn_direction(), [1, 0]) > 30
    user.tab("Overview")
    assert "Scores at step 1" in user.text("scores")


def test_axes_show_values_as_they_are_after_a_plot_of_small_ones(analysed):
    canvas = analysed.canvas("scores")
    canvas.box.setRange(xRange=(0, 1e-3), yRange=(0, 1e-3))
    analysed.choose("method", "Classical PCA")
    analysed.run()
    assert canvas.getAxis("left").autoSIPrefixScale == canvas.getAxis("bottom").autoSIPrefixScale == 1


@pytest.mark.parametrize(("study", "lines"), [("standardisation", 16), ("occlusion", 30)])
def test_a_study_runs_and_exports(user, study, lines, tmp_path):
    user.menu(study)
    (dialog,) = user.dialogs()
    user.enter("repeats", "1")
    user.press("Run", dialog)
    user.qtbot.waitUntil(lambda: dialog.findings is not None, timeout=30_000)
    user.press("Export…", dialog)
    user.name_file(tmp_path)
    user.qtbot.waitUntil(lambda: not dialog.worker.busy, timeout=30_000)
    assert len(pd.read_csv(tmp_path / "study.csv")) == dialog.grid.model().rowCount() == lines


def test_a_key_that_reaches_the_last_methods_form_changes_nothing(analysed):
    analysed.choose("method", METHODS["lpp-mcc"].title)
    field = analysed.reach("kernel")
    analysed.document.undo()  # the form follows only at the next turn of the event loop
    before = analysed.document.current
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Up):
        QApplication.sendEvent(field, QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier))
    assert before.recipe.method == "robpca"
    assert analysed.document.current is before
