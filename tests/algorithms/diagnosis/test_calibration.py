import numpy as np
import pytest
from scipy import stats

from algorithms import PCA, ROBPCA, InputError
from algorithms.diagnosis.calibration import limit
from tests.samples import near_plane


def test_the_limit_is_a_quantile_despite_outliers():
    distances = stats.chi(20).rvs(20_000, random_state=0)
    assert limit(np.r_[distances, [100] * 2000], 0.975) == pytest.approx(stats.chi(20).ppf(0.975), rel=0.01)


def test_calibration_keeps_the_promise_that_the_textbook_breaks():
    def false_alarms(cutoffs, seed):
        model = ROBPCA(n_components=2, cutoffs=cutoffs).fit(near_plane(40, 120, seed=seed))
        return np.mean(model.predict(near_plane(300, 120, seed=100 + seed)) == -1)

    textbook, calibrated = (
        np.mean([false_alarms(kind, seed) for seed in range(15)]) for kind in ("textbook", "calibrated")
    )
    assert 0.02 < calibrated < 0.08 and textbook > 0.2


def test_the_level_sets_the_rate_of_false_alarms():
    assert PCA(n_components=2, level=0.9).fit(near_plane(5000)).outliers_.mean() == pytest.approx(
        0.19, abs=0.02
    )


def test_too_few_rows_cannot_be_calibrated():
    with pytest.raises(InputError, match="too few"):
        ROBPCA(n_components=2, cutoffs="calibrated").fit(near_plane(6))


def test_a_trail_of_outliers_does_not_pull_itself_into_the_fit():
    def found(seed):
        X = near_plane(130, 12, seed=seed)
        X[:13, 2] += np.linspace(1.2, 9, 13)
        return ROBPCA(n_components=2, cutoffs="calibrated").fit(X).outliers_[:13].mean()

    assert np.mean([found(seed) for seed in range(5)]) > 0.9


def test_repeats_of_two_rows_are_too_few_to_calibrate():
    with pytest.raises(InputError, match="too few"):
        ROBPCA(cutoffs="calibrated").fit(np.repeat(near_plane(2), 15, axis=0))


def test_an_automatic_k_is_lowered_until_it_can_be_calibrated():
    model = ROBPCA(cutoffs="calibrated").fit(np.random.default_rng(0).normal(size=(16, 300)))
    assert model.n_components_ == 3 and model.fit_.judge.limits.kind == "calibrated"


@pytest.mark.parametrize("n", [6, 12, 40])
def test_the_limit_of_few_distances_is_a_prediction_limit(n):
    """Both the mean and the spread are estimates, so Student's t and the factor √(1 + 1/n) widen it."""
    gaussian = np.linspace(4, 6, n)
    spread = gaussian.std(ddof=1) / stats.truncnorm(-3, 3).std()
    expected = stats.t(n - 1, loc=5, scale=spread * np.sqrt((n + 1) / n)).ppf(0.975)
    assert limit(gaussian**1.5, 0.975) == pytest.approx(expected**1.5, rel=1e-4)


def test_calibrating_needs_five_more_rows_than_components_in_each_fit():
    """Nine tenths of 8 rows are 7.2, and two components need 7."""
    assert PCA(n_components=2, cutoffs="calibrated").fit(near_plane(8)).n_components_ == 2
    with pytest.raises(InputError, match="too few"):
        PCA(n_components=2, cutoffs="calibrated").fit(near_plane(7))
