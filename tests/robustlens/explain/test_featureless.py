import numpy as np
import pytest
from robustlens.explain.featureless import featureless_notes, featureless_rows

from robustlens.analysis.fitting import execute
from robustlens.analysis.models import frozen
from robustlens.analysis.scoring import score
from robustlens.recipe import Recipe
from tests.samples import dataset_of, near_plane, spectra

TWO = Recipe(parameters={"n_components": 2}, scale="none")


def test_smoothed_samples_are_named_though_none_is_flagged():
    X = near_plane(200, 60)
    X[[4, 70], 2:] *= [[0.3], [0.1]]
    run = execute(dataset_of(X), TWO)
    assert not run.flagged[[4, 70]].any()
    assert "2 samples: row 71 and row 5." in featureless_notes(run)[0].text


def test_a_spectrum_without_noise_is_named_as_a_new_sample_even_alone():
    model = frozen(execute(dataset_of(spectra(80)), TWO))
    new = spectra(10, seed=1)
    new.iloc[6, 1:] = spectra(500).iloc[3:, 1:].mean()
    assert "1 sample: T07." in featureless_notes(score(model, dataset_of(new).table))[0].text
    assert featureless_rows(score(model, dataset_of(new.iloc[[6]]).table)).tolist() == [0]


@pytest.mark.parametrize(("n", "p"), [(40, 200), (300, 25), (5000, 25)])
@pytest.mark.parametrize("decay", [1, 0.6])
def test_clean_data_draw_no_note(n, p, decay):
    tables = (near_plane(n, p, seed=seed) * decay ** np.arange(p) for seed in range(5))
    assert not any(featureless_notes(execute(dataset_of(X), TWO)) for X in tables)


@pytest.mark.parametrize(("method", "p"), [("robpca", 6), ("lpp", 60)])
def test_nothing_is_said_without_a_residual_of_many_dimensions(method, p):
    X = near_plane(100, p)
    X[0] = 0
    assert not featureless_notes(execute(dataset_of(X), Recipe(method=method)))


def test_a_group_of_smooth_images_is_named_among_images_of_varied_contrast():
    X = near_plane(400, 256)
    X[:, 2:] *= np.random.default_rng(1).lognormal(sigma=0.18, size=(400, 1))
    assert not len(featureless_rows(execute(dataset_of(X, (16, 16)), TWO)))
    X[:20, 2:] *= 0.5
    rows = featureless_rows(execute(dataset_of(X, (16, 16)), TWO))
    assert np.count_nonzero(rows < 20) >= 14 and np.count_nonzero(rows >= 20) <= 4


def test_a_table_is_not_searched_for_a_blurred_image():
    X = near_plane(200, 60)
    X[:8, 2:] *= 0.1
    text = featureless_notes(execute(dataset_of(X), TWO))[0].text
    assert "pooled controls" in text and "image" not in text


def test_an_image_just_past_the_cutoff_is_not_clear():
    X = near_plane(200, 1024)
    X[:2, 2:] *= [[1.18], [2]]
    assert execute(dataset_of(X), TWO).tier([0, 1]).tolist() == ["clear", "clear"]
    assert execute(dataset_of(X, (32, 32)), TWO).tier([0, 1]).tolist() == ["borderline", "clear"]
