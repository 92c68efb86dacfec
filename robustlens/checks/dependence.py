"""Known-good samples that depend on each other, under a method that takes them as independent."""

from collections.abc import Iterator

from robustlens.checks.finding import Finding
from robustlens.results.dependence import FORECAST, ignores_dependence, suits_forecasts
from robustlens.results.remedy import Remedy
from robustlens.results.run import Run
from robustlens.results.timeline import timeline
from robustlens.wording import flag

KIND = "dependence"
USE_FORECAST = Remedy("Use forecast", "Refit, and judge each sample by those before it.", method=FORECAST)


def check(run: Run) -> Iterator[Finding]:
    for warning in warnings(run):
        if all(suits_forecasts(view.fitted_rows, run.model.layout, timeline(run)) for view in run.views):
            offer = f"The method forecast{flag('--method forecast')} allows for that."
            yield Finding(f"{warning} {offer}", KIND, remedies=(USE_FORECAST,))
        else:
            yield Finding(warning, KIND)


def warnings(run: Run) -> Iterator[str]:
    """Without the offer, which a saved model cannot take."""
    if ignores_dependence(run):
        condition = "So" if timeline(run) else "If the rows are in time order,"
        yield (
            f"Each known-good sample resembles the one before it. {condition} they depend on each other, and "
            "the limits' rate of false alarms will not hold: good samples may be flagged far more often."
        )
