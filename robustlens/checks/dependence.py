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
        condition = "" if timeline(run) else " if the rows are in time order"
        yield (
            f"The rate of false alarms will not hold{condition}: the known-good samples depend on "
            "each other, as each resembles the one before it. Good samples may be flagged far more often."
        )
