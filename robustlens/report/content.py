"""What a report says, and in which order: the finding, the evidence, the user's changes, the method."""

from collections.abc import Iterator

import numpy as np

from algorithms.progress import Reporter
from robustlens.checks.suspect_cells import suspect_count
from robustlens.data.layout import Kind
from robustlens.inspection.gallery import with_findings
from robustlens.plots.components import loadings_plot, scree_plot
from robustlens.plots.samples import outlier_map, score_plot
from robustlens.report.blocks import Block, Text, figures, in_rows
from robustlens.report.changes import changes
from robustlens.report.evidence import evidence_for, suspect_values, verdict_key
from robustlens.report.findings import alarms_of, flagged_samples, listed_findings, notes_of, others_by_name
from robustlens.report.methods import methods_paragraph, references
from robustlens.report.new_samples import checks, outcome
from robustlens.report.record import byline, data_of, groups_of, repetition, settings_of, signatures, sources
from robustlens.report.subject import MOST_IMAGES, odd_images, subject
from robustlens.results.run import NOT_ANALYSED, Run
from robustlens.results.samples import Lineup
from robustlens.results.summary import flag_words
from robustlens.wording import counted

MOST_GROUPS_DRAWN = 9
MOST_BARS = 12  # the loadings of more variables cannot be read at half the width of a page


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
    yield Text("small", byline(run))
    yield Text("lead", _lead(leading))
    yield from (Text("paragraph", line) for line in heading.comment.splitlines() if line.strip())
    yield from alarms_of(lineup, leading)
    yield from _findings(lineup)
    yield from _evidence(lineup)
    yield from changes(run)
    yield from _method(lineup)
    yield from sources(run)
    yield from repetition(run)
    yield from signatures()


def _lead(run: Run) -> str:
    words = _flags(run) if run.is_fit else outcome(run)
    if count := suspect_count(run):
        words += f" {counted(count, 'value looks', 'values look')} suspect."
    if others := int(np.count_nonzero(~run.flagged[with_findings(run)])):
        words += f" {counted(others, 'other image has', 'other images have')} a finding."
    return words


def _flags(run: Run) -> str:
    flags = flag_words(run)
    words = flags.total
    if flags.clear:
        words += f", {flags.clear}"
    if flags.chance:
        words += f"; {flags.chance}"
    if flags.excluded:
        words += f". {flags.excluded}"
    if unjudged := np.count_nonzero(run.verdicts == NOT_ANALYSED):
        words += f". {unjudged:,} could not be judged"
    return f"{words}."


def _findings(lineup: Lineup) -> Iterator[Block]:
    leading = lineup.runs[-1]
    if not leading.is_fit:
        yield from checks(lineup)
    yield from listed_findings(_of_leading(lineup))
    cautions, _ = notes_of(leading)
    if cautions:
        yield Text("subheading", "Bear in mind")
        yield from cautions


def _evidence(lineup: Lineup) -> Iterator[Block]:
    own = _of_leading(lineup)
    model = lineup.run.model
    yield Text("heading", "Evidence")
    yield from subject(lineup)
    if model.method.judges_cells:
        yield from suspect_values(own)
    if model.groups or model.method.follows_time:  # no one plot of scores tells
        yield figures([outlier_map(lineup)], 2.6)
    else:
        yield figures([outlier_map(lineup), score_plot(lineup)], 2.7)
    yield from verdict_key(own)
    if own.run.is_fit and model.layout.holds_images:  # the gallery has the worst
        yield from others_by_name(own, odd_images(own)[:MOST_IMAGES])
    elif own.run.is_fit:
        yield from flagged_samples(own)
    if not model.method.judges_cells:
        yield from suspect_values(own)
    yield from evidence_for(lineup)


def _of_leading(lineup: Lineup) -> Lineup:
    """The samples that the report is about: the new ones, if there are any."""
    return Lineup(lineup.new) if lineup.new else lineup


def _method(lineup: Lineup) -> Iterator[Block]:
    run = lineup.run
    yield Text("heading", "Method")
    yield Text("paragraph", f"{data_of(lineup)} {methods_paragraph(run)}")
    yield settings_of(run)
    cautions, details = notes_of(run)
    if lineup.new and run.is_fit:  # the findings were those of the new samples
        yield Text("paragraph", f"Of the model's own samples, {_flags(run)}")
        said, _ = notes_of(lineup.new)
        yield from (each for each in cautions if each not in said)
    yield from details
    yield from groups_of(run)
    if lineup.runs[-1].is_fit and not run.model.method.follows_time:
        yield from _model_plots(lineup)
    yield from (Text("small", reference) for reference in references(run))


def _model_plots(lineup: Lineup) -> Iterator[Block]:
    model = lineup.run.model
    if model.groups:
        plots = [score_plot(lineup.within(group)) for group in model.groups[:MOST_GROUPS_DRAWN]]
        yield from (figures(row, 1.9, across=3) for row in in_rows(plots, 3))
        if len(model.groups) > MOST_GROUPS_DRAWN:
            yield Text("small", f"The first {MOST_GROUPS_DRAWN} of {len(model.groups):,} groups are drawn.")
        return
    part = model.only_part
    crowded = part.layout.kind == Kind.TABLE and len(part.layout.names) > MOST_BARS
    # The loadings of a network's features tell people nothing.
    if crowded or part.layout.kind == Kind.PHOTOGRAPHS:
        yield figures([scree_plot(part)], 1.6)
    else:
        yield figures([scree_plot(part), loadings_plot(part)], 2.2)
