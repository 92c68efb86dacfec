"""The plots in which each point is a sample."""

import numpy as np

from algorithms.arrays import Array
from algorithms.subspace import Subspace
from workflow.lineup import Lineup
from workflow.plots.spec import (
    GREEN,
    GREY,
    ORANGE,
    SKY,
    VERMILION,
    Cloud,
    Curve,
    Guide,
    Layer,
    Plot,
    Style,
    padded,
)
from workflow.run import Run

VERDICT_LOOKS = (
    (SKY, "circle"),
    (GREEN, "diamond"),
    (ORANGE, "square"),
    (VERMILION, "triangle"),
    (GREY, "cross"),
)
MOST_NAMED = 12


def verdict_styles(run: Run) -> list[Style]:
    return [Style(name, *look) for name, look in zip(run.verdict_names, VERDICT_LOOKS, strict=True)]


def cloud(lineup: Lineup, x: Array, y: Array) -> Cloud:
    named = [row for row in lineup.worst_first[:MOST_NAMED].tolist() if lineup.flagged[row]]
    return Cloud(x, y, lineup.verdicts, verdict_styles(lineup.run), lineup.worst_first, lineup.label, named)


def outlier_map(lineup: Lineup, log: bool = False) -> Plot:
    run = lineup.run
    points, cutoffs = lineup.distances, run.limits.cutoffs
    start = [] if log else [0.0]
    if log:  # a distance of zero has no logarithm, and is drawn at a hundredth of its cutoff
        points, cutoffs = np.log10(np.maximum(points, cutoffs / 100)), np.log10(cutoffs)
    x, y = points.T
    return Plot(
        "Outlier map",
        *run.vocabulary.distances,
        layers=[cloud(lineup, x, y), Guide(cutoffs[0], vertical=True, name="cutoff"), Guide(cutoffs[1])],
        x_range=padded(x, cutoffs[0], *start, below=0.04, above=0.1),
        y_range=padded(y, cutoffs[1], *start, below=0.12, above=0.15),
        log=log,
        corners=run.vocabulary.verdicts,
    )


def score_plot(lineup: Lineup, across: int = 0, up: int = 1) -> Plot:
    """Two components; with only one, the second distance goes up."""
    run, model = lineup.run, lineup.run.model
    titles = [
        f"{name} ({share:.0%})" for name, share in zip(model.component_names, model.spectrum, strict=False)
    ]
    x = lineup.scores[:, across]
    y, y_title = (
        (lineup.scores[:, up], titles[up])
        if model.k > 1
        else (lineup.distances[:, 1], run.vocabulary.distances[1])
    )
    layers: list[Layer] = []
    reach = np.zeros((2, 0))
    if isinstance(model.projection, Subspace) and model.k > 1 and across != up and run.limits.level:
        # The shadow of the ellipsoid at the score cutoff: a point outside it is certainly flagged.
        radii = run.limits.cutoffs[0] * np.sqrt(model.variances[[across, up]])
        turn = np.linspace(0, 2 * np.pi, 121)
        layers.append(
            Curve(radii[0] * np.cos(turn), radii[1] * np.sin(turn), GREY, "tolerance ellipse", True, 1)
        )
        reach = np.outer(radii, [-1, 1])
    layers.append(cloud(lineup, x, y))
    return Plot(
        "Scores", titles[across], y_title, layers, x_range=padded(x, *reach[0]), y_range=padded(y, *reach[1])
    )
