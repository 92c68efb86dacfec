"""The cells that look wrong, and what the model expects in their place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields

import numpy as np

from algorithms.diagnosis.cell_screen import MOST_BLAMED, CellScreen
from algorithms.diagnosis.judge import Cells
from algorithms.numerics.arrays import Array
from algorithms.numerics.blocks import blockwise
from algorithms.progress import Reporter
from robustlens.data.edits import CONFIRMED, by_cell, confirms
from robustlens.data.layout import Kind
from robustlens.data.memo import memo
from robustlens.explain.evidence import in_range, regular_range, standard_residuals
from robustlens.results.run import NOT_ANALYSED, PartView, Run

SUSPECT_Z = 3
BLOCK_CELLS = 200_000


@dataclass(frozen=True, eq=False)
class Suspects:
    """One entry for each cell. Values are in the input's units, unless `lasting_steps` names any."""

    rows: Array
    columns: Array  # among the model's variables
    values: Array
    expected: Array
    z: Array
    odd: Array  # whether the row is odd as a whole, and so may be a different sample with right values

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, places: Array | slice) -> "Suspects":
        return Suspects(*(getattr(self, field.name)[places] for field in fields(self)))

    @staticmethod
    def ranked(parts: Sequence["Suspects"]) -> "Suspects":
        """All of them, worst first."""
        every = Suspects(
            *(
                np.concatenate([np.zeros(0, kind), *(getattr(part, field.name) for part in parts)])
                for field, kind in zip(fields(Suspects), (int, int, float, float, float, bool), strict=True)
            )
        )
        return every[np.argsort(-np.abs(every.z), kind="stable")]


def suspects(run: Run, progress: Reporter | None = None) -> Suspects:
    """Worst first. Unless `judges_cells`, only the flagged rows are searched."""
    known = memo(run)
    if Suspects not in known:
        known[Suspects] = suspects_among(run, _searched(run), progress)
    return known[Suspects]


def suspects_among(run: Run, rows: Array, progress: Reporter | None = None) -> Suspects:
    """Those of some rows, worst first."""
    if run.model.method.follows_time:  # a value off its forecast is an event, and no slip to put right
        return Suspects.ranked([])
    if run.model.layout.kind == Kind.PHOTOGRAPHS:  # nobody measured these values, or could correct one
        return Suspects.ranked([])
    if cells := run.model.cells:
        parts = _by_cell_model(run, cells, rows, progress)
    else:
        parts = [_of_rows(*block) for block in in_blocks(run, rows, progress)]
    found = Suspects.ranked(parts)
    return found[~_are_confirmed(run, found)]


def are_at_hand(run: Run) -> bool:
    """Whether `suspects` answers without a wait."""
    return Suspects in memo(run) or len(_searched(run)) * len(run.model.layout.names) <= BLOCK_CELLS // 10


def judges_cells(run: Run) -> bool:
    """Whether every row is searched for suspects, flagged or not."""
    return bool(run.model.cells) or run.model.method.judges_cells


def lasting_steps(run: Run) -> str:
    """The steps that the suspects' values have been through, as in “after SNV”. A cell model needs none."""
    return "" if run.model.cells else run.model.lasting_steps


def cell_scores(run: Run, rows: Array) -> Array:
    """The z of every cell of these rows, each by its own model. Gaps are NaN."""
    values = run.values(rows)
    if screen := run.model.cells:
        z = screen.mapped(values, run.part_codes(rows), run.flagged[rows])
    else:
        z = np.full(values.shape, np.nan)
        for view, places in run.by_part(rows) if len(rows) else ():
            cells = judged_cells(view, rows[places])
            z[places] = cells.z if cells else standard_residuals(view, rows[places])
            z[places] *= view.part.preparation.direction
    return np.where(np.isnan(values), np.nan, z)


def in_blocks(run: Run, rows: Array, progress: Reporter | None = None) -> Iterator[tuple[PartView, Array]]:
    """Few enough rows to hold in memory, with the view of the part that judged them."""
    size = max(1, BLOCK_CELLS // len(run.model.layout.names))
    done = 0
    for view, places in run.by_part(rows):
        for start in range(0, len(places), size):
            if progress:
                progress.step(done + start, len(rows))
            yield view, rows[places[start : start + size]]
        done += len(places)


def _searched(run: Run) -> Array:
    return np.flatnonzero(run.verdicts != NOT_ANALYSED if judges_cells(run) else run.flagged)


def judged_cells(view: PartView, rows: Array) -> Cells | None:
    """What a method that judges cells makes of these rows. In a table, z is in usual errors."""
    part = view.part
    cells = part.judge.cells(np.where(np.isnan(view.run.values(rows)), np.nan, view.prepared(rows)))
    if not cells or part.usual_errors is None:
        return cells
    z = cells.z / part.usual_errors
    return Cells(cells.expected, z, np.abs(z) > part.suspect_limit)


def _by_cell_model(run: Run, cells: CellScreen, rows: Array, progress: Reporter | None) -> list[Suspects]:
    """A quick pass over all the rows, and a close look at those that it leaves in doubt."""
    p = len(run.model.layout.names)

    def doubtful(block: slice) -> Array:
        some = rows[block]
        return some[cells.doubtful(run.values(some), run.part_codes(some), run.flagged[some])]

    left = np.concatenate(blockwise(doubtful, len(rows), p, progress))
    return blockwise(lambda block: _screened(run, cells, left[block]), len(left), p, progress)


def _screened(run: Run, cells: CellScreen, rows: Array) -> Suspects:
    values = run.values(rows)
    found = cells.screened(values, run.part_codes(rows), run.flagged[rows])
    values = values[found.rows]
    at, columns = where = np.nonzero((np.abs(found.z) > cells.limit) & (found.expected != values))
    return Suspects(
        rows[found.rows[at]], columns, values[where], found.expected[where], found.z[where], found.odd[at]
    )


def _are_confirmed(run: Run, found: Suspects) -> Array:
    """An edit that gives a cell its own value says that the value is right."""
    table = run.dataset.table
    places = {name: place for place, name in enumerate(run.model.layout.names)}
    confirmed = [
        row * len(places) + places[name]
        for (row, name), edit in by_cell(run.recipe.edits).items()
        if name in places and (confirms(table, edit) or edit.reason.endswith(CONFIRMED))
    ]
    return np.isin(found.rows * len(places) + found.columns, confirmed)


def _of_rows(view: PartView, rows: Array) -> Suspects:
    run = view.run
    judged = judged_cells(view, rows)
    preparation = view.part.preparation
    cells, odd = (judged, run.flagged[rows]) if judged else _blamed(view, rows)
    values = run.values(rows) if preparation.keeps_units else preparation.readable(run.prepared(rows))
    expected = in_range(view, preparation.readable(cells.expected), values)
    # A value at the end of its range, past which the model points, has no better one to give way to.
    at, columns = where = np.nonzero(cells.flagged & (expected != values))
    z = preparation.direction * cells.z[where]
    return Suspects(rows[at], columns, values[where], expected[where], z, odd[at])


def _blamed(view: PartView, rows: Array) -> tuple[Cells, Array]:
    """The fewest cells that explain each flag, and the rows that no few cells explain.

    One wrong cell spreads into the residuals of the others, so cells are blamed one at a time.
    """
    run = view.run
    judge = view.part.judge
    X = run.prepared(rows).copy()
    verdicts = run.verdicts[rows]
    z = standard_residuals(view, rows)
    first = judge.attribute(X, verdicts)
    large = np.abs(z) > SUSPECT_Z
    blamed = np.zeros(X.shape, dtype=bool)
    left = np.arange(len(rows))
    attribution = first
    for _ in range(int(np.clip(X.shape[1] // 4, 1, MOST_BLAMED))):
        worst = np.where(large[left] & ~blamed[left], attribution.contributions, -np.inf).argmax(axis=1)
        at = np.flatnonzero(large[left, worst] & ~blamed[left, worst])
        X[left[at], worst[at]] = attribution.expected[at, worst[at]]
        blamed[left[at], worst[at]] = True
        verdicts = judge.limits.verdicts(judge.distances(X[left]))
        left = left[verdicts > 0]
        verdicts = verdicts[verdicts > 0]
        if not len(left):
            break
        attribution = judge.attribute(X[left], verdicts)
    # Wide limits may pass a corrected row that is still off in many cells, as one of another population is.
    spread = regular_range(view).residual_spread
    residuals = X - judge.attribute(X, run.verdicts[rows]).fitted
    off = large & (spread > 0) & (np.abs(residuals) > SUSPECT_Z * spread)
    odd = (off | blamed).sum(axis=1) > max(MOST_BLAMED, X.shape[1] / 10)
    odd[left] = True
    leading = large & (first.contributions >= first.contributions.mean(axis=1, keepdims=True))
    whole = odd[:, None]
    return Cells(np.where(whole, first.expected, X), z, np.where(whole, leading, blamed)), odd
