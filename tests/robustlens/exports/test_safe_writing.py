"""Writing results harms neither the data nor the earlier results."""

import errno
import os
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import robustlens
from algorithms import InputError
from algorithms.progress import Reporter
from robustlens.data.table import text_array
from robustlens.writers.atomic import write_files
from robustlens.writers.delimited import write_delimited
from robustlens.writers.sheets import Sheet


@pytest.fixture
def spectra(tmp_path):
    (folder := tmp_path / "spectra").mkdir()
    for index, values in enumerate(np.random.default_rng(0).normal(size=(12, 30))):
        np.savetxt(folder / f"s{index}.csv", np.c_[np.arange(900, 960, 2), values], delimiter=",")
    return folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def writing(content):
    return lambda file, _: file.write(content)


@pytest.mark.parametrize("out", [".", "results"])
def test_results_among_the_spectra_do_not_become_samples(spectra, command, out):
    exports = [f"--export={each}" for each in (spectra / "report.html", f"map={spectra / 'map.png'}")]
    for _ in range(2):
        assert command("fit", spectra, "-k", 1, "--out", spectra / out, *exports)[0] == 0
        assert len(pd.read_csv(spectra / out / "samples.csv")) == 12


@pytest.mark.parametrize("name", ["map.png", "map.tiff"])
def test_a_figure_among_the_images_does_not_become_a_sample(tmp_path, name):
    for index, pixels in enumerate(np.random.default_rng(0).integers(256, size=(12, 6, 6), dtype=np.uint8)):
        Image.fromarray(pixels).save(tmp_path / f"{index}.png")
    for _ in range(2):
        result = robustlens.fit(tmp_path, n_components=1)
        result.export(tmp_path / name, "map")
        assert len(result.samples) == 12
    with pytest.raises(InputError, match="holds the data"):
        result.export(tmp_path / "3.png", "map")


@pytest.mark.parametrize("spelling", ["spectra/s1.csv", "spectra/../spectra/s1.csv"])
def test_an_export_cannot_replace_a_file_of_the_input_folder(spectra, tmp_path, command, spelling):
    before = contents(spectra)
    status, said = command("fit", spectra, "--out", tmp_path / "out", "--export", tmp_path / spelling)
    assert status == 2 and "holds the data" in said and contents(spectra) == before


def test_an_input_is_known_under_another_name(assay_file, tmp_path, command):
    os.link(assay_file, tmp_path / "samples.csv")
    assert "holds the data" in command("fit", assay_file, "--out", tmp_path)[1]


@pytest.mark.parametrize("locked", ["small", "large", "new"])
def test_one_locked_file_leaves_all_as_they_were(tmp_path, monkeypatch, locked):
    write_files({tmp_path / "small": writing(b"old"), tmp_path / "large": writing(b"old and long")})
    before = contents(tmp_path)
    replace = Path.replace

    def unless_locked(source, target):
        if target.name == locked:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", unless_locked)
    with pytest.raises(InputError, match=f"{locked}: Access is denied. If it is open in another program"):
        write_files({tmp_path / name: writing(b"new") for name in ("large", "small", "new")})
    assert contents(tmp_path) == before


def test_what_a_killed_write_left_goes_with_the_next(tmp_path):
    left = []
    for name in ("work", "other"):
        write_files({tmp_path / name: lambda file, _: left.append(Path(file.name))})
    abandoned = tmp_path / ".0123456789ab.part"
    download = tmp_path / "film.part"
    for path in (*left, abandoned, download):
        path.touch()
    for path in (abandoned, download):
        os.utime(path, (1e9, 1e9))
    write_files({tmp_path / "work": writing(b"new")})
    assert set(tmp_path.glob("*.part")) == {left[1], download}  # the other may still be under way


@given(st.lists(st.tuples(st.floats(), st.floats(), st.text('ab,"\n µ[]null', min_size=1)), min_size=1))
def test_numbers_and_text_are_written_exactly(lines):
    numbers = np.array([line[:2] for line in lines])
    words = [f"x{line[2]}" for line in lines]
    sheet = Sheet(["a", "b", "word"], len(lines), lambda piece: [numbers[piece], text_array(words)[piece]])
    write_delimited(sheet, file := BytesIO(), Reporter(None))
    read = pd.read_csv(BytesIO(file.getvalue()), dtype=str)
    assert np.array_equal(read[["a", "b"]].map(float), numbers, equal_nan=True)
    assert list(read.word) == words
