"""What a report says, and in which order."""

from collections.abc import Iterator

import numpy as np

from algorithms.progress import Reporter
from robustlens.checks.alarms import alarms
from robustlens.checks.patterns import named_patterns
from robustlens.data.layout import Kind
from robustlens.data.places import places_of
from robustlens.examples import EXAMPLES
from robustlens.inspection.headline import in_sentences
from robustlens.plots.components import loadings_plot, scree_plot
from robustlens.plots.looks import BY_PATTERN
from robustlens.plots.order import order_plot
from robustlens.plots.positions import positions_plot
from robustlens.plots.samples import outlier_map, score_plot
from robustlens.report.blocks import Block, Grid, Text, figures
from robustlens.report.findings import (
    alarms_of,
    evidence_for,
    flagged_samples,
    listed_findings,
    other_notes,
    unflagged_images,
)
from robustlens.report.methods import methods_paragraph, references
from robustlens.report.new_samples import checks, outcome
from robustlens.report.record import (
    byline,
    edits_of,
    exclusions_of,
    groups_of,
    repetition,
    settings_of,
    signatures,
    sources,
)
from robustlens.results.run import NOT_ANALYSED, Run
from robustlens.results.samples import Lineup
from robustlens.results.summary import headline
from robustlens.results.timeline import timeline
from robustlens.wording import counted, listed


def report_of(run: Run, progress: Reporter) -> list[Block]:
    blocks = []
    for block in _blocks(run):
        progress.step(0, 0)
        blocks.append(block)
    return blocks


def _blocks(run: Run) -> Iterator[Block]:
    # After a fit within one group, all the other groups would bury it.
    lineup = Lineup(run, run.new, hide_excluded=len(run.recipe.excluded) > len(run) / 2)
    leading = lineup.runs[-1]
    heading = run.heading
    yield Text("title", heading.title or f"Outlier report: {leading.dataset.table.name}")
    yield Text("paragraph", byline(run))
    yield Text("lead", in_sentences(run) if leading.is_fit else outcome(leading))
    yield from (Text("paragraph", line) for line in heading.comment.splitlines() if line.strip())
    yield from _of_fit(lineup) if leading.is_fit else _of_new_samples(lineup)
    if run.is_fit:
        yield from exclusions_of(run)
    yield from edits_of(run)
    yield Text("heading", "Settings")
    yield settings_of(run)
    yield from groups_of(run)
    yield Text("heading", "Methods")
    yield Text("paragraph", methods_paragraph(run))
    yield from (Text("bullet", reference) for reference in references(run))
    yield from sources(run)
    yield from repetition(run)
    yield from signatures()


def _of_fit(lineup: Lineup) -> Iterator[Block]:
    yield from alarms_of(lineup, lineup.run)
    yield from listed_findings(lineup)
    yield from _data(lineup)
    yield Text("heading", "Plots")
    yield from _map(lineup)
    yield figures([outlier_map(lineup)], 3.8)
    if timeline(lineup.run) and not alarms(lineup.run):
        yield figures([order_plot(lineup)], 3.2)
    for group in lineup.run.model.groups or [""]:
        yield from _model_plots(lineup.within(group))
    yield Text("heading", "Flagged samples")
    yield from flagged_samples(lineup)
    yield from evidence_for(lineup)
    yield from unflagged_images(lineup)


def _of_new_samples(lineup: Lineup) -> Iterator[Block]:
    run = lineup.run
    yield from checks(lineup)
    if places_of(lineup.runs[-1].dataset):
        yield from _map(lineup)
    yield from listed_findings(Lineup(lineup.runs[-1]))
    yield from unflagged_images(lineup)
    yield Text("heading", "The model")
    if run.is_fit:
        yield Text("paragraph", f"Fitted to {run.dataset.table.name}: {headline(run)}")
        yield from (Text("bullet", note) for note in run.warnings)
    else:
        yield Text("paragraph", headline(run))
    yield figures([outlier_map(lineup)], 3.4)
    for group in run.model.groups:
        yield from _model_plots(lineup.within(group))


def _map(lineup: Lineup) -> Iterator[Block]:
    if places_of(lineup.run.dataset):
        yield figures([positions_plot(lineup)], 4.2)
        if named_patterns(lineup):
            yield figures([positions_plot(lineup, BY_PATTERN)], 4.2)


def _model_plots(lineup: Lineup) -> Iterator[Block]:
    part = lineup.view.part
    tall = part.layout.kind == Kind.TABLE and len(part.layout.names) <= 40
    height = max(2.4, 1 + 0.2 * len(part.layout.names)) if tall else 2.4
    if part.layout.kind == Kind.PHOTOGRAPHS:  # the loadings of a network's features tell people nothing
        yield figures([score_plot(lineup), scree_plot(part)], 3)
        return
    if part.group:  # there may be many
        yield figures([score_plot(lineup), loadings_plot(part)], max(3, 0.7 * height))
        return
    yield figures([score_plot(lineup)], 3.8)
    yield figures([scree_plot(part)], 2.2)
    yield figures([loadings_plot(part)], height)


def _data(lineup: Lineup) -> Iterator[Block]:
    run = lineup.run
    dataset = lineup.run.dataset
    tally = np.bincount(lineup.verdicts[~lineup.hidden], minlength=NOT_ANALYSED + 1)
    words = f"{counted(len(run), 'sample')} of {counted(len(run.model.layout.names), 'variable')}"
    words += f", labelled by {dataset.label_heading or 'row number'}."
    if dataset.metadata:
        words += f" Metadata: {listed(dataset.metadata)}."
    if lineup.hide_excluded:
        words += " Most were excluded, and those appear only under Exclusions."
    if example := EXAMPLES.get(dataset.table.origin.example):
        words += f" Source: {example.credit}"
    yield Text("heading", "Data")
    yield Text("paragraph", words)
    yield from other_notes(run)
    meanings = (*run.vocabulary.meanings, "It has too few usable values.")
    lines = [
        [name, f"{count:,}", meaning]
        for name, count, meaning in zip(run.verdict_names, tally, meanings, strict=True)
    ]
    yield Grid(
        [["Verdict", "Samples", "Meaning"], *lines[: None if tally[NOT_ANALYSED] else -1]], (22, 12, 66)
    )
