import numpy as np
import pandas as pd
import pytest
from robustlens.explain.patterns import patterns, patterns_in_words

from algorithms.progress import Reporter
from robustlens.analysis.fitting import execute
from robustlens.analysis.models import frozen
from robustlens.analysis.scoring import score
from robustlens.recipe import Recipe
from robustlens.writers.sheets import samples_sheet
from tests.samples import dataset_of, near_plane, spectra


def two_faults():
    """Rows 21 to 32, all of site B, are high in c. Six scattered rows are low in e, and one is high in f."""
    frame = pd.DataFrame(near_plane(), columns=list("abcdef"))
    frame.loc[20:31, "c"] += 30
    frame.loc[50:175:25, "e"] -= 30
    frame.loc[199, "f"] += 30
    return frame.assign(site=["B" if 20 <= row < 60 else "A" for row in range(200)])


def fit(frame, **recipe):
    return execute(dataset_of(frame), Recipe(**recipe).with_parameters(n_components=2))


def table_of(sheet):
    return pd.DataFrame(np.vstack(list(sheet.pieces(Reporter()))), columns=sheet.headings)


def test_each_fault_is_one_pattern_and_is_described():
    run = fit(two_faults())
    large, small = patterns(run).found
    assert large.rows.tolist() == list(range(20, 32)) and small.rows.tolist() == list(range(50, 176, 25))
    assert "in c (high: about 30" in large.sentence and "in e (low" in small.sentence
    assert large.matches == ["They are rows 21 to 32.", "All have site = B."] and not small.matches
    assert patterns_in_words(run) == f"2 patterns and {run.flagged.sum() - 18} others"


def test_a_method_that_judges_by_neighbours_finds_patterns_too():
    assert patterns(fit(two_faults(), method="lpp")).found[0].rows.tolist() == list(range(20, 32))


def test_a_pattern_of_spectra_names_its_band():
    frame = spectra(60)
    frame.iloc[3:6, 1:] = frame.iloc[:3, 1:].to_numpy() * 1.01
    (pattern,) = patterns(fit(frame)).found
    assert pattern.sentence.startswith("Higher") and pattern.sentence.endswith("at 688 to 712.")


@pytest.mark.parametrize("n", [200, 5000])
def test_chance_flags_form_no_pattern(n):
    run = fit(near_plane(n, 3))
    assert run.flagged.sum() >= 4 and patterns_in_words(run) == ""


def test_more_flags_than_are_clustered_all_find_their_pattern():
    assert patterns(fit(near_plane(15_000, outliers=2500))).found[0].rows.tolist() == list(range(2500))


def test_later_columns_follow_the_metadata_and_yield_their_names():
    frame = two_faults().rename(columns={"site": "pattern"})
    frame.loc[3, ["a", "d"]] = np.nan
    table = table_of(samples_sheet(fit(frame)))
    assert list(table)[-5:] == ["pattern", "pattern (result)", "filled_cells", "findings", "weight"]
    assert table["pattern (result)"][[0, 20, 50]].tolist() == [None, 1, 2]
    assert table.filled_cells.tolist() == [0, 0, 0, 2] + [0] * 196


def test_new_samples_have_patterns_unless_they_come_in_pieces():
    clean = pd.DataFrame(near_plane(seed=1), columns=list("abcdef"))
    new = score(frozen(fit(clean)), dataset_of(two_faults()).table)
    assert table_of(samples_sheet(new)).pattern[20:32].tolist() == [1] * 12
    assert table_of(samples_sheet(new, offset=0)).pattern.isna().all()
