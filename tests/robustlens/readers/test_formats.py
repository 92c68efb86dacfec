import datetime

import h5py
import numpy as np
import pandas as pd
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from scipy.io import savemat

from algorithms import InputError
from robustlens.data.dataset import Dataset
from robustlens.data.source import ReadOptions
from robustlens.readers import read, read_table, reading
from tests.samples import assay, spectra


def save_hdf5(path, table):
    with h5py.File(path, "w", userblock_size=512) as file:
        file["fea"] = table.to_numpy().T


SAVERS = {
    "a.xlsx": lambda path, table: table.to_excel(path, startrow=2, startcol=1),
    "a.ods": lambda path, table: table.to_excel(path, index=False, engine="odf"),
    "a.parquet": lambda path, table: table.to_parquet(path),
    "a.npy": lambda path, table: np.save(path, table.to_numpy()),
    "a.npz": lambda path, table: np.savez_compressed(path, X=table.to_numpy()),
    "a.mat": lambda path, table: savemat(path, {"X": table.to_numpy()}),
    "new.mat": save_hdf5,
}


@pytest.mark.parametrize("name", SAVERS)
@settings(max_examples=6)
@given(seed=st.integers(0, 1000), rows=st.integers(4, 30), columns=st.integers(2, 8))
def test_any_table_reads_back_equal(tmp_path_factory, name, seed, rows, columns):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns)).round(3) * 10.0 ** rng.integers(-3, 4, columns)
    X[2, 1] = np.nan
    path = tmp_path_factory.mktemp("forms") / name
    SAVERS[name](path, pd.DataFrame(X).add_prefix("x"))
    assert Dataset.of(read_table(path)).values == pytest.approx(X, rel=1e-14, nan_ok=True)


@pytest.mark.parametrize("name", SAVERS)
def test_a_cut_file_and_one_past_the_limit_are_refused(tmp_path, name, monkeypatch):
    path = tmp_path / name
    SAVERS[name](path, assay().iloc[:, 2:])
    with monkeypatch.context() as patch, pytest.raises(InputError, match="limit is 100"):
        patch.setattr(reading, "MOST_CELLS", 100)
        read_table(path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(InputError, match=f"{name}: It is damaged"):
        read_table(path)


def test_workbook_sheets_dates_errors_and_numbers_as_text(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx", {"default_date_format": "dd/mm/yy"}) as book:
        book.add_worksheet("Notes").write(0, 0, "Read me")
        for name, factor in (("First", 1), ("Second", 2)):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, ["day", "x", "y"])
            for row in range(1, 5):
                sheet.write_row(row, 0, [datetime.date(2024, 3, row), 1.125 * row * factor, f"{row},5"])
            sheet.write_formula(4, 1, "=1/0", None, "#DIV/0!")
    first = read(tmp_path / "a.xlsx")
    assert (
        first.sheet == "First" and "Second" in first.doubts[0] and first.table.cell(0, "day") == "2024-03-01"
    )
    assert first.table.numbers[[0, 3]] == pytest.approx(np.array([[1.125, 1.5], [np.nan, 4.5]]), nan_ok=True)
    assert read_table(tmp_path / "a.xlsx", ReadOptions(sheet="Second")).numbers[0, 0] == 2.25


def test_one_far_cell_does_not_exhaust_the_memory(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", 1)
        sheet.write("XFD1000000", 1)
    with pytest.raises(InputError, match="far outside"):
        read_table(tmp_path / "a.xlsx")


def test_fea_holds_images_column_by_column_and_gnd_their_classes(tmp_path):
    pictures = np.random.default_rng(0).normal(size=(6, 16, 16)).cumsum(axis=1).cumsum(axis=2)
    savemat(
        tmp_path / "a.mat",
        {"fea": pictures.transpose(0, 2, 1).reshape(6, -1), "gnd": np.arange(6)[:, None] // 2},
    )
    table = read_table(tmp_path / "a.mat")
    assert np.array_equal(table.numbers.reshape(6, *table.image_shape), pictures)
    assert list(table.text["gnd"]) == list("001122")


def test_a_folder_of_images(tmp_path, monkeypatch):
    pixels = np.random.default_rng(0).integers(0, 256, (6, 8), dtype=np.uint8)
    for person in "ab":
        (tmp_path / person).mkdir()
    Image.fromarray(pixels).save(tmp_path / "a" / "2.png")
    Image.fromarray(pixels.astype(np.uint16) * 257).save(tmp_path / "a" / "10.png")
    Image.fromarray(pixels).convert("RGB").save(tmp_path / "b" / "1.bmp")
    Image.new("L", (20, 20), 9).save(tmp_path / "b" / "big.png")
    (tmp_path / "b" / "broken.jpg").write_text("no image")
    table = read_table(tmp_path)
    assert table.image_shape == (6, 8) and list(table.text["folder"]) == list("aabb")
    assert list(table.text["file"]) == ["2.png", "10.png", "1.bmp", "big.png"]
    assert (table.numbers[:3] == pixels.ravel()).all() and (table.numbers[3] == 9).all()
    assert "b/broken.jpg" in table.notes[0] and "big.png" in table.notes[1]
    monkeypatch.setattr("robustlens.readers.pixels.MOST_PIXELS", 100)
    with pytest.raises(InputError, match=r"big\.png has more than 100 pixels"):
        read_table(tmp_path)


def test_a_folder_of_spectra(tmp_path):
    table = spectra(4).set_index("sample")
    for name, values in table.iterrows():
        values[::-1].to_csv(tmp_path / f"{name}.txt", sep=";", decimal=",", index_label="nm")
    np.savetxt(tmp_path / "T05.dat", [[x, x / 100] for x in range(390, 811, 7)])
    (tmp_path / "readme.txt").write_text("Measured in spring")
    found = read_table(tmp_path)
    assert found.numeric == tuple(table.columns) and np.array_equal(found.numbers[:4], table)
    assert found.numbers[4] == pytest.approx(table.columns.astype(float) / 100)
    assert "readme.txt" in found.notes[0] and "T05.dat" in found.notes[1]


def test_an_empty_matrix_is_refused(tmp_path):
    np.savez(tmp_path / "none.npz", X=np.zeros((0, 5)))
    with pytest.raises(InputError, match="The matrix X is empty"):
        read(tmp_path / "none.npz")
