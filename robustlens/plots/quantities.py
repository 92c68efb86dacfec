"""What an axis of the Values tab can show, and its value for each sample."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.data.columns import holds_numbers, numbers_of
from robustlens.data.memo import derived
from robustlens.explain.evidence import regular_range
from robustlens.plots.samples import remembered_ratios
from robustlens.results.run import Run
from robustlens.results.samples import Lineup
from robustlens.results.timeline import dated_columns, time_columns, timeline
from robustlens.wording import shortened

FLATTENING = 12  # a point this many times higher than the limit leaves the others no room
REGULAR_RANGE = "95% of the regular samples"
NOTHING = np.zeros(0)


@dataclass(frozen=True)
class Quantity:
    kind: Literal["severity", "distance", "score", "variable", "metadata", "order", "time"] = "severity"
    name: str = "Severity"
    index: int = field(default=0, compare=False)  # among its kind; it is the same quantity after a refit

    @property
    def is_size(self) -> bool:
        """It starts at zero and has a limit, and so can have a log scale."""
        return self.kind in ("severity", "distance")

    @property
    def is_course(self) -> bool:
        return self.kind in ("order", "time")


SEVERITY = Quantity()
ROW_ORDER = Quantity("order", "row order")


@dataclass(frozen=True, eq=False)
class Series:
    title: str
    values: Array
    limits: list[Array]  # for each run of the lineup
    limit_name: str
    remembered: Array  # of a saved model's training samples
    log: bool = False  # all of these are logarithms


@derived
def quantities(run: Run) -> list[Quantity]:
    """The figures of the result, the metadata, and last the variables, of which there may be very many."""
    model = run.model
    variables = set(model.layout.names)
    dataset = run.dataset
    table = dataset.table
    # Words that differ in every row, as labels and times do, make no categories.
    naming = [
        name for name in (*dataset.label_columns, *dated_columns(table)) if not holds_numbers(table, name)
    ]
    left_out = variables.union(name for name in naming if not table.levels(name))
    aside = [name for name in table.columns if name not in left_out]
    return [
        SEVERITY,
        *(Quantity("distance", name, index) for index, name in enumerate(run.vocabulary.measures)),
        *(Quantity("score", f"Score {name}", index) for index, name in enumerate(model.component_names)),
        *(Quantity("metadata", name) for name in aside),
        *(Quantity("variable", name, index) for index, name in enumerate(model.layout.names)),
    ]


def courses(lineup: Lineup) -> list[Quantity]:
    """What can put the samples in order: the rows, then the times in use, then other times."""
    in_use = [line.column for line in map(timeline, lineup.runs) if line]
    names = dict.fromkeys([*in_use[:1], *time_columns(lineup.run.dataset)])
    return [ROW_ORDER, *(Quantity("time", name) for name in names)]


def series(lineup: Lineup, quantity: Quantity, log: bool | None = False) -> Series:
    """With `log` None, the scale is logarithmic where far outliers would flatten the rest."""
    plain = _plain_series(lineup, quantity)
    lowest = min((limit for limits in plain.limits for limit in limits), default=0)
    if log is None:
        log = bool(np.any(lineup.shown(plain.values) > FLATTENING * lowest))
    if not (log and quantity.is_size and lowest > 0):
        return plain

    def placed(values: Array) -> Array:
        """A distance of zero has no logarithm, and is drawn at a hundredth of its limit."""
        return np.log10(np.maximum(values, lowest / 100))

    limits = [placed(each) for each in plain.limits]
    title = f"{plain.title} (log scale)"
    return Series(title, placed(plain.values), limits, plain.limit_name, placed(plain.remembered), log=True)


def _plain_series(lineup: Lineup, quantity: Quantity) -> Series:
    run = lineup.run
    index = quantity.index
    earlier = remembered_ratios(run.model)
    match quantity.kind:
        case "severity":
            title = f"{quantity.name} (× the limit)"
            return Series(title, lineup.severity, [np.ones(1)], "limit", earlier.max(axis=1))
        case "distance" if run.model.groups:  # only their own cutoffs put them on one footing
            title = f"{quantity.name} / its group's cutoff"
            values = lineup.relative_distances[:, index]
            return Series(title, values, [np.ones(1)], "cutoff", earlier[:, index])
        case "distance":
            cutoffs = [each.limits.cutoffs[[index]] for each in lineup.runs]
            values = lineup.distances[:, index]
            title = run.vocabulary.axes[index]
            return Series(title, values, cutoffs, "cutoff", earlier[:, index] * cutoffs[0])
        case "score":
            within = lineup.within()
            values = within.shown(lineup.scores[:, index])
            training = within.view.part.remembered
            remembered = training.scores[:, index] if training else NOTHING
            usual = _usual(remembered if training else values[within.view.regular_rows])
            return Series(quantity.name, values, [usual], REGULAR_RANGE, remembered)
    values = np.concatenate([_numbers(each, quantity) for each in lineup.runs])
    title = shortened(run.dataset.table.heading(quantity.name), 50)
    return Series(title, values, [_usual_of_column(run, quantity, values)], REGULAR_RANGE, NOTHING)


def _numbers(run: Run, quantity: Quantity) -> Array:
    """Edits and missing codes are only for variables, and new samples may lack a column of metadata."""
    table = run.dataset.table
    if quantity.kind == "metadata" or quantity.name not in table.positions:
        return numbers_of(table, quantity.name)
    return run.variable(quantity.name)


def _usual_of_column(run: Run, quantity: Quantity, values: Array) -> Array:
    if quantity.kind == "metadata":
        return NOTHING
    if run.is_fit:
        return _usual(values[run.fitted_rows[~run.flagged[run.fitted_rows]]])
    if run.recipe.steps:  # the model knows the range only of what the steps made of the values
        return NOTHING
    known = [regular_range(view) for view in run.views]
    index = quantity.index
    return np.array([min(each.low[index] for each in known), max(each.high[index] for each in known)])


def _usual(values: Array) -> Array:
    known = values[~np.isnan(values)]
    return np.quantile(known, (0.025, 0.975)) if len(known) else known
