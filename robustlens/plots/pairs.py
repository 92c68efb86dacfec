"""One quantity of each sample against another."""

from robustlens.plots.looks import cloud
from robustlens.plots.quantities import Quantity, series
from robustlens.plots.spec import Plot, padded
from robustlens.plots.ticks import log_ticks
from robustlens.results.samples import Lineup


def pair_plot(lineup: Lineup, up: Quantity, across: Quantity, log: bool | None = None) -> Plot:
    x = series(lineup, across, log)
    y = series(lineup, up, log)
    samples = cloud(lineup, x.values, y.values)
    return Plot(
        "Values",
        x.title,
        y.title,
        [samples],
        x_range=padded(samples.x),
        y_range=padded(samples.y),
        x_ruler=log_ticks if x.log else None,
        y_ruler=log_ticks if y.log else None,
    )
