"""Everything that a user has open. It is frozen, so that undoing is going back to an earlier one."""

from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.data.dataset import Dataset
from robustlens.data.edits import Edit, by_cell
from robustlens.data.table import Table, table_of
from robustlens.recipe import Recipe
from robustlens.results.decision import Decision
from robustlens.results.model import Model
from robustlens.results.naming import description, differences
from robustlens.results.run import Run
from robustlens.results.suggestion import TEXTBOOK, Suggestion
from robustlens.wording import counted, listed


@dataclass(frozen=True, eq=False, kw_only=True)
class Session:
    """The user's work on the data is the session's own, whichever run is on show.

    That is the roles in `dataset`, and the edits and missing codes in `recipe`. A run only records
    those that it was made with.
    """

    dataset: Dataset
    recipe: Recipe = field(default_factory=Recipe)  # the settings of the next run
    runs: tuple[Run, ...] = ()
    run: Run | None = None  # the one on show
    rival: Run | None = None  # the one to compare it with
    suggestion: Suggestion | None = None  # the last that was made for these data
    decisions: tuple[Decision, ...] = ()  # also those that were undone, so that none is taken twice
    model: Model | None = None  # a saved one, if the session only checks new samples against it
    batches: tuple[Table, ...] = ()  # new samples, as they came
    aliases: dict[str, str] = field(default_factory=dict)  # other names that they have for the variables
    hide_excluded: bool = False
    peeling: int = 0  # how many exclusions in a row held no clear outlier

    @property
    def is_out_of_date(self) -> bool:
        return self.run is not None and not _made_from(self.run, self.dataset, self.recipe)

    @property
    def has_other_settings(self) -> bool:
        """Whether the next run differs from the one on show in more than the work on the data."""
        return self.run is not None and _settings(self.run.recipe) != _settings(self.recipe)

    def lack(self, run: Run) -> str:
        """What a run lacks of the work on the data, as "before 3 edits". Empty if it lacks nothing."""
        if not run.is_fit:
            return ""
        changes = []
        if newer := set(by_cell(self.recipe.edits).values()) - set(by_cell(run.recipe.edits).values()):
            changes.append(counted(len(newer), "edit"))
        if reverted := self.reverted_edits(run):
            changes.append(f"the reverting of {counted(len(reverted), 'cell')}")
        if set(run.recipe.missing) != set(self.recipe.missing):
            changes.append("a change of missing codes")
        if _roles(run.dataset) != _roles(self.dataset):
            changes.append("a change of column roles")
        return f"before {listed(changes)}" if changes else ""

    def reverted_edits(self, run: Run) -> tuple[Edit, ...]:
        """A run's edits of cells that now have none. A project of format 2 may hold edits only there."""
        edited = by_cell(self.recipe.edits)
        return tuple(edit for cell, edit in by_cell(run.recipe.edits).items() if cell not in edited)

    def with_cells_of(self, recipe: Recipe) -> "Session":
        """With the edits and the missing codes of that recipe."""
        return replace(self, recipe=replace(self.recipe, edits=recipe.edits, missing=recipe.missing))

    def with_settings_of(self, run: Run) -> "Session":
        """The settings that made a run, for the data as they are now."""
        return replace(self, recipe=run.recipe).with_cells_of(self.recipe)

    @staticmethod
    def checking(model: Model) -> "Session":
        names = model.layout.names
        nothing = replace(
            table_of(np.zeros((0, len(names))), names), name=f"Model of {model.saved_training().name}"
        )
        return Session(dataset=Dataset(nothing, names), recipe=model.recipe, model=model)

    @property
    def saved_model(self) -> Model | None:
        """Also that of a session that was made from its verdicts alone, as in format 1."""
        return self.model or (self.run.model if self.run and not self.run.is_fit else None)

    @property
    def new_tables(self) -> tuple[Table, ...]:
        """The earlier name of `batches`."""
        return self.batches

    @property
    def inputs(self) -> list[Path]:
        """The files and folders that the data came from."""
        return [Path(path) for table in (self.dataset.table, *self.batches) for path in table.origin.sources]

    def with_decision(self, decision: Decision) -> "Session":
        """From then on it is part of the work on the data, which other settings leave alone."""
        return replace(
            self,
            dataset=decision.dataset(self.dataset),
            recipe=decision.recipe(self.recipe),
            decisions=(*self.decisions, decision),
        )

    @property
    def decisions_in_force(self) -> list[Decision]:
        return [rest for each in self.decisions if (rest := each.in_force(self.dataset, self.recipe))]

    @property
    def decided_columns(self) -> set[str]:
        return {name for decision in self.decisions for name in decision.metadata}

    @property
    def decided_codes(self) -> set[float]:
        return {code for decision in self.decisions for code in decision.missing}

    def has_weighed(self, decision: Decision) -> bool:
        """Whether all of it was decided before. If it has been undone since, that is the user's answer."""
        if decision.label:
            return any(earlier.label for earlier in self.decisions)
        return decision.without(self.decided_columns, self.decided_codes) is None

    @property
    def is_suggested(self) -> bool:
        """Whether the next run has the settings that were last suggested."""
        return bool(self.suggestion and self.follows(self.suggestion))

    def follows(self, suggestion: Suggestion) -> bool:
        """Whether the next run has those settings."""
        changed = self.with_settings(suggestion)
        return (changed.recipe, changed.dataset.variables) == (self.recipe, self.dataset.variables)

    @property
    def unsuggested_dataset(self) -> Dataset:
        return (self.suggestion or TEXTBOOK).withdrawn(self.dataset)

    @property
    def unsuggested_recipe(self) -> Recipe:
        """Without the method that a suggestion chose."""
        if self.suggestion and self.suggestion.method == self.recipe.method:
            return self.recipe.with_method(Recipe().method)
        return self.recipe

    @property
    def chosen_method(self) -> str:
        """The user's own. Empty if the method is the default, or was suggested."""
        method = self.unsuggested_recipe.method
        return "" if method == Recipe().method else method

    def with_settings(self, suggestion: Suggestion) -> "Session":
        """A suggestion's settings, in place of those of the last one."""
        return replace(
            self,
            dataset=suggestion.dataset(self.unsuggested_dataset),
            recipe=suggestion.recipe(self.unsuggested_recipe),
            suggestion=self.suggestion if suggestion is TEXTBOOK else suggestion,
        )

    def with_run(self, run: Run) -> "Session":
        """Show a new run. If only cells have changed since the one on show, it takes that one's place."""
        if self.run and _differs_in_cells_alone(self.run, run):
            return self.with_update(run)
        session, run = self._holding(run)
        return replace(session._showing(run), batches=self.batches or (run.new or run).batches)

    def with_update(self, run: Run) -> "Session":
        """A refit in place of the run on show, under its name."""
        assert self.run
        # An automatic k may have changed.
        name = self.run.name.replace(f". {description(self.run)}", f". {description(run)}", 1)
        return self.with_amended(self.run, run.amended(name=name))

    def with_rival(self, run: Run) -> "Session":
        session, run = self._holding(run)
        return replace(session, rival=run if run is not self.run else self.rival)

    def restored(self, run: Run) -> "Session":
        """Show an earlier run, with the settings that made it. The work on the data stays."""
        if run.dataset.table is not self.dataset.table:  # other samples, to which that work does not apply
            return replace(self._showing(run), dataset=run.dataset, recipe=run.recipe)
        return self._showing(run).with_settings_of(run)

    def without(self, run: Run) -> "Session":
        runs = tuple(each for each in self.runs if each is not run)
        session = self if run is not self.run or not runs else self.restored(runs[-1])
        return replace(
            session,
            runs=runs,
            run=session.run if runs else None,
            rival=None if session.rival is run else session.rival,
        )

    def with_amended(self, old: Run, new: Run) -> "Session":
        runs = tuple(new if each is old else each for each in self.runs)
        return replace(
            self,
            runs=runs,
            run=new if self.run is old else self.run,
            rival=new if self.rival is old else self.rival,
        )

    def _holding(self, run: Run) -> tuple["Session", Run]:
        """Equal settings give an equal result, so an earlier twin stands in for a new run."""
        if twin := next(
            (old for old in self.runs if old.is_fit and _made_from(old, run.dataset, run.recipe)), None
        ):
            if twin.new or not run.new:
                return self, twin
            return self.with_amended(twin, judged := twin.amended(new=run.new)), judged
        stem = description(run)
        if self.runs:
            stem = ", ".join([stem, *differences(run, self.runs[0])])
        taken = {old.name for old in self.runs}
        number = len(self.runs) + 1
        while f"{number}. {stem}" in taken:
            number += 1
        run = run.amended(name=f"{number}. {stem}")
        return replace(self, runs=(*self.runs, run)), run

    def _showing(self, run: Run) -> "Session":
        """The run that was on show becomes the one to compare with."""
        return self if run is self.run else replace(self, run=run, rival=self.run)


@dataclass(frozen=True, eq=False)
class Project:
    session: Session
    selection: Array  # rows of the run on show, then of its batch


def _made_from(run: Run, dataset: Dataset, recipe: Recipe) -> bool:
    same_values = run.dataset.table is dataset.table
    return same_values and run.recipe == recipe and _roles(run.dataset) == _roles(dataset)


def _differs_in_cells_alone(old: Run, new: Run) -> bool:
    if not (old.is_fit and new.is_fit) or old.recipe == new.recipe:
        return False
    return _made_from(
        old, new.dataset, replace(new.recipe, edits=old.recipe.edits, missing=old.recipe.missing)
    )


def _roles(dataset: Dataset) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return dataset.variables, dataset.label_columns


def _settings(recipe: Recipe) -> Recipe:
    return replace(recipe, edits=(), missing=())
