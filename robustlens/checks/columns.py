"""What the checks of a column's role share: its name in plain words, and a sample of its values."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from algorithms.numerics.arrays import Array, bounded, subsample
from robustlens.checks.finding import Data, Finding
from robustlens.data.dataset import plain_words
from robustlens.data.places import AT_EACH_END
from robustlens.results.decision import Decision
from robustlens.results.remedy import setting_aside
from robustlens.wording import flag, listed

MOST_CELLS = 500_000
MOST_ROWS = 2000
FEWEST_ROWS = 40


def sample(data: Data, names: Sequence[str]) -> Array:
    """Some rows of these columns, as edited. They are drawn at random, since gaps may come at even steps."""
    table = data.dataset.table
    most = min(MOST_ROWS, max(FEWEST_ROWS, MOST_CELLS // max(len(names), 1)))
    rows = subsample(len(table), most, np.random.default_rng(0))
    places = np.array([table.positions[name] for name in names], np.intp)
    return bounded(data.recipe.overlay(names).over(table.numbers[np.ix_(rows, places)], rows))


def known_values(data: Data, name: str) -> Array:
    values = sample(data, [name])[:, 0]
    return values[~np.isnan(values)]


def matching(data: Data, pattern: str, suits: Callable[[Array], object] = len) -> list[str]:
    """The variables whose name, in plain words, is the pattern, and whose values suit it."""
    if data.dataset.table.holds_images:
        return []
    ends = dict.fromkeys((*data.analysed[:AT_EACH_END], *data.analysed[-AT_EACH_END:]))
    named = (name for name in ends if re.fullmatch(pattern, plain_words(name)))
    return [name for name in named if len(values := known_values(data, name)) and suits(values)]


def within(low: float, high: float) -> Callable[[Array], bool]:
    """A test of values. A few slips, or codes for no value, do not fail it."""
    return lambda values: bool(np.mean((values >= low) & (values <= high)) >= 0.9)


def whole_within(low: float, high: float) -> Callable[[Array], bool]:
    return lambda values: within(low, high)(values) and bool(np.all(values == np.round(values)))


def no_measurements(kind: str, names: Sequence[str], what: str, time: str = "") -> Finding:
    """The finding that these variables surely hold `what` instead."""
    return Finding(
        f"Analysed, though they look like {what}: {listed(names)}. "
        f"They belong in the metadata{flag('--ignore')}.",
        kind,
        remedies=(setting_aside(*names),),
        decision=Decision(what, metadata=tuple(names), time=time),
    )
