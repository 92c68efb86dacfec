"""The plot of the Values tab. Its kind follows from what the two axes show."""

from robustlens.plots.order import order_plot
from robustlens.plots.pairs import pair_plot
from robustlens.plots.quantities import Quantity
from robustlens.plots.spec import Plot
from robustlens.plots.strips import is_category
from robustlens.results.samples import Lineup


def values_plot(lineup: Lineup, up: Quantity, across: Quantity, log: bool | None = None) -> Plot:
    """Without `log`, a distance has a log scale where far outliers would flatten the rest."""
    if across.is_course and not is_category(lineup.run, up):
        return order_plot(lineup, up, across.kind == "time", log)
    return pair_plot(lineup, up, across, log)
