"""How new samples fared: the part that their report leads with."""

from collections.abc import Iterable, Iterator

import numpy as np

from robustlens.report.blocks import Block, Grid, Text
from robustlens.report.findings import listed_alone, others_by_name, sample_table
from robustlens.results.run import NOT_ANALYSED, Run
from robustlens.results.samples import Lineup
from robustlens.wording import counted, shortened

MOST_FAILURES_EXPLAINED = 20
MOST_BATCHES_FIRST = 5


def outcome(new: Run) -> str:
    passed, failed, unjudged = _tally(new, slice(None))
    words = f"{failed:,} of {counted(len(new), 'new sample')} failed, and {passed:,} passed."
    if unjudged:
        words += f" {unjudged:,} could not be judged."
    return words


def _tally(new: Run, rows: slice) -> tuple[int, int, int]:
    verdicts = new.verdicts[rows]
    passed, unjudged = (int(np.count_nonzero(verdicts == each)) for each in (0, NOT_ANALYSED))
    return passed, len(verdicts) - passed - unjudged, unjudged


def checks(lineup: Lineup) -> Iterator[Block]:
    new = lineup.runs[-1]
    # Many batches would push the failures off the first page.
    sections = [_by_batch(new), _failures(new)]
    for section in sections if len(new.inputs) <= MOST_BATCHES_FIRST else reversed(sections):
        yield from section


def _by_batch(new: Run) -> Iterator[Block]:
    if len(new.inputs) < 2:  # the lead has said it
        return
    lines = [["Batch", "Samples", "Passed", "Failed", "Not judged"]]
    for batch, rows in new.inputs:
        counts = len(batch), *_tally(new, rows)
        lines.append([shortened(batch.name, 80), *(f"{count:,}" for count in counts)])
    yield Text("heading", "Batches")
    yield Grid(lines, (46, 13, 13, 13, 15))


def _failures(new: Run) -> Iterator[Block]:
    rows = np.r_[listed_alone(Lineup(new)), np.flatnonzero(new.verdicts == NOT_ANALYSED)]
    shown = rows[:MOST_FAILURES_EXPLAINED]
    if len(shown):
        yield Text("heading", "Failed samples" if new.flagged[rows].all() else "Samples that did not pass")
        table = sample_table(new, shown)
        yield _with_batches(table, new.sources(shown)) if len(new.inputs) > 1 else table
    yield from others_by_name(Lineup(new), shown)


def _with_batches(table: Grid, sources: Iterable[str]) -> Grid:
    batches = ["Batch", *(shortened(source, 80) for source in sources)]
    lines = [[line[0], batch, *line[1:]] for line, batch in zip(table.lines, batches, strict=True)]
    return Grid(lines, (17, 15, 19, 15, 34))
