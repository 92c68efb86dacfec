"""What the user changed: exclusions, edits and missing codes."""

from collections import defaultdict
from collections.abc import Iterator

from robustlens.data.edits import Edit, by_cell, confirms
from robustlens.data.table import as_text
from robustlens.inspection.rows import original
from robustlens.report.blocks import MOST_LISTED, Block, Grid, Text, cut_short
from robustlens.report.command import MOST_SPANS, spans_of
from robustlens.results.run import Run
from robustlens.wording import counted, listed, shortened

MOST_NAMED = 10


def changes(run: Run) -> Iterator[Block]:
    yield Text("heading", "Changes by the analyst")
    if not (run.recipe.excluded or _edits(run, confirming=False)):
        yield Text("paragraph", "No sample was excluded, and no value was edited.")
    yield from exclusions_of(run)
    yield from edits_of(run)


def exclusions_of(run: Run) -> Iterator[Block]:
    """One line for each reason."""
    if not (run.is_fit and run.recipe.excluded):
        return
    by_reason = defaultdict(list)
    for row, why in sorted(run.recipe.excluded.items()):
        by_reason[why or "none given"].append(row)
    words = f"Left out of the fit: {counted(len(run.recipe.excluded), 'sample')}."
    yield Text("paragraph", words + cut_short(len(by_reason), "exclusions"))
    lines = [
        [why, f"{len(rows):,}", f"{run.flagged[rows].sum():,}", _which(run, rows)]
        for why, rows in list(by_reason.items())[:MOST_LISTED]
    ]
    yield Grid([["Reason", "Samples", "Flagged", "Which"], *lines], (35, 10, 10, 45))


def _which(run: Run, rows: list[int]) -> str:
    """Labels may repeat, so the rows are always given."""
    numbers = f"{'rows' if rows[1:] else 'row'} {listed(spans_of(rows), MOST_SPANS)}"
    if len(rows) > MOST_NAMED or not run.dataset.label:
        return numbers
    return f"{listed(shortened(run.name_of(row), 120) for row in rows)} ({numbers})"


def edits_of(run: Run) -> Iterator[Block]:
    if run.recipe.missing:
        yield Text("paragraph", f"Taken as missing: {', '.join(map(as_text, run.recipe.missing))}.")
    yield from _changed(run)
    yield from _confirmed(run)


def _edits(run: Run, confirming: bool) -> list[Edit]:
    edits = sorted(by_cell(run.recipe.edits).values(), key=lambda edit: edit.row)
    return [edit for edit in edits if confirms(run.dataset.table, edit) == confirming]


def _cell(run: Run, edit: Edit) -> list[str]:
    return [
        str(edit.row + 1),
        shortened(run.dataset.name_of(edit.row), 120),
        shortened(edit.variable, 120),
        original(run.dataset.table, edit),
    ]


def _changed(run: Run) -> Iterator[Block]:
    if not (edits := _edits(run, confirming=False)):
        return
    words = f"Changed before the analysis: {counted(len(edits), 'cell')}. The source is as it was."
    yield Text("paragraph", words + cut_short(len(edits), "edits"))
    lines = [
        [
            *_cell(run, edit),
            "missing" if edit.value is None else as_text(edit.value),
            edit.reason or "none given",
        ]
        for edit in edits[:MOST_LISTED]
    ]
    yield Grid([["Row", "Sample", "Variable", "From", "To", "Reason"], *lines], (8, 18, 16, 14, 14, 30))


def _confirmed(run: Run) -> Iterator[Block]:
    if not (edits := _edits(run, confirming=True)):
        return
    words = f"Confirmed as right, and left unchanged: {counted(len(edits), 'cell')}."
    yield Text("paragraph", words + cut_short(len(edits), "edits"))
    lines = [[*_cell(run, edit), edit.reason or "none given"] for edit in edits[:MOST_LISTED]]
    yield Grid([["Row", "Sample", "Variable", "Value", "Reason"], *lines], (8, 18, 16, 14, 44))
