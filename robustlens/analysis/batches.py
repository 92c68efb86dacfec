"""New samples from several inputs, judged as one series."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from algorithms.progress import Callback
from robustlens.analysis.models import frozen
from robustlens.analysis.scoring import (
    MissingColumns,
    check_unnamed,
    score,
    score_pieces,
    unit_notes,
    with_variables,
)
from robustlens.data.source import ReadOptions
from robustlens.data.table import Table, concatenated
from robustlens.explain.magnitudes import UNITS, unit_doubts, unit_factors
from robustlens.explain.shifts import shift_notes
from robustlens.readers import read_pieces
from robustlens.readers.folder import Files, is_sample, one_or_several
from robustlens.readers.reading import check_size
from robustlens.results.run import Batch, Model, Note, Run
from robustlens.results.timeline import timeline
from robustlens.wording import listed

# Of an input too long to hold, so many cells are kept to look for a shift.
KEPT_CELLS = 4_000_000
UNJUDGED = "unjudged"


def inputs_among(paths: Sequence[Path], options: ReadOptions) -> list[Path | Files]:
    """Each table or folder is a batch. Files of single samples make one together."""
    singles = [path for path in paths if len(paths) > 1 and path.is_file() and is_sample(path, options)]
    others: list[Path | Files] = [path for path in dict.fromkeys(paths) if path not in singles]
    return [*others, one_or_several(singles)] if singles else others


def score_batches(
    model: Model, tables: Sequence[Table], progress: Callback | None = None, label: str | None = None
) -> Run:
    if len(tables) == 1:
        return score(model, tables[0], progress, label)
    check_size(sum(table.numbers.size for table in tables))
    tables = [_among_others(table, model) for table in tables]
    name = listed((table.name for table in tables), 3)
    notes = tuple(n for table in tables for n in table.notes)
    run = score(model, replace(concatenated(tables), name=name, notes=notes), progress, label)
    # One input in other units would be lost among the rest.
    names = model.layout.names
    each = ((t.name, model.recipe.overlay(names).over(t.numbers[:, t.places(names)])) for t in tables)
    doubts = [note for source, values in each for note in unit_doubts(unit_factors(model, values), source)]
    return run.amended(
        batches=tuple(Batch(table.name, len(table), table.origin) for table in tables),
        notes=(*doubts, *(note for note in run.notes if note.remedy != UNITS)),
    )


def with_batches(run: Run, tables: Sequence[Table], progress: Callback | None = None) -> Run:
    """A fit with these new samples in place of any that it had. If they do not suit it, a note says so."""
    notes = tuple(note for note in run.notes if note.remedy != UNJUDGED)
    if not tables:
        return run.amended(batch=None, notes=notes)
    try:
        batch = score_batches(run.batch.model if run.batch else frozen(run, progress), tables, progress)
    except MissingColumns as error:
        return run.amended(
            batch=None, notes=(Note(f"The new samples were not judged. {error}", UNJUDGED), *notes)
        )
    return run.amended(batch=batch, notes=notes)


def streamed(
    model: Model, inputs: Sequence[Path | Files], options: ReadOptions, progress: Callback, label: str | None
) -> Iterator[Run]:
    """One run for each piece of each input, all under the same columns. The last one's notes cover all."""
    several = len(inputs) > 1
    # A look at each file first finds their columns, and refuses a wrong one before anything is written.
    heads = [
        _among_others(next(read_pieces(each, options)), model).take(slice(0)) for each in inputs if several
    ]
    reading = 0

    def pieces() -> Iterator[Table]:
        nonlocal reading
        earlier: tuple[str, ...] = ()
        for reading, each in enumerate(inputs):  # noqa: B007 (the loop below reads it)
            for table in read_pieces(each, options, progress):
                if several:
                    own = _among_others(table, model)
                    table = replace(concatenated([*heads, own]), notes=(*earlier, *own.notes))
                    table = replace(table, name=listed((head.name for head in heads), 3))
                yield table
            earlier = table.notes

    sample = _Thinned()
    last = None
    for run in score_pieces(model, pieces(), label=label):
        if last:
            yield last
        sizes = [len(run) if place == reading else 0 for place in range(len(heads))]
        last = run.amended(
            batches=tuple(Batch(h.name, n, h.origin) for h, n in zip(heads, sizes, strict=True))
            or run.batches
        )
        if several or sample.tables or timeline(run):
            sample.add(run.dataset.table)
    assert last
    if sample.tables:
        (thinned,) = score_pieces(model, [concatenated(sample.tables)], label=label)
        last = last.amended(notes=(*shift_notes(thinned), *last.notes))
    yield last


def _among_others(table: Table, model: Model) -> Table:
    """With the model's names and units, and with notes that say which input they are about."""
    check_unnamed(table, model)
    table = with_variables(table, model.layout.names)
    units = model.saved_training().units
    notes = tuple(f"{table.name}: {note}" for note in (*table.notes, *unit_notes(table, units)))
    return replace(table, notes=notes, units=table.units | units)


class _Thinned:
    """Evenly spaced rows of the pieces so far."""

    def __init__(self) -> None:
        self.tables: list[Table] = []
        self._step = 1

    def add(self, table: Table) -> None:
        self.tables.append(table.take(slice(None, None, self._step)))
        if sum(each.numbers.size for each in self.tables) > KEPT_CELLS:
            self.tables = [concatenated(self.tables).take(slice(None, None, 2))]
            self._step = 2 * self._step
