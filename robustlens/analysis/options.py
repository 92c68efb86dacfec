"""The options of `fit`, as the command and Python both take them, and the run that they lead to."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from numbers import Integral
from os import fspath
from pathlib import Path
from typing import Any

from algorithms import InputError
from algorithms.params import declared
from algorithms.progress import Callback
from algorithms.registry import OFFERED
from robustlens.analysis.fitting import execute
from robustlens.analysis.stability import with_stability
from robustlens.analysis.suggesting import decided, suggest
from robustlens.checks.trust import once_suggested
from robustlens.data.dataset import Dataset, Names, Role, column_names
from robustlens.data.source import ReadOptions
from robustlens.examples import EXAMPLES
from robustlens.readers.edits import missing_code, read_edits, read_exclusions
from robustlens.readers.reading import NO_PHOTOGRAPHS
from robustlens.recipe import LOOSE_SETTINGS, Recipe
from robustlens.results.decision import note_of
from robustlens.results.notes import Note
from robustlens.results.run import Run
from robustlens.results.session import Session
from robustlens.results.suggestion import Suggestion
from robustlens.steps import Step
from robustlens.wording import flag, listed

READING = ("sheet", "lines", "drop", "value_column", "match", "weights", *declared(ReadOptions))
SETTINGS = (*declared(Recipe), *LOOSE_SETTINGS)


@dataclass(frozen=True, kw_only=True)
class FitOptions:
    """What was given. All else keeps its default, or the value that an example comes with."""

    example: str = ""
    label: Names = None
    by: str = ""
    classes: str = ""
    group_components: Sequence[str] = ()  # each as GROUP=K
    time: str = ""
    day_first: bool | None = None
    missing: Sequence[float | str] = ()
    edits: Any = None  # the path of a table of corrections
    ignore: Sequence[str] = ()
    variable: Sequence[str] = ()
    range: Sequence[str] = ()
    cut: Sequence[Sequence[str]] = ()
    transform: Sequence[str | Step] = ()
    method: str = ""
    exclude: Sequence[str] = ()
    exclude_row: Sequence[tuple[int, int]] = ()  # spans of rows, from 1, with both ends
    exclusions: Any = None  # the path of a table of rows and reasons
    stability: bool = False
    suggested: bool = False
    reading: ReadOptions = field(default_factory=ReadOptions)
    settings: Mapping[str, Any] = field(default_factory=dict)  # of the recipe
    parameters: Mapping[str, Any] = field(default_factory=dict)  # of the method

    @staticmethod
    def of(given: Mapping[str, Any], parameters: Mapping[str, Any]) -> "FitOptions":
        """`given` holds options by their names, with None for those left out."""
        given = {name: value for name, value in given.items() if value is not None}
        return FitOptions(
            **{name: given[name] for name in OWN if name in given},
            reading=read_options(given),
            settings={name: given[name] for name in SETTINGS if name in given},
            parameters=parameters,
        )

    def __post_init__(self) -> None:
        for what, name, known in (("example", self.example, EXAMPLES), ("method", self.method, OFFERED)):
            if name and name not in known:
                raise InputError(f"There is no {what} {name!r}. Choose from {', '.join(known)}.")
        if self.example and self.reading.features == "content":
            raise InputError(NO_PHOTOGRAPHS)
        self.recipe()  # so that a wrong option is refused before a long read

    def run(self, dataset: Dataset, progress: Callback | None = None) -> Run:
        dataset = dataset.with_role(self.variable, Role.VARIABLE).with_role(self.ignore, Role.METADATA)
        named = filter(None, (self.by, self.time, self.classes))
        dataset = dataset.with_role(
            [name for name in named if name not in dataset.label_columns], Role.METADATA
        )
        dataset = dataset.with_role(column_names(self.label), Role.LABEL)
        recipe = self.recipe()
        if self.edits:
            recipe = replace(recipe, edits=read_edits(Path(self.edits), dataset))
        if self.suggested:
            run = self._suggested_run(dataset, recipe, progress)
        else:
            excluded = self._excluded(dataset) | self._listed(dataset)
            run = execute(dataset, replace(recipe, excluded=excluded), progress)
        run = run.amended(notes=(*map(Note, self._without_effect(recipe)), *run.notes))
        return with_stability(run, progress) if self.stability else run

    def _suggested_run(self, dataset: Dataset, recipe: Recipe, progress: Callback | None) -> Run:
        session = decided(Session(dataset=dataset, recipe=recipe), given=(*self.variable, *self.ignore))
        # Only now are the labels known. A number, though, stays the label that it is without a suggestion.
        named = dataset if all(label.isdecimal() for label in map(str, self.exclude)) else session.dataset
        recipe = replace(session.recipe, excluded=self._excluded(named) | self._listed(session.dataset))
        suggestion = suggest(session.dataset, recipe, progress)
        suggestion = suggestion.yielding_to(self._chosen_method(suggestion))
        dataset = suggestion.dataset(session.dataset).with_role(self.variable, Role.VARIABLE)
        of_data = {name: getattr(recipe, name) for name in ("excluded", "edits", "missing", "time")}
        run = execute(dataset, replace(self.recipe(suggestion), **of_data), progress)
        note = note_of(session.decisions, suggestion.reason)
        return run.amended(notes=(*map(once_suggested, run.notes), note))

    def _chosen_method(self, suggestion: Suggestion) -> str:
        """A parameter that the suggested method lacks is a choice of the usual one."""
        if suggestion.method and self.parameters.keys() - declared(OFFERED[suggestion.method]).keys():
            return self.recipe().method
        return self.method

    def with_typed(self, assignments: Sequence[str], **typed: str | None) -> "FitOptions":
        """With more parameters of the method, given as text."""
        key = self.recipe().method
        parsed = parsed_settings(key, OFFERED[key], assignments, **typed)
        return replace(self, parameters={**self.parameters, **parsed})

    def recipe(self, suggestion: Suggestion | None = None) -> Recipe:
        start = EXAMPLES[self.example].recipe if self.example else Recipe()
        start = suggestion.recipe(start) if suggestion else start
        changes = dict(self.settings)
        if self.range:
            changes["first"], changes["last"] = self.range
        if self.cut:
            if any(len(ends) != 2 for ends in self.cut):
                raise InputError("A band to cut out needs two ends, its first and its last.")
            changes["cuts"] = tuple(map(tuple, self.cut))
        changes |= {name: column for name in ("by", "time") if (column := getattr(self, name))}
        if self.day_first is not None:
            changes["day_first"] = self.day_first
        if self.missing:
            changes["missing"] = tuple(map(missing_code, self.missing))
        if self.transform:
            changes["transforms"] = self.transform
        recipe = replace(start.with_method(self.method or start.method), **changes)
        known = declared(OFFERED[recipe.method])
        for name, value in self.parameters.items():
            if name not in known:
                close = get_close_matches(name, [*known, *OPTIONS], 1, cutoff=0.7)
                advice = f"Did you mean {close[0]!r}?" if close else f"It has {', '.join(known)}."
                raise InputError(f"{recipe.method} has no parameter {name!r}. {advice}")
            known[name].check(name, value)
        recipe = recipe.with_parameters(**self.parameters)
        if self.classes:
            if self.parameters.get("graph") == "neighbours":
                raise InputError("Give either a column of classes or graph=neighbours, not both.")
            recipe = recipe.with_classes(self.classes)
        return replace(recipe, group_components=dict(map(_group_and_k, self.group_components)))

    def _excluded(self, dataset: Dataset) -> dict[int, str]:
        wanted = set(self.exclude)
        rows = [row for row, label in enumerate(dataset.labels) if label in wanted] if wanted else []
        if unknown := wanted.difference(dataset.label_of(row) for row in rows):
            raise InputError(
                f"No sample has the label {listed(map(repr, sorted(unknown)))}, so it cannot be excluded."
            )
        for first, last in self.exclude_row:
            if first < 1 or last > len(dataset):
                absent = first if first < 1 else last
                raise InputError(f"There is no row {absent} to exclude. The data have {len(dataset):,}.")
            rows += range(first - 1, last)
        return dict.fromkeys(rows, "")

    def _listed(self, dataset: Dataset) -> dict[int, str]:
        return read_exclusions(Path(self.exclusions), dataset) if self.exclusions else {}

    def _without_effect(self, recipe: Recipe) -> Iterator[str]:
        loose = [name for name in LOOSE_SETTINGS if name in self.settings]
        if loose and all(step.key != "savgol" for step in recipe.steps):
            yield f"There is no step savgol{flag('--transform savgol')}, so {listed(loose)} had no effect."
        if recipe.group_components and not recipe.by:
            yield f"There are no groups{flag('--by')}, so their numbers of components had no effect."


OWN = tuple(f.name for f in fields(FitOptions) if f.name not in ("reading", "settings", "parameters"))
OPTIONS = (*OWN, *READING, *SETTINGS)


def _group_and_k(text: str) -> tuple[str, int]:
    group, _, k = text.rpartition("=")
    if not (group and k.isdecimal() and int(k) > 0):
        raise InputError(f"A group's components are given as GROUP=K, not as {text!r}.")
    return group, int(k)


def read_options(given: Mapping[str, Any]) -> ReadOptions:
    options = {name: given[name] for name in READING if given.get(name) is not None}
    drop = options.pop("drop", ())
    lines = options.pop("lines", None)
    if lines is not None:
        match lines:
            case (Integral() as first, Integral() as last) if 1 <= int(first) <= int(last or first):
                options["lines"] = int(first), int(last)
            case _:
                raise InputError(f"lines must be a first and a last line, counted from 1, not {lines!r}.")
    options["match"] = tuple(dict(options.get("match", ())).items())
    options["weights"] = fspath(options.get("weights", ""))
    options["value_column"] = str(options.get("value_column", ""))
    return ReadOptions(**options, drop=tuple(map(str, [drop] if isinstance(drop, str | int) else drop)))


def row_spans(text: str) -> list[tuple[int, int]]:
    try:
        ends = [sorted(map(int, span.split("-", 1))) for span in text.split(",")]
    except ValueError:
        raise InputError(f"{text!r} is no list of rows such as 3,7-9") from None
    return [(each[0], each[-1]) for each in ends]


def parsed_settings(key: str, owner: type, assignments: Sequence[str], **typed: str | None) -> dict[str, Any]:
    """The values of `--set NAME=VALUE`, and of other options that were `typed` for the same owner."""
    known = declared(owner)
    for assignment in assignments:
        name, equals, typed[name] = assignment.partition("=")
        if not equals:
            raise InputError(f"--set takes NAME=VALUE, not {assignment!r}.")
        if name not in known:
            raise InputError(f"{key} has no parameter {name!r}. It has {', '.join(known)}.")
    return {name: known[name].parse(name, text) for name, text in typed.items() if text is not None}
