"""Cutoffs that flag more samples by chance than they promise."""

from collections.abc import Iterator

from algorithms.diagnosis.textbook import TEXTBOOK
from algorithms.params import declared
from robustlens.checks.finding import Finding
from robustlens.data.layout import Kind
from robustlens.results.chance import crowds_the_cutoffs, far_exceeds_chance
from robustlens.results.notes import Note
from robustlens.results.remedy import Remedy
from robustlens.results.run import PartView, Run
from robustlens.wording import flag, listed

BEYOND_CHANCE = "beyond chance"
SUGGESTS = "suggest"
ADVICE = " The suggested settings"
ROWS_PER_COMPONENT = 20
ROWS_PER_VARIABLE = 2
CALIBRATE = Remedy("Calibrate", "Refit with calibrated cutoffs.", parameters={"cutoffs": "calibrated"})
SUGGEST = Remedy("Use suggested", "Refit with settings for these data.", suggested=True)


def check(run: Run) -> Iterator[Finding]:
    if small := [view for view in run.views if _is_small(view)]:
        yield _too_few(small)
    elif far_exceeds_chance(run):
        yield _beyond_chance(run)


def _is_small(view: PartView) -> bool:
    n = len(view.fitted_rows)
    part = view.part
    if part.limits.kind != TEXTBOOK.key or "cutoffs" not in declared(part.method) or n < 2 * part.k + 10:
        return False
    return small_or_wide(n, len(part.layout.names), part.k)


def small_or_wide(n: float, p: int, k: int) -> bool:
    """Whether n rows are too few for textbook cutoffs, with p variables and k components."""
    return n < ROWS_PER_COMPONENT * k or n < ROWS_PER_VARIABLE * p


def _too_few(views: list[PartView]) -> Finding:
    samples = f"{len(views[0].fitted_rows)} samples for this model"
    if views[0].part.group:
        sizes = listed((f"{view.part.group} ({len(view.fitted_rows)})" for view in views), 5)
        samples = f"a few samples in {sizes}"
    words = f"With only {samples}, textbook cutoffs flag more by chance than they promise."
    return Finding(f"{words} Calibrated cutoffs do not.", "calibrate", remedies=(CALIBRATE,))


def once_suggested(note: Note) -> Note:
    """The note without its advice to use the suggested settings, for a user who has done so."""
    return Note(note.text.partition(ADVICE)[0], BEYOND_CHANCE) if note.kind == SUGGESTS else note


def blames_wrongly(note: Note, run: Run) -> bool:
    """Whether it doubts the cutoffs for flags that are many but strong, which is no fault of theirs."""
    return note.kind == BEYOND_CHANCE and not crowds_the_cutoffs(run)


def _beyond_chance(run: Run) -> Finding:
    words = (
        f"{run.flagged[run.fitted_rows].mean():.0%} of the samples are flagged, far more than these cutoffs "
        "promise. They assume Gaussian data, and so also flag long tails, ties and clusters."
    )
    if run.model.cutoff_kinds != TEXTBOOK.key or run.model.layout.kind != Kind.TABLE:
        return Finding(words, BEYOND_CHANCE)
    words += f"{ADVICE}{flag('--suggested')} allow for those."
    return Finding(words, SUGGESTS, remedies=(SUGGEST,))
