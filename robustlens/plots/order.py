"""The control chart: one figure of each sample against the order in which the samples came."""

from dataclasses import replace

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced
from robustlens.checks.alarms import alarms_on_show
from robustlens.checks.shifts import Shift, shift_apart
from robustlens.plots.alarms import alarm_marks, in_one_line
from robustlens.plots.course import TRAINING, Course, course
from robustlens.plots.looks import VERDICT_LOOKS, cloud, verdict_styles
from robustlens.plots.quantities import SEVERITY, Quantity, series
from robustlens.plots.samples import TRAINING as REMEMBERED
from robustlens.plots.spec import (
    GREY,
    PURPLE,
    VERMILION,
    Caption,
    Cloud,
    Curve,
    Dots,
    Guide,
    Layer,
    Plot,
    Range,
    Span,
    Ticks,
    padded,
)
from robustlens.plots.ticks import log_ticks
from robustlens.results.samples import NEW, Lineup
from robustlens.results.short_names import told_apart
from robustlens.wording import file_stem

MOST_JOINED = 1000
MOST_NAMED = 6
MOST_REMEMBERED = 200
REMEMBERED_SHARE = 0.25  # of the new samples' width


def shifts(lineup: Lineup) -> list[tuple[int, Shift]]:
    """Each with its row in the lineup."""
    found = zip((0, len(lineup.run)), map(shift_apart, lineup.runs), strict=False)
    return [(start + each.row, each) for start, each in found if each]


def order_plot(
    lineup: Lineup, quantity: Quantity = SEVERITY, timed: bool = True, log: bool | None = None
) -> Plot:
    """Without `log`, the scale is logarithmic where far outliers would flatten the rest."""
    along = course(lineup, timed)
    up = series(lineup, quantity, log)
    samples = _samples(lineup, along.x, up.values)
    earlier = up.remembered
    earlier = earlier[evenly_spaced(len(earlier), MOST_REMEMBERED)] if len(earlier) else earlier
    start, end = along.reach
    left = start - REMEMBERED_SHARE * (end - start) if len(earlier) else start
    layers = [*_batches(along, named=bool(lineup.new) or not lineup.run.is_fit), *_line(samples, along)]
    if len(earlier):
        layers.append(Dots(np.linspace(left, start, len(earlier) + 2)[1:-1], earlier, REMEMBERED))
        layers.append(Caption(left, TRAINING, until=start))
    layers += [samples, *_limits(up.limits, up.limit_name, along), *_shifts(lineup, along)]
    layers += alarm_marks(alarms_on_show(lineup), along, line=len(shifts(lineup)) + 1)
    if any(isinstance(layer, Caption) and layer.until is None for layer in layers):
        layers[layers.index(samples)] = replace(samples, named=())  # the shift or alarm is the news

    def ruler(reach: Range, most: float) -> Ticks:
        """The remembered samples have no times."""
        return along.ruler(reach, most) if left == start else _from(start, along, reach, most)

    also = [*np.concatenate(up.limits), *earlier, *([0] if quantity.is_size and not up.log else [])]
    return Plot(
        lineup.within().view.part.titled("Control chart") if quantity.kind == "score" else "Control chart",
        along.title,
        up.title,
        layers,
        x_range=padded(np.array([left, end]), below=0.01, above=0.01),
        y_range=padded(samples.y, *also, below=0.04, above=0.2),
        x_ruler=ruler,
        y_ruler=log_ticks if up.log else None,
    )


def _from(start: float, along: Course, reach: Range, most: float) -> Ticks:
    share = (reach[1] - max(start, reach[0])) / (reach[1] - reach[0])
    return along.ruler((max(start, reach[0]), reach[1]), share * most) if share > 0 else []


def _samples(lineup: Lineup, x: Array, y: Array) -> Cloud:
    """Their place sets the new samples apart, so they keep the shapes of their verdicts."""
    samples = cloud(lineup, np.where(np.isnan(y), np.nan, x), np.ascontiguousarray(y))
    new = lineup.status == NEW
    named = lineup.flagged_rows[new[lineup.flagged_rows]] if new.any() else lineup.flagged_rows
    verdicts = {style.name: style for style in verdict_styles(lineup.run)}
    key = [verdicts.get(style.name, style) if style.symbol == "star" else style for style in samples.key]
    return replace(
        samples,
        groups=np.where(new, samples.groups - NEW * len(VERDICT_LOOKS), samples.groups),
        key=[style for style in key if style.symbol != "star"],
        named=[row for row in named[:MOST_NAMED].tolist() if not np.isnan(samples.x[row])],
    )


def _line(samples: Cloud, along: Course) -> list[Layer]:
    short = [each.rows for each in along.stretches if each.rows.stop - each.rows.start <= MOST_JOINED]
    orders = [rows.start + np.argsort(along.x[rows], kind="stable") for rows in short]
    if sum(map(len, orders)) > 2 * MOST_JOINED:
        return []
    return [Curve(samples.x[rows], samples.y[rows], GREY, width=0.7, opacity=0.5) for rows in orders]


def _batches(along: Course, named: bool) -> list[Layer]:
    if not named:
        return []
    stretches = sorted(along.stretches, key=lambda each: each.low)
    ends = [*(each.low for each in stretches[1:]), stretches[-1].high]
    new = [each for each in stretches if each.name != TRAINING]
    stems = [file_stem(each.name) for each in new]
    brief = dict(zip((each.name for each in new), told_apart(stems), strict=True))
    return [
        *(Span(each.low, each.high, GREY, opacity=(0.16, 0.06)[i % 2]) for i, each in enumerate(new)),
        *(
            Caption(each.low, each.name, until=end, brief=brief.get(each.name, ""))
            for each, end in zip(stretches, ends, strict=True)
        ),
    ]


def _limits(limits: list[Array], name: str, along: Course) -> list[Layer]:
    if np.array_equal(limits[0], limits[-1]):
        return [Guide(limit, name=name) for limit in limits[0]]
    own, *new = along.stretches
    later = np.array([min(each.low for each in new), max(each.high for each in new)])
    return [
        Curve(np.array([own.low, own.high]), limits[0].repeat(2), GREY, name, dashed=True),
        Curve(later, limits[1].repeat(2), PURPLE, f"{name} for new samples", dashed=True),
    ]


def _shifts(lineup: Lineup, along: Course) -> list[Layer]:
    layers: list[Layer] = []
    for line, (row, found) in enumerate(shifts(lineup), start=1):
        names = in_one_line(found.variables[:3])
        more = "…" if len(found.variables) > 3 else ""
        layers += [
            Guide(along.x[row], vertical=True, name="shift", color=VERMILION),
            Caption(along.x[row], f"Shift at {found.when}: {names}{more}", line, VERMILION),
        ]
    return layers
