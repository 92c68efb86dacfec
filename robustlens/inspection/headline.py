"""What a result has found, in a line, and how, in another."""

import numpy as np

from robustlens.checks.alarms import alarms
from robustlens.checks.shifts import shift_apart
from robustlens.checks.suspect_cells import suspect_count, with_suspects
from robustlens.inspection.gallery import with_findings
from robustlens.results.run import Run
from robustlens.results.summary import counts, fit_in_words, flag_words, headline, passes_in_words
from robustlens.wording import counted, listed


def finding(run: Run) -> str:
    if run.new:
        return f"New samples: {finding(run.new)}"
    words = flag_words(run).total if run.is_fit else passes_in_words(run)
    if alarms(run):
        words += f": {alarms_in_words(run)}"
    more = []
    if images := int(np.count_nonzero(~run.flagged[with_findings(run)])):
        more.append(f"{counted(images, 'other image')} with a finding")
    if cells := suspect_count(run):
        more.append(counted(cells, "suspect value"))
    if found := shift_apart(run):
        more.append(f"a lasting shift from {found.when}")
    return ", ".join([words, *more[:-1], *(f"and {last}" for last in more[-1:])])


def alarms_in_words(run: Run) -> str:
    """Such as "an alarm from 2026-03-05 08:00, in flow and level". The run must have one."""
    first, *others = alarms(run)
    count = f"{len(others) + 1} alarms, the first" if others else "an alarm"
    return f"{count} from {first.start.when}, in {listed(first.variables)}"


def basis(run: Run) -> str:
    if run.model.training:
        return f"Judged by the saved model of {run.model.training.name}: {fit_in_words(run)}"
    flags = flag_words(run)
    clear = int(np.count_nonzero(run.clear & ~run.excluded))
    total = f"Of its own samples, {flags.total}" if run.new else ""
    clauses = (
        total,
        counted(clear, "flag is strong", "flags are strong") if clear else "",
        "" if run.new else flags.chance,
        flags.excluded,
    )
    return " ".join([fit_in_words(run), *(f"{each[0].upper()}{each[1:]}." for each in clauses if each)])


def in_sentences(run: Run) -> str:
    """The method, the flags and the suspect cells, for a printed summary or a report."""
    return with_suspects(headline(run), suspect_count(run))


def all_counts(run: Run) -> dict[str, int]:
    """Of the verdicts and the suspect cells. Those of the pieces of a table add up."""
    return counts(run) | {"suspect_cells": suspect_count(run)}
