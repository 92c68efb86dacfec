import numpy as np
import pytest
from scipy import stats

from algorithms.diagnosis.adaptive import adaptive_limits
from algorithms.diagnosis.judge import Limits

GRID = np.linspace(0, 1, 2003)[1:-1]
LOW = Limits(np.array([0.01, 0.02]), np.array([0.03, 0.04]), "textbook", 0.975)
FIRST = stats.lognorm(0.5, scale=2)
SECOND = stats.lognorm(1, scale=5)
DISTANCES = np.column_stack([FIRST.ppf(GRID), SECOND.ppf(GRID)])


def test_log_normal_distances_get_their_own_quantiles():
    limits = adaptive_limits(LOW, DISTANCES)
    assert limits.cutoffs == pytest.approx([FIRST.ppf(0.975), SECOND.ppf(0.975)], rel=0.01)
    assert limits.clear == pytest.approx([FIRST.ppf(0.999), SECOND.ppf(0.999)], rel=0.01)


def test_outliers_that_carry_off_the_upper_quartile_do_not_carry_off_the_cutoff():
    distances = np.vstack([DISTANCES, np.full((800, 2), 1e6)])
    logs = np.log(distances)
    widest = 1.5 * stats.median_abs_deviation(logs, scale="normal")
    expected = np.exp(stats.norm(np.median(logs, axis=0), widest).ppf(0.975))
    cutoffs = adaptive_limits(LOW, distances).cutoffs
    assert cutoffs == pytest.approx(expected, rel=1e-4)
    assert np.all(cutoffs < 1e6)


def test_no_limit_falls_below_the_textbooks():
    textbook = Limits(np.array([50, 0.02]), np.array([0.03, 900]), "textbook", 0.975)
    limits = adaptive_limits(textbook, DISTANCES)
    assert limits.cutoffs == pytest.approx([50, SECOND.ppf(0.975)], rel=0.01)
    assert limits.clear == pytest.approx([FIRST.ppf(0.999), 900], rel=0.01)


@pytest.mark.parametrize("zeros", [2001, 4000])
def test_the_textbook_stays_where_half_the_distances_are_zero(zeros):
    limits = adaptive_limits(LOW, np.vstack([DISTANCES, np.zeros((zeros, 2))]))
    assert limits.cutoffs.tolist() == [0.01, 0.02]
