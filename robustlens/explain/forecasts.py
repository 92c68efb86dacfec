"""What was forecast for the samples of a series, in the units that the user knows."""

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.numerics.blocks import blockwise
from robustlens.results.run import Run


def forecast_of(run: Run, variable: int, rows: Array) -> Array:
    """The forecast of one variable, by its place in the layout, for these rows of a run that forecasts.

    It is NaN for a row that was not analysed. After a step that cannot be undone, it is as that leaves it.
    """
    prepared = run.placement.forecasts
    assert prepared is not None

    def of_block(block: slice) -> Array:
        some = rows[block]
        forecasts = np.empty(len(some))
        for view, places in run.by_part(some):
            forecasts[places] = view.part.preparation.readable(prepared[some[places]])[:, variable]
        return forecasts

    return np.concatenate(blockwise(of_block, len(rows), prepared.shape[1]))
