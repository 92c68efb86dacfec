"""Blurred, dark and overexposed images, covered patches, and the heat maps of photographs."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import gaussian_filter
from scipy.spatial.distance import cdist

import robustlens
from algorithms import InputError
from algorithms.diagnosis.patch_bank import PatchBank
from robustlens.analysis.fitting import execute
from robustlens.analysis.scoring import score
from robustlens.checks.covered import covered
from robustlens.explain.appearance import closest_regular
from robustlens.inspection.details import of_sample
from robustlens.inspection.findings import findings
from robustlens.inspection.gallery import deserving_a_look, gallery_rows
from robustlens.plots.photographs import with_heat_map
from robustlens.results.samples import Lineup
from tests.photographs import stand_in, write_photographs

SPOILED = ["blurred", "dark", "overexposed", "blurred"]


def textures(count, side=20):
    noise = np.random.default_rng(count).uniform(-50, 50, (count, side, side))
    return 120 + noise + np.linspace(-60, 60, side)


def spoiled():
    sharp = textures(4)
    return np.array(
        [gaussian_filter(sharp[0], 2), sharp[1] / 5, (1.6 * sharp[2]).clip(0, 255), 0 * sharp[3] + 120]
    )


def saved(images, path):
    np.save(path, images)
    return path


def kinds(result):
    every = result.samples.findings.fillna("")
    return [words.replace("little detail", "").strip("; ") for words in every]


@pytest.mark.parametrize("scale", [1, 1 / 255, 257])
def test_spoiled_images_are_named_on_any_scale(tmp_path, scale):
    images = scale * np.r_[textures(30), spoiled()]
    result = robustlens.fit(saved(images, tmp_path / "a.npy"), method="pca", k=1)
    assert kinds(result) == [""] * 30 + SPOILED
    lineup = Lineup(result.run)
    assert {30, 31, 32, 33} <= set(deserving_a_look(lineup))
    assert {"Blurred or blank", "Dark", "Overexposed"} <= {entry.name for entry in findings(lineup).listed}
    assert "much darker" in of_sample(lineup, 31).reason


def test_a_saved_model_names_a_batch_that_is_dark_throughout(tmp_path):
    robustlens.fit(saved(textures(30), tmp_path / "a.npy"), method="pca", k=1, export=tmp_path / "m.rlmodel")
    later = robustlens.load(tmp_path / "m.rlmodel").score(saved(textures(5) / 5, tmp_path / "b.npy"))
    assert kinds(later) == ["dark"] * 5


def test_tiny_images_are_not_called_blurred(tmp_path):
    images = textures(30, side=8)
    images[0] = gaussian_filter(images[0], 2)
    assert set(kinds(robustlens.fit(saved(images, tmp_path / "a.npy"), method="pca", k=1))) == {""}


def test_an_image_that_cellwise_pca_forgives_its_cover_leads_the_gallery(tmp_path):
    rng = np.random.default_rng(0)
    images = rng.uniform(90, 130, (40, 1, 1)) + rng.normal(0, 3, (40, 12, 12))
    images[7, :4, 8:] = 0
    run = robustlens.fit(saved(images, tmp_path / "a.npy"), method="cellwise", k=1).run
    assert list(covered(run)) == [7] and gallery_rows(Lineup(run))[0] == 7
    assert "top right is covered" in of_sample(Lineup(run), 7).reason


def test_heat_is_the_mean_distance_to_the_five_pictures_that_match_best():
    tokens = np.random.default_rng(0).normal(size=(9, 20, 6)).astype(np.float32)
    gaps = [cdist(tokens[0], other).min(axis=1) for other in tokens[1:]]
    heat = PatchBank.of(tokens).heat(tokens[0], np.arange(1, 9))
    assert heat == pytest.approx(np.sort(gaps, axis=0)[:5].mean(axis=0), rel=2e-3)


def stained(source, target, box):
    image = Image.open(source)
    image.paste((20, 220, 20), box)
    image.save(target)


@pytest.fixture
def photos(tmp_path, monkeypatch):
    """The last of twelve has a green stain at the bottom left."""
    stand_in(monkeypatch)
    folder = write_photographs(tmp_path / "photos", count=12, odd=0) / "good"
    stained(folder / "11.png", folder / "11.png", (2, 22, 10, 28))
    return folder


def test_the_heat_lies_on_a_stain_and_its_copies_do_not_vouch_for_it(photos):
    for copy in range(12, 17):
        shutil.copy(photos / "11.png", photos / f"{copy}.png")
    result = robustlens.fit(photos, features="content", method="pca", k=1)
    assert ["odd spot" in words for words in kinds(result)] == [False] * 11 + [True] * 6
    assert "spot at the bottom left" in of_sample(Lineup(result.run), 11).reason
    redness = np.ptp(with_heat_map(result.run, 11)[1], axis=2)
    assert redness[25, 6] > 100 and redness[:15].max() < 40
    album, places = closest_regular(result.run, 11, 20)
    assert len(places) and set(album.names[places]) <= {f"{index}.png" for index in range(11)}


def test_photographs_of_something_else_are_one_finding(tmp_path, monkeypatch):
    stand_in(monkeypatch)
    folder = write_photographs(tmp_path / "photos", count=50, odd=0)
    run = robustlens.fit(folder, features="content", method="pca", k=1, level=0.9).run
    (entry,) = (each for each in findings(Lineup(run)).listed if run.flagged[each.rows].all())
    assert entry.name == "Odd content" and np.array_equal(entry.rows, np.flatnonzero(run.flagged))


def test_the_closest_images_keep_their_long_names_whole(photos):
    for place, path in enumerate(sorted(photos.iterdir())):
        path.rename(photos / f"{place}_north_greenhouse_second_bench_{7 * place}.png")
    run = robustlens.fit(photos, features="content", method="pca", k=1).run
    captions = of_sample(Lineup(run), 0).plots[1].layers[-1].texts
    assert len(captions) == 3
    assert all((photos / (caption.replace("\n", "") + ".png")).exists() for caption in captions)


def test_a_saved_model_gives_a_photograph_the_spot_that_it_had_in_the_fit(photos, tmp_path, monkeypatch):
    monkeypatch.setattr("robustlens.analysis.appearance.ALBUM_SIZE", 8)
    result = robustlens.fit(photos, features="content", method="pca", k=1, export=tmp_path / "m.rlmodel")
    model = robustlens.load(tmp_path / "m.rlmodel")
    assert len(model.model.only_part.appearance.album.names) == 8
    (tmp_path / "new").mkdir()
    shutil.copy(photos / "11.png", tmp_path / "new")
    later = model.score(tmp_path / "new")
    assert later.samples.spot[0] == pytest.approx(result.samples.spot[11])
    assert "odd spot" in kinds(later)[0]
    with pytest.raises(InputError, match="needs files of images"):
        score(model.model, replace(result.run.dataset.table, photographs=None))


def test_each_group_is_compared_with_its_own_included_photographs(tmp_path, monkeypatch):
    stand_in(monkeypatch)
    folder = write_photographs(tmp_path / "photos", count=42, odd=21)
    monkeypatch.setattr("robustlens.analysis.appearance.ALBUM_SIZE", 6)
    run = robustlens.fit(folder, features="content", method="pca", k=1, by="folder").run
    for part in run.model.parts:
        own = run.dataset.labels[run.dataset.table.words("folder") == part.group]
        assert len(part.appearance.album.names) == 6 and set(part.appearance.album.names) <= set(own)
    name = run.model.parts[0].appearance.album.names[0]
    row = list(run.dataset.labels).index(name)
    again = execute(run.dataset, replace(run.recipe, excluded={row: ""}))
    assert name not in again.model.parts[0].appearance.album.names and again.appearance.spots[row] > 0
