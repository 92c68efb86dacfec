"""A variable beside its forecast."""

import numpy as np

from robustlens.explain.evidence import evidence
from robustlens.explain.forecasts import forecast_of
from robustlens.plots.course import course_within
from robustlens.plots.spec import BLUE, VERMILION, Curve, Dots, Plot, Style, padded
from robustlens.results.run import NOT_ANALYSED, Run
from robustlens.wording import shortened

RECENT = 40  # samples


def forecast_plot(run: Run, row: int, variable: int) -> Plot:
    """Up to this row, in a run that forecasts."""
    along, rows = course_within(run.view_of(row))
    rows = rows[run.verdicts[rows] != NOT_ANALYSED]
    places = np.flatnonzero(rows == row)
    # A sample without a time has no past.
    rows = rows[: places[0] + 1][-RECENT:] if len(places) else np.array([row])
    x = np.nan_to_num(along.x[rows])
    found = evidence(run, rows)
    observed = np.where(found.filled, np.nan, found.observed)[:, variable]
    forecast = forecast_of(run, variable, rows)
    name = shortened(run.dataset.table.heading(run.model.layout.names[variable]), 20)
    return Plot(
        f"{name} up to this sample",
        layers=[
            Curve(x, forecast, BLUE, "forecast", dashed=True),
            Curve(x, observed, VERMILION, "observed"),
            Dots(x[-1:], forecast[-1:], Style("", BLUE)),
            Dots(x[-1:], observed[-1:], Style("", VERMILION)),
        ],
        x_range=padded(x, below=0.02, above=0.04),
        y_range=padded(np.r_[observed, forecast], below=0.1, above=0.1),
        x_ruler=along.ruler,
    )
