"""Single values that look wrong."""

from collections.abc import Iterator

import numpy as np

from robustlens.checks.finding import Finding
from robustlens.explain.suspects import judges_cells, suspects
from robustlens.results.run import Run
from robustlens.wording import counted, shortened

KIND = "suspect cells"


def check(run: Run) -> Iterator[Finding]:
    if not judges_cells(run) or not len(found := suspects(run)):
        return
    rows = np.unique(found.rows)
    variable = run.model.layout.names[found.columns[0]]
    yield Finding(
        f"The worst is {shortened(variable, 40)} of {shortened(run.name_of(int(found.rows[0])), 40)}. "
        "The Cells tab lists them all, with their expected values.",
        KIND,
        rows=rows,
        title=counted(len(found), "suspect cell"),
        remark=f"in {counted(len(rows), 'sample')}",
    )
