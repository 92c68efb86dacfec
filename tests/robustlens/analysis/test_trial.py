import numpy as np
import pytest

import robustlens
from algorithms.progress import Reporter
from robustlens.analysis.trial import group_apart, settings_by_trial
from robustlens.data.dataset import Dataset
from robustlens.data.edits import Edit
from robustlens.data.table import table_of
from robustlens.recipe import Recipe


def tried(X, **recipe):
    return settings_by_trial(Dataset.of(table_of(X)), Recipe(**recipe), Reporter(None))


def related(n, p=8, seed=0):
    rng = np.random.default_rng(seed)
    return 0.4 * rng.normal(size=(n, 3)) @ rng.normal(size=(3, p)) + 0.7 * rng.normal(size=(n, p))


def contaminated(n, outliers, seed):
    """After the simulations of Hubert, Rousseeuw and Vanden Branden (2005)."""
    X = np.random.default_rng(seed).normal(size=(n, 5)) * np.sqrt([16, 8, 4, 2, 1])
    X[:outliers] /= np.sqrt(15) if seed % 2 else 1
    X[:outliers, 4] += 15
    return X


@pytest.mark.parametrize(
    ("top", "fewest", "size"),
    [
        ([1.5] * 3, 2, 3),
        ([1.49] * 3, 2, 0),  # the ratio is to the cutoff, not to the regular rows
        ([9] * 2, 2, 0),
        ([9] * 50, 2, 50),
        ([9] * 51, 2, 0),
        ([9] * 4, 5, 0),
        ([12] * 5 + [6] * 5, 2, 10),
        (1.2 ** np.arange(30), 2, 0),
    ],
)
def test_a_group_lies_above_the_widest_gap(top, fewest, size):
    severity = np.r_[top, np.full(100 - len(top), 0.5)]
    assert np.flatnonzero(group_apart(severity, fewest)).tolist() == list(range(size))


def test_one_sample_is_no_group():
    assert not group_apart(np.r_[9, np.ones(19)]).any()


@pytest.mark.parametrize(("n", "outliers"), [(50, 10), (200, 20), (200, 40)])
def test_a_group_of_outliers_stays_flagged_and_is_mentioned(n, outliers):
    for seed in range(50, 58):
        X = contaminated(n, outliers, seed)
        found = tried(X)
        assert f"about {outliers / n:.0%} of the samples stands apart" in found.reason
        samples = robustlens.fit(X, scale=found.scale, cutoffs=found.cutoffs).samples
        assert samples.outlier[:outliers].all()


def test_a_yes_or_no_column_makes_no_group():
    found = tried(np.c_[np.exp(related(1000) / 2), np.arange(1000) % 20 == 0])
    assert (found.scale, found.cutoffs, found.metadata) == ("soft", "adaptive", ("V9",))
    assert "apart" not in found.reason


def test_a_column_that_mostly_holds_one_value_makes_no_group():
    X = np.c_[np.exp(related(1000) / 2), np.zeros(1000)]
    X[::20, 8] = np.resize([4, 5], 50)
    found = tried(X)
    assert (found.scale, found.cutoffs, found.metadata) == ("soft", "adaptive", ())
    assert "apart" not in found.reason


@pytest.mark.parametrize("sign", [1, -1])
def test_a_wide_table_is_scaled_softly_only_if_it_is_skewed(sign):
    X = related(80, 40)
    assert (tried(X).scale, tried(X).cutoffs) == ("auto", "calibrated")
    found = tried(sign * np.exp(X))
    assert (found.scale, found.cutoffs) == ("soft", "calibrated")


def test_a_skewed_table_too_small_to_calibrate_is_still_scaled_softly():
    found = tried(np.exp(related(20, 100)))
    assert (found.scale, found.cutoffs) == ("soft", "textbook")


def test_a_gross_value_among_long_tails_is_flagged():
    X = np.exp(related(200))
    X[:, 0] = np.random.default_rng(1).normal(7.4, 0.4, 200)
    X[3, 0] = 0
    assert tried(X).scale == "soft"
    assert robustlens.fit(X, suggested=True).samples.outlier[3]


def test_the_trial_sees_edits_and_missing_codes():
    good = related(4000)
    bad = good.copy()
    bad[::7, 2] = -999
    edits = tuple(Edit(row, "V3", good[row, 2]) for row in range(0, 4000, 7))
    assert "apart" in tried(bad).reason
    assert tried(bad, edits=edits) == tried(bad, missing=(-999,)) == tried(good)


def test_a_missing_code_is_no_third_value():
    X = np.c_[np.exp(related(500)), np.arange(500) % 9 == 0]
    X[5, 8] = -999
    assert tried(X, missing=(-999,)).metadata == ("V9",)


@pytest.mark.parametrize("excluded", [{}, {700: "", 701: ""}])
def test_the_group_of_middling_size_stands_for_all_whatever_is_excluded(excluded):
    X = np.vstack([np.exp(2 * related(600)), related(601, seed=1), np.exp(2 * related(700, seed=2))])
    dataset = Dataset.of(table_of(X, site=["a"] * 600 + ["b"] * 601 + ["c"] * 700))
    found = settings_by_trial(dataset, Recipe(by="site", excluded=excluded), Reporter(None))
    assert found.scale == "auto"
    assert found.reason.endswith("whose site is b.")


def test_a_given_parameter_keeps_the_method_that_has_it():
    known = {"known_good": True, "suggested": True}
    assert robustlens.fit(related(300), **known).run.recipe.method == "lpp"
    assert robustlens.fit(related(300), n_components=2, **known).run.recipe.method == "lpp"
    strict = robustlens.fit(related(300), level=0.995, **known)
    assert strict.run.recipe.method == "robpca"
    assert strict.samples.outlier.sum() <= 3
