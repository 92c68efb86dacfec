"""What a result has found, as a list to work through."""

from dataclasses import dataclass, replace

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.checks import RUN_CHECKS, run_findings, shifts, suspect_cells
from robustlens.checks.alarms import alarms_on_show, in_alarm
from robustlens.checks.finding import Finding
from robustlens.checks.patterns import KIND as PATTERN
from robustlens.checks.patterns import named_patterns, patterns
from robustlens.checks.shifts import shift_apart
from robustlens.data.layout import Kind
from robustlens.data.memo import memo
from robustlens.explain.appearance import ODD_SPOT, faults
from robustlens.explain.sentences import reasons
from robustlens.explain.suspects import Suspects, suspects
from robustlens.inspection.details import Details, of_group, of_sample
from robustlens.plots.alarms import cause_plot
from robustlens.plots.looks import verdict_styles
from robustlens.plots.spec import VERMILION, Style
from robustlens.results.run import Run
from robustlens.results.samples import EXCLUDED, NEW, STATUS_NAMES, Lineup
from robustlens.wording import counted, shortened, times_the_limit

MOST_SINGLES = 20
FEWEST_GATHERED = 4


@dataclass(frozen=True, eq=False)
class Entry:
    mark: Style
    name: str
    remark: str  # a few words beside the name
    sentence: str
    rows: Array  # in the lineup; choosing the finding selects them
    kind: str = ""  # of a check's finding
    borderline: bool = False


@dataclass(frozen=True, eq=False)
class Findings:
    listed: list[Entry]
    closing: str


def findings(lineup: Lineup) -> Findings:
    """What the checks found and the worst of the other flagged samples, worst first. New samples lead."""
    gathered = odd_content(lineup)
    singles = _singles(lineup)
    if gathered:
        singles = singles[~np.isin(singles, gathered.rows)]
    # Excluded samples have been dealt with.
    status = lineup.status[singles]
    singles = singles[np.lexsort((~lineup.clear[singles], status == EXCLUDED, status != NEW))]
    listed = [*_of_singles(lineup, singles[:MOST_SINGLES]), *_of_checks(lineup)]
    if gathered:
        listed.append(gathered)
    listed.sort(key=lambda entry: _rank(lineup, entry))
    if not listed:
        return Findings([], "No sample is flagged. Click a point to see its values.")
    if len(singles) > MOST_SINGLES:
        return Findings(listed, f"And {len(singles) - MOST_SINGLES:,} more, in the table of samples.")
    return Findings(listed, "Click a finding or a point to see the evidence, or drag around several points.")


def odd_content(lineup: Lineup) -> Entry | None:
    """The flagged photographs that nothing else explains. One by one, all would have the same sentence."""
    rows = _singles(lineup)
    rows = np.sort(rows[lineup.status[rows] != EXCLUDED])
    if lineup.run.model.layout.kind != Kind.PHOTOGRAPHS or len(rows) < FEWEST_GATHERED:
        return None
    words = f"What they show is unlike the regular images. {_worst_of(lineup, rows)}"
    mark = verdict_styles(lineup.run)[np.bincount(lineup.verdicts[rows]).argmax()]
    return Entry(mark, "Odd content", counted(len(rows), "image"), words, rows)


def of_selection(lineup: Lineup, rows: Array) -> Details:
    """The details of some samples, led by the alarm, pattern or shift that they make up or belong to."""
    details = of_sample(lineup, int(rows[0])) if len(rows) == 1 else of_group(lineup, rows)
    for alarm, members in alarms_on_show(lineup):
        if len(rows) == 1 and rows[0] in members:
            return replace(
                details, words=[*details.words, f"It belongs to the alarm from {alarm.start.when}."]
            )
        if np.array_equal(rows, np.sort(members)):
            plots = [cause_plot(lineup, members, name) for name in alarm.variables]
            return replace(
                details, name=f"Alarm: {details.name}", reason=alarm.sentence, words=[], plots=plots
            )
    for name, pattern, members in named_patterns(lineup):
        if len(rows) == 1 and rows[0] in members:
            return replace(details, words=[*details.words, f"It belongs to {name.lower()}."])
        if np.array_equal(rows, members):
            words = [*pattern.matches, _worst_of(lineup, rows)]
            return replace(details, name=f"{name}: {details.name}", reason=pattern.sentence, words=words)
    for run, start in lineup.starts:
        shift = shift_apart(run) if len(rows) > 1 else None
        if shift and np.array_equal(rows, np.sort(shift.rows) + start):
            return replace(details, name=f"Shift: {details.name}", reason=shift.sentence)
    return details


def suspects_on_show(lineup: Lineup, progress: Reporter | None = None) -> Suspects:
    """With the rows of the lineup."""
    parts = [suspects(run, progress) for run in lineup.runs]
    starts = (0, len(lineup.run))
    found = Suspects.ranked([replace(p, rows=p.rows + at) for p, at in zip(parts, starts, strict=False)])
    return found[~lineup.hidden[found.rows]]


def _singles(lineup: Lineup) -> Array:
    alone = np.concatenate([_stands_alone(run) for run in lineup.runs])
    return lineup.flagged_rows[alone[lineup.flagged_rows]]


def _stands_alone(run: Run) -> Array:
    """Marks the rows that no pattern, alarm or fault of exposure speaks for."""
    exposure = [marked for kind, marked in faults(run).items() if kind != ODD_SPOT]
    return ~np.any([patterns(run).numbers > 0, in_alarm(run), *exposure], axis=0)


def _rank(lineup: Lineup, entry: Entry) -> tuple[bool, bool, bool, float, bool]:
    """By its worst sample. Borderline flags may be chance, so they follow what the checks found."""
    rows = entry.rows[lineup.status[entry.rows] != EXCLUDED]
    severity = np.fmax.reduce(lineup.severity[rows if len(rows) else entry.rows], initial=0)
    is_new = NEW in lineup.status[rows]
    return not is_new, not len(rows), entry.borderline, -severity, entry.kind == suspect_cells.KIND


def _of_checks(lineup: Lineup) -> list[Entry]:
    entries = []
    for check in (each for each in RUN_CHECKS if each.listed):
        for run, start in lineup.starts:
            for finding in run_findings(run, check.__eq__):
                if finding.kind == shifts.KIND and not shift_apart(run):
                    continue
                if len(rows := lineup.visible(finding.rows + start)):
                    entries.append(_entry(lineup, finding, rows, is_new=bool(start)))
    return entries


def _entry(lineup: Lineup, finding: Finding, rows: Array, is_new: bool) -> Entry:
    """A finding on flagged samples has the mark of their usual verdict."""
    mark = Style("", VERMILION, "diamond")
    if not finding.remark:
        mark = verdict_styles(lineup.run)[np.bincount(lineup.verdicts[rows]).argmax()]
    name = f"New {finding.title.lower()}" if is_new and finding.title[0].isalpha() else finding.title
    sentence = finding.gist or finding.text
    if finding.kind in (PATTERN, *faults(lineup.run)):
        sentence = f"{sentence} {_worst_of(lineup, rows)}".strip()
    return Entry(mark, name, finding.remark or counted(len(rows), "sample"), sentence, rows, finding.kind)


def _worst_of(lineup: Lineup, rows: Array) -> str:
    worst = int(rows[np.argsort(-lineup.severity[rows])[0]])
    if not lineup.flagged[worst]:  # severity then says little of which is the worst
        return ""
    name = f"{'The worst' if len(rows) > 1 else 'It'} is {_name(lineup, worst)}"
    return f"{name}, at {times_the_limit(lineup.severity[worst])}."


def _name(lineup: Lineup, row: int) -> str:
    return shortened(lineup.short_label(row), 80)


def _of_singles(lineup: Lineup, rows: Array) -> list[Entry]:
    styles = verdict_styles(lineup.run)
    found = []
    sentences = [sentence for part in lineup.split(np.sort(rows)) for sentence in _reasons(*part)]
    why = dict(zip(np.sort(rows).tolist(), sentences, strict=True))
    for row in rows.tolist():
        run, index = lineup.locate(row)
        name = _name(lineup, row)
        remark = ", ".join(filter(None, [run.plain_tier(index), STATUS_NAMES[lineup.status[row]]]))
        mark = styles[lineup.verdicts[row]]
        found.append(Entry(mark, name, remark, why[row], np.array([row]), borderline=not run.clear[index]))
    return found


def reason_of(lineup: Lineup, row: int) -> str:
    run, index = lineup.locate(row)
    return _reasons(run, np.array([index]))[0] if run.verdicts[index] else ""


def find_reasons(lineup: Lineup, rows: Array) -> None:
    """Ahead of `reason_of`: a screenful together costs little more than one."""
    for run, some in lineup.split(np.sort(rows)):
        _reasons(run, some)


def _reasons(run: Run, rows: Array) -> list[str]:
    """Kept, so that a worker can find them before the window asks."""
    known = memo(run).setdefault(_reasons, {})
    if new := [row for row in rows.tolist() if row not in known]:
        known.update(zip(new, reasons(run, np.array(new))[1], strict=True))
    return [known[row] for row in rows.tolist()]
