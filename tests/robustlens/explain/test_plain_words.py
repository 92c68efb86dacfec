"""What the window says of a result, and in which order."""

import numpy as np
import pandas as pd
import pytest

import robustlens
from robustlens.analysis.batches import with_batches
from robustlens.analysis.orientation import oriented_like
from robustlens.checks.patterns import patterns
from robustlens.explain.digits import numbers
from robustlens.explain.traits import what_sets_apart
from robustlens.inspection.details import of_sample
from robustlens.inspection.findings import findings
from robustlens.inspection.headline import finding
from robustlens.plots.samples import outlier_map, score_plot
from robustlens.results.samples import Lineup
from robustlens.results.short_names import told_apart
from robustlens.wording import number
from tests.robustlens.analysis.test_appearance import saved, textures
from tests.robustlens.explain.test_patterns import fit, two_faults
from tests.samples import dataset_of, near_plane


def test_the_map_leads_with_plain_words_and_files_keep_theirs():
    result = robustlens.fit(two_faults(), n_components=2)
    plot = outlier_map(Lineup(result.run))
    assert list(plot.corners) == ["regular", "extreme", "unusual", "both"]
    assert "both (bad leverage)" in [style.name for style in plot.legend()]
    assert "bad leverage" in set(result.samples.verdict) and "clear" in set(result.samples.tier)
    assert finding(result.run) == f"{result.samples.outlier.sum()} of 200 flagged, and 19 suspect values"


def test_a_single_sample_that_is_worse_than_the_patterns_comes_first():
    frame = two_faults()
    frame.loc[199, "f"] += 300
    run = fit(frame)
    listed = findings(Lineup(run)).listed
    assert listed[0].name == "row 200"
    pattern = next(entry for entry in listed if entry.name == "Pattern 1")
    assert f"The worst is row {21 + run.severity[20:32].argmax()}," in pattern.sentence


def test_patterns_that_would_read_alike_name_a_typical_member(monkeypatch):
    monkeypatch.setattr("robustlens.checks.patterns.what_sets_apart", lambda view, rows: "They differ.")
    first, second = patterns(fit(two_faults())).found
    assert first.sentence != second.sentence and "A typical one is row" in first.sentence


def test_a_regular_sample_with_a_suspect_value_says_so():
    frame = pd.DataFrame(near_plane(), columns=list("abcdef"))
    frame.loc[5, "c"] = 40
    run = fit(frame, method="cellwise")
    details = of_sample(Lineup(run), 5)
    assert not run.flagged[5] and "c is 40, where about" in details.reason
    assert "usual range" not in " ".join(details.words)


def test_images_share_a_fault_of_exposure_only_if_most_have_it(tmp_path):
    images = textures(40)
    images[:4] /= 5
    view = robustlens.fit(saved(images, tmp_path / "a.npy"), method="pca", k=1).run.view(0)
    assert what_sets_apart(view, np.arange(4)).startswith("All are dark.")
    assert "dark." not in what_sets_apart(view, np.arange(3, 9))
    assert "much darker" not in what_sets_apart(view, np.arange(3, 9))


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["Streamline map.wdf #1391", "Streamline map.wdf #1392"], ["#1391", "#1392"]),
        (["ldpe_day2.csv", "ldpe_day3.csv"], ["day2", "day3"]),
        (["run 2024-03-05", "run 2024-03-06"], ["2024-03-05", "2024-03-06"]),
        (["only_one.csv"], ["only_one.csv"]),
    ],
)
def test_labels_lose_only_whole_words_that_all_share(labels, expected):
    assert told_apart(labels) == expected


def test_a_verdict_that_only_new_samples_have_is_a_star_in_the_legend():
    frame = pd.DataFrame(near_plane(), columns=list("abcdef"))
    run = fit(frame)
    run = with_batches(run, (dataset_of(frame[:3] * 50 + 500).table,))
    assert 3 not in run.verdicts and set(run.new.verdicts) == {3}
    marks = {style.name: style.symbol for style in score_plot(Lineup(run, run.new)).legend()}
    assert marks["extreme and unusual"] == "star" and marks["regular"] == "circle"


def test_the_scores_stay_the_same_way_round_after_an_exclusion():
    rng = np.random.default_rng(0)
    along = rng.normal(0, 5, 60)
    # The two loadings are opposite and nearly equal, so that one sample decides which is the larger.
    frame = pd.DataFrame({"a": along, "b": -1.001 * along, "c": rng.normal(0, 1, 60)})
    frame.loc[0] = 12, -8, 0
    before = fit(frame, method="pca", scale="none")
    plain = fit(frame, method="pca", scale="none", excluded={0: ""})
    assert before.scores[:, 0] @ plain.scores[:, 0] < 0
    after = oriented_like(plain, before)
    assert score_plot(Lineup(after)).backwards and not score_plot(Lineup(before)).backwards
    assert np.array_equal(after.scores, plain.scores)
    assert score_plot(Lineup(oriented_like(plain, after))).backwards
    assert not score_plot(Lineup(oriented_like(before, after))).backwards
    assert oriented_like(plain, fit(frame, method="pca", scale="robust")) is plain


def test_the_details_name_the_distances_plainly():
    tables = of_sample(Lineup(fit(two_faults())), 20).tables
    assert {"Far from the middle", "Off the pattern"} <= {line[0] for table in tables for line in table}


def test_ties_within_groups_share_one_note():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(120, 4)), columns=list("abcd"))
    frame["site"] = np.repeat(["north", "south", "west"], 40)
    frame.loc[:24, "a"] = 0.0
    frame.loc[40:64, "b"] = 0.0
    notes = robustlens.fit(frame, by="site", scale="robust", n_components=2).run.notes
    [tied] = [note.text for note in notes if "values are equal" in note.text]
    assert "group north (a) and group south (b)" in tied


def test_the_numbers_of_many_reasons_are_spelt_as_single_ones_are():
    values = np.array([-0.0, 1.23456e-7, 0.5, 9.99996, -9998.96, 9999.6, 12345.678, 3e9, np.nan, np.inf])
    rng = np.random.default_rng(0)
    typed = rng.integers(10**5, size=2000) / 10 ** rng.integers(9, size=2000)  # a tenth are ties
    powers = 10.0 ** np.arange(-5, 5)
    values = np.concatenate([values, typed, typed * np.pi, powers, np.nextafter(powers, 0)])
    for digits in (4, 7, 11):
        expected = [number(value, digits) for value in values.tolist()]
        assert numbers(values, np.full(len(values), digits)).tolist() == expected
