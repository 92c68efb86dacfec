"""The plots in which each point is a sample."""

from dataclasses import replace

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.numerics.subspace import Subspace
from robustlens.plots.looks import ColorBy, cloud
from robustlens.plots.spec import GREY, PURPLE, Curve, Dots, Guide, Layer, Plot, Style, padded
from robustlens.results.model import Model
from robustlens.results.samples import Lineup

TRAINING = Style("training samples", "#B4B4B4")


def outlier_map(lineup: Lineup, log: bool = False) -> Plot:
    run = lineup.run
    vocabulary = run.vocabulary
    titles = vocabulary.axes
    if run.model.groups:  # only their own cutoffs put them on one footing
        distances = lineup.relative_distances
        limits = np.ones((1, 2))
        titles = tuple(f"{measure} / its group's cutoff" for measure in vocabulary.measures)
        earlier = remembered_ratios(run.model)
    else:
        distances = lineup.distances
        limits = np.array([each.limits.cutoffs for each in lineup.runs])
        earlier = remembered_ratios(run.model) * limits[0]

    def placed(distances: Array) -> Array:
        """A distance of zero has no logarithm, and is drawn at a hundredth of its cutoff."""
        return np.log10(np.maximum(distances, limits[0] / 100)).T if log else distances.T

    x, y = placed(distances)
    samples = cloud(lineup, x, y)
    glossed = dict(zip(vocabulary.plain, vocabulary.glossed, strict=True))
    key = [replace(style, name=glossed.get(style.name, style.name)) for style in samples.key]
    samples = replace(samples, key=key)
    cutoffs = placed(limits)
    layers: list[Layer] = [samples, *_cutoff_lines(cutoffs[:, 0], "cutoff")]
    if np.any(cutoffs[:, 0] != cutoffs[:, -1]):
        layers += _cutoff_lines(cutoffs[:, -1], "cutoff for new samples", PURPLE)
    # With many variables, no distance is anywhere near zero, and an axis from there would be mostly empty.
    least = np.array([np.fmin.reduce(side, initial=np.inf) for side in (samples.x, samples.y)])
    reach = np.column_stack([cutoffs, np.where(log | (least > cutoffs[:, 0] / 2), np.nan, 0)])
    if len(earlier):
        across, up = placed(earlier)
        layers.insert(0, Dots(across, up, TRAINING))
        reach = np.hstack([reach, [across, up]])
    # With no residual at all, the second cutoff is mere rounding noise, and must not set the scale.
    room = [] if log or np.any(samples.y > 0) else [1.0]
    return Plot(
        "Outlier map",
        titles[0],
        titles[1],
        layers=layers,
        x_range=padded(samples.x, *reach[0], below=0.04, above=0.1),
        y_range=padded(samples.y, *reach[1], *room, below=0.12, above=0.17),
        log=log,
        corners=vocabulary.brief,
    )


def remembered_ratios(model: Model) -> Array:
    """The distances of a saved model's training samples, over their cutoffs. A fit remembers none."""
    ratios = [part.remembered.distances / part.limits.cutoffs for part in model.parts if part.remembered]
    return np.vstack(ratios) if ratios else np.zeros((0, 2))


def _cutoff_lines(cutoffs: Array, name: str, color: str = "") -> list[Layer]:
    return [Guide(cutoffs[0], True, name, color), Guide(cutoffs[1], color=color)]


def score_plot(lineup: Lineup, across: int = 0, up: int = 1, by: ColorBy | None = None) -> Plot:
    """Two components; with only one, the second distance goes up."""
    lineup = lineup.within()
    run = lineup.run
    part = lineup.view.part
    titles = [
        f"{name} ({share:.0%})"
        for name, share in zip(part.component_names, part.variance_ratios, strict=False)
    ]
    y, y_title = (
        (lineup.scores[:, up], titles[up]) if part.k > 1 else (lineup.distances[:, 1], run.vocabulary.axes[1])
    )
    samples = cloud(lineup, np.ascontiguousarray(lineup.scores[:, across]), np.ascontiguousarray(y), by)
    layers: list[Layer] = [samples]
    reach = np.zeros((2, 0))
    if training := part.remembered:
        reach = np.array(
            [training.scores[:, across], training.scores[:, up] if part.k > 1 else training.distances[:, 1]]
        )
        layers.insert(0, Dots(reach[0], reach[1], TRAINING))
    elif isinstance(part.projection, Subspace) and part.k > 1 and across != up and part.limits.level:
        # The shadow of the ellipsoid at the score cutoff.
        radii = part.limits.cutoffs[0] * np.sqrt(part.variances[[across, up]])
        turn = np.linspace(0, 2 * np.pi, 121)
        layers.append(
            Curve(radii[0] * np.cos(turn), radii[1] * np.sin(turn), GREY, "tolerance ellipse", True, 1)
        )
        reach = np.outer(radii, [-1, 1])
    mirrored = run.mirrored.get(part.group, ())
    return Plot(
        part.titled("Scores"),
        titles[across],
        y_title,
        layers,
        x_range=padded(samples.x, *reach[0]),
        y_range=padded(samples.y, *reach[1]),
        backwards=across in mirrored,
        downward=part.k > 1 and up in mirrored,
    )
