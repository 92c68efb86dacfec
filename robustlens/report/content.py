"""What a report says, as plain data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from algorithms.params import declared, spelled
from algorithms.progress import Reporter
from robustlens.data.edits import by_cell
from robustlens.data.layout import Kind
from robustlens.data.table import as_text
from robustlens.examples import EXAMPLES
from robustlens.explain.patterns import named_patterns
from robustlens.explain.sentences import reasons
from robustlens.inspection.details import of_sample
from robustlens.inspection.rows import original
from robustlens.plots.components import loadings_plot, scree_plot
from robustlens.plots.samples import outlier_map, score_plot
from robustlens.plots.spec import Plot
from robustlens.report.command import EDITS_FILE, PASTED_FILE, command_for
from robustlens.report.methods import methods_paragraph, references
from robustlens.results.run import NOT_ANALYSED, Run
from robustlens.results.samples import Lineup
from robustlens.results.summary import flags_in_words, headline
from robustlens.wording import counted, listed, number, shortened
from robustlens.writers.figure import rendered

MOST_LISTED, MOST_DRAWN = 2000, 6
PAGE_INCHES, DOTS_PER_INCH = 6.7, 200


@dataclass(frozen=True)
class Text:
    style: str  # title, lead, heading, subheading, paragraph, bullet or command
    text: str


@dataclass(frozen=True)
class Grid:
    lines: Sequence[Sequence[str]]  # the first holds the headings
    shares: Sequence[int]  # of the page's width


@dataclass(frozen=True)
class Figures:
    """Pictures of one size, side by side."""

    titles: list[str]
    images: list[bytes]
    inches: tuple[float, float]


Block = Text | Grid | Figures


def report_of(run: Run, progress: Reporter) -> list[Block]:
    blocks = []
    for block in _blocks(run):
        progress.step(0, 0)
        blocks.append(block)
    return blocks


def _blocks(run: Run) -> Iterator[Block]:
    # After a fit within one group, all the other groups would bury it.
    lineup = Lineup(run, run.batch, hide_excluded=len(run.recipe.excluded) > len(run) / 2)
    own, model = replace(lineup, batch=None), run.model
    yield Text("title", f"Outlier report: {run.dataset.table.name}")
    yield Text("lead", f"{date.today()}. {headline(run)}")
    yield from _patterns(lineup)
    yield from _data(own)
    yield Text("heading", "Plots")
    yield _figures([outlier_map(lineup)], 3.8)
    for group in [each.group for each in model.groups] or [""]:
        yield from _model_plots(lineup.within(group))
    yield Text("heading", "Flagged samples")
    yield from _flagged(own)
    yield from _evidence(own)
    if run.batch:
        yield Text("heading", f"New samples: {run.batch.dataset.table.name}")
        yield Text(
            "paragraph", f"{flags_in_words(run.batch)} They are judged by {run.batch.limits.kind} cutoffs."
        )
        yield from (Text("bullet", note) for note in run.batch.warnings)
        yield from _flagged(Lineup(run.batch))
    yield from _exclusions(run)
    yield from _edits(run)
    yield Text("heading", "Settings")
    yield _settings(run)
    yield Text("heading", "Methods")
    yield Text("paragraph", methods_paragraph(run))
    yield from (Text("bullet", reference) for reference in references(run))
    yield Text("heading", "To repeat this analysis")
    if not (run.dataset.table.origin.path or run.dataset.table.origin.example):
        yield Text("paragraph", f"The table was pasted. Save it as {PASTED_FILE} first.")
    if run.recipe.edits:
        words = f"The command needs the edits, as {EDITS_FILE}. Export them from the window"
        yield Text("paragraph", f"{words}, or with --export edits={EDITS_FILE}.")
    yield Text("command", command_for(run))


def _model_plots(lineup: Lineup) -> Iterator[Block]:
    model = lineup.run.model
    tall = model.layout.kind == Kind.TABLE and len(model.layout.names) <= 40
    height = max(2.4, 1 + 0.2 * len(model.layout.names)) if tall else 2.4
    if model.group:  # there may be many
        yield _figures([score_plot(lineup), loadings_plot(model)], max(3, 0.7 * height))
        return
    yield _figures([score_plot(lineup)], 3.8)
    yield _figures([scree_plot(model)], 2.2)
    yield _figures([loadings_plot(model)], height)


def _figures(plots: list[Plot], height: float) -> Figures:
    inches = PAGE_INCHES / len(plots), height
    return Figures(
        [plot.title for plot in plots],
        [rendered(plot, "png", inches, DOTS_PER_INCH) for plot in plots],
        inches,
    )


def _patterns(lineup: Lineup) -> Iterator[Block]:
    if named := named_patterns(lineup):
        yield Text("heading", "Patterns")
        yield Text("paragraph", "The samples of a pattern are off in the same way, and may share a cause.")
    for name, pattern, rows in named:
        worst = rows[np.argsort(-lineup.severity[rows])[:MOST_DRAWN]].tolist()
        labels = listed(shortened(lineup.label(row), 40) for row in worst)
        members = f"{'The worst' if len(rows) > len(worst) else 'Samples'}: {labels}."
        words = " ".join([pattern.sentence, *pattern.matches, members])
        yield Text("bullet", f"{name}, {counted(len(rows), 'sample')}. {words}")


def _data(lineup: Lineup) -> Iterator[Block]:
    run, dataset = lineup.run, lineup.run.dataset
    tally = np.bincount(lineup.verdicts[~lineup.hidden], minlength=NOT_ANALYSED + 1)
    words = f"{counted(len(run), 'sample')} of {counted(len(run.model.layout.names), 'variable')}"
    words += f", labelled by {dataset.label or 'row number'}."
    if dataset.metadata:
        words += f" Metadata: {listed(dataset.metadata)}."
    if lineup.hide_excluded:
        words += " Most were excluded, and those appear only under Exclusions."
    if example := EXAMPLES.get(dataset.table.origin.example):
        words += f" Source: {example.credit}"
    yield Text("heading", "Data")
    yield Text("paragraph", words)
    yield from (Text("bullet", note) for note in run.warnings)
    meanings = (*run.vocabulary.meanings, "It has too few usable values.")
    lines = [
        [name, f"{count:,}", meaning]
        for name, count, meaning in zip(run.verdict_names, tally, meanings, strict=True)
    ]
    yield Grid(
        [["Verdict", "Samples", "Meaning"], *lines[: None if tally[NOT_ANALYSED] else -1]], (22, 12, 66)
    )


def _flagged(lineup: Lineup) -> Iterator[Block]:
    run = lineup.run
    rows = np.r_[lineup.flagged_rows, lineup.visible(np.flatnonzero(run.verdicts == NOT_ANALYSED))]
    if not len(rows):
        yield Text("paragraph", "No sample is flagged.")
        return
    words = "Worst first. Severity is the larger ratio of a distance to its cutoff."
    yield Text("paragraph", words + _cut_short(len(rows)))
    lines = [
        [
            shortened(run.dataset.label_of(row), 120),
            run.verdict_names[run.verdicts[row]] + (", excluded" if run.excluded[row] else ""),
            number(run.severity[row], 3),
            str(run.tier(row)),
            reason,
        ]
        for row, reason in zip(rows, reasons(run, rows[:MOST_LISTED])[1], strict=False)
    ]
    yield Grid([["Sample", "Verdict", "Severity", "Tier", "Reason"], *lines], (20, 19, 10, 12, 39))


def _cut_short(count: int) -> str:
    words = f" The first {MOST_LISTED:,} of {count:,} are listed; the exported results hold them all."
    return words if count > MOST_LISTED else ""


def _evidence(lineup: Lineup) -> Iterator[Block]:
    # Excluded samples have been dealt with, and must leave room for the flags that remain.
    excluded = lineup.run.excluded[lineup.flagged_rows]
    room = max(MOST_DRAWN // 2, MOST_DRAWN - np.count_nonzero(~excluded))
    rows = lineup.flagged_rows[~excluded | (np.cumsum(excluded) <= room)][:MOST_DRAWN]
    if len(rows):
        yield Text("heading", "Evidence for the worst")
    for row in rows.tolist():
        details = of_sample(lineup, row)
        yield Text("subheading", f"{shortened(details.name, 120)}: {details.reason}")
        yield _figures([replace(plot, title="") if plot.bare else plot for plot in details.plots], 1.9)


def _exclusions(run: Run) -> Iterator[Block]:
    excluded = sorted(run.recipe.excluded.items())
    yield Text("heading", "Exclusions")
    if not excluded:
        yield Text("paragraph", "No sample was excluded.")
        return
    yield Text(
        "paragraph",
        "Left out of the fit, and still judged: "
        f"{counted(len(excluded), 'sample')}.{_cut_short(len(excluded))}",
    )
    lines = [
        [
            str(row + 1),
            shortened(run.dataset.label_of(row), 120),
            run.verdict_names[run.verdicts[row]],
            why or "none given",
        ]
        for row, why in excluded[:MOST_LISTED]
    ]
    yield Grid([["Row", "Sample", "Verdict", "Reason"], *lines], (10, 25, 20, 45))


def _edits(run: Run) -> Iterator[Block]:
    edits = sorted(by_cell(run.recipe.edits).values(), key=lambda edit: edit.row)
    if edits or run.recipe.missing:
        yield Text("heading", "Edits and missing codes")
    if run.recipe.missing:
        yield Text("paragraph", f"Taken as missing: {', '.join(map(as_text, run.recipe.missing))}.")
    if not edits:
        return
    words = f"Changed before the analysis: {counted(len(edits), 'cell')}. The source is as it was."
    if len(edits) > MOST_LISTED:
        words += f" The first {MOST_LISTED:,} are listed; the exported edits hold them all."
    yield Text("paragraph", words)
    lines = [
        [
            str(edit.row + 1),
            shortened(run.dataset.label_of(edit.row), 120),
            shortened(edit.variable, 120),
            original(run.dataset.table, edit),
            "missing" if edit.value is None else as_text(edit.value),
            edit.reason or "none given",
        ]
        for edit in edits[:MOST_LISTED]
    ]
    yield Grid([["Row", "Sample", "Variable", "From", "To", "Reason"], *lines], (8, 18, 16, 14, 14, 30))


def _settings(run: Run) -> Grid:
    model, names, known = run.model, run.model.layout.names, declared(run.model.method)
    values = run.recipe.estimator().get_params() | {"cutoffs": run.limits.kind}
    values["n_components"] = f"{model.k}{'' if values['n_components'] else ' (automatic)'}"
    lines = [
        ["Variables", listed(f"{names[piece][0]} to {names[piece][-1]}" for piece in model.layout.pieces)],
        ["Transforms", "; ".join(step.description for step in run.recipe.steps) or "none"],
        ["Scale", model.preparation.scale],
        ["Method", model.method.title],
        *([param.label, spelled(values[name])] for name, param in known.items()),
    ]
    return Grid([["Setting", "Value"], *lines], (30, 70))
