import numpy as np
import pytest

import robustlens
from algorithms import InputError
from robustlens.wording import naming_flags
from tests.samples import near_plane


def skewed(n, seed=0):
    rng = np.random.default_rng(seed)
    return np.exp(
        rng.normal(size=(n, 2)) @ np.linspace(-1, 1, 12).reshape(2, 6) + 0.5 * rng.normal(size=(n, 6))
    )


@pytest.mark.parametrize("method", ["robpca", "lpp"])
def test_p_values_of_good_samples_are_uniform_and_decide_the_flags(method, tmp_path):
    robustlens.fit(skewed(1500), method=method, known_good=True).export(tmp_path / "m.rlmodel")
    new = robustlens.load(tmp_path / "m.rlmodel").score(skewed(3000, seed=1)).run
    for risk in (0.01, 0.05, 0.5):
        assert np.mean(new.p_values <= risk) == pytest.approx(risk, abs=0.15 * np.sqrt(risk) * 0.6)
    assert np.array_equal(new.flagged, new.p_values <= 0.05) and np.array_equal(
        new.clear, new.p_values <= 0.005
    )


def test_the_limits_hold_on_wide_data():
    rates = [
        robustlens.fit(X[:60], known_good=True, n_components=2, scale="none").score(X[60:]).run.flagged.mean()
        for X in (near_plane(360, 100, seed=seed) for seed in range(8))
    ]
    assert 0.02 < np.mean(rates) < 0.08


def test_too_few_samples_are_told_how_many_are_needed():
    with pytest.raises(InputError, match="at least 19 known-good samples, but there are 18"):
        robustlens.fit(skewed(18), known_good=True)
    with pytest.raises(InputError, match="at least 99"):
        robustlens.fit(skewed(50), known_good=True, level=0.995)
    assert robustlens.fit(skewed(19), known_good=True).score(skewed(1) * 1e3).run.p_values.tolist() == [0.05]


@naming_flags()
def test_chance_is_named_only_where_the_data_bear_it_out():
    gaussian, long_tailed = (str(robustlens.fit(X, n_components=2)) for X in (near_plane(1000), skewed(1000)))
    assert "chance alone" in gaussian and "suggested" not in gaussian
    assert "chance alone" not in long_tailed and "--suggested" in long_tailed
