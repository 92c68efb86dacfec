"""What each command does. Each returns the text to print."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from tqdm import tqdm

from algorithms import METHODS, InputError
from algorithms.params import declared
from algorithms.progress import Callback, Progress
from robustlens.analysis.fitting import execute
from robustlens.analysis.scoring import options_for, score_pieces
from robustlens.analysis.stability import with_stability
from robustlens.data.dataset import Dataset, Role
from robustlens.data.source import ReadOptions
from robustlens.examples import EXAMPLES, load_example
from robustlens.exports.catalogue import export_writer
from robustlens.exports.results import Results, result_files
from robustlens.exports.study import study_files
from robustlens.readers import read_pieces, read_table
from robustlens.recipe import Recipe
from robustlens.results.run import Model, Run
from robustlens.results.summary import headline
from robustlens.storage import load
from robustlens.studies import STUDIES, Occlusion
from robustlens.wording import listed
from robustlens.writers.atomic import Writer, make_folder, write_files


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
    exports = {path: export_writer(run, what, path.suffix.lower()) for what, path in arguments.export}
    _write(result_files(run, arguments.out) | exports, arguments, progress)
    return _outcome(headline(run), run, arguments)


def score(arguments: Namespace, progress: Callback) -> str:
    model = load(Model, arguments.model, progress)
    tables = read_pieces(arguments.path, options_for(model, _read_options(arguments)), progress)
    runs = score_pieces(model, tables, label=arguments.label)
    first = next(runs)  # it shows most faults before anything is written
    results = Results(chain([first], runs))
    _write(results.files(arguments.out), arguments, None)  # reading shows the progress
    tally = results.counts
    words = (
        f"{tally['flagged']:,} of {tally['analysed']:,} new samples flagged, "
        f"{tally['clear']:,} of them clearly, by {results.last.limits.kind} cutoffs."
    )
    return _outcome(words, results.last, arguments)


def _write(files: dict[Path, Writer], arguments: Namespace, progress: Callback | None) -> None:
    source = getattr(arguments, "path", None)
    if source and source.resolve() in map(Path.resolve, files):
        raise InputError(
            f"{source} holds the data, and would be overwritten. Choose another place for the results."
        )
    make_folder(arguments.out)
    write_files(files, progress)


def _outcome(words: str, run: Run, arguments: Namespace) -> str:
    return "\n".join([words, *(f"Note: {note}" for note in run.warnings), f"Results are in {arguments.out}"])


def _read_options(arguments: Namespace) -> ReadOptions:
    given = {name: getattr(arguments, name) for name in declared(ReadOptions) if name in arguments}
    return ReadOptions(sheet=arguments.sheet, **given)


def _with_roles(dataset: Dataset, arguments: Namespace) -> Dataset:
    dataset = dataset.with_role(arguments.variable, Role.VARIABLE).with_role(arguments.ignore, Role.METADATA)
    return dataset.with_role([arguments.label], Role.LABEL) if arguments.label else dataset


def _excluded(dataset: Dataset, arguments: Namespace) -> dict[int, str]:
    wanted = set(arguments.exclude)
    rows = [row for row, label in enumerate(dataset.labels) if label in wanted] if wanted else []
    if unknown := wanted.difference(dataset.label_of(row) for row in rows):
        raise InputError(
            f"No sample has the label {listed(map(repr, sorted(unknown)))}, so it cannot be excluded."
        )
    for first, last in arguments.exclude_row:
        if first < 1 or last > len(dataset):
            raise InputError(
                f"There is no row {first if first < 1 else last} to exclude. The data have {len(dataset):,}."
            )
        rows += range(first - 1, last)
    return dict.fromkeys(rows, "")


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
    _write(study_files(findings, arguments.out), arguments, progress)
    widths = [max(len(heading), 9) for heading in findings.headings]
    lines = [" ".join(map(str.rjust, line, widths)) for line in (findings.headings, *findings.lines())]
    return "\n".join([*lines, f"Results are in {arguments.out}"])


COMMANDS = {"fit": fit, "score": score, "study": study}
