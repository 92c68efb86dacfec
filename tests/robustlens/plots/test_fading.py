from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from robustlens.analysis.fitting import execute
from robustlens.examples import EXAMPLES, load_example
from robustlens.plots.looks import ColorBy, color_choices
from robustlens.plots.page import Page
from robustlens.plots.replay import directions_plot, extremes_of_trust, replayed_scores
from robustlens.plots.samples import score_plot
from robustlens.results.samples import Lineup
from robustlens.writers.figure import rendered
from tests.samples import angle


@pytest.fixture(scope="module")
def clump():
    """The first five samples are left out, so that places among the fitted are not row numbers."""
    return Lineup(
        execute(
            load_example("clump"), replace(EXAMPLES["clump"].recipe, excluded=dict.fromkeys(range(5), ""))
        )
    )


def test_the_clump_fades_as_the_direction_turns(clump):
    angles = []
    strengths = []
    for arrived in (0, 0.5, 1):
        plot = directions_plot(clump, 1, arrived=arrived)
        line = plot.layers[1]
        angles.append(angle([np.diff(line.x)[0], np.diff(line.y)[0]], [1, 0]))
        strengths.append(max(plot.cloud.styles[group].strength for group in plot.cloud.groups[200:]))
    assert angles[0] > 30 > angles[1] > 3 > angles[2]
    assert strengths[0] == 1 > strengths[1] > 0.5 > strengths[2]


def test_an_exported_step_fades_too(clump):
    def red_pixels(step):
        figure = rendered(replayed_scores(clump, step), page=Page(dpi=60, legend=False))
        red, green, _ = np.asarray(Image.open(BytesIO(figure))).astype(int).T
        return np.count_nonzero(red - green > 90)

    assert red_pixels(0) > 20 and red_pixels(1) == 0


def test_the_gallery_sets_the_least_trusted_before_the_most(clump):
    rows = clump.run.previewed[extremes_of_trust(clump.run, 12)]
    assert list(rows >= 200) == [True] * 6 + [False] * 6


def test_the_final_weight_colours_the_scores(clump):
    assert ColorBy("weight") in color_choices(clump.run)
    cloud = score_plot(clump, by=ColorBy("weight")).cloud
    assert cloud.key[0].name == "weight: under 0.1"
    assert {cloud.styles[group].color for group in cloud.groups[200:]} == {cloud.key[0].color}
