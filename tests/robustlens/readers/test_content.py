"""Images compared by their content, and the size of those compared by their pixels."""

import zipfile

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from robustlens.explain.advice import before_a_run

import robustlens
from algorithms import InputError
from robustlens.data.dataset import Dataset
from robustlens.data.source import ReadOptions
from robustlens.plots.components import loadings_plot
from robustlens.readers import read_table
from robustlens.report.command import commands_for
from tests.photographs import stand_in, write_photographs

CONTENT = ReadOptions(features="content")


def test_the_network_puts_two_crops_of_one_pattern_closer_than_another_pattern(tmp_path, network_weights):
    y, x = np.indices((300, 300))
    stripes = np.uint8(255 * (x // 12 % 2))
    rings = np.uint8(127 + 127 * np.sin(np.hypot(x - 150, y - 150) / 9))
    for name, pixels in (("a", stripes[:, :280]), ("b", stripes[:, 12:292]), ("c", rings)):
        Image.fromarray(pixels).save(tmp_path / f"{name}.png")
    a, b, c = read_table(tmp_path, CONTENT).numbers
    assert np.linalg.norm([a, b, c], axis=1) == pytest.approx(1)
    assert a @ b > 0.9 > a @ c


def test_a_photograph_is_kept_small_and_upright_and_a_broken_one_is_skipped(tmp_path, monkeypatch):
    stand_in(monkeypatch)
    pixels = np.zeros((1000, 2000, 3), np.uint8)
    pixels[:, :1000, 0] = 200
    turned = Image.Exif()
    turned[0x0112] = 6  # the left side is the top
    Image.fromarray(pixels).save(tmp_path / "b.jpg", exif=turned)
    (tmp_path / "a.jpg").write_bytes((tmp_path / "b.jpg").read_bytes()[:2000])
    Image.fromarray(np.full((9, 9), 0.5, np.float32)).save(tmp_path / "c.tif")
    table = read_table(tmp_path, CONTENT)
    assert list(table.text["file"]) == ["b.jpg", "c.tif"] and "a.jpg" in table.notes[0]
    shown = table.photographs.picture(0)
    assert shown.shape == (320, 160, 3)
    assert shown[[50, 270], 80, 0] == pytest.approx([200, 0], abs=3)
    assert table.photographs.picture(1).mean() == pytest.approx(128, abs=1)


def test_a_model_remembers_the_features_but_not_the_folder_of_weights(tmp_path, monkeypatch, command):
    used = stand_in(monkeypatch)
    folder = write_photographs(tmp_path / "photos")
    out = tmp_path / "out"
    words = ["--features", "content", "--weights", "on-a-stick", "--known-good", "-k", 2]
    status, said = command("fit", folder / "good", *words, "--out", out, "--export", out / "p.rlproject")
    assert status == 0, said
    assert b"on-a-stick" not in zipfile.ZipFile(out / "model.rlmodel").read("manifest.json")
    assert command("score", out / "model.rlmodel", folder / "odd", "--out", tmp_path / "new")[0] == 0
    judged = pd.read_csv(tmp_path / "new" / "samples.csv")
    assert judged.outlier.tolist() == [1, 1]
    assert judged.top_variable.isna().all() and not judged.reason.str.contains("feature").any()
    run = robustlens.load(out / "p.rlproject").run
    assert used == ["on-a-stick", ""]  # the project needed no network
    assert run.model.scale == "none" and not run.model.cells
    assert run.dataset.table.photographs.picture(0).shape == (30, 40, 3)
    assert {"--features", "content", "--weights", "on-a-stick"} <= set(commands_for(run)[0])


def test_a_component_is_shown_by_the_photographs_at_its_ends(tmp_path, monkeypatch):
    stand_in(monkeypatch)
    result = robustlens.fit(write_photographs(tmp_path, 12, odd=4), features="content", method="pca", k=1)
    ends = loadings_plot(result.run.model.only_part).layers
    is_blue = [bool(end.pixels[..., 2].mean() > end.pixels[..., 0].mean()) for end in ends]
    blue_score = result.samples.C1.iloc[-1]
    assert is_blue == [blue_score < 0, blue_score > 0]


def test_content_is_refused_where_it_would_be_ignored(tmp_path, assay_file):
    for data in (assay_file, np.eye(9)):
        with pytest.raises(InputError, match="Only image files"):
            robustlens.fit(data, features="content")
    with pytest.raises(InputError, match="are for pixels"):
        robustlens.fit(write_photographs(tmp_path / "photos", 3), features="content", grey=True)


def test_only_suggested_settings_shrink_images_and_they_record_the_side(tmp_path):
    write_photographs(tmp_path, 3, size=(256, 20))
    assert read_table(tmp_path).image_shape == (20, 256, 3)
    table = read_table(tmp_path, suggested=True)
    assert table.image_shape == (10, 128, 3) and "shrunk to 128 × 10" in table.notes[0]
    assert table.origin.options == ReadOptions(image_side=128)
    assert read_table(tmp_path, ReadOptions(image_side=300), suggested=True).image_shape == (20, 256, 3)


@pytest.mark.parametrize("aligned", [True, False])
def test_content_is_offered_unless_the_images_are_aligned(tmp_path, aligned):
    rng = np.random.default_rng(0)
    scene = rng.integers(200, size=(32, 32))
    for index in range(8):
        moved = scene if aligned else np.roll(scene, rng.integers(32, size=2), axis=(0, 1))
        Image.fromarray(np.uint8(moved + rng.integers(50, size=(32, 32)))).save(tmp_path / f"{index}.png")
    kinds = [note.kind for note in before_a_run(Dataset.of(read_table(tmp_path)))]
    assert ("unaligned" in kinds) != aligned
