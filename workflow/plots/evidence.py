"""The plots that show why a sample is odd."""

from workflow.evidence import Evidence
from workflow.layout import Kind
from workflow.plots.spec import BLUE, VERMILION, Curve, Guide, Layer, Plot
from workflow.run import Run


def evidence_plots(run: Run, found: Evidence) -> list[Plot]:
    """For the first sample of `found`. Tables are better served by numbers, and get no plot."""
    layout, observed, fitted = run.model.layout, found.observed[0], found.fitted[0]
    if layout.kind == Kind.TABLE:
        return []
    x = layout.positions
    curves = [Curve(x, fitted, BLUE, "fitted"), Curve(x, observed, VERMILION, "observed")]
    residual: list[Layer] = [Guide(0), Curve(x, observed - fitted, VERMILION)]
    return [Plot("Observed and fitted", layers=curves), Plot("Residual", layout.axis_title, layers=residual)]
