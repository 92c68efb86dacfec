"""The plots in which each point is a sample."""

import numpy as np

from algorithms.subspace import Subspace
from workflow.lineup import Lineup
from workflow.plots.looks import ColorBy, cloud
from workflow.plots.spec import GREY, Curve, Guide, Layer, Plot, padded


def outlier_map(lineup: Lineup, log: bool = False) -> Plot:
    run = lineup.run
    points, cutoffs = lineup.distances, run.limits.cutoffs
    start = [] if log else [0.0]
    if log:  # a distance of zero has no logarithm, and is drawn at a hundredth of its cutoff
        points, cutoffs = np.log10(np.maximum(points, cutoffs / 100)), np.log10(cutoffs)
    samples = cloud(lineup, points[:, 0], points[:, 1])
    # With no residual at all, the second cutoff is mere rounding noise, and must not set the scale.
    room = [] if log or np.any(samples.y > 0) else [1.0]
    return Plot(
        "Outlier map",
        *run.vocabulary.distances,
        layers=[samples, Guide(cutoffs[0], vertical=True, name="cutoff"), Guide(cutoffs[1])],
        x_range=padded(samples.x, cutoffs[0], *start, below=0.04, above=0.1),
        y_range=padded(samples.y, cutoffs[1], *start, *room, below=0.12, above=0.17),
        log=log,
        corners=run.vocabulary.verdicts,
    )


def score_plot(lineup: Lineup, across: int = 0, up: int = 1, by: ColorBy | None = None) -> Plot:
    """Two components; with only one, the second distance goes up."""
    run, model = lineup.run, lineup.run.model
    titles = [
        f"{name} ({share:.0%})" for name, share in zip(model.component_names, model.spectrum, strict=False)
    ]
    y, y_title = (
        (lineup.scores[:, up], titles[up])
        if model.k > 1
        else (lineup.distances[:, 1], run.vocabulary.distances[1])
    )
    samples = cloud(lineup, np.ascontiguousarray(lineup.scores[:, across]), np.ascontiguousarray(y), by)
    layers: list[Layer] = [samples]
    reach = np.zeros((2, 0))
    if isinstance(model.projection, Subspace) and model.k > 1 and across != up and run.limits.level:
        # The shadow of the ellipsoid at the score cutoff.
        radii = run.limits.cutoffs[0] * np.sqrt(model.variances[[across, up]])
        turn = np.linspace(0, 2 * np.pi, 121)
        layers.append(
            Curve(radii[0] * np.cos(turn), radii[1] * np.sin(turn), GREY, "tolerance ellipse", True, 1)
        )
        reach = np.outer(radii, [-1, 1])
    return Plot(
        "Scores",
        titles[across],
        y_title,
        layers,
        x_range=padded(samples.x, *reach[0]),
        y_range=padded(samples.y, *reach[1]),
    )
