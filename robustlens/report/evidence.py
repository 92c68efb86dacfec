"""What backs the findings: the verdicts counted, the suspect values, and one plot for each kind of fault."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.checks.suspect_cells import suspect_count
from robustlens.data.layout import Kind
from robustlens.explain.suspects import judges_cells, lasting_steps, suspects
from robustlens.inspection.details import of_sample
from robustlens.inspection.gallery import with_findings
from robustlens.report.blocks import MOST_DRAWN, Block, Grid, Text, figures, in_rows
from robustlens.report.findings import one_of_each, when_taken
from robustlens.results.run import NOT_ANALYSED
from robustlens.results.samples import Lineup
from robustlens.wording import number, shortened

MOST_SUSPECTS = 20
MOST_JUDGED_SUSPECTS = 60  # where the method judges cells, they are what the job is about
MOST_WIDE = 2  # of samples whose evidence takes the width of the page


def verdict_key(lineup: Lineup) -> Iterator[Block]:
    """The count and the meaning of each verdict that was given."""
    vocabulary = lineup.run.vocabulary
    tally = np.bincount(lineup.verdicts[~lineup.hidden], minlength=NOT_ANALYSED + 1)
    names = (*vocabulary.glossed, "not analysed")
    meanings = (*vocabulary.meanings, "It has too few usable values.")
    lines = [
        [name, f"{count:,}", meaning]
        for name, count, meaning in zip(names, tally, meanings, strict=True)
        if count
    ]
    yield Grid([["Verdict", "Samples", "Meaning"], *lines], (24, 10, 66))


def suspect_values(lineup: Lineup) -> Iterator[Block]:
    """In two halves side by side, since each line is short."""
    run = lineup.run
    if not suspect_count(run):
        return
    found = suspects(run)
    found = found[~lineup.hidden[found.rows]]
    shown = found[: MOST_JUDGED_SUSPECTS if judges_cells(run) else MOST_SUSPECTS]
    if not len(shown):
        return
    lines = [
        [
            shortened(run.name_of(row), 60),
            shortened(run.model.layout.names[column], 60) + (" *" if odd else ""),
            number(value, 6),
            number(expected, 3),
        ]
        for row, column, value, expected, odd in zip(
            shown.rows.tolist(), shown.columns, shown.values, shown.expected, shown.odd, strict=True
        )
    ]
    half = (len(lines) + 1) // 2
    pairs = zip_longest(lines[:half], lines[half:], fillvalue=[""] * 4)
    headings = ["Sample", "Variable", "Value", "Expected"]
    yield Text("subheading", "Suspect values, worst first")
    yield Grid([headings * 2, *(left + right for left, right in pairs)], (14, 13, 10, 13) * 2)
    words = []
    if len(shown) < len(found):
        words.append(f"These are {len(shown)} of {len(found):,}; the exported suspects hold them all.")
    if shown.odd.any():
        words.append("* The sample is odd as a whole, so the value may be right.")
    if steps := lasting_steps(run):
        words.append(f"Values are as after {steps}.")
    if words:
        yield Text("small", " ".join(words))


def evidence_for(lineup: Lineup) -> Iterator[Block]:
    """Of the leading run: the worst of each pattern, and the worst of those in none."""
    run, start = lineup.starts[-1]
    rows = one_of_each(Lineup(run) if lineup.new else lineup)
    # Excluded samples have been dealt with, and must leave room for the flags that remain.
    rows = rows[np.argsort(run.excluded[rows], kind="stable")]
    rows = rows[: MOST_DRAWN if run.model.layout.kind == Kind.TABLE else MOST_WIDE]
    spots = with_findings(run)
    rows = lineup.visible(start + np.r_[rows, spots[~run.flagged[spots]][:1]])
    if len(rows):
        yield Text("subheading", "The worst, close up")
    yield from drawn(lineup, rows)


def drawn(lineup: Lineup, rows: Array) -> Iterator[Block]:
    """Samples that have one plot each stand two in a row."""
    single = []
    for row in rows.tolist():
        details = of_sample(lineup, row)
        name = when_taken(*lineup.locate(row))
        plots = [replace(plot, title="") if plot.bare else plot for plot in details.plots]
        # The gallery gives no reasons, as the table of flagged samples does.
        words = f"{name}: {details.reason}" if lineup.run.model.layout.holds_images else name
        if len(plots) == 1:
            single.append((plots[0], words))
        elif plots:
            yield figures(plots, 1.7, [words])
    for pair in in_rows(single, 2):
        yield figures([plot for plot, _ in pair], 1.6, [words for _, words in pair], across=2)
