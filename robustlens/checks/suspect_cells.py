"""Single values that look wrong."""

from collections.abc import Iterator

import numpy as np

from robustlens.checks.finding import Finding
from robustlens.data.layout import Kind
from robustlens.explain.suspects import judges_cells, lasting_steps, suspects
from robustlens.results.run import Run
from robustlens.wording import counted, number, shortened

KIND = "suspect cells"


def check(run: Run) -> Iterator[Finding]:
    if not suspect_count(run):
        return
    found = suspects(run)
    rows = np.unique(found.rows)
    variable = run.model.layout.names[found.columns[0]]
    sample = shortened(run.name_of(int(found.rows[0])), 40)
    figures = f": {number(found.values[0], 6)}, where about {number(found.expected[0], 3)} is expected"
    if lasting_steps(run):  # these would not be the values of the file
        figures = ""
    yield Finding(
        f"The worst is {shortened(variable, 40)} of {sample}{figures}. The Cells tab lists them all.",
        KIND,
        rows=rows,
        title=counted(len(found), "suspect value"),
        remark=f"in {counted(len(rows), 'sample')}",
    )


def lists_cells(run: Run) -> bool:
    """The channels of an odd band are no wrong values, so spectra and images need a judge of cells."""
    return run.model.layout.kind == Kind.TABLE or judges_cells(run)


def suspect_count(run: Run) -> int:
    """As the headline, the summaries and the report give it."""
    return len(suspects(run)) if lists_cells(run) else 0


def with_suspects(words: str, count: int) -> str:
    """Some sentences, followed by one that counts the suspect cells, if there are any."""
    return f"{words} {counted(count, 'suspect cell')}." if count else words
