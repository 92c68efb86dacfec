"""The tables to export, in pieces, so that large ones need little memory and can be cancelled."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.checks import kinds_by_row
from robustlens.checks.patterns import patterns
from robustlens.data.dataset import Dataset
from robustlens.data.layout import Kind
from robustlens.data.table import Table, text_array
from robustlens.explain.sentences import reasons
from robustlens.inspection.headline import all_counts
from robustlens.results.run import NOT_ANALYSED, Run
from robustlens.results.samples import Lineup
from robustlens.results.summary import summary

PIECE_CELLS = 200_000


@dataclass(frozen=True, eq=False)
class Sheet:
    headings: Sequence[str]
    length: int
    # Arrays that stand side by side: numbers, with NaN where one is missing, or objects, with None.
    blocks: Callable[[slice], Sequence[Array]]
    units: Sequence[str] = ()

    @staticmethod
    def of(headings: Sequence[str], lines: Sequence[Sequence[Any]]) -> "Sheet":
        cells = np.array(lines, dtype=object).reshape(-1, len(headings))
        return Sheet(headings, len(lines), lambda piece: [cells[piece]])

    @property
    def head(self) -> Array:
        return text_array([self.headings, self.units] if any(self.units) else [self.headings])

    def cells(self, piece: slice) -> Array:
        return _side_by_side(self.blocks(piece))

    def pieces(self, progress: Reporter) -> Iterator[Array]:
        return map(self.cells, self.slices(progress))

    def slices(self, progress: Reporter, cells: int = PIECE_CELLS) -> Iterator[slice]:
        size = max(1, cells // len(self.headings))
        for start in range(0, self.length, size):
            progress.step(start, self.length)
            yield slice(start, start + size)


def _pattern(run: Run, rows: Array) -> Array:
    numbers = patterns(run).numbers[rows]
    return _unless(numbers == 0, numbers)


def _unless(unknown: Array, integers: Array) -> Array:
    return np.where(unknown, text_array(None), integers) if unknown.any() else integers


def _filled_cells(run: Run, rows: Array) -> Array:
    counts = np.zeros(len(rows), dtype=int)
    known = run.placement.filled_rows
    if len(known):
        completed = known[np.searchsorted(known, rows).clip(max=len(known) - 1)] == rows
        counts[completed] = np.isnan(run.values(rows[completed])).sum(axis=1)
    return _unless(run.verdicts[rows] == NOT_ANALYSED, counts)


def _p_value(run: Run, rows: Array) -> Array:
    return _empty(run, rows) if run.p_values is None else run.p_values[rows]


def _spot(run: Run, rows: Array) -> Array:
    assert run.appearance
    return run.appearance.spots[rows]


def _weight(run: Run, rows: Array) -> Array:
    return _empty(run, rows) if run.weights is None else run.weights[rows]


def _closest_group(run: Run, rows: Array) -> Array:
    return _empty(run, rows) if run.closest is None else run.group_names(run.closest[rows])


def _source(run: Run, rows: Array) -> Array:
    return run.sources(rows) if run.batches else _empty(run, rows)


def _empty(run: Run, rows: Array) -> Array:
    return np.full(len(rows), None)


@dataclass(frozen=True)
class LaterColumn:
    """It follows the input's columns, so that a script finds the earlier ones in their places."""

    name: str
    cells: Callable[[Run, Array], Array]
    applies: Callable[[Run], bool] = lambda run: True
    needs_all_rows: bool = False


LATER_COLUMNS = (
    LaterColumn("pattern", _pattern, needs_all_rows=True),
    LaterColumn("filled_cells", _filled_cells),
    LaterColumn("p_value", _p_value, lambda run: run.p_values is not None),
    LaterColumn("closest_group", _closest_group, lambda run: run.closest is not None),
    LaterColumn("source", _source, lambda run: len(run.batches) > 1),
    LaterColumn("findings", lambda run, rows: kinds_by_row(run)[rows]),
    LaterColumn("spot", _spot, lambda run: run.model.layout.kind == Kind.PHOTOGRAPHS),
    LaterColumn("weight", _weight, lambda run: run.weights is not None),
)


def samples_sheet(
    run: Run, rows: Array | None = None, offset: int | None = None, typed: bool = True
) -> Sheet:
    """With an `offset`, it is one piece of the file of samples, and so many rows came before it.

    Unless `typed`, metadata that hold numbers come as numbers, however they were spelt.
    """
    later = _later_columns([run])
    partial = offset is not None and not run.is_fit
    makers = [_empty if partial and column.needs_all_rows else column.cells for column in later]
    chosen = np.arange(len(run)) if rows is None else rows
    metadata = run.dataset.metadata
    spelt = spelt_columns(run.dataset) if typed else []

    def cells(piece: slice) -> list[Array]:
        some = chosen[piece]
        own = _judgements(run, some, offset)
        inputs = _inputs(run.dataset.table, metadata, some, spelt)
        return [*own, inputs, *(make(run, some) for make in makers)]

    return Sheet(_headings(run, metadata, later), len(chosen), cells)


def selection_sheet(lineup: Lineup, rows: Array, with_variables: bool) -> Sheet:
    """Training and new samples alike, under the columns of the training data."""
    run = lineup.run
    dataset = lineup.run.dataset
    names = (*dataset.metadata, *(dataset.variables if with_variables else ()))
    later = _later_columns(lineup.runs)
    headings = _headings(run, names, later)
    spelt = spelt_columns(dataset)

    def cells(piece: slice) -> list[Array]:
        return [np.vstack([part(*each) for each in lineup.split(rows[piece])])]

    def part(judged: Run, some: Array) -> Array:
        own = _side_by_side(_judgements(judged, some, None))
        # A new sample has no stability.
        unknown = np.full((len(some), len(headings) - len(names) - len(later) - own.shape[1]), None)
        inputs = _inputs(judged.dataset.table, names, some, spelt)
        return _side_by_side([own, unknown, inputs, *(column.cells(judged, some) for column in later)])

    return Sheet(headings, len(rows), cells)


def input_sheet(table: Table, rows: Array, spelt: Sequence[str] = ()) -> Sheet:
    """Numeric columns come as numbers, but the `spelt` ones as they were typed."""
    names = table.columns
    units = [table.units.get(name, "") for name in names]
    return Sheet(names, len(rows), lambda piece: [_inputs(table, names, rows[piece], spelt)], units)


def prepared_sheet(run: Run, only: Array | None = None) -> Sheet:
    """The values as the method saw them, with missing cells filled. Of all rows, or `only` of some."""
    chosen = np.arange(len(run)) if only is None else only

    def cells(piece: slice) -> list[Array]:
        rows = chosen[piece]
        values = np.where((run.verdicts[rows] == NOT_ANALYSED)[:, None], np.nan, run.prepared(rows))
        for view, places in run.by_part(rows):
            values[places] = view.part.preparation.without_unmeasured(values[places])
        return [run.dataset.labels_of(rows), values]

    return Sheet([run.dataset.label_heading or "label", *run.model.layout.names], len(chosen), cells)


def calibration_sheet(run: Run, only: Array | None = None) -> Sheet:
    """`prepared_sheet`, followed by the metadata as typed, and by 1 for each row that is excluded."""
    chosen = np.arange(len(run)) if only is None else only
    prepared = prepared_sheet(run, chosen)
    metadata = run.dataset.metadata
    spelt = spelt_columns(run.dataset)
    label, *variables = prepared.headings
    inputs = [*variables, *metadata]

    def cells(piece: slice) -> list[Array]:
        rows = chosen[piece]
        beside = _inputs(run.dataset.table, metadata, rows, spelt)
        return [*prepared.blocks(piece), beside, run.excluded[rows].astype(int)]

    def ours(name: str) -> str:
        return ours(f"{name} (result)") if name in inputs else name

    return Sheet([ours(label), *inputs, ours("excluded")], len(chosen), cells)


def loadings_sheet(run: Run) -> Sheet:
    """With a model for each group, they follow each other, and a last column names the group."""
    names = text_array(run.model.layout.names)
    k = run.model.widest.k
    parts = run.model.parts
    loadings = np.full((len(parts), len(names), k), np.nan)
    for table, part in zip(loadings, parts, strict=True):
        table[:, : part.k] = part.projection.components.T
    headings = ["variable", *run.model.component_names]
    variables = np.tile(names, len(parts))
    groups = [np.repeat(text_array(run.model.groups), len(names))] if run.model.groups else []

    def cells(piece: slice) -> list[Array]:
        return [variables[piece], loadings.reshape(-1, k)[piece], *(g[piece] for g in groups)]

    return Sheet([*headings, "group"] if groups else headings, len(variables), cells)


def exclusions_sheet(run: Run) -> Sheet:
    lines = [[row + 1, run.dataset.label_of(row), why] for row, why in sorted(run.recipe.excluded.items())]
    return Sheet.of(["row", "label", "reason"], lines)


def summary_sheet(run: Run) -> Sheet:
    def lines(name: str, value: Any) -> list[list[Any]]:
        if isinstance(value, dict | list):
            items = value.items() if isinstance(value, dict) else enumerate(value, 1)
            return [line for key, each in items for line in lines(f"{name} {key}".strip(), each)]
        return [
            [name.replace("_", " "), "auto" if value is None and name.startswith("parameters") else value]
        ]

    return Sheet.of(["item", "value"], lines("", summary(run, all_counts(run))))


def _later_columns(runs: Sequence[Run]) -> list[LaterColumn]:
    return [column for column in LATER_COLUMNS if any(map(column.applies, runs))]


def _headings(run: Run, inputs: Sequence[str], later: Sequence[LaterColumn]) -> list[str]:
    own = ["row", "label", "verdict", "outlier", "severity", "tier", "excluded", "top_variable", "reason"]
    own += [*run.vocabulary.keys, *run.model.component_names]
    if run.stability is not None:
        own.append("stability")
    headings = dict.fromkeys(own)
    for name in inputs:
        while name in headings:
            name += " (input)"
        headings[name] = None
    for name in (column.name for column in later):
        while name in headings or run.dataset.table.has(name):
            name += " (result)"
        headings[name] = None
    return list(headings)


def _judgements(run: Run, rows: Array, offset: int | None) -> list[Array]:
    verdicts = run.verdicts[rows]
    numbers = rows + (offset or 0) + 1
    # In a file of text, a number looks the same as a label that spells it, and is far quicker to write.
    by_number = offset is not None and run.dataset.label is None
    columns: list[Array] = [
        numbers,
        numbers if by_number else run.dataset.labels_of(rows, offset or 0),
        text_array(run.verdict_names)[verdicts],
        _unless(verdicts == NOT_ANALYSED, run.flagged[rows].astype(int)),
        run.severity[rows],
        run.tier(rows),
        run.excluded[rows].astype(int),
        *reasons(run, rows),
        run.distances[rows],
        run.scores[rows],
    ]
    return columns + ([] if run.stability is None else [run.stability[rows]])


def spelt_columns(dataset: Dataset) -> list[str]:
    """The numeric label and metadata that would not be written as they were typed, as 1.10 would not.

    A whole column becomes text, since a spreadsheet's sum would skip single cells of text in silence.
    """
    table = dataset.table
    names = [
        name for name in dict.fromkeys((dataset.label, *dataset.metadata)) if name and name not in table.text
    ]

    def differs(name: str, typed: Array) -> bool:
        kept = typed != ""
        numbers = as_typed(table.column(name)[kept])
        return any(text != str(number) for text, number in zip(typed[kept], numbers, strict=True))

    columns = zip(names, table.typed_cells(names).T, strict=True)
    return [name for name, typed in columns if differs(name, typed)]


def _inputs(table: Table, names: Sequence[str], rows: Array, spelt: Sequence[str]) -> Array:
    """Cells as they were read, and those of the `spelt` columns as they were typed."""
    cells = np.full((len(rows), len(names)), None)
    places = np.array([table.positions.get(name, -1) for name in names], dtype=np.intp)
    cells[:, places >= 0] = as_typed(table.numbers[np.ix_(rows, places[places >= 0])])
    typed = dict(zip(spelt, table.typed_cells(spelt, rows).T, strict=True))
    for place, name in enumerate(names):
        if name in table.text:
            cells[:, place] = table.text[name][rows]
        elif name in typed:
            cells[:, place] = np.where(typed[name] == "", cells[:, place], typed[name])
    return cells


def as_typed(values: Array) -> Array:
    """Missing is None, and 3 is 3 rather than 3.0."""
    boxed = _boxed(values)
    whole = (values == np.trunc(values)) & (np.abs(values) < 1e15)
    boxed[whole] = values[whole].astype(np.int64)
    return boxed


def _side_by_side(blocks: Sequence[Array]) -> Array:
    return np.column_stack([block if block.dtype == object else _boxed(block) for block in blocks])


def _boxed(values: Array) -> Array:
    boxed = values.astype(object)
    boxed[np.isnan(values)] = None
    return boxed
