"""What each command does. Each returns the text to print.

Plots and studies load only when they are asked for, so that a plain fit starts sooner.
"""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from algorithms import InputError
from algorithms.progress import Callback, Progress, WithoutPreviews
from robustlens.analysis.batches import inputs_among, score_batches, streamed
from robustlens.analysis.options import FitOptions, parsed_settings, read_options
from robustlens.analysis.scoring import check_time, options_for, with_codes_and_time
from robustlens.analysis.series import OutOfOrder
from robustlens.checks.patterns import patterns
from robustlens.checks.suspect_cells import with_suspects
from robustlens.data.dataset import Dataset, Role
from robustlens.examples import load_example
from robustlens.exports.results import Results, result_files
from robustlens.exports.targets import distinct_exports
from robustlens.inspection.headline import in_sentences
from robustlens.plots.page import Page
from robustlens.readers import read_table
from robustlens.readers.folder import one_or_several
from robustlens.results.model import Model
from robustlens.results.notes import Heading
from robustlens.results.run import Run
from robustlens.results.summary import with_notes
from robustlens.storage import load
from robustlens.wording import counted
from robustlens.writers.atomic import Writer, make_folder, protect_inputs, write_files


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
    page = Page().given(vars(arguments))
    arguments.export = distinct_exports(arguments.export, arguments.out, with_model=True)
    options = FitOptions.of(vars(arguments), {})
    options = options.with_typed(arguments.set, n_components=arguments.k, random_state=arguments.seed)
    if options.example:
        dataset = load_example(options.example)
    else:
        source = one_or_several(arguments.paths)
        dataset = Dataset.of(read_table(source, options.reading, progress, options.suggested))
    # Only an export, such as a project, can hold the iterations.
    run = options.run(dataset, progress if arguments.export else WithoutPreviews(progress))
    _write(result_files(run, arguments.out) | _exports(run, arguments, page), arguments, progress)
    found = [
        f"Pattern {p.number}, {counted(len(p.rows), 'sample')}: {p.sentence}" for p in patterns(run).found
    ]
    return _outcome("\n".join([in_sentences(run), *found, *_accounts(run, arguments)]), run, arguments)


def score(arguments: Namespace, progress: Callback) -> str:
    page = Page().given(vars(arguments))
    arguments.export = distinct_exports(arguments.export, arguments.out, with_model=False)
    model = load(Model, arguments.model, progress)
    model = with_codes_and_time(model, arguments.missing, arguments.time, arguments.day_first)
    options = options_for(model, read_options(vars(arguments)))
    inputs = inputs_among(arguments.paths, options)

    def all_at_once() -> Iterator[Run]:
        tables = [read_table(each, options, progress) for each in inputs]
        yield score_batches(model, tables, progress, arguments.label)

    def written(runs: Iterator[Run]) -> Results:
        first = next(runs)  # it shows most faults before anything is written
        check_time(first, arguments.time)
        results = Results(chain([first], runs))
        files = results.files(arguments.out) | _exports(first, arguments, page)
        _write(files, arguments, None)  # reading shows the progress
        return results

    if arguments.export:  # a report or a figure needs all the samples at once
        results = written(all_at_once())
    else:
        try:
            results = written(streamed(model, inputs, options, progress, arguments.label))
        except OutOfOrder:
            results = written(all_at_once())
    tally = results.counts
    words = (
        f"{tally['flagged']:,} of {tally['analysed']:,} new samples flagged, "
        f"{tally['clear']:,} of them strongly, by {results.last.model.cutoff_kinds} cutoffs."
    )
    return _outcome(with_suspects(words, tally["suspect_cells"]), results.last, arguments)


def _exports(run: Run, arguments: Namespace, page: Page) -> dict[Path, Writer]:
    if not arguments.export:
        return {}
    from robustlens.exports.catalogue import export_writer

    run = run.amended(heading=Heading(arguments.title, arguments.analyst, arguments.comment))
    return {path: export_writer(run, what, path.suffix.lower(), page) for what, path in arguments.export}


def _accounts(run: Run, arguments: Namespace) -> list[str]:
    if not arguments.export:
        return []
    from robustlens.exports.catalogue import what_it_did

    return list(filter(None, (what_it_did(run, what) for what, _ in arguments.export)))


def _write(files: dict[Path, Writer], arguments: Namespace, progress: Callback | None) -> None:
    others = (getattr(arguments, name, None) for name in ("edits", "exclusions", "model", "data"))
    protect_inputs(filter(None, [*getattr(arguments, "paths", ()), *others]), files)
    make_folder(arguments.out)
    write_files(files, progress)


def _outcome(words: str, run: Run, arguments: Namespace) -> str:
    return f"{with_notes(words, run)}\nResults are in {arguments.out}"


def study(arguments: Namespace, progress: Callback) -> str:
    from robustlens.exports.study import study_files
    from robustlens.studies import STUDIES, Occlusion

    kind = STUDIES[arguments.study]
    typed = {"seed": arguments.seed, "repeats": arguments.repeats}
    settings = parsed_settings(arguments.study, kind, arguments.set, **typed)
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
    return "\n".join([*lines, *findings.notes, f"Results are in {arguments.out}"])


COMMANDS = {"fit": fit, "score": score, "study": study}
