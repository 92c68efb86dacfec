"""What backs the findings: the verdicts counted, the suspect values, and one plot for each kind of fault."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.checks.suspect_cells import suspect_count
from robustlens.data.layout import Kind
from robustlens.explain.slips import slip_factor
from robustlens.explain.suspects import lasting_steps, suspects
from robustlens.inspection.details import of_sample
from robustlens.inspection.fixing import decimal_slips
from robustlens.inspection.gallery import with_findings
from robustlens.report.blocks import MOST_DRAWN, Block, Grid, Text, figures, in_rows
from robustlens.report.findings import one_of_each, when_taken
from robustlens.results.run import NOT_ANALYSED
from robustlens.results.samples import Lineup
from robustlens.wording import number, shortened

MOST_SUSPECTS = 60
MOST_CELLWISE = 120  # for a method that judges cells, they are what the job is about
MOST_WIDE = 2  # of samples whose evidence takes the width of the page


def verdict_key(lineup: Lineup) -> Iterator[Block]:
    """The count and the meaning of each verdict that was given."""
    vocabulary = lineup.run.vocabulary
    tally = np.bincount(lineup.verdicts[~lineup.hidden], minlength=NOT_ANALYSED + 1)
    names = (*vocabulary.glossed, "not analysed")
    meanings = (*vocabulary.meanings, "It could not be judged.")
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
    shown = found[: MOST_CELLWISE if run.model.method.judges_cells else MOST_SUSPECTS]
    if not len(shown):
        return
    slips = decimal_slips(lineup, shown).tolist()
    lines = [
        [
            shortened(run.name_of(row), 60),
            shortened(run.model.layout.names[column], 60) + (" *" if odd else ""),
            number(value, 6) + (f" ({slip_factor(slip)}?)" if slip else ""),
            number(expected),
        ]
        for row, column, value, expected, odd, slip in zip(
            shown.rows.tolist(), shown.columns, shown.values, shown.expected, shown.odd, slips, strict=True
        )
    ]
    half = (len(lines) + 1) // 2
    pairs = zip_longest(lines[:half], lines[half:], fillvalue=[""] * 4)
    headings = ["Sample", "Variable", "Value", "Expected"]
    yield Text("subheading", "Suspect values, worst first")
    yield Grid([headings * 2, *(left + right for left, right in pairs)], (13, 12, 15, 10) * 2)
    words = []
    if len(shown) < len(found):
        words.append(f"These are {len(shown)} of {len(found):,}; the exported suspects hold them all.")
    if shown.odd.any():
        words.append("* The sample is odd as a whole, so the value may be right.")
    if any(slips):
        words.append("Where a factor follows a value, its decimal point may have slipped.")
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
    holds_images = lineup.run.model.layout.holds_images
    single = []
    for row in rows.tolist():
        details = of_sample(lineup, row)
        name = when_taken(*lineup.locate(row))
        if len(details.plots) == 1 and not holds_images:
            (plot,) = details.plots
            single.append(
                replace(plot, title=f"{shortened(name, 45)}: {plot.title[:1].lower()}{plot.title[1:]}")
            )
        elif details.plots:
            # The table of flagged samples gives the reasons, but images have a gallery in its place.
            yield Text("label", f"{name}: {details.reason}" if holds_images else name)
            yield figures(details.plots, 1.7)
    yield from (figures(pair, 1.7, across=2) for pair in in_rows(single, 2))
