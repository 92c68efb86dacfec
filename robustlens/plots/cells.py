"""The cell map: standardised residuals, samples by variables."""

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced
from robustlens.explain.evidence import baseline, standard_residuals
from robustlens.plots.spec import BLUE, GREY, VERMILION, Dots, Layer, Picture, Plot, Style
from robustlens.results.run import NOT_ANALYSED
from robustlens.results.samples import Lineup
from robustlens.wording import shortened

MOST_COLUMNS = 600
REACH = 6


def cell_rows(lineup: Lineup, page: int, size: int) -> Array:
    rows = lineup.worst_first[page * size : (page + 1) * size]
    return rows[lineup.verdicts[rows] != NOT_ANALYSED]


def cell_map(lineup: Lineup, rows: Array) -> Plot:
    """The first row is at the top. Where variables share a column, the most extreme shows."""
    usual, names = baseline(lineup.run), lineup.run.model.layout.names
    order = np.argsort(rows)
    z = np.empty((len(rows), len(names)))
    z[order] = np.vstack([standard_residuals(run, some, usual) for run, some in lineup.split(rows[order])])
    starts = evenly_spaced(len(names), MOST_COLUMNS)
    high, low = np.fmax.reduceat(z, starts, axis=1), np.fmin.reduceat(z, starts, axis=1)
    z = np.where(high > -low, high, low)
    # Ordinary noise, up to about two spreads, stays pale.
    layers: list[Layer] = [Picture(z * np.minimum(np.abs(z) / 3, 1), -REACH, REACH, signed=True)]
    key = [Style("lower than expected", BLUE, "square"), Style("higher than expected", VERMILION, "square")]
    if np.isnan(z).any():
        key.append(Style("missing", GREY, "square"))
    layers += [Dots(np.zeros(0), np.zeros(0), style) for style in key]
    named = evenly_spaced(len(starts), 40 if len(starts) <= 40 else 20)
    return Plot(
        "Cell map" if usual.residual_spread.any() else "Cell map of the values: the model leaves no residual",
        "",
        "",
        layers,
        x_ticks=[(at + 0.5, shortened(names[starts[at]], 14)) for at in named.tolist()],
        y_ticks=[
            (len(rows) - at - 0.5, shortened(lineup.label(row), 20)) for at, row in enumerate(rows.tolist())
        ],
        slanted=True,
        x_range=(0, len(starts)),
        y_range=(0, max(len(rows), 1)),
    )
