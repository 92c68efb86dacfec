"""What every registered judge promises."""

from dataclasses import replace

import numpy as np
import pytest

from algorithms import LPP, PCA, ROBPCA
from algorithms.diagnosis.judge import FittedRows
from algorithms.progress import Reporter
from algorithms.registry import CUTOFFS, JUDGES
from tests.samples import near_plane

CASES = [
    (PCA(), "textbook", "calibrated"),
    (PCA(cutoffs="calibrated"), "calibrated", "calibrated"),
    (ROBPCA(skew=True), "adjusted boxplot", "adjusted boxplot"),
    (LPP(), "empirical", "empirical"),
]


@pytest.mark.parametrize(("model", "kind", "later_kind"), CASES)
def test_a_judge_checks_calibrates_and_describes_itself(model, kind, later_kind):
    X = near_plane()
    judge = model.fit(X).fit_.judge
    assert JUDGES[judge.key] is type(judge) and judge.limits.kind == kind
    judge.check(6)
    with pytest.raises(ValueError, match="shape"):
        judge.check(5)

    CUTOFFS[kind].check(judge.limits)
    with pytest.raises(ValueError, match="level"):
        CUTOFFS[kind].check(replace(judge.limits, level=1.5))
    assert ("0.975" in CUTOFFS[kind].describe(judge.limits)) == CUTOFFS[kind].levelled

    rows = FittedRows(values=lambda: X, distances=model.fit_.distances, regular=~model.outliers_, seed=0)
    later, distances = judge.for_new_samples(rows, Reporter(None))
    assert later.limits.kind == later_kind
    assert np.array_equal(distances, rows.distances) == (later_kind == kind)
