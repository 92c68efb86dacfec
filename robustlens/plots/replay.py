"""A recorded iteration: its scores, its graph, and its directions among the points."""

from dataclasses import replace

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced, unit_rows
from algorithms.numerics.subspace import classical_subspace
from algorithms.progress import DRAWABLE_VARIABLES, Preview
from robustlens.plots.fading import faded
from robustlens.plots.looks import ColorBy, cloud
from robustlens.plots.spec import BLUE, GREY, PURPLE, Cloud, Curve, Dots, Layer, Plot, Style, padded
from robustlens.results.run import Run
from robustlens.results.samples import Lineup

SHADES = 6
TILT = np.radians(20)


def can_replay(run: Run) -> bool:
    """A classical method reports no more than its start and its solution, and weighs no sample."""
    return len(run.iterations) > 2 or any(
        weights_at(run, step) is not None for step in range(len(run.iterations))
    )


def weights_at(run: Run, step: int) -> Array | None:
    """Those of the previewed rows."""
    preview = preview_at(run, step)
    return preview.weights if preview else None


def sentence_at(run: Run, step: int | None) -> str:
    return "" if step is None else run.iterations[step].sentence or run.iterations[step].stage


def extremes_of_trust(run: Run, most: int) -> Array:
    """Places among the previewed rows: those with the least weight in the end, then those with the most."""
    weights = weights_at(run, -1)
    if weights is None:
        return np.zeros(0, dtype=np.intp)
    order = np.lexsort((-run.severity[run.previewed], weights))
    half = min(most, len(order)) // 2
    return np.r_[order[:half], order[-half:]]


def _between(before: Array, after: Array, arrived: float) -> Array:
    return before + arrived * (after - before)


def _cloud_at(
    lineup: Lineup, step: int, arrived: float, x: Array, y: Array, by: ColorBy | None = None
) -> Cloud:
    """Only the previewed rows have a place and a weight at a step."""
    rows = lineup.run.previewed
    across, up, weights = np.full((3, len(lineup)), np.nan)
    across[rows] = x
    up[rows] = y
    samples = replace(cloud(lineup, across, up, by), named=())
    if (known := weights_at(lineup.run, step)) is None:
        return samples
    earlier = weights_at(lineup.run, max(step - 1, 0))
    weights[rows] = known if earlier is None else _between(earlier, known, arrived)
    return faded(samples, weights)


def preview_at(run: Run, step: int | None) -> Preview | None:
    return run.iterations[-1 if step is None else step].preview if run.iterations else None


def replayed_scores(lineup: Lineup, step: int, by: ColorBy | None = None, arrived: float = 1) -> Plot:
    """Samples keep their final look, and the axes stay still, so that motion can be seen.

    With `arrived` below 1, they have come only that share of the way from the step before.
    """
    run = lineup.run
    rows = lineup.run.previewed
    final = run.scores[rows]
    frames = [_aligned(report.preview.scores, final) for report in run.iterations if report.preview]
    x, y = _between(frames[max(step - 1, 0)], frames[step], arrived).T
    flat = run.model.only_part.k == 1
    if flat:
        y = run.distances[rows, 1]
    everything = np.vstack(frames)
    return Plot(
        f"Scores at step {step + 1}",
        "C1",
        run.vocabulary.axes[1] if flat else "C2",
        [_cloud_at(lineup, step, arrived, x, y, by)],
        x_range=padded(everything[:, 0]),
        y_range=padded(y if flat else everything[:, 1]),
        sentence=sentence_at(run, step),
    )


def _aligned(scores: Array, final: Array) -> Array:
    """Two columns, each with the sign that agrees best with the final scores."""
    result = np.zeros((len(scores), 2))
    for index, (now, last) in enumerate(zip(scores.T, final.T, strict=False)):
        result[:, index] = now if np.sign(now) @ np.sign(last) >= 0 else -now
    return result


def with_graph(plot: Plot, run: Run, step: int | None) -> Plot:
    """The neighbour graph beneath the points, each edge faded by its weight at that step."""
    preview = preview_at(run, step)
    points = plot.cloud
    if run.edges is None or not points:
        return plot
    shades = np.full(len(run.edges), SHADES)  # classical LPP has no iterations, and gives up no tie
    if preview and preview.edge_weights is not None:
        shades = np.round(SHADES * preview.edge_weights)
    name = "ties within classes" if run.recipe.classes else "neighbour ties"
    if step is not None:
        name += "; faded: given up"
    curves = []
    for shade in range(1, SHADES + 1):
        ends = run.edges[shades == shade]
        x, y = (
            np.column_stack([each[ends], np.full(len(ends), np.nan)]).ravel() for each in (points.x, points.y)
        )
        curves.append(
            Curve(x, y, GREY, name if shade == SHADES else "", width=1, opacity=0.7 * shade / SHADES)
        )
    return replace(plot, layers=[*curves, *plot.layers])


def _turned(before: Preview | None, center: Array, directions: Array, arrived: float) -> tuple[Array, Array]:
    """Part of the way from the step before. A direction has no sign, and so takes the shorter way round."""
    if before is None or before.center is None or before.directions is None:
        return center, directions
    turned = directions.copy()
    for index, (old, new) in enumerate(zip(before.directions, directions, strict=False)):
        turned[index] = _between(old if old @ new >= 0 else -old, new, arrived)
    return _between(before.center, center, arrived), unit_rows(turned)


def can_show_directions(run: Run) -> bool:
    return run.is_fit and not run.model.groups and 2 <= len(run.model.layout.names) <= DRAWABLE_VARIABLES


def directions_plot(lineup: Lineup, step: int | None, degrees: float = 30, arrived: float = 1) -> Plot:
    """The points with the directions of the fit and of classical PCA. `degrees` turns a 3-D view."""
    run = lineup.run
    part = run.model.only_part
    names = lineup.run.model.layout.names
    X = lineup.prepared() if step is None else run.prepared(run.previewed)
    fitted = run.prepared(run.fitted_rows[evenly_spaced(len(run.fitted_rows), 100_000)])
    classical = classical_subspace(fitted, min(part.k, len(names) - 1))
    preview = preview_at(run, step)
    center = part.projection.center
    directions = part.projection.components
    if step is not None and preview and preview.center is not None and preview.directions is not None:
        center, directions = _turned(
            preview_at(run, max(step - 1, 0)), preview.center, preview.directions, arrived
        )
    elif part.projection.spread is not None:
        directions = unit_rows(directions * part.projection.spread)
    turn = np.radians(degrees)
    camera = (
        np.eye(2)
        if len(names) == 2
        else np.array(
            [
                [np.cos(turn), -np.sin(turn), 0],
                [np.sin(turn) * np.sin(TILT), np.cos(turn) * np.sin(TILT), np.cos(TILT)],
            ]
        )
    )
    reach = float(np.ptp(fitted, axis=0).max()) / 2
    if len(names) == 2:  # right across the plot, to show what a line points at
        reach *= 3

    def lines(origin: Array, vectors: Array, span: tuple[float, float] = (-1, 1)) -> tuple[Array, Array]:
        ends = origin + reach * np.array([*span, np.nan])[:, None] * vectors[:, None]
        x, y = camera @ ends.reshape(-1, len(names)).T
        return x, y

    x, y = camera @ X.T
    samples = cloud(lineup, x, y) if step is None else _cloud_at(lineup, step, arrived, x, y)
    layers: list[Layer] = [
        Curve(*lines(classical.center, classical.components), PURPLE, "classical PCA", dashed=True),
        Curve(*lines(center, directions[: classical.k]), BLUE, part.method.title, width=2.5),
        samples,
    ]
    title = "Points and directions" + ("" if step is None else f" at step {step + 1}")
    plot = Plot(title, equal=True, sentence=sentence_at(run, step))
    if len(names) == 2:
        across, up = (
            name + ("" if part.preparation.scale == "none" else " (standardised)") for name in names
        )
        return replace(plot, x_title=across, y_title=up, layers=layers, x_range=padded(x), y_range=padded(y))
    axes = lines(center - 1.3 * reach * camera[0] - 0.7 * reach * camera[1], np.eye(3), (0, 0.3))
    layers += [
        Curve(*axes, GREY, width=1),
        Dots(axes[0][1::3], axes[1][1::3], Style("", GREY, "none"), names),
    ]
    x_range, y_range = (padded(values, *ends) for values, ends in zip((x, y), axes, strict=True))
    return replace(plot, layers=layers, x_range=x_range, y_range=y_range, bare=True)
