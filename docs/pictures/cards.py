"""Draw each example's picture for the start page, from its data and its result.

They are transparent and in middle tones, so that one picture serves the light and the dark theme.
"""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure

from robustlens.analysis.fitting import execute
from robustlens.examples import EXAMPLES, load_example, picture_of
from robustlens.plots.looks import VERDICT_LOOKS
from robustlens.plots.spec import GREY, PALETTE
from robustlens.results.run import Run

INCHES = (2.4, 1.16)
DPI = 200  # twice the size on a large card
VERDICTS = [color for color, _ in VERDICT_LOOKS]
REGULAR = PALETTE[0]
ODD = PALETTE[3]
CUTOFF: dict[str, Any] = {"color": GREY, "linewidth": 0.7, "dashes": (4, 3)}


def dots(axes: Axes, run: Run, x: np.ndarray, y: np.ndarray) -> None:
    for verdict, marker in enumerate("oDs^"):
        rows = run.verdicts == verdict
        axes.scatter(x[rows], y[rows], 14 if verdict else 7, VERDICTS[verdict], marker=marker, linewidths=0)


def spectra(axes: Axes, run: Run) -> None:
    curves = run.dataset.table.numbers[:, 20:420]
    axes.plot(curves[run.flagged][::4].T, color=ODD, linewidth=0.5, alpha=0.7)
    axes.plot(curves[~run.flagged][::8].T, color=REGULAR, linewidth=0.5)


def outlier_map(axes: Axes, run: Run) -> None:
    dots(axes, run, *run.distances.T)
    axes.axvline(run.limits.cutoffs[0], **CUTOFF)
    axes.axhline(run.limits.cutoffs[1], **CUTOFF)


def log_map(axes: Axes, run: Run) -> None:
    outlier_map(axes, run)
    axes.loglog()


def scores_by_group(axes: Axes, run: Run) -> None:
    groups = np.unique(next(iter(run.dataset.table.text.values())), return_inverse=True)[1]
    colors = np.array(PALETTE)[[0, 2, 1, 5]][groups]
    axes.scatter(run.scores[:, 0], run.scores[:, 1], 8, colors, linewidths=0)


def images(axes: Axes, run: Run) -> None:
    """Usual digits, above the oddest."""
    order = np.argsort(run.severity)
    pixels = run.dataset.table.numbers[[order[:50:10], order[-5:]]].reshape(2, 5, 8, 8)
    ink = np.pad(pixels, ((0, 0), (0, 0), (1, 1), (0, 0))).transpose(0, 2, 1, 3).reshape(20, 40)
    picture = np.tile(to_rgba_array([REGULAR, ODD]).repeat(10, axis=0)[:, None], (1, ink.shape[1], 1))
    picture[..., 3] = ink / ink.max()
    axes.imshow(picture, interpolation="nearest")


def control_chart(axes: Axes, run: Run) -> None:
    """The coolant's flow, about its median before the fault."""
    table = run.dataset.table
    flow = table.numbers[:, table.numeric.index("coolant flow (L/min)")]
    fault = 160
    axes.plot(flow[: fault + 1], color=REGULAR, linewidth=0.8)
    axes.plot(np.arange(fault, len(flow)), flow[fault:], color=ODD, linewidth=0.8)
    axes.axhline(np.median(flow[:fault]), **CUTOFF)


def points(axes: Axes, run: Run) -> None:
    """With the direction of classical PCA."""
    X = run.dataset.table.numbers
    dots(axes, run, *X.T)
    center = X.mean(axis=0)
    axes.axline(tuple(center), tuple(center + np.linalg.svd(X - center)[2][0]), **CUTOFF)


DRAWINGS = {
    "glass": spectra,
    "topgear": log_map,
    "wine": scores_by_group,
    "digits": images,
    "reactor": control_chart,
    "verdicts": outlier_map,
    "clump": points,
    "clusters": scores_by_group,
}

if __name__ == "__main__":
    for key, example in EXAMPLES.items():
        figure = Figure(INCHES, DPI)
        DRAWINGS[key](figure.add_axes((0, 0, 1, 1)), execute(load_example(key), example.recipe))
        figure.axes[0].set_axis_off()
        figure.savefig(picture_of(key), transparent=True, metadata={"Software": None})
