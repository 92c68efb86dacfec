"""What a result has found, as a list to work through."""

from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.explain.patterns import named_patterns, patterns
from robustlens.explain.sentences import reasons
from robustlens.explain.shifts import shift
from robustlens.explain.suspects import Suspects, judges_cells, suspects
from robustlens.inspection.details import Details, of_group, of_sample
from robustlens.plots.looks import verdict_styles
from robustlens.plots.spec import VERMILION, Style
from robustlens.results.run import Run
from robustlens.results.samples import STATUS_NAMES, Lineup
from robustlens.wording import counted, shortened

MOST_SINGLES = 20


@dataclass(frozen=True, eq=False)
class Finding:
    mark: Style
    name: str
    remark: str  # a few words beside the name
    sentence: str
    rows: Array  # in the lineup; choosing the finding selects them


@dataclass(frozen=True, eq=False)
class Findings:
    listed: list[Finding]
    closing: str


def findings(lineup: Lineup) -> Findings:
    """Shifts, suspect cells, patterns, then the worst of the other flagged samples."""
    alone = np.concatenate([patterns(run).numbers == 0 for run in lineup.parts])
    singles = lineup.flagged_rows[alone[lineup.flagged_rows]]
    listed = [*_of_shifts(lineup), *_of_cells(lineup), *_of_patterns(lineup)]
    listed += _of_singles(lineup, singles[:MOST_SINGLES])
    if not listed:
        return Findings([], "No sample is flagged. Click a point to see its values.")
    if len(singles) > MOST_SINGLES:
        return Findings(listed, f"And {len(singles) - MOST_SINGLES:,} more, in the table of samples.")
    return Findings(listed, "Click a finding or a point to see the evidence, or drag around several points.")


def of_selection(lineup: Lineup, rows: Array) -> Details:
    """The details of some samples, led by the pattern that they make up or belong to."""
    details = of_sample(lineup, int(rows[0])) if len(rows) == 1 else of_group(lineup, rows)
    for name, pattern, members in named_patterns(lineup):
        if len(rows) == 1 and rows[0] in members:
            return replace(details, words=[*details.words, f"It belongs to {name.lower()}."])
        if np.array_equal(rows, members):
            return replace(
                details, name=f"{name}: {details.name}", reason=pattern.sentence, words=pattern.matches
            )
    return details


def suspects_on_show(lineup: Lineup, progress: Reporter | None = None) -> Suspects:
    """With the rows of the lineup."""
    parts = [suspects(run, progress) for run in lineup.parts]
    starts = (0, len(lineup.run))
    found = Suspects.ranked([replace(p, rows=p.rows + at) for p, at in zip(parts, starts, strict=False)])
    return found[~lineup.hidden[found.rows]]


def _of_shifts(lineup: Lineup) -> list[Finding]:
    parts = zip(lineup.parts, ("Shift", "New shift"), (0, len(lineup.run)), strict=False)
    mark = Style("", VERMILION, "diamond")
    return [
        Finding(mark, name, f"from {found.when}", found.sentence, lineup.visible(found.rows + offset))
        for run, name, offset in parts
        if (found := shift(run))
    ]


def _of_cells(lineup: Lineup) -> list[Finding]:
    if not judges_cells(lineup.run) or not len(found := suspects_on_show(lineup)):
        return []
    rows = np.unique(found.rows)
    name = lineup.run.model.layout.names[found.columns[0]]
    sentence = (
        f"The worst is {shortened(name, 40)} of {shortened(lineup.label(int(found.rows[0])), 40)}. "
        "The Cells tab lists them all, with their expected values."
    )
    mark = Style("", VERMILION, "square")
    remark = f"in {counted(len(rows), 'sample')}"
    return [Finding(mark, counted(len(found), "suspect cell"), remark, sentence, rows)]


def _of_patterns(lineup: Lineup) -> list[Finding]:
    styles = verdict_styles(lineup.run)
    return [
        Finding(
            styles[np.bincount(lineup.verdicts[rows]).argmax()],
            name,
            counted(len(rows), "sample"),
            " ".join([pattern.sentence, *pattern.matches]),
            rows,
        )
        for name, pattern, rows in named_patterns(lineup)
    ]


def _of_singles(lineup: Lineup, rows: Array) -> list[Finding]:
    styles = verdict_styles(lineup.run)
    found = []
    sentences = [sentence for part in lineup.split(np.sort(rows)) for sentence in _reasons(*part)]
    why = dict(zip(np.sort(rows).tolist(), sentences, strict=True))
    for row in rows.tolist():
        run, index = lineup.locate(row)
        name = shortened(lineup.label(row), 40)
        remark = ", ".join(filter(None, [str(run.tier(index)), STATUS_NAMES[lineup.status[row]]]))
        found.append(Finding(styles[lineup.verdicts[row]], name, remark, why[row], np.array([row])))
    return found


def reason_of(lineup: Lineup, row: int) -> str:
    run, index = lineup.locate(row)
    return _reasons(run, np.array([index]))[0] if run.verdicts[index] else ""


def find_reasons(lineup: Lineup, rows: Array) -> None:
    """Ahead of `reason_of`: a screenful together costs little more than one."""
    for run, some in lineup.split(np.sort(rows)):
        _reasons(run, some)


_known: WeakKeyDictionary[Run, dict[int, str]] = WeakKeyDictionary()


def _reasons(run: Run, rows: Array) -> list[str]:
    """Kept, so that a worker can find them before the window asks."""
    known = _known.setdefault(run, {})
    if new := [row for row in rows.tolist() if row not in known]:
        known.update(zip(new, reasons(run, np.array(new))[1], strict=True))
    return [known[row] for row in rows.tolist()]
