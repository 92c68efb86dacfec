"""The flagged samples, and the evidence against them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.checks import run_findings
from robustlens.explain.sentences import reasons
from robustlens.inspection.details import of_sample
from robustlens.report.blocks import MOST_DRAWN, MOST_LISTED, Block, Grid, Text, cut_short, figures
from robustlens.results.run import NOT_ANALYSED
from robustlens.results.samples import Lineup
from robustlens.wording import counted, listed, number, shortened


def listed_findings(lineup: Lineup) -> Iterator[Block]:
    """The findings that the notes do not give."""
    bullets = []
    for run, start in lineup.starts:
        for finding in run_findings(run, lambda check: check.listed and not check.noted):
            if len(rows := lineup.visible(finding.rows + start)):
                remark = finding.remark or counted(len(rows), "sample")
                bullets.append(f"{finding.title}, {remark}. {finding.text} {_members(lineup, rows)}")
    if bullets:
        yield Text("heading", "Findings")
    yield from (Text("bullet", words) for words in bullets)


def _members(lineup: Lineup, rows: Array) -> str:
    worst = rows[np.argsort(-lineup.severity[rows])[:MOST_DRAWN]].tolist()
    labels = listed(shortened(lineup.label(row), 40) for row in worst)
    return f"{'The worst' if len(rows) > len(worst) else 'Samples'}: {labels}."


def flagged_samples(lineup: Lineup) -> Iterator[Block]:
    run = lineup.run
    rows = np.r_[lineup.flagged_rows, lineup.visible(np.flatnonzero(run.verdicts == NOT_ANALYSED))]
    if not len(rows):
        yield Text("paragraph", "No sample is flagged.")
        return
    words = "Worst first. Severity is the larger ratio of a distance to its cutoff."
    yield Text("paragraph", words + cut_short(len(rows)))
    lines = [
        [
            shortened(run.dataset.name_of(row), 120),
            run.verdict_names[run.verdicts[row]] + (", excluded" if run.excluded[row] else ""),
            number(run.severity[row], 3),
            str(run.tier(row)),
            reason,
        ]
        for row, reason in zip(rows, reasons(run, rows[:MOST_LISTED])[1], strict=False)
    ]
    yield Grid([["Sample", "Verdict", "Severity", "Tier", "Reason"], *lines], (20, 19, 10, 12, 39))


def evidence_for(lineup: Lineup) -> Iterator[Block]:
    # Excluded samples have been dealt with, and must leave room for the flags that remain.
    excluded = lineup.run.excluded[lineup.flagged_rows]
    room = max(MOST_DRAWN // 2, MOST_DRAWN - np.count_nonzero(~excluded))
    rows = lineup.flagged_rows[~excluded | (np.cumsum(excluded) <= room)][:MOST_DRAWN]
    if len(rows):
        yield Text("heading", "Evidence for the worst")
    yield from drawn(lineup, rows)


def drawn(lineup: Lineup, rows: Array) -> Iterator[Block]:
    for row in rows.tolist():
        details = of_sample(lineup, row)
        yield Text("subheading", f"{shortened(details.name, 120)}: {details.reason}")
        yield figures([replace(plot, title="") if plot.bare else plot for plot in details.plots], 1.9)
