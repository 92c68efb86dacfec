"""One quantity of each sample against another. Either can be a category."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.plots.course import course
from robustlens.plots.looks import cloud
from robustlens.plots.quantities import NOTHING, Quantity, Series, series
from robustlens.plots.samples import TRAINING
from robustlens.plots.spec import PURPLE, Dots, Guide, Layer, Plot, Range, Ruler, padded, with_room
from robustlens.plots.strips import Levels, boxes, is_category, levels_of
from robustlens.plots.ticks import log_ticks
from robustlens.results.samples import FITTED, Lineup
from robustlens.wording import shortened

MOST_LEVEL_LETTERS = 50  # along the bottom, before the names are turned
MOST_SLANTED = 20
MOST_DOWN_THE_SIDE = 25


@dataclass(frozen=True, eq=False)
class _Axis:
    series: Series
    ruler: Ruler | None = None
    levels: Levels | None = None

    def reach(self, shown: Array) -> Range:
        if self.levels:
            return -0.6, len(self.levels.names) - 0.4
        limits = (limit for each in self.series.limits for limit in each)
        return padded(shown, *limits, *self.series.remembered)


def pair_plot(lineup: Lineup, up: Quantity, across: Quantity, log: bool | None = None) -> Plot:
    """With one category, each of its levels gets a box."""
    if "score" in (up.kind, across.kind):
        lineup = lineup.within()
    x = _axis(lineup, across, log, seed=0)
    y = _axis(lineup, up, log, seed=1)
    lacking = np.isnan(x.series.values) | np.isnan(y.series.values)
    samples = cloud(
        lineup, np.where(lacking, np.nan, x.series.values), np.where(lacking, np.nan, y.series.values)
    )
    samples = replace(samples, named=[row for row in samples.named if not lacking[row]])
    layers: list[Layer] = [samples, *_limits(x.series, vertical=True), *_limits(y.series, vertical=False)]
    if len(x.series.remembered) == len(y.series.remembered) > 0:
        layers.insert(0, Dots(x.series.remembered, y.series.remembered, TRAINING))
    # New samples are to be seen against the boxes of the fitted ones, if those are at hand.
    boxed = (lineup.status == FITTED) | (not lineup.run.is_fit)
    if x.levels and not y.levels:
        layers += boxes(x.levels, np.where(boxed, samples.y, np.nan))
    if y.levels and not (x.levels or across.is_course):
        layers += boxes(y.levels, np.where(boxed, samples.x, np.nan), lying=True)
    plot = Plot(
        _title(lineup, up, across, int(np.sum(lacking & ~lineup.hidden))),
        x.series.title,
        y.series.title,
        layers,
        x_range=x.reach(samples.x),
        y_range=y.reach(samples.y),
        x_ruler=x.ruler,
        y_ruler=y.ruler,
    )
    return _with_level_names(plot, x.levels, y.levels)


def _axis(lineup: Lineup, quantity: Quantity, log: bool | None, seed: int) -> _Axis:
    if quantity.is_course:
        along = course(lineup, quantity.kind == "time")
        return _Axis(Series(along.title, along.x, [], "", NOTHING), along.ruler)
    if is_category(lineup.run, quantity):
        levels = levels_of(lineup, quantity.name)
        title = shortened(lineup.run.dataset.table.heading(quantity.name), 50)
        return _Axis(Series(title, levels.scattered(seed), [], "", NOTHING), levels=levels)
    found = series(lineup, quantity, log)
    if lineup.run.is_fit and not quantity.is_size:  # the regular samples show their range themselves
        found = replace(found, limits=[])
    return _Axis(found, log_ticks if found.log else None)


def _limits(shown: Series, vertical: bool) -> list[Layer]:
    if not shown.limits:
        return []
    own = shown.limits[0]
    later = np.setdiff1d(shown.limits[-1], own)
    return [
        *(Guide(limit, vertical, shown.limit_name) for limit in own),
        *(Guide(limit, vertical, f"{shown.limit_name} for new samples", PURPLE) for limit in later),
    ]


def _title(lineup: Lineup, up: Quantity, across: Quantity, lacking: int) -> str:
    title = f"{shortened(up.name, 30)} against {shortened(across.name, 30)}"
    if lineup.group:
        title = lineup.view.part.titled(title)
    return f"{title} ({lacking:,} without a value not shown)" if lacking else title


def _with_level_names(plot: Plot, across: Levels | None, up: Levels | None) -> Plot:
    """Where there is no room for all, zooming in brings out the rest."""
    if across:
        ticks = across.ticks
        many = len(ticks) > MOST_SLANTED
        crowded = len(ticks) * max(len(name) for _, name in ticks) > MOST_LEVEL_LETTERS
        plot = replace(plot, x_ticks=ticks, slanted=crowded and not many, upright=many)
    if up and len(up.names) > MOST_DOWN_THE_SIDE:
        ruler = partial(with_room, up.ticks)
        return replace(plot, y_ticks=ruler((0, len(up.names)), MOST_DOWN_THE_SIDE), y_ruler=ruler)
    return replace(plot, y_ticks=up.ticks) if up else plot
