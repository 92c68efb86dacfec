"""The note that offered Cellwise PCA, where a few cells would explain the flags."""

import numpy as np

from algorithms import METHODS
from algorithms.numerics.arrays import evenly_spaced
from robustlens.checks.finding import Finding
from robustlens.explain.suspects import BLOCK_CELLS, SUSPECT_Z, suspects_among
from robustlens.results.remedy import Remedy
from robustlens.results.run import Run

FEWEST_FOR_NOTE = 5
MOST_FOR_NOTE = 200


def check(run: Run) -> list[Finding]:
    flagged = np.flatnonzero(run.flagged & ~run.excluded)
    if not run.is_fit or len(flagged) < FEWEST_FOR_NOTE or run.model.method.judges_cells:
        return []
    most = int(np.clip(BLOCK_CELLS // len(run.model.layout.names), FEWEST_FOR_NOTE, MOST_FOR_NOTE))
    tried = flagged[evenly_spaced(len(flagged), most)]
    found = suspects_among(run, tried)
    # A row that is flagged by chance is cured by any small change, and tells nothing.
    cured = len(np.unique(found.rows[~found.odd & (np.abs(found.z) > 1.5 * SUSPECT_Z)]))
    if cured < FEWEST_FOR_NOTE or 2 * cured <= len(tried):
        return []
    text = (
        f"About {cured / len(tried):.0%} of the flagged samples would be regular but for a few cells. "
        "The cellwise method flags those cells, and keeps the rest of each sample."
    )
    key = next(key for key, method in METHODS.items() if method.judges_cells)
    remedy = Remedy("Try cellwise", "Refit with a method that judges single cells.", method=key)
    return [Finding(text, "cellwise", remedies=(remedy,))]
