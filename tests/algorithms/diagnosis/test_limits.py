"""Each kind of limit against its formula, worked out by other means."""

import numpy as np
import pytest
from scipy import stats

from algorithms.diagnosis.judge import Limits
from algorithms.diagnosis.neighbour_judge import bulk_location_scale, neighbour_limits
from algorithms.diagnosis.skew_judge import fences, upper_fence
from algorithms.diagnosis.textbook import least_cutoff, textbook_limits
from algorithms.numerics.subspace import Subspace

PLANE = Subspace(
    center=np.zeros(4), components=np.eye(4)[:2], variances=np.array([25.0, 4]), spectrum=np.array([0.8, 0.1])
)
EVEN = np.linspace(-1, 1, 101)


def mad(values):
    return stats.median_abs_deviation(values, scale="normal")


def test_a_distance_must_pass_its_limit_and_not_only_reach_it():
    limits = Limits(np.array([2.0, 10]), np.array([3.0, 5]), "empirical")
    distances = np.array([[2, 10], [3, 1], [1, 15], [4, 40], [3.5, 0]])
    assert limits.verdicts(distances).tolist() == [0, 1, 2, 3, 1]
    assert limits.severity(distances).tolist() == [1, 1.5, 1.5, 4, 1.75]
    # The second clear limit lies under its cutoff, and no regular sample may be clear.
    assert limits.is_clear(distances).tolist() == [False, False, True, True, True]


def test_the_textbook_limits():
    gaussian = 5 + EVEN
    distances = np.column_stack([np.ones(101), gaussian**1.5])
    limits = textbook_limits(PLANE, distances, lambda y: (y.mean(), y.std()), 0.95)
    for found, level in (limits.cutoffs, 0.95), (limits.clear, 1 - 0.005 / 101):
        assert found == pytest.approx([stats.chi(2).ppf(level), stats.norm(5, EVEN.std()).ppf(level) ** 1.5])


@pytest.mark.parametrize(
    ("off_the_plane", "expected"),
    [([0.6, 3], 0.3), ([8], 1), ([], 0.02), ([0.6] * 5, 0.3), ([0.6] * 6, PLANE.noise)],
    ids=["half the gap", "half the weakest sd", "none off", "half off", "most off"],
)
def test_the_floor_under_the_cutoff_of_an_exact_fit(off_the_plane, expected):
    orthogonal = np.r_[off_the_plane, np.zeros(10 - len(off_the_plane))]
    assert least_cutoff(PLANE, orthogonal) == pytest.approx(expected)


@pytest.mark.parametrize(("skewness", "down", "up"), [(0, 0, 0), (0.2, -0.8, 0.6), (-0.2, 0.6, -0.8)])
def test_the_adjusted_boxplot_reaches_further_on_the_long_side(skewness, down, up):
    assert fences(np.arange(9.0), skewness) == pytest.approx([2 - 6 * np.exp(down), 6 + 6 * np.exp(up)])


def test_distances_with_a_long_lower_tail_keep_tukeys_fence():
    distances = 100 - np.arange(9.0) ** 2
    assert upper_fence(distances) == pytest.approx(96 + 1.5 * (96 - 64))


@pytest.mark.parametrize("outliers", [0, 25])
def test_the_limits_of_neighbours_come_from_the_bulk_alone(outliers):
    bulk = np.column_stack([10 + 2 * EVEN, 6 + EVEN])
    limits = neighbour_limits(np.vstack([bulk, np.full((outliers, 2), 100)]))
    assert limits.cutoffs == pytest.approx([10 + 8 * mad(EVEN), 6 + 3 * mad(EVEN)], rel=1e-4)
    assert limits.clear == pytest.approx(2 * limits.cutoffs)


def test_isolation_under_half_the_usual_remoteness_is_never_flagged():
    assert neighbour_limits(np.column_stack([10 + EVEN, 1 + EVEN / 10])).cutoffs[1] == pytest.approx(5)


def test_distances_without_spread_still_get_a_scale():
    assert bulk_location_scale(np.full(20, 50.0)) == pytest.approx((50, 1))
    assert bulk_location_scale(np.r_[np.zeros(19), 7]) == (0, 7)
