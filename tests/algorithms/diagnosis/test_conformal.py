import numpy as np
import pytest

from algorithms.diagnosis.conformal import conformal_limits
from algorithms.diagnosis.judge import Limits


def limits_of(n):
    """The known samples lie at 1, 2, … n on the first distance, and ten times as far on the second."""
    return conformal_limits(np.outer(np.arange(1.0, n + 1), [1, 10]), (0.975, 0.975), 0, 0.975)


def test_a_known_sample_that_ties_counts_as_at_least_as_odd():
    limits = Limits(np.ones(2), np.ones(2), "known-good", 0.975, known=np.array([1.0, 2, 2, 3]))
    found = limits.p_values(np.array([0.5, 1, 2, 2.5, 3, 4, np.nan]))
    assert found == pytest.approx(np.array([5, 5, 4, 2, 2, 1, np.nan]) / 5, nan_ok=True)


def test_a_new_sample_that_equals_the_limiting_known_one_passes():
    limits = limits_of(39)
    new = np.array([[38, 380], [38.001, 0], [0, 380.01]])
    assert limits.verdicts(new).tolist() == [0, 1, 2]
    assert limits.p_values(limits.severity(new)) == pytest.approx([3 / 40, 2 / 40, 2 / 40])


@pytest.mark.parametrize(
    ("n", "cutoff", "clear"), [(19, 19, 38), (38, 38, 76), (198, 190, 380), (199, 190, 199), (399, 380, 398)]
)
def test_the_limits_are_ranks_and_clear_is_double_until_its_rank_exists(n, cutoff, clear):
    limits = limits_of(n)
    assert limits.cutoffs == pytest.approx([cutoff, 10 * cutoff])
    assert limits.clear == pytest.approx([clear, 10 * clear])
