"""The cells that look wrong, and what the model expects in their place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from weakref import WeakKeyDictionary

import numpy as np

from algorithms.diagnosis.judge import Cells
from algorithms.numerics.arrays import Array, evenly_spaced
from algorithms.progress import Reporter
from robustlens.explain.evidence import baseline, in_range, standard_residuals
from robustlens.results.run import NOT_ANALYSED, Model, Note, Placement, Run
from robustlens.wording import listed

SUSPECT_Z = 3
BLOCK_CELLS = 200_000
# A flagged row that is still flagged with so many cells replaced is odd as a whole.
MOST_BLAMED = 3
FEWEST_FOR_NOTE = 5
MOST_FOR_NOTE = 200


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


# By placement, which a run shares with its renamed copies.
_known: WeakKeyDictionary[Placement, tuple[Model, Suspects]] = WeakKeyDictionary()


def suspects(run: Run, progress: Reporter | None = None) -> Suspects:
    """Worst first. A method that judges only rows has suspects only in the flagged ones."""
    if not _is_known(run):
        found = [_of_rows(*block) for block in in_blocks(run, _searched(run), progress)]
        _known[run.placement] = run.model, Suspects.ranked(found)
    return _known[run.placement][1]


def are_at_hand(run: Run) -> bool:
    """Whether `suspects` answers without a wait."""
    return _is_known(run) or len(_searched(run)) * len(run.model.layout.names) <= BLOCK_CELLS // 10


def judges_cells(run: Run) -> bool:
    blocks = in_blocks(run, np.flatnonzero(run.verdicts != NOT_ANALYSED)[:1])
    return any(_judged(*block) for block in blocks)


def lasting_steps(run: Run) -> str:
    """The steps that cannot be undone, as in “after SNV”. Empty if values keep the input's units."""
    return listed(step.name for step in run.model.preparation.lasting_steps)


def cell_scores(run: Run, rows: Array) -> Array:
    """The z of every cell of these rows, each by its own model. Gaps are NaN."""
    z = np.full((len(rows), len(run.model.layout.names)), np.nan)
    for part, places in run.by_model(rows) if len(rows) else ():
        cells = _judged(part, rows[places])
        z[places] = cells.z if cells else standard_residuals(part, rows[places], baseline(part))
    return np.where(np.isnan(run.values(rows)), np.nan, z)


def cellwise_notes(run: Run) -> list[Note]:
    flagged = np.flatnonzero(run.flagged & ~run.excluded)
    if not run.is_fit or len(flagged) < FEWEST_FOR_NOTE or judges_cells(run):
        return []
    most = int(np.clip(BLOCK_CELLS // len(run.model.layout.names), FEWEST_FOR_NOTE, MOST_FOR_NOTE))
    tried = flagged[evenly_spaced(len(flagged), most)]
    found = Suspects.ranked([_of_rows(*block) for block in in_blocks(run, tried)])
    # A row that is flagged by chance is mended by any small change, and tells nothing.
    mended = len(np.unique(found.rows[~found.odd & (np.abs(found.z) > 1.5 * SUSPECT_Z)]))
    if mended < FEWEST_FOR_NOTE or 2 * mended <= len(tried):
        return []
    text = (
        f"About {mended / len(tried):.0%} of the flagged samples would be regular but for a few cells. "
        "The cellwise method flags those cells, and keeps the rest of each sample."
    )
    return [Note(text, "cellwise")]


def in_blocks(run: Run, rows: Array, progress: Reporter | None = None) -> Iterator[tuple[Run, Array]]:
    """Few enough rows to hold in memory, with the run as their model sees them."""
    size = max(1, BLOCK_CELLS // len(run.model.layout.names))
    done = 0
    for part, places in run.by_model(rows):
        for start in range(0, len(places), size):
            if progress:
                progress.step(done + start, len(rows))
            yield part, rows[places[start : start + size]]
        done += len(places)


def _is_known(run: Run) -> bool:
    return run.placement in _known and _known[run.placement][0] is run.model


def _searched(run: Run) -> Array:
    return np.flatnonzero(run.verdicts != NOT_ANALYSED if judges_cells(run) else run.flagged)


def _judged(run: Run, rows: Array) -> Cells | None:
    return run.model.judge.cells(np.where(np.isnan(run.values(rows)), np.nan, run.prepared(rows)))


def _of_rows(run: Run, rows: Array) -> Suspects:
    judged = _judged(run, rows)
    preparation = run.model.preparation
    cells, odd = (judged, run.flagged[rows]) if judged else _blamed(run, rows)
    values = run.values(rows) if preparation.keeps_units else preparation.readable(run.prepared(rows))
    expected = in_range(run, preparation.readable(cells.expected), values)
    # A value at the end of its range, past which the model points, has no better one to give way to.
    at, columns = where = np.nonzero(cells.flagged & (expected != values))
    return Suspects(rows[at], columns, values[where], expected[where], cells.z[where], odd[at])


def _blamed(run: Run, rows: Array) -> tuple[Cells, Array]:
    """The fewest cells that explain each flag, and the rows that no few cells explain.

    One wrong cell spreads into the residuals of the others, so cells are blamed one at a time.
    """
    judge = run.model.judge
    X = run.prepared(rows).copy()
    verdicts = run.verdicts[rows]
    z = standard_residuals(run, rows, baseline(run))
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
    # Wide limits may pass a mended row that is still off in many cells, as one of another population is.
    spread = baseline(run).residual_spread
    residuals = X - judge.attribute(X, run.verdicts[rows]).fitted
    off = large & (spread > 0) & (np.abs(residuals) > SUSPECT_Z * spread)
    odd = (off | blamed).sum(axis=1) > max(MOST_BLAMED, X.shape[1] / 10)
    odd[left] = True
    leading = large & (first.contributions >= first.contributions.mean(axis=1, keepdims=True))
    whole = odd[:, None]
    return Cells(np.where(whole, first.expected, X), z, np.where(whole, leading, blamed)), odd
