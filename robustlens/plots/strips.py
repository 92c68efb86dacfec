"""A category on an axis: a strip of samples and a box for each level."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.data.columns import holds_numbers
from robustlens.data.memo import derived
from robustlens.data.places import coordinate_columns
from robustlens.data.table import Table
from robustlens.plots.quantities import Quantity
from robustlens.plots.spec import GREY, Curve, Layer, Ticks
from robustlens.results.run import Run
from robustlens.results.samples import Lineup
from robustlens.wording import natural_key, shortened

MOST_CODES = 12  # a column of numbers with more values than this is an amount
MOST_STRIPS = 500
FEWEST_FOR_BOX = 5
LETTERS = 22
# Half widths. A box is wider than its strip, so that no crowd hides it.
STRIP = 0.24
BOX = 0.36
WHISKER = 1.5  # in lengths of the box, after Tukey


@dataclass(frozen=True, eq=False)
class Levels:
    names: list[str]
    codes: Array  # each sample's place among the names

    @property
    def ticks(self) -> Ticks:
        return [(at, shortened(name, LETTERS)) for at, name in enumerate(self.names)]

    def scattered(self, seed: int) -> Array:
        """Each sample's place in its strip, which is the same from one drawing to the next."""
        return self.codes + np.random.default_rng(seed).uniform(-STRIP, STRIP, len(self.codes))


def is_category(run: Run, quantity: Quantity) -> bool:
    """Metadata that hold words, the groups, or a few numbers."""
    table = run.dataset.table
    if quantity.kind != "metadata" or quantity.name in coordinate_columns(run.dataset):
        return False
    if not holds_numbers(table, quantity.name) or quantity.name == run.recipe.by:
        return True
    levels = table.levels(quantity.name)
    return levels is not None and len(levels[0]) <= MOST_CODES


def levels_of(lineup: Lineup, name: str) -> Levels:
    """In their natural order, and then those that only new samples have. The rarest may share a strip."""
    found = [_levels(run.dataset.table, name) for run in lineup.runs]
    names = list(dict.fromkeys(level for each in found for level in each.names))
    places = {level: place for place, level in enumerate(names)}
    codes = [np.array([places[level] for level in each.names], np.int16)[each.codes] for each in found]
    return Levels(names, np.concatenate(codes))


@derived
def _levels(table: Table, name: str) -> Levels:
    if table.has(name) and (few := table.levels(name)):
        return Levels(*few)
    words = table.words(name).tolist()
    counts = Counter(words)
    kept = sorted((word for word, _ in counts.most_common(MOST_STRIPS)), key=natural_key)
    places = {word: place for place, word in enumerate(kept)}
    names = [word or "(empty)" for word in kept]
    if len(counts) > len(kept):
        names.append(f"({len(counts) - len(kept):,} others)")
    return Levels(names, np.array([places.get(word, len(kept)) for word in words], np.int16))


def boxes(levels: Levels, values: Array, lying: bool = False) -> list[Layer]:
    """Of the values that are not NaN. The levels run across, unless the boxes are `lying`."""
    known = ~np.isnan(values)
    codes = levels.codes[known]
    ends = np.bincount(codes, minlength=len(levels.names)).cumsum()
    strips = np.split(values[known][np.argsort(codes, kind="stable")], ends[:-1])
    full = {at: strip for at, strip in enumerate(strips) if len(strip) >= FEWEST_FOR_BOX}
    if not full:
        return []
    frames = np.hstack([_frame(at, strip) for at, strip in full.items()])
    medians = np.hstack([_bar(at, float(np.median(strip))) for at, strip in full.items()])
    x, y = (1, 0) if lying else (0, 1)
    return [
        Curve(frames[x], frames[y], GREY, "box: median and quartiles", width=1.2),
        Curve(medians[x], medians[y], GREY, width=3),
    ]


def _bar(at: int, level: float) -> Array:
    return np.array([[at - BOX, at + BOX, np.nan], [level, level, np.nan]])


def _frame(at: int, values: Array) -> Array:
    """The box and its whiskers as one line, which NaN breaks."""
    low, high = np.quantile(values, (0.25, 0.75))
    reach = WHISKER * (high - low)
    least = values.min(initial=low, where=values >= low - reach)
    most = values.max(initial=high, where=values <= high + reach)
    left = at - BOX
    right = at + BOX
    gap = np.nan
    return np.array(
        [
            [left, right, right, left, left, gap, at, at, gap, at, at, gap],
            [low, low, high, high, low, gap, least, low, gap, high, most, gap],
        ]
    )
