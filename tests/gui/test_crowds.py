"""More points than markers: the rest are an image, and all stay clickable."""

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPoint, QRect

from gui.views.crowd import Finder
from gui.views.markers import Density
from gui.views.scatter import MOST_MARKERS
from tests import samples
from tests.gui.user import RIGHT


@pytest.fixture
def crowded(user, tmp_path):
    np.save(tmp_path / "crowd.npy", samples.near_plane(n=8000, outliers=200))
    user.open(tmp_path / "crowd.npy")
    user.enter("n_components", "2")
    user.run()
    return user


def shows_the_worst_in_view(user):
    canvas = user.canvas("outlierMap")
    run = user.document.run
    low, high = np.array(canvas.box.viewRange()).T
    inside = np.flatnonzero(np.all((run.distances >= low) & (run.distances <= high), axis=1))
    worst = inside[np.argsort(-run.severity[inside])[:MOST_MARKERS]]
    items = canvas.box.allChildren()
    marked = [x for item in items if isinstance(item, pg.ScatterPlotItem) for x in item.getData()[0]]
    assert sorted(marked) == sorted(run.distances[worst, 0])
    (image,) = (item for item in items if isinstance(item, Density))
    covered = image.mapRectToView(image.boundingRect())
    assert np.allclose(covered.getCoords(), [*low, *high])


def test_markers_and_image_follow_the_view(crowded):
    crowded.qtbot.waitUntil(lambda: shows_the_worst_in_view(crowded))
    view = np.array(crowded.canvas("outlierMap").box.viewRange())
    x, y = view.mean(axis=1)
    crowded.drag("outlierMap", [(x, y + rise * view[1, 1]) for rise in (0, 0.1, 0.45)], RIGHT)
    assert crowded.canvas("outlierMap").box.viewRange()[1][1] < 0.7 * view[1, 1]
    crowded.qtbot.waitUntil(lambda: shows_the_worst_in_view(crowded))


def test_a_point_without_a_marker_can_be_clicked(crowded):
    run = crowded.document.run
    canvas = crowded.canvas("outlierMap")
    x, y = run.distances[mildest := np.argmin(run.severity)]
    canvas.box.setRange(xRange=(0.99 * x, 1.01 * x), yRange=(0.99 * y, 1.01 * y))
    crowded.click_at("outlierMap", x, y)
    assert crowded.workspace.selection.single == mildest


def test_the_finder_agrees_with_a_look_at_every_point():
    random = np.random.default_rng(0)
    points = random.standard_cauchy((3000, 2))
    points[::50] = np.nan
    finder = Finder(*points.T)
    for corners in random.standard_cauchy((50, 2, 2)):
        inside = np.all((points >= corners.min(axis=0)) & (points <= corners.max(axis=0)), axis=1)
        assert sorted(finder.within(*corners)) == np.flatnonzero(inside).tolist()


def test_a_click_leaves_nothing_of_the_last_one_on_the_screen(crowded):
    window = crowded.window
    view = crowded.canvas("outlierMap").viewport()
    place = QRect(view.mapTo(window, QPoint()), view.size())

    def on_screen():
        return window.screen().grabWindow(window.winId(), *place.getRect()).toImage()

    crowded.canvas("outlierMap").rest()  # now, or its timer may do so between two pictures
    distances = crowded.document.run.distances
    seen = []
    for row in (*distances.argmax(axis=0), *distances.argmin(axis=0)):
        crowded.click_at("outlierMap", *distances[row])
        seen.append(on_screen())
        view.repaint()
        assert seen[-1] == on_screen()
    assert seen[0] != seen[-1]
