import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from gui import theme
from robustlens.plots.fitting import live_scores


def step_to(user, *keys):
    for key in keys:
        user.qtbot.keyClick(user.find("replaySlider"), key)
        user.settle()


def ink_at(user, name, x, y):
    """How far the drawn colour is from that of the paper."""
    picture = user.canvas(name).viewport().grab().toImage()
    color = QColor(picture.pixel(user.pixel(name, x, y)))
    return np.abs(np.subtract(color.getRgb(), theme.paper().getRgb())).sum()


def test_the_clump_fades_in_the_replay_and_the_result_comes_back(user):
    user.press("Line and far clump")
    clump = np.median(user.document.run.dataset.values[200:], axis=0)
    step_to(user, Qt.Key.Key_Home)
    trusted = ink_at(user, "replayedDirections", *clump)
    assert "all 220 samples" in user.find("narration").text()
    step_to(user, Qt.Key.Key_End, Qt.Key.Key_Left)
    assert 0 < ink_at(user, "replayedDirections", *clump) < trusted / 2
    assert "faded" in user.text("replayedDirections") and not user.find("outlierMap").isVisible()
    user.press("Result")
    assert user.find("outlierMap").isVisible() and not user.find("narration").isVisible()
    assert user.canvas("iterations").getAxis("left").isVisible()


def test_a_running_fit_fades_those_without_weight(user):
    user.press("Line and far clump")
    preview = user.document.run.iterations[-1].preview
    faintest = live_scores(preview).layers[0]
    assert faintest.style.strength < 0.5 and set(preview.scores[200:, 0]) <= set(faintest.x)


def test_a_classical_method_has_no_replay(analysed):
    assert analysed.find("iterations").isVisible()
    analysed.choose("method", "Classical PCA")
    analysed.run()
    assert not analysed.find("iterations").isVisible()


def test_the_button_plays_every_step_and_ends_on_the_result(user, monkeypatch):
    monkeypatch.setattr("gui.replay.READING_MS", 40)
    monkeypatch.setattr("gui.replay.SLOWEST_MS", 40)
    user.press("Line and far clump")
    replay = user.workspace.replay
    steps = []
    replay.changed.connect(lambda: steps.append(replay.step))
    user.press("Replay")
    user.qtbot.waitUntil(lambda: not replay.playing)
    assert steps == [*range(len(user.document.run.iterations)), None]
