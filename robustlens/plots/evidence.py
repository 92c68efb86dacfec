"""The plots that show why a sample, or a group, is odd."""

from dataclasses import replace

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.robust.cell_prediction import OFF
from robustlens.data.layout import Kind, Layout
from robustlens.explain.evidence import Contrast, Evidence
from robustlens.plots.components import name_ticks, picture_row, signed_picture
from robustlens.plots.curves import along, bands, spectral_plot
from robustlens.plots.spec import (
    BLUE,
    GREY,
    VERMILION,
    Bars,
    Curve,
    Dots,
    Guide,
    Layer,
    Picture,
    Plot,
    Style,
    padded,
)
from robustlens.preprocessing.preparation import Preparation
from robustlens.results.training import RegularRange
from robustlens.wording import listed

MOST_BARS = 6
SHARE_SCALES = 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 25, 50


def evidence_plots(
    layout: Layout, found: Evidence, usual: RegularRange, fitted_name: str, steps: str = ""
) -> list[Plot]:
    """For the first sample of `found`. `steps` names those that its values have been through."""
    observed = found.observed[0]
    fitted = found.fitted[0]
    filled = found.filled[0]
    title = f"Observed and {fitted_name}"
    if found.blame:
        top = found.leading(MOST_BARS)[0]
        return [_errors(found.blame.z[0], top, layout)]
    if layout.kind == Kind.TABLE:
        # A few fixed scales let the eye compare one sample with the next.
        shares = 100 * found.shares[0]
        end = next((end for end in SHARE_SCALES if shares.max() <= end), 100)
        reach = padded(np.array([0, end]), below=0.04)
        return [replace(_bars("Share of the distance", "%", shares, layout), x_range=reach)]
    if layout.image_shape:
        pictures = [
            picture(np.where(filled, np.nan, observed), layout, usual),
            picture(fitted, layout, usual),
        ]
        residual = signed_picture(observed - fitted, layout, (usual.brightest - usual.darkest) / 2)
        return [picture_row(title, [*pictures, residual], ["observed", fitted_name, "residual"])]
    x = layout.positions
    layers: list[Layer] = [
        *bands(layout, usual.low, usual.high, GREY, "regular"),
        Curve(*along(layout, fitted), BLUE, fitted_name),
        Curve(*along(layout, observed), VERMILION, "observed"),
    ]
    if filled.any():
        layers.append(Dots(x[filled][:2000], observed[filled][:2000], Style("filled in", GREY, "cross")))
    return [
        spectral_plot(title, layout, _value_title(steps), layers),
        _difference("Residual", observed - fitted, layout),
    ]


def contrast_plots(layout: Layout, group: Contrast, usual: RegularRange, steps: str = "") -> list[Plot]:
    title = "Selected and regular"
    if layout.kind == Kind.TABLE:
        return [_bars("Shift from the regular samples", "Robust standard deviations", group.shifts, layout)]
    if layout.image_shape:
        pictures = [picture(values, layout, usual) for values in (group.middle, usual.middle)]
        return [
            picture_row(
                title,
                [*pictures, signed_picture(group.middle - usual.middle, layout)],
                ["selected", "regular", "difference"],
            )
        ]
    curve = Curve(*along(layout, group.middle), VERMILION, "median of the selected")
    middle = Curve(*along(layout, usual.middle), GREY)  # their band may be too narrow to see
    return [
        spectral_plot(
            title,
            layout,
            _value_title(steps),
            [*bands(layout, usual.low, usual.high, GREY, "regular"), middle, curve],
        ),
        _difference("Difference", group.middle - usual.middle, layout),
    ]


def subtraction_plots(preparation: Preparation, values: Array) -> list[Plot]:
    """One spectrum, in a row of its own, with each curve that a step takes from under it."""
    layout = preparation.layout
    plots = []
    for place, step in enumerate(preparation.recipe.steps):
        if step.subtracts and layout.kind == Kind.SPECTRA:
            before = preparation.up_to(place, values)[0]
            after = preparation.up_to(place + 1, values)[0]
            layers = [
                Curve(*along(layout, before - after), BLUE, step.subtracts),
                Curve(*along(layout, before), VERMILION, "spectrum"),
            ]
            steps = listed(earlier.name for earlier in preparation.recipe.steps[:place])
            plots.append(spectral_plot(f"Fitted {step.subtracts}", layout, _value_title(steps), layers))
    return plots


def _value_title(steps: str) -> str:
    return f"After {steps}" if steps else "Value"


def picture(values: Array, layout: Layout, usual: RegularRange) -> Picture:
    return Picture(values.reshape(layout.image_shape or -1), usual.darkest, usual.brightest)


def _difference(title: str, values: Array, layout: Layout) -> Plot:
    return spectral_plot(title, layout, title, [Guide(0), Curve(*along(layout, values), VERMILION)])


def _errors(z: Array, top: Array, layout: Layout) -> Plot:
    """The axis always reaches past the ordinary errors, so that those look small."""
    plot = _bars("Off the expected value", "× the usual error", z, layout, top)
    return replace(plot, x_range=padded(np.r_[z[top], -OFF - 1, OFF + 1]))


def _bars(title: str, unit: str, values: Array, layout: Layout, top: Array | None = None) -> Plot:
    if top is None:
        top = np.argsort(-np.abs(values))[:MOST_BARS]
    places = -np.arange(len(top), dtype=float)
    bars = Bars(places, values[top], VERMILION, horizontal=True)
    return Plot(title, unit, "", [bars], y_ticks=name_ticks(places, [layout.names[j] for j in top], 14))
