"""The notes on what is open, each with the remedies that still apply."""

from robustlens.checks import DATA_CHECKS, data_findings, run_findings
from robustlens.checks.finding import Data, Finding
from robustlens.results.run import Run
from robustlens.results.session import Session

PEELING = Finding(
    "The last exclusions held only borderline samples. Each refit narrows the cutoffs and flags a few more, "
    "so this peels off good data. Consider undoing them."
)


def notes_on(session: Session) -> list[Finding]:
    """Those that ask for a decision come first."""
    run = session.run
    if not run:
        notes = [*_on_the_data(session), *map(Finding, session.dataset.table.notes)]
    elif run.is_fit:
        notes = [*_on_the_data(session), *_on_a_fit(run)]
    else:
        notes = list(map(Finding, run.warnings))
    if run and run.new:
        notes[:0] = [Finding(f"New samples: {text}") for text in run.new.warnings]
    notes.sort(key=lambda note: not note.remedies)
    return [PEELING, *notes] if session.peeling > 1 else notes


def _on_the_data(session: Session) -> list[Finding]:
    """These follow the next run's settings, so that advice ends as soon as it is taken."""
    analysed = session.dataset.variables
    if session.run and not session.is_out_of_date:
        analysed = session.run.model.layout.names
    return data_findings(Data(session.dataset, analysed, session.recipe))


def _on_a_fit(run: Run) -> list[Finding]:
    """A run keeps only the sentences, so their remedies are found again."""
    found = {(each.kind, each.column): each for each in run_findings(run, lambda check: check.noted)}
    notes = []
    for note in run.notes:
        if note.kind not in DATA_CHECKS:
            finding = found.get((note.kind, note.column))
            remedies = finding.remedies if finding else ()
            notes.append(Finding(note.text, note.kind, note.column, remedies=remedies))
    return notes
