"""What lets someone else check a report: who made it, from what, with which changes, and how."""

from collections.abc import Iterator
from datetime import datetime
from importlib.metadata import version
from pathlib import Path

from algorithms.params import declared
from robustlens.data.table import Table
from robustlens.examples import EXAMPLES
from robustlens.report.blocks import Block, Command, Grid, Text
from robustlens.report.command import (
    EDITS_FILE,
    EXCLUSIONS_FILE,
    MODEL_FILE,
    PASTED_FILE,
    commands_for,
    needs_exclusions_file,
)
from robustlens.report.shells import SHELL
from robustlens.results.run import Run
from robustlens.results.samples import Lineup
from robustlens.wording import counted, listed, number, shortened

SEVERAL = (
    "The digest over all is the SHA-256 of a list with a line for each file, sorted by name: "
    "its digest, two spaces, its name within the folder and a line feed, as sha256sum writes them."
)


def byline(run: Run) -> str:
    now = datetime.now().astimezone()
    analyst = f"Analyst: {run.heading.analyst}. " if run.heading.analyst else ""
    return f"{analyst}Written on {now:%Y-%m-%d at %H:%M:%S UTC%z} by RobustLens {version('robustlens')}."


def sources(run: Run) -> Iterator[Block]:
    yield Text("heading", "Sources")
    origins = []
    for each in Lineup(run, run.new).runs:
        role = "New samples" if not each.is_fit else "Training data" if run.new else "Data"
        for batch, _ in each.inputs:
            origins.append(batch.origin)
            yield from _input(role, batch)
    yield from _model(run)
    if any(origin.file_count for origin in origins):
        yield Text("small", SEVERAL)


def _input(role: str, batch: Table) -> Iterator[Block]:
    origin = batch.origin
    words = f"{role}: {batch.name}, {counted(len(batch), 'sample')}"
    if origin.options.sheet:
        words += f", sheet {origin.options.sheet}"
    if origin.example:
        yield Text("bullet", f"{words}. An example that comes with RobustLens.")
    elif not origin.path:
        yield Text("bullet", f"{words}. Pasted or handed over in memory, so there is no file to identify.")
    elif not origin.sha256:
        why = "it was a stream, changed while it was read, or was read by an earlier release"
        yield Text("bullet", f"{words}. It has no SHA-256: {why}.")
    elif not origin.file_count:
        yield Text("bullet", f"{words}.")
        yield Text("digest", f"SHA-256 {origin.sha256}")
    else:
        yield Text("bullet", f"{words}, among {counted(origin.file_count, 'file')}.")
        yield Text("digest", f"SHA-256 over all {origin.sha256}")
        if origin.file_count == len(origin.digests):  # the digests of only some would prove nothing
            yield from (Text("digest", f"{digest} {name}") for name, digest in origin.digests.items())


def _model(run: Run) -> Iterator[Block]:
    model = run.model
    if not model.training:
        return
    if model.file:
        yield Text("bullet", f"Model: {Path(model.file.path).name}.")
        yield Text("digest", f"SHA-256 {model.file.sha256}")
    else:
        yield Text("bullet", "Model: its file, if it has one, is not known.")


def data_of(lineup: Lineup) -> str:
    dataset = lineup.run.dataset
    words = f"Samples are labelled by {dataset.label_heading or 'row number'}."
    if dataset.metadata:
        words += f" Kept beside them, and not analysed: {listed(dataset.metadata)}."
    if lineup.hide_excluded:
        words += " Most were excluded, and those appear only among the changes."
    if example := EXAMPLES.get(dataset.table.origin.example):
        words += f" Source: {example.credit}"
    return words


def settings_of(run: Run) -> Text:
    """The variables and the method's parameters. The paragraph on the method gives the preparation."""
    model = run.model
    names = model.layout.names
    known = declared(model.method)
    values = run.recipe.estimator().get_params()
    words = {name: param.phrase(values[name]) for name, param in known.items()}
    words["cutoffs"] = f"cutoffs {model.cutoff_kinds}"  # which another setting may have decided
    words["n_components"] = f"components {model.k_in_words}"
    if not (values["n_components"] or run.recipe.group_components):
        words["n_components"] += " (automatic)"
    variables = listed(f"{names[piece][0]} to {names[piece][-1]}" for piece in model.layout.pieces)
    return Text("paragraph", f"Settings: variables {variables}; {'; '.join(words[name] for name in known)}.")


def groups_of(run: Run) -> Iterator[Block]:
    """The size, components and cutoffs of each group's fit."""
    if not run.model.groups:
        return
    cutoffs = [f"Cutoff of the {name.lower()}" for name in run.vocabulary.distances]
    lines = [[shortened(run.recipe.by, 60), "Fitted", "Components", *cutoffs, "Kind"]]
    for view in run.views:
        part = view.part
        size = part.remembered.size if part.remembered else len(view.fitted_rows)
        figures = [f"{size:,}", str(part.k), *map(number, part.limits.cutoffs)]
        lines.append([shortened(part.group, 120), *figures, part.limits.kind])
    yield Grid(lines, (25, 10, 15, 18, 18, 14))


def repetition(run: Run) -> Iterator[Block]:
    yield Text("subheading", f"To repeat this analysis, in {SHELL.name}")
    origins = [batch.origin for each in Lineup(run, run.new).runs for batch, _ in each.inputs]
    if not all(origin.path or origin.example for origin in origins):
        yield Text("paragraph", f"A table was pasted, or came from no file. Save it as {PASTED_FILE} first.")
    if not (run.is_fit or run.model.file):
        yield Text("paragraph", f"Save the model as {MODEL_FILE} first.")
    for what, file, needed in (
        ("edits", EDITS_FILE, run.recipe.edits),
        ("exclusions", EXCLUSIONS_FILE, needs_exclusions_file(run)),
    ):
        if needed:
            words = f"The command needs the {what}, as {file}. Export them from the window"
            yield Text("paragraph", f"{words}, or with --export {what}={file}.")
    yield from (Command("command", SHELL.line(words), SHELL.folded(words)) for words in commands_for(run))


def signatures() -> Iterator[Block]:
    for role in ("Analysed by", "Reviewed by"):
        yield Text("signature", f"{role} {'_' * 28} Signature {'_' * 28} Date {'_' * 16}")
