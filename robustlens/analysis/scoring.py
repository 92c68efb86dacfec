"""Judging new samples with a frozen model. Only a forecast depends on the rest of the batch."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from difflib import get_close_matches
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from algorithms import InputError
from algorithms.progress import Callback, Reporter
from robustlens.analysis.appearance import with_appearance
from robustlens.analysis.fitting import place
from robustlens.analysis.grouping import UNSTATED, merged, stated_groups
from robustlens.analysis.series import Follower
from robustlens.checks import notes_on
from robustlens.data.dataset import Dataset, Names, Role, column_names, given_name, is_named_like_id, spelling
from robustlens.data.layout import Kind
from robustlens.data.source import ReadOptions
from robustlens.data.table import Table
from robustlens.preprocessing.missing import MissingTally
from robustlens.preprocessing.preparation import is_usable
from robustlens.readers.edits import missing_code
from robustlens.readers.text.cells import is_number
from robustlens.readers.text.retyping import with_numbers
from robustlens.results.model import Model
from robustlens.results.notes import Note
from robustlens.results.placement import Placement
from robustlens.results.run import Run
from robustlens.results.timeline import timeline_for, timeline_of
from robustlens.wording import counted, flag, listed

# The options that say how a kind of file is laid out.
HABITS = (
    *("separator", "decimal", "encoding", "sheet", "header", "lines"),
    *("drop", "transpose", "arrangement", "value_column"),
)
MOST_REPEATS = 3  # of one kind of note, over the pieces of a table


def options_for(model: Model, options: ReadOptions | None = None) -> ReadOptions:
    """A small batch says little of its own form, so the model tells the reader what to expect."""
    options = options or ReadOptions()
    training = model.saved_training()
    # A new file has a length of its own, so only the first line carries over.
    lines = (training.reading.lines[0], 0) if training.reading.lines else None
    earlier = replace(training.reading, transpose=training.transposed, lines=lines)
    unset = ReadOptions()
    habits = {
        name: getattr(earlier, name)
        for name in HABITS
        if getattr(options, name) == getattr(unset, name) != getattr(earlier, name)
    }
    matched = [column for column, role in options.match if role != model.recipe.by]  # groups are words
    return replace(
        options,
        **habits,
        remembered=(*options.remembered, *habits),
        variables=(*model.layout.names, *matched),
        image_shape=model.layout.image_shape,
        features="content" if model.layout.kind == Kind.PHOTOGRAPHS else "pixels",
        below_limit=training.below_limit,
        whole_percent=training.whole_percent,
    )


def with_codes_and_time(
    model: Model, missing: Iterable[float | str], time: str, day_first: bool | None = None
) -> Model:
    """The model for samples that have further missing codes, or their times in another column or form."""
    recipe = model.recipe if day_first is None else replace(model.recipe, day_first=day_first)
    codes = dict.fromkeys((*recipe.missing, *map(missing_code, missing)))
    return model.with_recipe(replace(recipe, missing=tuple(codes), time=time or recipe.time))


def check_time(run: Run, time: str) -> None:
    """New samples may lack the model's column of times, but not one that was asked for."""
    if time:
        timeline_of(run.dataset, run.recipe)


class Piece(NamedTuple):
    """Rows that are judged together."""

    table: Table
    batches: tuple[Table, ...]  # the same rows, as they came


class MissingColumns(InputError):
    def __init__(self, words: str, missing: list[str], spare: list[str]) -> None:
        super().__init__(words)
        self.missing = missing
        self.spare = spare


def score(model: Model, table: Table, progress: Callback | None = None, label: Names = None) -> Run:
    """The verdicts on one batch of new samples."""
    return with_series_notes(next(score_pieces(model, [Piece(table, (table,))], progress, label)))


def with_series_notes(run: Run, whole: Run | None = None) -> Run:
    """With the notes that need all the samples. `whole` stands for them, if the run is but a piece."""
    return run.amended(notes=(*notes_on(whole or run, needs_all_rows=True), *run.notes))


def score_pieces(
    model: Model, pieces: Iterable[Piece | Table], progress: Callback | None = None, label: Names = None
) -> Iterator[Run]:
    """One run for each piece of the input. Its notes cover the pieces so far.

    A model that follows time raises `OutOfOrder` at a piece that goes back before the end of the last.
    """
    training = model.saved_training()
    reporter = Reporter(progress)
    gaps = MissingTally(model.layout.names)
    found: list[Note] = []
    followers = [Follower(part) for part in model.parts if model.method.follows_time]
    first = None
    seen = 0
    reporter.stage("Judging the new samples")
    for piece in pieces:
        table, batches = piece if isinstance(piece, Piece) else Piece(piece, (piece,))
        check_unnamed(table, model)
        dataset = Dataset(with_variables(table, model.layout.names), model.layout.names)
        first = first or _labelled(dataset, column_names(label), training.label_columns, model.recipe.by)
        run = _judged(model, dataset.labelled_by(first.label_columns), batches, followers, gaps, reporter)
        run = run.amended(batches=batches, offset=seen)
        for note in (*notes_on(run, needs_all_rows=False), *run.notes):
            if not _is_said(note, found):
                found.append(note)
        seen += len(run)
        others = [*dataset.table.notes, *unit_notes(table, training.units), *gaps.notes(), *training.notes]
        yield run.amended(notes=(*found, *map(Note, others)))


def _judged(
    model: Model,
    dataset: Dataset,
    batches: tuple[Table, ...],
    followers: list[Follower],
    gaps: MissingTally,
    progress: Reporter,
) -> Run:
    values = model.recipe.overlay(dataset.variables).over(dataset.values)
    stated, notes = stated_groups(dataset, model) if model.groups else (np.full(len(dataset), UNSTATED), [])
    placements = []
    for code, part in enumerate(model.parts):
        X = part.preparation.apply(values)
        usable = is_usable(X)
        rows = np.flatnonzero(usable)
        if followers:
            stops = list(accumulate(map(len, batches)))
            line = timeline_for(dataset, model)
            placements.append(followers[code].placed(X, rows, line, stated, stops, progress))
        else:
            placed = place(part, X if usable.all() else X[rows], progress)
            placements.append(Placement.joined(len(X), [(rows, placed)]))
    if model.groups:
        run = merged(dataset, model, placements, stated, rows[:0]).amended(notes=tuple(map(Note, notes)))
    else:
        run = Run(dataset=dataset, model=model, placement=placements[0], fitted_rows=rows[:0])
    gaps.add(dataset, X, run.placement.filled_rows, usable)
    return with_appearance(run, progress)


def _is_said(note: Note, earlier: list[Note]) -> bool:
    """A long input must not draw a note from each of its pieces."""
    alike = [each for each in earlier if (each.kind, each.column) == (note.kind, note.column)]
    return note in alike or len(alike) >= (1 if note.column else MOST_REPEATS)


def check_unnamed(table: Table, model: Model) -> None:
    """Columns without a header are known only by their places, so one more or fewer could shift them all."""
    expected = model.saved_training().unnamed
    if not expected:
        return
    found = []
    for name in (name for name in table.columns if not given_name(name)):
        cells = [cell for row in range(min(len(table), 20)) if (cell := table.cell(row, name))]
        if any(map(is_number, cells)) or (not cells and name in expected):
            found.append(name)
    if found and tuple(found) not in (expected, model.layout.names):
        raise InputError(
            f"{table.name} has no header, and its {counted(len(found), 'column')} of numbers do not stand "
            f"where the training's {len(expected)} did. Give it the same columns, "
            f"or drop some{flag('--drop')}."
        )


def with_variables(table: Table, names: tuple[str, ...]) -> Table:
    """The table, with its columns under the names that the model knows them by."""
    table = _matched(table)
    if absent := [name for name in names if name not in table.positions]:
        table = with_numbers(table, _as_text_only(table, absent))
    if absent := [name for name in absent if name not in table.positions]:
        theirs = {spelling(name): name for name in table.numeric}
        if missing := [name for name in absent if spelling(name) not in theirs]:
            known = set(map(spelling, names))
            spare = [name for name in table.columns if spelling(name) not in known]
            raise MissingColumns(_what_is_missing(table, missing, names), missing, spare)
        return table.renamed({theirs[spelling(name)]: name for name in absent})
    return table


def _as_text_only(table: Table, names: list[str]) -> list[str]:
    """The samples may have been read for another model, which had no use for these variables."""
    wanted = set(map(spelling, names))
    return [name for name in table.text if name not in table.positions and spelling(name) in wanted]


def _matched(table: Table) -> Table:
    pairs = table.origin.options.match
    names = {column: variable for column, variable in pairs if table.has(column) and not table.has(variable)}
    if not names:
        return table
    note = f"Columns were matched by hand: {listed(f'{old} as {new}' for old, new in names.items())}."
    return replace(table.renamed(names), notes=(*table.notes, note))


def _what_is_missing(table: Table, missing: list[str], names: tuple[str, ...]) -> str:
    words = (
        f"{table.name} lacks {counted(len(missing), 'numeric column')} "
        f"that the model needs: {listed(missing)}."
    )
    spare = {name.casefold(): name for name in sorted(set(table.columns).difference(names))[:1000]}
    if len(missing) == len(names):
        return " ".join((words, "Check its header, and whether its samples are in rows.", *table.notes[:1]))
    close = get_close_matches(missing[0].casefold(), spare, 1)
    return f"{words} If {spare[close[0]]!r} is the same, rename it." if close else words


def _labelled(dataset: Dataset, chosen: tuple[str, ...], usual: tuple[str, ...], by: str) -> Dataset:
    """In a batch of one every column is distinct, so only ids and words can be its label."""
    table = dataset.table
    for name in chosen:
        if name in dataset.variables:
            raise InputError(f"Column {name!r} is a variable of the model, so it cannot be the label.")
    if chosen or (usual and set(usual) <= set(dataset.metadata)):
        return dataset.with_role(chosen or usual, Role.LABEL)
    names = tuple(
        name
        for name in dataset.metadata
        if name != by
        and (is_named_like_id(name) or (name in table.text and not is_number(table.cell(0, name) or "0")))
    )
    return replace(dataset, label=Dataset.of(replace(table, columns=names)).label)


def unit_notes(table: Table, units: dict[str, str]) -> list[str]:
    changed = [
        f"{name} ({unit}, not {units[name]})"
        for name, unit in table.units.items()
        if units.get(name, unit) != unit
    ]
    return (
        [f"The units differ from the model's, and were not converted: {listed(changed)}."] if changed else []
    )
