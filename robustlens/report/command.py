"""The command that repeats a run."""

import shlex
from collections import Counter
from itertools import groupby
from typing import Any

from algorithms.params import declared, spelled
from robustlens.data.dataset import Dataset
from robustlens.data.source import Origin
from robustlens.data.table import as_text
from robustlens.examples import EXAMPLES
from robustlens.recipe import Recipe
from robustlens.results.run import Run

PASTED_FILE, EDITS_FILE, MODEL_FILE = "pasted.tsv", "edits.csv", "model.rlmodel"
MOST_EXCLUDED_BY_LABEL = 20


def commands_for(run: Run) -> list[str]:
    """With new samples after a fit, a second command judges them."""
    if not (run.is_fit and run.batch):
        return [command_for(run)]
    return [f"{command_for(run)} --export {MODEL_FILE}", command_for(run.batch, "new-results")]


def command_for(run: Run, out: str = "results") -> str:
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
        origins = [batch.origin for part in (run, run.batch) if part for batch in part.batches] or [origin]
        model = _path(run.model.file.path) if run.model.file else MODEL_FILE
        paths = [word for each in origins for word in _paths(each)]
        words = ["score", model, *paths, *_reading(origins[0], "below_limit")]
    return shlex.join(["robustlens", *words, "--out", out])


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
    named += [("drop", name) for name in options.drop]
    words = [word for name, value in named if value for word in _option(name, value)]
    words += ["--lines", *map(str, options.lines)] if options.lines else []
    return [*words, *_changed(options, type(options)(), *skipped)]


def _roles(dataset: Dataset) -> list[str]:
    usual = Dataset.of(dataset.table)
    changed = [name for name in dataset.table.columns if dataset.role(name) is not usual.role(name)]
    flags = {"variable": "variable", "label": "label", "metadata": "ignore"}
    return [word for name in changed for word in _option(flags[dataset.role(name)], name)]


def _settings(recipe: Recipe, start: Recipe) -> list[str]:
    words = _changed(recipe, start)
    if recipe.first or recipe.last:
        words += ["--range", recipe.first, recipe.last]
    words += [word for ends in recipe.cuts for word in ("--cut", *ends)]
    words += [word for step in recipe.steps for word in _option("transform", step)]
    words += [word for code in recipe.missing for word in _option("missing", as_text(code))]
    if recipe.edits:
        words += _option("edits", EDITS_FILE)
    if recipe.time:
        words += _option("time", recipe.time)
    if recipe.day_first is not None:
        words.append("--day-first" if recipe.day_first else "--month-first")
    if recipe.by:
        words += _option("by", recipe.by)
    words += _option("method", recipe.method)
    inherited = start.with_method(recipe.method).estimator().get_params()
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


def _exclusions(run: Run) -> list[str]:
    rows, dataset = sorted(run.recipe.excluded), run.dataset
    if 0 < len(rows) <= MOST_EXCLUDED_BY_LABEL:
        uses = Counter(dataset.labels.tolist())
        if all(uses[label] == 1 and label.isprintable() for label in map(dataset.label_of, rows)):
            return [word for row in rows for word in _option("exclude", dataset.label_of(row))]
    stretches = (
        [row + 1 for _, row in group] for _, group in groupby(enumerate(rows), lambda pair: pair[1] - pair[0])
    )
    spans = [f"{each[0]}-{each[-1]}" if len(each) > 1 else str(each[0]) for each in stretches]
    return _option("exclude-row", ",".join(spans)) if spans else []
