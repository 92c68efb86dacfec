"""A reference value beside a spectrum, such as Brix, that is far outside its column. No fit sees it."""

import re
from collections.abc import Iterator

import numpy as np

from algorithms.numerics.arrays import Array, bounded
from algorithms.numerics.univariate import median_mad
from robustlens.checks import coordinates
from robustlens.checks.columns import AT_EACH_END, plain_words
from robustlens.checks.finding import Data, Finding
from robustlens.checks.identifiers import is_numbering
from robustlens.data.dataset import is_named_like_id, position_on_axis
from robustlens.data.layout import Kind
from robustlens.results.run import Run
from robustlens.wording import counted, listed, number, shortened

KIND = "reference value"
FAR = 6  # MADs
FAR_IN_LOGS = 5
FEWEST_VALUES = 10
FEWEST_LEVELS = 6  # fewer are the codes of classes
LARGEST_SHARE = 0.1  # more are a group, and no slips
MOST_NAMED = 5
_PLACE_OR_TIME = re.compile(
    r"(?:(?:stage|pixel|pos|position) )?[xyz](?: (?:pos|position|px|[nμumck]?m))*"
    r"|lat|lon|long|lng|line|column"
    r"|(?:.+ )?(?:time|timestamp|date|year|month|week|day|hour|minute|second)s?(?: .+)?|t(?: (?:s|min|h))"
)


def check(run: Run) -> Iterator[Finding]:
    if run.model.layout.kind != Kind.SPECTRA:
        return
    for name in _reference_columns(run):
        values = bounded(run.variable(name))
        for view in run.views:
            known = view.among(~np.isnan(values))
            far = _are_far(values[known])
            if far.any():
                yield _finding(run, name, known[far], values[known[~far]], view.part.group)


def _reference_columns(run: Run) -> list[str]:
    dataset = run.dataset
    table = dataset.table
    recipe = run.recipe
    in_use = {*dataset.label_columns, recipe.time, recipe.by, recipe.classes}
    beside = (name for name in (*dataset.metadata, *dataset.strays) if position_on_axis(name) is None)
    names = [name for name in beside if name in table.positions and name not in in_use][:AT_EACH_END]
    found = coordinates.check(Data(dataset, names, recipe))
    places = {name for finding in found for remedy in finding.remedies for name in remedy.metadata}
    return [name for name in names if name not in places and _may_be_measured(name)]


def _may_be_measured(name: str) -> bool:
    words = plain_words(name)
    # Without a name, it is a channel that was set aside, or cannot be told from one.
    return bool(words) and not (
        is_named_like_id(name) or is_numbering(name) or _PLACE_OR_TIME.fullmatch(words)
    )


def _are_far(values: Array) -> Array:
    none = np.zeros(len(values), dtype=bool)
    if len(values) < FEWEST_VALUES or len(np.unique(values)) < FEWEST_LEVELS:
        return none
    middle, spread = median_mad(values)
    if spread == 0:
        return none
    highest = middle + FAR * spread
    if middle > 0:  # amounts have a long upper tail, which their logarithms lack
        log_middle, log_spread = median_mad(np.log(values[values > 0]))
        highest = max(highest, np.exp(min(log_middle + FAR_IN_LOGS * log_spread, 700)))
    far = (values < middle - FAR * spread) | (values > highest)
    return far if far.mean() <= LARGEST_SHARE else none


def _finding(run: Run, name: str, rows: Array, others: Array, group: str) -> Finding:
    table = run.dataset.table
    values = run.variable(name)
    cells = [f"{number(values[row], 6)} in {shortened(run.name_of(row), 40)}" for row in rows[:MOST_NAMED]]
    if len(rows) > MOST_NAMED:
        cells.append(f"far off in {len(rows) - MOST_NAMED:,} more")
    heading = shortened(table.heading(name), 40)
    among = f" in the group {group}" if group else ""
    return Finding(
        f"The reference value {heading} is {listed(cells)}, but the others{among} run from "
        f"{number(others.min())} to {number(others.max())}. Check it before a calibration.",
        KIND,
        f"{name} {group}".strip(),
        rows=rows,
        title=f"Odd {heading}",
        remark=counted(len(rows), "sample"),
    )
