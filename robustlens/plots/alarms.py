"""An alarm on the control chart, and the course of a variable that is to blame for it."""

from collections.abc import Sequence

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.checks.alarms import Alarm
from robustlens.explain.evidence import regular_range
from robustlens.plots.course import Course, course_within
from robustlens.plots.spec import (
    BLUE,
    GREY,
    VERMILION,
    Band,
    Caption,
    Curve,
    Guide,
    Layer,
    Plot,
    Span,
    outline,
    padded,
)
from robustlens.results.samples import Lineup
from robustlens.wording import shortened

MOST_CAPTIONS = 3
CAPTION_LETTERS = 48
SHADE = 0.1


def alarm_marks(found: list[tuple[Alarm, Array]], along: Course, line: int) -> list[Layer]:
    """A shade over each alarm and a line at its start. Captions fill the lines from `line` down."""
    layers = [layer for _, rows in found for layer in _marks(along.x[rows], "alarm")]
    for place, (alarm, rows) in enumerate(found[:MOST_CAPTIONS], start=line):
        among = f" in {shortened(alarm.group, 16)}" if alarm.group else ""
        names = in_one_line(alarm.variables)
        words = f"Alarm{among} from {alarm.start.when}: {names}"
        layers.append(Caption(along.x[rows[0]], words, place, VERMILION))
    return layers


def in_one_line(names: Sequence[str]) -> str:
    """The names share the room, so that one or two can stay whole."""
    return ", ".join(shortened(name, CAPTION_LETTERS // len(names)) for name in names)


def _marks(x: Array, name: str = "") -> list[Layer]:
    return [Span(x.min(), x.max(), VERMILION, name, SHADE), Guide(x[0], vertical=True, color=VERMILION)]


def cause_plot(lineup: Lineup, members: Array, name: str) -> Plot:
    """One variable before, during and after the alarm that has these rows, over its regular range."""
    run, first = lineup.locate(int(members[0]))
    own = members - (members[0] - first)
    view = run.view_of(first)
    along, rows = course_within(view)
    # As much of its surroundings as the alarm is long.
    inside = np.flatnonzero(np.isin(rows, own))
    rows = rows[max(inside[0] - len(own), 0) : inside[-1] + 1 + len(own)]
    x, y = outline(along.x[rows], run.variable(name)[rows])
    layers = [*_marks(along.x[own]), Curve(x, y, BLUE, width=1)]
    ends = []
    if not run.recipe.steps:  # or the model knows the range only of what they made of the values
        usual = regular_range(view)
        variable = run.model.layout.names.index(name)
        ends = [usual.low[variable], usual.high[variable]]
        layers.insert(0, Band(x[[0, -1]], np.full(2, ends[0]), np.full(2, ends[1]), GREY))
    return Plot(
        shortened(run.dataset.table.heading(name), 40) + (" (grey: regular range)" if ends else ""),
        layers=layers,
        x_range=padded(x, below=0.01, above=0.01),
        y_range=padded(y, *ends),
        x_ruler=along.ruler,
    )
