"""The plots of a fit under way, or replayed."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from algorithms.progress import Preview, Progress
from robustlens.plots.fading import KEY, STRENGTHS, shades
from robustlens.plots.spec import (
    BLUE,
    GREY,
    SKY,
    VERMILION,
    Caption,
    Curve,
    Dots,
    Layer,
    Plot,
    Span,
    Style,
    padded,
)


def objective_plot(
    iterations: Sequence[Progress], objective_name: str, current: int | None = None, term: str = ""
) -> Plot:
    """`term` is the field's name for the objective."""
    steps = np.arange(1.0, len(iterations) + 1)
    values = np.array([np.nan if report.objective is None else report.objective for report in iterations])
    known = np.isfinite(values)
    layers: list[Layer] = [Curve(steps, values, BLUE), Dots(steps[known], values[known], Style("", BLUE))]
    if known.any() and not known[0]:  # these steps have no objective yet
        end = steps[known][0] - 0.5
        layers += [Span(0.5, end, GREY, opacity=0.12), Caption(0.5, "start", until=end)]
    if current is not None and len(iterations):
        at = steps[[current, current]]
        layers.append(Curve(at, np.array(padded(values)), VERMILION, width=1))
    ticks = [(step, f"{step:.0f}") for step in steps[:: max(1, len(steps) // 6)]]
    return Plot(
        "Iterations",
        "Step",
        objective_name,
        layers,
        x_ticks=ticks,
        x_range=padded(steps, 0.5, below=0),
        y_range=padded(values),
        hint=f"The curve is the method's objective: {term.lower()}." if term else "",
    )


def live_scores(preview: Preview) -> Plot:
    x = preview.scores[:, 0]
    y, y_title = (
        (preview.scores[:, 1], "C2") if preview.scores.shape[1] > 1 else (np.arange(len(x)), "Sample")
    )
    looks = [Style("", SKY, strength=float(strength)) for strength in STRENGTHS]
    if preview.weights is None:
        layers = [Dots(x, y, Style("fitting…", SKY))]
    else:
        shade = shades(preview.weights)
        layers = [Dots(x[shade == index], y[shade == index], look) for index, look in enumerate(looks)]
        layers += [Dots(x[:0], y[:0], replace(entry, color=SKY)) for entry in KEY]
    return Plot("Scores while fitting", "C1", y_title, layers, x_range=padded(x), y_range=padded(y))
