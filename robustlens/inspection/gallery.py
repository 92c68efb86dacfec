"""The order of the images, and what is found in each."""

import numpy as np

from algorithms.numerics.arrays import Array
from robustlens.checks import kinds_by_row, little_detail
from robustlens.checks.covered import covered
from robustlens.data.memo import derived
from robustlens.explain.appearance import faults, faults_of
from robustlens.results.run import Run
from robustlens.results.samples import Lineup


def gallery_rows(lineup: Lineup) -> Array:
    """All the images, worst first."""
    first = deserving_a_look(lineup)
    return np.r_[first, lineup.worst_first[~np.isin(lineup.worst_first, first)]]


def deserving_a_look(lineup: Lineup) -> Array:
    """Partly covered images, whose severity says nothing of the cover; flagged ones; other findings."""
    first = [start + row for run, start in lineup.starts for row in covered(run)]
    last = [start + row for run, start in lineup.starts for row in with_findings(run).tolist()]
    rows = dict.fromkeys([*first, *lineup.flagged_rows.tolist(), *last])
    return lineup.visible(np.array(list(rows), dtype=np.intp))


@derived
def with_findings(run: Run) -> Array:
    """The images that have a finding of their own, flagged or not. The oddest spots come first."""
    if not run.model.layout.holds_images:
        return np.zeros(0, np.intp)
    marked = np.array([little_detail.KIND in kinds for kinds in kinds_by_row(run)], dtype=bool)
    marked[list(covered(run))] = True
    rows = np.flatnonzero(np.any([marked, *faults(run).values()], axis=0))
    return rows[np.argsort(-run.appearance.spots[rows], kind="stable")] if run.appearance else rows


def findings_of(run: Run, row: int) -> list[str]:
    """Those of one image, in a word or two each."""
    words = ["partly covered"] * (row in covered(run)) + faults_of(run, row)
    if not words and little_detail.KIND in kinds_by_row(run)[row]:
        return [little_detail.KIND]
    return words
