"""What was found: alarms, patterns, notes and the flagged samples."""

from collections.abc import Iterator

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.checks import run_findings
from robustlens.checks.alarms import KIND as ALARM
from robustlens.checks.alarms import alarms, alarms_on_show, in_alarm
from robustlens.checks.patterns import patterns
from robustlens.checks.suspect_cells import KIND as SUSPECTS
from robustlens.checks.trust import blames_wrongly
from robustlens.explain.sentences import reasons
from robustlens.inspection.findings import odd_content
from robustlens.plots.alarms import cause_plot
from robustlens.plots.order import order_plot
from robustlens.report.blocks import MOST_LISTED, Block, Grid, Text, figures
from robustlens.results.decision import KIND as DECISION
from robustlens.results.run import NOT_ANALYSED, Run
from robustlens.results.samples import Lineup
from robustlens.results.timeline import timeline
from robustlens.wording import counted, listed, number, shortened

ALARMS_APART = "The samples of an alarm are not listed one by one; the exported results hold them all."
MOST_EXPLAINED = 10
MOST_NAMED = 80


def alarms_of(lineup: Lineup, run: Run) -> Iterator[Block]:
    """Those of one run of the lineup, with the chart, and the course of what is most to blame."""
    found = [(alarm, rows) for alarm, rows in alarms_on_show(lineup) if alarm in alarms(run)]
    if not found:
        return
    yield Text("heading", "Alarms" if found[1:] else "Alarm")
    yield from (Text("paragraph", alarm.sentence) for alarm, _ in found)
    yield figures([order_plot(lineup)], 2.4)
    alarm, rows = max(found, key=lambda each: each[0].points)
    yield figures([cause_plot(lineup, rows, name) for name in alarm.variables[:2]], 1.8)


def notes_of(run: Run) -> tuple[list[Block], list[Block]]:
    """Those that bear on the finding, and those on how the fit was made. Alarms have their own section."""
    cautions: list[Block] = []
    details: list[Block] = []
    for note in run.notes:
        on_the_fit = note.kind == DECISION or (run.is_fit and not note.kind)
        if note.kind != ALARM and not blames_wrongly(note, run):
            (details if on_the_fit else cautions).append(Text("bullet", note.text))
    return cautions, details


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


def times_the_limit(run: Run, row: int) -> str:
    return f"{number(run.severity[row], 3)} × the limit"


def listed_findings(lineup: Lineup) -> Iterator[Block]:
    """The findings that neither the notes nor the table of suspect values give, worst first."""
    bullets = []
    for finding in run_findings(lineup.run, lambda check: check.listed and not check.noted):
        if finding.kind != SUSPECTS and len(rows := lineup.visible(finding.rows)):
            remark = finding.remark or counted(len(rows), "sample")
            words = f"{finding.title}, {remark}. {finding.text}"
            worst = shortened(lineup.label(int(rows[lineup.severity[rows].argmax()])), 80)
            if worst not in words and not lineup.run.model.layout.holds_images:  # the gallery names those
                words += f" The worst is {worst}."
            bullets.append((np.fmax.reduce(lineup.severity[rows], initial=0), words))
    if odd := odd_content(lineup):
        bullets.append((lineup.severity[odd.rows].max(), f"{odd.name}, {odd.remark}. {odd.sentence}"))
    bullets.sort(key=lambda bullet: -bullet[0])
    if bullets:
        yield Text("heading", "Findings")
    yield from (Text("bullet", words) for _, words in bullets)


def one_of_each(lineup: Lineup) -> Array:
    """The worst sample of each pattern, and those in no pattern and no alarm, worst first."""
    rows = listed_alone(lineup)
    numbers = patterns(lineup.run).numbers[rows]
    chosen = numbers == 0
    chosen[np.unique(numbers, return_index=True)[1]] = True
    return rows[chosen]


def flagged_samples(lineup: Lineup) -> Iterator[Block]:
    """The worst with their reasons, and the others by name."""
    run = lineup.run
    rows = one_of_each(lineup)
    rows = rows[np.argsort(run.excluded[rows], kind="stable")][:MOST_EXPLAINED]
    if len(rows):
        yield Text("subheading", "Flagged samples, worst first")
        yield sample_table(run, rows)
    yield from others_by_name(lineup, rows)


def sample_table(run: Run, rows: Array) -> Grid:
    numbers = patterns(run).numbers
    lines = [
        [
            when_taken(run, row) + (f" (pattern {numbers[row]})" if numbers[row] else ""),
            run.plain_verdicts[run.verdicts[row]] + (", excluded" if run.excluded[row] else ""),
            ", ".join(filter(None, [number(run.severity[row], 3), run.plain_tier(row)])),
            reason,
        ]
        for row, reason in zip(rows.tolist(), reasons(run, rows)[1], strict=True)
    ]
    return Grid([["Sample", "Verdict", "× the limit", "Reason"], *lines], (18, 19, 15, 48))


def others_by_name(lineup: Lineup, explained: Array) -> Iterator[Block]:
    """The flagged and the unjudged samples that the table leaves out."""
    run = lineup.run
    rest = listed_alone(lineup)
    rest = rest[~np.isin(rest, explained)]
    numbers = patterns(run).numbers[rest]
    unjudged = np.setdiff1d(lineup.visible(np.flatnonzero(run.verdicts == NOT_ANALYSED)), explained)
    sets = {f"Also in pattern {each}": rest[numbers == each] for each in np.unique(numbers[numbers > 0])}
    sets["Also flagged" if run.is_fit else "Also failed"] = rest[numbers == 0]
    whys = reasons(run, unjudged[:MOST_LISTED])[1]
    for why in list(dict.fromkeys(whys))[:MOST_EXPLAINED]:
        sets[f"Not analysed ({why.removesuffix('.')})"] = unjudged[: len(whys)][whys == why]
    sets = {title: rows for title, rows in sets.items() if len(rows)}
    total = len(rest) + len(unjudged)
    most = MOST_NAMED if total <= MOST_NAMED else max(1, MOST_NAMED // (2 * len(sets)))
    words = [f"{title}: {_names(run, rows, most)}." for title, rows in sets.items()]
    if sum(min(len(rows), most) for rows in sets.values()) < total:
        words.append("The exported results hold them all.")
    if alarms(run):
        words.append(ALARMS_APART)
    if words:
        yield Text("small", " ".join(words))


def _names(run: Run, rows: Array, most: int) -> str:
    names = [when_taken(run, row) for row in rows[:most].tolist()]
    if len(rows) > most:
        names.append(f"{len(rows) - most:,} more")
    return "; ".join(names) if timeline(run) else listed(names, len(names))
