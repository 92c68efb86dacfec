"""How new samples fared: the part that their report leads with."""

from collections.abc import Iterator

import numpy as np

from robustlens.checks.alarms import alarms
from robustlens.checks.suspect_cells import suspect_count, with_suspects
from robustlens.explain.sentences import reasons
from robustlens.plots.order import order_plot
from robustlens.report.blocks import MOST_LISTED, Block, Grid, Text, cut_short, figures
from robustlens.report.findings import ALARMS_APART, alarms_of, drawn, listed_alone, other_notes, when_taken
from robustlens.results.run import NOT_ANALYSED, Run
from robustlens.results.samples import Lineup
from robustlens.results.summary import flags_in_words
from robustlens.wording import counted, number, shortened

MOST_FAILURES_DRAWN = 20
MOST_BATCHES_FIRST = 5


def outcome(new: Run) -> str:
    passed, failed, unjudged = _tally(new, slice(None))
    words = f"{failed:,} of {counted(len(new), 'new sample')} failed, and {passed:,} passed."
    if unjudged:
        words += f" {unjudged:,} could not be judged."
    return with_suspects(words, suspect_count(new))


def _tally(new: Run, rows: slice) -> tuple[int, int, int]:
    verdicts = new.verdicts[rows]
    passed, unjudged = (int(np.count_nonzero(verdicts == each)) for each in (0, NOT_ANALYSED))
    return passed, len(verdicts) - passed - unjudged, unjudged


def checks(lineup: Lineup) -> Iterator[Block]:
    new = lineup.runs[-1]
    yield from alarms_of(lineup, new)
    # Many batches would push the failures off the first page.
    sections = [_by_batch(new), _failures(new)]
    for section in sections if len(new.inputs) <= MOST_BATCHES_FIRST else reversed(sections):
        yield from section
    yield from other_notes(new)
    if not alarms(new):
        yield Text("heading", "Chart")
        yield figures([order_plot(lineup)], 3.2)
    failed = listed_alone(Lineup(new))
    if len(failed):
        yield Text("heading", "Evidence for each failure")
    if len(failed) > MOST_FAILURES_DRAWN:
        yield Text("paragraph", f"The worst {MOST_FAILURES_DRAWN} of {len(failed):,} failures are drawn.")
    yield from drawn(lineup, failed[:MOST_FAILURES_DRAWN] + len(lineup) - len(new))


def _by_batch(new: Run) -> Iterator[Block]:
    lines = [["Batch", "Samples", "Passed", "Failed", "Not judged"]]
    for batch, rows in new.inputs:
        counts = len(batch), *_tally(new, rows)
        lines.append([shortened(batch.name, 80), *(f"{count:,}" for count in counts)])
    yield Text("heading", "Batches")
    yield Grid(lines, (46, 13, 13, 13, 15))


def _failures(new: Run) -> Iterator[Block]:
    rows = np.r_[listed_alone(Lineup(new)), np.flatnonzero(new.verdicts == NOT_ANALYSED)]
    if not len(rows):
        return
    shown = rows[:MOST_LISTED]
    lines = [
        [
            when_taken(new, row),
            shortened(source, 80),
            new.verdict_names[new.verdicts[row]],
            number(new.severity[row], 3),
            str(new.tier(row)),
            reason,
        ]
        for row, source, reason in zip(shown, new.sources(shown), reasons(new, shown)[1], strict=True)
    ]
    yield Text("heading", "Failed samples" if new.flagged[rows].all() else "Samples that did not pass")
    if alarms(new):
        yield Text("paragraph", ALARMS_APART)
    yield Grid(
        [["Sample", "Batch", "Verdict", "Severity", "Tier", "Reason"], *lines], (13, 17, 16, 10, 12, 32)
    )
    words = f"Worst first. Severity is the larger ratio of a distance to its {new.model.cutoff_kinds} cutoff."
    yield Text("paragraph", f"{words}{cut_short(len(rows))} {flags_in_words(new)}")
