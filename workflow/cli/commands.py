"""What each command does. Each returns the text to print."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from tqdm import tqdm

from algorithms import METHODS, InputError
from algorithms.params import declared
from algorithms.progress import Callback, Progress
from workflow.dataset import Dataset, Role
from workflow.examples import EXAMPLES, load_example
from workflow.execute import execute
from workflow.origin import ReadOptions
from workflow.readers import read_table
from workflow.recipe import Recipe
from workflow.studies import STUDIES, Occlusion
from workflow.summary import headline
from workflow.variations import with_stability
from workflow.wording import listed
from workflow.writers.results import write_results
from workflow.writers.study import write_study


@contextmanager
def terminal_progress() -> Iterator[Callback]:
    with tqdm(leave=False, disable=not sys.stderr.isatty(), bar_format="{desc} {bar}") as bar:

        def show(report: Progress) -> None:
            bar.total = report.total or 1
            bar.set_description_str(report.stage, refresh=False)
            bar.n = report.step if report.total else 0
            bar.refresh()

        yield show


def fit(arguments: Namespace, progress: Callback) -> str:
    recipe = _recipe(arguments)
    if arguments.example:
        dataset = load_example(arguments.example)
    else:
        dataset = Dataset.of(read_table(arguments.path, _read_options(arguments), progress))
    dataset = _with_roles(dataset, arguments)
    run = execute(dataset, replace(recipe, excluded=_excluded(dataset, arguments)), progress)
    run = with_stability(run, progress) if arguments.stability else run
    write_results(run, arguments.out, progress)
    return "\n".join(
        [headline(run), *(f"Note: {note}" for note in run.warnings), f"Results are in {arguments.out}"]
    )


def _read_options(arguments: Namespace) -> ReadOptions:
    return ReadOptions(
        sheet=arguments.sheet, **{name: getattr(arguments, name) for name in declared(ReadOptions)}
    )


def _with_roles(dataset: Dataset, arguments: Namespace) -> Dataset:
    dataset = dataset.with_role(arguments.ignore, Role.METADATA)
    return dataset.with_role([arguments.label], Role.LABEL) if arguments.label else dataset


def _excluded(dataset: Dataset, arguments: Namespace) -> dict[int, str]:
    wanted = set(arguments.exclude)
    rows = [row for row, label in enumerate(dataset.labels) if label in wanted] if wanted else []
    if unknown := wanted.difference(dataset.label_of(row) for row in rows):
        raise InputError(
            f"No sample has the label {listed(map(repr, sorted(unknown)))}, so it cannot be excluded."
        )
    for number in arguments.exclude_row:
        if not 1 <= number <= len(dataset):
            raise InputError(f"There is no row {number} to exclude. The data have {len(dataset):,}.")
    return dict.fromkeys([*rows, *(number - 1 for number in arguments.exclude_row)], "")


def _recipe(arguments: Namespace) -> Recipe:
    recipe = EXAMPLES[arguments.example].recipe if arguments.example else Recipe()
    given = {name: value for name in declared(Recipe) if (value := getattr(arguments, name)) is not None}
    if arguments.range:
        given["first"], given["last"] = arguments.range
    transforms = tuple(arguments.transform or recipe.transforms)
    recipe = replace(recipe.with_method(arguments.method or recipe.method), transforms=transforms, **given)
    typed = {"n_components": arguments.k, "random_state": arguments.seed}
    return recipe.with_parameters(**_settings(recipe.method, METHODS[recipe.method], arguments.set, typed))


def _settings(key: str, owner: type, assignments: list[str], typed: dict[str, str | None]) -> dict[str, Any]:
    known = declared(owner)
    for assignment in assignments:
        name, equals, typed[name] = assignment.partition("=")
        if not equals:
            raise InputError(f"--set takes NAME=VALUE, not {assignment!r}.")
        if name not in known:
            raise InputError(f"{key} has no parameter {name!r}. It has {', '.join(known)}.")
    return {name: known[name].parse(name, text) for name, text in typed.items() if text is not None}


def study(arguments: Namespace, progress: Callback) -> str:
    kind, typed = STUDIES[arguments.study], {"seed": arguments.seed, "repeats": arguments.repeats}
    settings = _settings(arguments.study, kind, arguments.set, typed)
    if kind is not Occlusion and (arguments.data or arguments.classes or arguments.method):
        raise InputError("--data, --classes and --method belong to the occlusion study.")
    if arguments.method:
        settings["methods"] = tuple(arguments.method)
    if arguments.data:
        dataset = Dataset.of(read_table(arguments.data))
        if not (classes := arguments.classes or next(iter(dataset.metadata), None)):
            raise InputError("Name the column of classes with --classes.")
        settings |= {"dataset": dataset.with_role([classes], Role.METADATA), "classes": classes}
    findings = kind(**settings).run(progress)
    write_study(findings, arguments.out)
    widths = [max(len(heading), 9) for heading in findings.headings]
    lines = [" ".join(map(str.rjust, line, widths)) for line in (findings.headings, *findings.lines())]
    return "\n".join([*lines, f"Results are in {arguments.out}"])


COMMANDS = {"fit": fit, "study": study}
