"""New samples from several inputs, judged as one series."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from algorithms.progress import Callback
from robustlens.analysis.models import frozen
from robustlens.analysis.scoring import (
    MissingColumns,
    Piece,
    check_unnamed,
    score,
    score_pieces,
    unit_notes,
    with_series_notes,
    with_variables,
)
from robustlens.checks import alarms
from robustlens.data.dataset import Names
from robustlens.data.source import ReadOptions
from robustlens.data.table import Table, concatenated
from robustlens.readers import read_pieces
from robustlens.readers.folder import Files, is_sample, one_or_several
from robustlens.readers.reading import check_size
from robustlens.results.model import Model
from robustlens.results.notes import Note
from robustlens.results.run import Run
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
    model: Model, tables: Sequence[Table], progress: Callback | None = None, label: Names = None
) -> Run:
    """The verdicts on some batches, one after the other."""
    if len(tables) == 1:
        return score(model, tables[0], progress, label)
    check_size(sum(table.numbers.size for table in tables))
    matched = [_among_others(table, model) for table in tables]
    whole = replace(
        concatenated(matched),
        name=listed((table.name for table in tables), 3),
        notes=tuple(note for table in matched for note in table.notes),
    )
    return with_series_notes(next(score_pieces(model, [Piece(whole, tuple(tables))], progress, label)))


def with_batches(run: Run, tables: Sequence[Table], progress: Callback | None = None) -> Run:
    """A fit with these new samples in place of any that it had. If they do not suit it, a note says so."""
    notes = tuple(note for note in run.notes if note.kind != UNJUDGED)
    if not tables:
        return run.amended(new=None, notes=notes)
    try:
        batch = score_batches(run.new.model if run.new else frozen(run, progress), tables, progress)
    except MissingColumns as error:
        return run.amended(
            new=None, notes=(Note(f"The new samples were not judged. {error}", UNJUDGED), *notes)
        )
    return run.amended(new=batch, notes=notes)


def streamed(
    model: Model, inputs: Sequence[Path | Files], options: ReadOptions, progress: Callback, label: Names
) -> Iterator[Run]:
    """One run for each piece of each input, all under the same columns. The last one's notes cover all."""
    sample = _Thinned()
    watch = alarms.Watch()
    last = None
    for run in score_pieces(model, _pieces(model, inputs, options, progress), label=label):
        if last:
            yield last
        last = run
        watch.add(run)
        if len(inputs) > 1 or sample.tables or timeline(run):
            sample.add(run.dataset.table)
    assert last
    if sample.tables:
        last = with_series_notes(last, next(score_pieces(model, [concatenated(sample.tables)], label=label)))
    # Thinned rows would give an alarm the wrong start and length.
    others = [note for note in last.notes if note.kind != alarms.KIND]
    yield last.amended(notes=(*(alarm.finding.note for alarm in watch.alarms()), *others))


def _pieces(
    model: Model, inputs: Sequence[Path | Files], options: ReadOptions, progress: Callback
) -> Iterator[Piece]:
    if len(inputs) == 1:
        yield from (Piece(table, (table,)) for table in read_pieces(inputs[0], options, progress))
        return
    # A look at each file first finds their columns, and refuses a wrong one before anything is written.
    heads = [_among_others(next(read_pieces(each, options)), model).take(slice(0)) for each in inputs]
    name = listed((head.name for head in heads), 3)
    earlier: tuple[str, ...] = ()
    for place, each in enumerate(inputs):
        for table in read_pieces(each, options, progress):
            own = _among_others(table, model)
            whole = replace(concatenated([*heads, own]), name=name, notes=(*earlier, *own.notes))
            yield Piece(whole, (*heads[:place], table, *heads[place + 1 :]))
        earlier = whole.notes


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
