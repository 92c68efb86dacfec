"""What the colours of a map can show. Amounts get a smooth scale, where other plots have a few steps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.numerics.blocks import blockwise
from robustlens.data.dataset import position_on_axis
from robustlens.data.layout import Kind
from robustlens.data.memo import derived
from robustlens.data.places import coordinate_columns
from robustlens.plots.looks import BY_PATTERN, RAMP, ColorBy, cloud, color_choices, short_legend
from robustlens.plots.quantities import SEVERITY, Quantity, quantities, series
from robustlens.plots.spec import GREY, ORANGE, SKY, VERMILION, Cloud, Picture, Scale, Style, padded, rgb_of
from robustlens.results.run import Run
from robustlens.results.samples import NEW, STATUS_NAMES, Lineup
from robustlens.wording import number, shortened

HEAT = ("#F7E67A", ORANGE, VERMILION, "#A3195B", "#5B1A80")
LEVELS = 48
CLIPPED = 0.01  # at each end of a scale, or one wild value would leave all others one colour
BY_VERDICT = ColorBy()


@dataclass(frozen=True)
class Mean:
    """Of a spectrum's values as read, over a band."""

    name: str = "Mean of the spectrum"
    first: int = 0
    stop: int | None = None


Shade = Quantity | ColorBy | Mean


def band_named(run: Run, text: str) -> Mean | None:
    """The band that a text such as "1000 to 1040" spells. Channels without positions go by their numbers."""
    layout = run.model.layout
    ends = [
        position_on_axis(end.removeprefix("V")) for end in text.removeprefix("Mean of ").strip().split(" to ")
    ]
    known = [end for end in ends if end is not None]
    if layout.kind != Kind.SPECTRA or not len(known) == len(ends) == 2:
        return None
    inside = np.flatnonzero((layout.positions >= min(known)) & (layout.positions <= max(known))).tolist()
    if not inside:
        return None
    return Mean(f"Mean of {layout.names[inside[0]]} to {layout.names[inside[-1]]}", inside[0], inside[-1] + 1)


def shades(run: Run) -> list[Shade]:
    """Those that a map of this run can be coloured by."""
    found: list[Shade] = [SEVERITY, BY_VERDICT]
    if BY_PATTERN in color_choices(run):
        found.append(BY_PATTERN)
    if run.model.layout.kind == Kind.SPECTRA:
        found.append(Mean())
    taken = {*coordinate_columns(run.dataset), run.dataset.label}
    return found + [each for each in quantities(run) if each != SEVERITY and each.name not in taken]


def shaded(lineup: Lineup, x: Array, y: Array, shade: Shade, shaped: bool) -> tuple[Cloud, Scale | None]:
    """The samples in their colours, and for an amount its scale."""
    if shade == SEVERITY:
        return _by_severity(lineup, cloud(lineup, x, y), shaped)
    if isinstance(shade, Mean):
        means = np.concatenate([_means(run, shade) for run in lineup.runs])
        return _by_amount(cloud(lineup, x, y), means, shade.name, shaped)
    if shade == BY_PATTERN:  # the last styles lie on top, where samples share a place
        samples = cloud(lineup, x, y, BY_PATTERN, shaped)
        return replace(
            samples, styles=samples.styles[::-1], groups=len(samples.styles) - 1 - samples.groups
        ), None
    if isinstance(shade, ColorBy):
        return cloud(lineup, x, y, shade, shaped), None
    table = lineup.run.dataset.table
    if shade.kind == "metadata" and (shade.name in table.text or table.levels(shade.name)):
        return cloud(lineup, x, y, ColorBy(shade.name, column=True), shaped), None
    amounts = series(lineup, shade, log=None)
    title = lineup.within().view.part.titled(amounts.title) if shade.kind == "score" else amounts.title
    return _by_amount(cloud(lineup, x, y), amounts.values, title, shaped, amounts.log)


def _by_amount(
    samples: Cloud, values: Array, title: str, shaped: bool, log: bool = False
) -> tuple[Cloud, Scale]:
    values = np.where(np.isnan(samples.x), np.nan, values)
    known = values[~np.isnan(values)]
    ends = np.quantile(known if len(known) else 0, (CLIPPED, 1 - CLIPPED))
    low, high = padded(ends if ends[0] < ends[1] else known, below=0, above=0)
    high = high if high > low else low + 1
    codes = np.where(np.isnan(values), -1, _levels(values, low, high))
    ticks = [(at, number(10**at if log else at, 3)) for at in np.linspace(low, high, 5)]
    samples = _recolored(samples, RAMP, codes, [Style("no value", GREY)], shaped)
    return samples, _scale(shortened(title, 40), ticks, RAMP)


def _by_severity(lineup: Lineup, samples: Cloud, shaped: bool) -> tuple[Cloud, Scale]:
    """On a logarithmic scale from the limit, so that a faint particle shows beside a glaring streak."""
    flagged = lineup.flagged & ~np.isnan(samples.x)
    heights = np.log10(np.where(flagged, lineup.severity, 1))
    top = float(heights[np.isfinite(heights)].max(initial=np.log10(2)))
    codes = np.where(flagged, _levels(heights, 0, top), np.where(np.isnan(lineup.severity), -2, -1))
    others = [Style("not analysed", GREY), Style("not flagged", SKY)]
    ticks = [(at, number(float(f"{10**at:.2g}"), 3)) for at in np.linspace(0, top, 5)]
    return _recolored(samples, HEAT, codes, others, shaped), _scale("Severity (× the limit)", ticks, HEAT)


@derived
def _means(run: Run, band: Mean) -> Array:
    def of(rows: slice) -> Array:
        values = run.values(np.arange(len(run))[rows])[:, band.first : band.stop]
        counts = np.count_nonzero(~np.isnan(values), axis=1)
        return np.asarray(np.nansum(values, axis=1) / np.where(counts, counts, np.nan))

    return np.concatenate(blockwise(of, len(run), len(run.model.layout.names)))


def _levels(values: Array, low: float, high: float) -> Array:
    return np.clip(np.nan_to_num((values - low) / (high - low) * LEVELS), 0, LEVELS - 1).astype(np.int16)


def _recolored(
    samples: Cloud, anchors: Sequence[str], codes: Array, others: list[Style], shaped: bool
) -> Cloud:
    """Codes below zero stand for `others`, which lie beneath the ramp's levels. Samples keep their shapes."""
    colors = [style.color for style in others] + ["#" + bytes(rgb).hex() for rgb in _ramp(anchors)]
    looks = list(dict.fromkeys(replace(style, color=GREY) for style in samples.styles))
    look_of = np.array([looks.index(replace(style, color=GREY)) for style in samples.styles], np.int16)
    drawn = codes[~np.isnan(samples.x)]
    key = [style for code, style in enumerate(others, -len(others)) if np.any(drawn == code)]
    if shaped:
        shapes = [replace(style, color=GREY) for style in samples.key]
        # A star tells that a sample is new, and not its verdict.
        telling = [style.symbol != "star" or style.name == STATUS_NAMES[NEW] for style in shapes]
        key += short_legend(shapes, np.array(telling, bool), "shape: ")
    return replace(
        samples,
        groups=(codes + len(others)).astype(np.int16) * len(looks) + look_of[samples.groups],
        styles=[replace(look, color=color) for color in colors for look in looks],
        key=key,
    )


def _ramp(anchors: Sequence[str]) -> Array:
    """Levels × RGB."""
    at = np.linspace(0, len(anchors) - 1, LEVELS)
    channels = [np.interp(at, np.arange(len(anchors)), channel) for channel in rgb_of(anchors).T]
    return np.column_stack(channels).round().astype(np.uint8)


def _scale(title: str, ticks: list[tuple[float, str]], anchors: Sequence[str]) -> Scale:
    return Scale(title, ticks, Picture(_ramp(anchors)[:, None], 0, 255))
