"""The command that repeats a run."""

from collections import Counter
from itertools import groupby
from typing import Any

from algorithms.params import declared, spelled
from robustlens.data.dataset import Dataset, Role
from robustlens.data.source import Origin
from robustlens.data.table import as_text
from robustlens.examples import EXAMPLES
from robustlens.recipe import Recipe
from robustlens.report.shells import SHELL
from robustlens.results.run import Run
from robustlens.results.timeline import timeline

PASTED_FILE = "pasted.tsv"
EDITS_FILE = "edits.csv"
MODEL_FILE = "model.rlmodel"
EXCLUSIONS_FILE = "exclusions.csv"
MOST_EXCLUDED_BY_LABEL = 20
MOST_SPANS = 200  # a command's length is limited, on Windows to as few as 8,191 characters


def commands_for(run: Run) -> list[list[str]]:
    """With new samples after a fit, a second command judges them."""
    if not (run.is_fit and run.new):
        return [_words(run)]
    return [[*_words(run), "--export", MODEL_FILE], _words(run.new, "new-results")]


def command_for(run: Run) -> str:
    return SHELL.line(_words(run))


def _words(run: Run, out: str = "results") -> list[str]:
    origin = run.dataset.table.origin
    if run.is_fit:
        start = EXAMPLES[origin.example].recipe if origin.example in EXAMPLES else Recipe()
        words = [
            "fit",
            *_source(origin),
            *_roles(run.dataset),
            *_settings(run.recipe, start),
            *_exclusions(run),
        ]
        if run.stability is not None:
            words.append("--stability")
    else:
        origins = [batch.origin for each in (run, run.new) if each for batch in each.batches] or [origin]
        model = _path(run.model.file.path) if run.model.file else MODEL_FILE
        paths = [word for each in origins for word in _paths(each)]
        words = ["score", model, *paths, *_reading(origins[0], "below_limit", "features")]
        matches = dict.fromkeys(pair for each in origins for pair in each.options.match)
        words += [word for pair in matches for word in ("--match", *pair)]
        words += [*_codes(run.recipe), *_date_order(run.recipe)]
        if (line := timeline(run)) and line.column == run.recipe.time:
            words += _option("time", line.column)
    return ["robustlens", *words, "--out", out]


def _option(name: str, value: object) -> list[str]:
    flag = f"--{name.replace('_', '-')}"
    if value is True:
        return [flag]
    return [f"{flag}={value}"] if str(value).startswith("-") else [flag, str(value)]


def _changed(settings: Any, start: Any, *skipped: str) -> list[str]:
    names = (name for name in declared(settings) if name not in skipped)
    return [
        word
        for name in names
        if (value := getattr(settings, name)) != getattr(start, name)
        for word in _option(name, value)
    ]


def _source(origin: Origin) -> list[str]:
    return _option("example", origin.example) if origin.example else [*_paths(origin), *_reading(origin)]


def _paths(origin: Origin) -> list[str]:
    return [_path(path) for path in origin.paths or (PASTED_FILE,)]


def _path(path: str) -> str:
    return f"./{path}" if path.startswith("-") else path


def _reading(origin: Origin, *skipped: str) -> list[str]:
    options = origin.options
    named = [("sheet", options.sheet), ("value_column", options.value_column)]
    named += [("weights", options.weights)]
    named += [("drop", name) for name in options.drop]
    words = [word for name, value in named if value for word in _option(name, value)]
    words += ["--lines", *map(str, options.lines)] if options.lines else []
    return [*words, *_changed(options, type(options)(), *skipped)]


def _roles(dataset: Dataset) -> list[str]:
    usual = Dataset.of(dataset.table)
    changed = [name for name in dataset.table.columns if dataset.role(name) is not usual.role(name)]
    flags = {Role.VARIABLE: "variable", Role.METADATA: "ignore"}
    options = [(flags[role], name) for name in changed if (role := dataset.role(name)) in flags]
    if dataset.label_columns != usual.label_columns:
        options += [("label", name) for name in dataset.label_columns]
    return [word for option in options for word in _option(*option)]


def _codes(recipe: Recipe) -> list[str]:
    return [word for code in recipe.missing for word in _option("missing", as_text(code))]


def _date_order(recipe: Recipe) -> list[str]:
    if recipe.day_first is None:
        return []
    return ["--day-first" if recipe.day_first else "--month-first"]


def _settings(recipe: Recipe, start: Recipe) -> list[str]:
    words = _changed(recipe, start)
    if recipe.first or recipe.last:
        words += ["--range", recipe.first, recipe.last]
    words += [word for ends in recipe.cuts for word in ("--cut", *ends)]
    words += [word for step in recipe.steps for word in _option("transform", step)]
    words += _codes(recipe)
    if recipe.edits:
        words += _option("edits", EDITS_FILE)
    if recipe.time:
        words += _option("time", recipe.time)
    words += _date_order(recipe)
    if recipe.by:
        words += _option("by", recipe.by)
        for group, k in recipe.group_components.items():
            words += _option("group-components", f"{group}={k}")
    words += _option("method", recipe.method)
    start = start.with_method(recipe.method)
    if recipe.classes:
        words += _option("classes", recipe.classes)
        start = start.with_classes(recipe.classes)
    inherited = start.estimator().get_params()
    for name, value in recipe.estimator().get_params().items():
        if name == "random_state":
            words += _option("seed", value)
        elif value != inherited[name]:
            words += (
                ["-k", spelled(value)]
                if name == "n_components"
                else _option("set", f"{name}={spelled(value)}")
            )
    return words


def needs_exclusions_file(run: Run) -> bool:
    return run.is_fit and len(spans_of(sorted(run.recipe.excluded))) > MOST_SPANS


def _exclusions(run: Run) -> list[str]:
    rows = sorted(run.recipe.excluded)
    dataset = run.dataset
    if 0 < len(rows) <= MOST_EXCLUDED_BY_LABEL:
        uses = Counter(dataset.labels.tolist())
        # PowerShell 5 drops the double quotes within a word.
        labels = map(dataset.label_of, rows)
        if all(uses[label] == 1 and label.isprintable() and '"' not in label for label in labels):
            return [word for row in rows for word in _option("exclude", dataset.label_of(row))]
    spans = spans_of(rows)
    if len(spans) > MOST_SPANS:
        return _option("exclusions", EXCLUSIONS_FILE)
    return _option("exclude-row", ",".join(spans)) if spans else []


def spans_of(rows: list[int]) -> list[str]:
    """Sorted rows, counted from 1, as in "3" and "7-9"."""
    stretches = (
        [row + 1 for _, row in group] for _, group in groupby(enumerate(rows), lambda pair: pair[1] - pair[0])
    )
    return [f"{each[0]}-{each[-1]}" if len(each) > 1 else str(each[0]) for each in stretches]
