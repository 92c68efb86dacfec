"""The flagged samples, and the evidence against them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.checks import run_findings
from robustlens.checks.alarms import KIND as ALARM
from robustlens.checks.alarms import alarms, alarms_on_show, in_alarm
from robustlens.explain.sentences import reasons
from robustlens.inspection.details import of_sample
from robustlens.inspection.gallery import with_findings
from robustlens.plots.alarms import cause_plot
from robustlens.plots.order import order_plot
from robustlens.report.blocks import MOST_DRAWN, MOST_LISTED, Block, Grid, Text, cut_short, figures
from robustlens.results.run import NOT_ANALYSED, Run
from robustlens.results.samples import Lineup
from robustlens.results.timeline import timeline
from robustlens.wording import counted, listed, number, shortened

ALARMS_APART = "The samples of an alarm are not listed one by one; the exported results hold them all."


def alarms_of(lineup: Lineup, run: Run) -> Iterator[Block]:
    """Those of one run of the lineup, with the chart, and the course of what is most to blame."""
    found = [(alarm, rows) for alarm, rows in alarms_on_show(lineup) if alarm in alarms(run)]
    if not found:
        return
    yield Text("heading", "Alarms" if found[1:] else "Alarm")
    yield from (Text("paragraph", alarm.sentence) for alarm, _ in found)
    yield figures([order_plot(lineup)], 2.8)
    alarm, rows = max(found, key=lambda each: each[0].points)
    yield figures([cause_plot(lineup, rows, name) for name in alarm.variables[:2]], 2.1)


def other_notes(run: Run) -> Iterator[Block]:
    """Alarms have a section of their own."""
    return (Text("bullet", note.text) for note in run.notes if note.kind != ALARM)


def listed_alone(lineup: Lineup) -> Array:
    """The flagged samples that no alarm speaks for, worst first."""
    rows = lineup.flagged_rows
    return rows[~in_alarm(lineup.run)[rows]]


def when_taken(run: Run, row: int) -> str:
    """A sample's name, with its time if it has one."""
    name = shortened(run.dataset.name_of(row), 120)
    line = timeline(run)
    if not line or line.column in run.dataset.label_columns or not line.spell(row):
        return name
    return f"{name}, {line.when(row)}"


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
    rows = np.r_[listed_alone(lineup), lineup.visible(np.flatnonzero(run.verdicts == NOT_ANALYSED))]
    if alarms(run):
        yield Text("paragraph", ALARMS_APART)
    if not len(rows):
        yield Text("paragraph", "No other sample is flagged." if alarms(run) else "No sample is flagged.")
        return
    words = "Worst first. Severity is the larger ratio of a distance to its cutoff."
    yield Text("paragraph", words + cut_short(len(rows)))
    lines = [
        [
            when_taken(run, row),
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


def unflagged_images(lineup: Lineup) -> Iterator[Block]:
    """Those of the leading run that have a finding all the same."""
    run, start = lineup.starts[-1]
    rows = with_findings(run)
    rows = lineup.visible(start + rows[~run.flagged[rows] & ~run.excluded[rows]])
    if len(rows):
        yield Text("heading", "Images that are not flagged, but have a finding")
    if len(rows) > MOST_DRAWN:
        yield Text("paragraph", f"{MOST_DRAWN} of {len(rows):,} are drawn. The exported results mark all.")
    yield from drawn(lineup, rows[:MOST_DRAWN])


def drawn(lineup: Lineup, rows: Array) -> Iterator[Block]:
    for row in rows.tolist():
        details = of_sample(lineup, row)
        yield Text("subheading", f"{when_taken(*lineup.locate(row))}: {details.reason}".removesuffix(": "))
        yield figures([replace(plot, title="") if plot.bare else plot for plot in details.plots], 1.9)
