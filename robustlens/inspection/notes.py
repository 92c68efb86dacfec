"""The notes on what is open, each with the remedies that still apply."""

from dataclasses import replace

from robustlens.checks import DATA_CHECKS, data_findings, run_findings
from robustlens.checks.finding import Data, Finding
from robustlens.checks.trust import blames_wrongly, once_suggested
from robustlens.results import decision
from robustlens.results.notes import Note
from robustlens.results.remedy import Remedy
from robustlens.results.run import Run
from robustlens.results.session import Session
from robustlens.results.suggestion import TEXTBOOK

PEELING = Finding(
    "The last exclusions held only borderline samples. Each refit narrows the cutoffs and flags a few more, "
    "so this peels off good data. Consider undoing them."
)
USE_TEXTBOOK = Remedy("Undo", "Use the textbook settings instead.", textbook=True)


def notes_on(session: Session) -> list[Finding]:
    """What was decided for the user comes first, and then what asks for a decision."""
    run = session.run
    if not run:
        notes = [*_on_the_data(session), *map(Finding, session.dataset.table.notes)]
    elif run.is_fit:
        notes = [*_on_the_data(session), *_on_a_fit(run, session)]
    else:
        notes = [Finding(note.text) for note in _unlisted(run)]
    if run and run.new:
        # A model hands some notes of its fit on to the samples that it judges.
        said = {note.text for note in notes}.intersection(run.new.model.saved_training().notes)
        own = [note for note in _unlisted(run.new) if note.text not in said]
        notes[:0] = [Finding(f"New samples: {note.text}") for note in own]
    notes.sort(key=lambda note: not note.remedies)
    if (decided := _on_the_decisions(session)).parts:
        notes.insert(0, decided)
    return [PEELING, *notes] if session.peeling > 1 else notes


def kept_with(run: Run, session: Session) -> tuple[Note, ...]:
    """The notes of a session's new run, as its report gives them."""
    notes = tuple(map(once_suggested, run.notes)) if session.is_suggested else run.notes
    return (*notes, _on_the_decisions(session).note) if session.decisions_in_force else notes


def _on_the_decisions(session: Session) -> Finding:
    decisions = session.decisions_in_force
    parts = [Finding(each.sentence, remedies=(each.undoing,)) for each in decisions]
    settings = ""
    if session.suggestion and session.is_suggested and not session.follows(TEXTBOOK):
        settings = session.suggestion.reason_for(session.recipe)
        parts.append(Finding(settings, remedies=(USE_TEXTBOOK,)))
    return Finding(decision.note_of(decisions, settings).text, decision.KIND, parts=tuple(parts))


def _on_the_data(session: Session) -> list[Finding]:
    """These follow the next run's settings, so that advice ends as soon as it is taken."""
    analysed = session.dataset.variables
    if session.run and not session.is_out_of_date:
        analysed = session.run.model.layout.names
    found = data_findings(Data(session.dataset, analysed, session.recipe))
    return [finding for finding in found if not (finding.decision and session.has_weighed(finding.decision))]


def _unlisted(run: Run) -> list[Note]:
    """The run's notes, without what the headline and the findings say.

    Of a finding that offers a remedy, only the offer is left.
    """
    listed = run_findings(run, lambda check: check.noted and check.listed)
    said = {finding.kind: finding for finding in listed if len(finding.rows)}
    notes = []
    for note in run.notes:
        if blames_wrongly(note, run):
            continue
        if not (finding := said.get(note.kind)):
            notes.append(note)
        elif finding.remedies and run.is_fit:
            notes.append(replace(note, text=f"{finding.title}: {finding.remedies[0].tip}"))
    return notes


def _on_a_fit(run: Run, session: Session) -> list[Finding]:
    """A run keeps only the sentences, so their remedies are found again."""
    found = {(each.kind, each.column): each for each in run_findings(run, lambda check: check.noted)}
    notes = []
    unlisted = _unlisted(run)
    for note in map(once_suggested, unlisted) if session.is_suggested else unlisted:
        if note.kind not in (*DATA_CHECKS, decision.KIND):
            finding = found.get((note.kind, note.column))
            remedies = finding.remedies if finding else ()
            notes.append(Finding(note.text, note.kind, note.column, remedies=remedies))
    return notes
