"""Images that are blurred, dark or overexposed, or have an odd spot, whatever their verdict."""

from collections.abc import Iterator

import numpy as np

from robustlens.checks.finding import Finding
from robustlens.explain.appearance import BLURRED, DARK, ODD_SPOT, OVEREXPOSED, faults
from robustlens.results.run import Run
from robustlens.wording import counted

WORDS = {
    ODD_SPOT: ("Odd spots", "Some part is unlike anything in the other images. The heat map shows where."),
    BLURRED: ("Blurred or blank", "Far less fine detail than is usual here. Check the focus."),
    DARK: ("Dark", "Even the brightest parts are far darker than is usual here. Check the lighting."),
    OVEREXPOSED: ("Overexposed", "Far more pure white than is usual here. Check the exposure."),
}


def check(run: Run) -> Iterator[Finding]:
    for kind, (title, sentence) in WORDS.items():
        if len(rows := np.flatnonzero(faults(run).get(kind, ()))):
            yield Finding(sentence, kind, rows=rows, title=title, remark=counted(len(rows), "image"))
