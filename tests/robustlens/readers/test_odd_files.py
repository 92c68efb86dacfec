"""Workbooks, folders, images and matrices in the shapes that are easy to misread."""

import struct
import zlib

import h5py
import numpy as np
import pandas as pd
import pytest
import xlsxwriter
from PIL import Image
from scipy.io import savemat
from scipy.sparse import csc_array

import robustlens
from algorithms import InputError
from robustlens.data.dataset import Dataset
from robustlens.data.source import ReadOptions
from robustlens.readers import read, read_pieces, read_table, workbook
from robustlens.readers.folder import Files
from robustlens.readers.frames import table_from
from robustlens.readers.reading import refusing_damage

X = np.random.default_rng(0).normal(size=(12, 3)).round(3)
FRAME = pd.DataFrame(X, columns=["a", "b", "c"])


def book_with(path, change=lambda sheet: None, top=0):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for index, row in enumerate([list(FRAME), *X.tolist()]):
            sheet.write_row(top + index, 0, row)
        change(sheet)
    return path


def test_a_workbook_and_text_are_told_by_their_content(tmp_path):
    FRAME.to_csv(tmp_path / "text.xls", sep="\t", index=False)
    for path in (book_with(tmp_path / "book.csv"), tmp_path / "text.xls"):
        assert np.array_equal(read_table(path).numbers, X)
    with pytest.raises(InputError, match="no value column"):
        read(tmp_path / "book.csv", ReadOptions(value_column="a"))
    (tmp_path / "page.xls").write_text(FRAME.to_html())
    with pytest.raises(InputError, match="web page"):
        read(tmp_path / "page.xls")


def test_merged_labels_are_filled_a_title_is_not_and_numbers_are_named(tmp_path):
    def merge(sheet):
        sheet.merge_range("A1:E1", "Survey")
        sheet.write_row("D2", ["site", "depth"])
        sheet.merge_range("D3:D8", "north")
        sheet.merge_range("D9:D14", "south")
        sheet.merge_range("E3:E14", 4.5)

    path = book_with(tmp_path / "a.xlsx", merge, top=1)
    reading = read(path)
    assert reading.table.columns == ("a", "b", "c", "site", "depth")
    assert list(reading.table.text["site"]) == ["north"] * 6 + ["south"] * 6
    assert any("E3:E14" in doubt for doubt in reading.doubts)
    assert workbook.grid(path, ReadOptions(header=99))[0] == (1, ["Survey", "", "", "", ""])


@pytest.mark.parametrize("address", ["C1048576", "CM1048576"])
def test_a_far_cell_is_left_out_and_named(tmp_path, address):
    reading = read(book_with(tmp_path / "a.xlsx", lambda sheet: sheet.write(address, "x")))
    assert np.array_equal(reading.table.numbers, X)
    assert address in reading.doubts[0]


def test_a_panic_is_damage():
    with pytest.raises(InputError, match="damaged"), refusing_damage("a workbook"):
        raise BaseException("panic")


def test_the_value_column_of_a_folder(tmp_path):
    for index in range(3):
        columns = {"Wave": 400 + 5 * np.arange(12), "raw": X[:, 0] + index, "result": X[:, 1] + index}
        pd.DataFrame(columns).to_csv(tmp_path / f"{index}.trm", index=False)
    FRAME.to_csv(tmp_path / "references.csv", index=False)
    reading = read(tmp_path)
    assert reading.value_columns == ("raw", "result")
    assert len(reading.doubts) == 1 and "result" in reading.doubts[0]
    assert np.allclose(reading.table.numbers, X[:, 1] + np.arange(3)[:, None])
    for options in (ReadOptions(value_column="raw"), ReadOptions(value_column="2"), ReadOptions(drop=("3",))):
        assert np.allclose(read_table(tmp_path, options).numbers[0], X[:, 0])
    with pytest.raises(InputError, match="no value column dark"):
        read(tmp_path, ReadOptions(value_column="dark"))


@pytest.mark.parametrize("first", ["year", "id", "a"])
def test_ordinary_tables_do_not_become_spectra(tmp_path, first):
    frame = FRAME[["a", "b"]] if first == "a" else pd.DataFrame({first: 2000 + np.arange(12), **FRAME})
    for name in "ab":
        frame.to_csv(tmp_path / f"{name}.csv", index=False)
    assert len(read_table(Files(sorted(tmp_path.iterdir())))) == 24
    with pytest.raises(InputError, match="no text files of spectra"):
        read(tmp_path)


@pytest.mark.parametrize(
    ("name", "how"), [("a.png", {}), ("a.tif", {}), ("a.tif", {"compression": "tiff_lzw"})]
)
def test_a_picture_on_its_side_is_turned(tmp_path, name, how):
    pixels = np.arange(24, dtype=np.uint8).reshape(4, 6)
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(pixels)).save(tmp_path / name, exif=exif, **how)
    table = read_table(tmp_path)
    assert table.image_shape == (4, 6) and np.array_equal(table.numbers[0], pixels.ravel())


def test_sixteen_bit_colour_keeps_its_low_byte(tmp_path):
    pixels = (np.arange(18).reshape(2, 3, 3) * 41).astype(">u2")
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", 3, 2, 16, 2, 0, 0, 0),
        b"IDAT" + zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels)),
        b"IEND",
    ]
    framed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))
    assert np.allclose(read_table(tmp_path).numbers[0], pixels.ravel() / 257)


@pytest.mark.parametrize(("kind", "white"), [("float32", 1), ("float32", 255), ("int32", 2**32 - 1)])
def test_float_and_32_bit_pictures_run_to_255(tmp_path, kind, white):
    shares = np.linspace(0, 0.45, 12)
    Image.fromarray((shares * white).astype(kind).reshape(3, 4)).save(tmp_path / "a.tif")
    assert np.allclose(read_table(tmp_path).numbers[0], shares * 255, atol=1e-3)


def test_a_larger_stack_is_resized_for_a_model(tmp_path):
    stack = np.zeros((2, 16, 16))
    stack[:, 8:] = 100
    np.save(tmp_path / "a.npy", stack)
    options = ReadOptions(image_shape=(4, 4))
    for table in (read_table(tmp_path / "a.npy", options), table_from(stack, options)):
        assert np.allclose(table.numbers[0].reshape(4, 4)[[0, 3]], [[0], [100]])


def test_matlab_structs_are_searched_and_objects_are_named(tmp_path):
    def element(kind, data):
        return struct.pack("<II", kind, len(data)) + data + bytes(-len(data) % 8)

    def flags(kind):
        return element(6, struct.pack("<II", kind, 0))

    savemat(tmp_path / "a.mat", {"data": {"X": X, "y": np.arange(12)}}, do_compression=True)
    handle = flags(13) + element(5, struct.pack("<ii", 1, 1)) + element(1, b"") + element(6, bytes(4))
    words = b"".join(element(1, word) for word in (b"remark", b"MCOS", b"string"))
    with (tmp_path / "a.mat").open("ab") as file:
        file.write(element(14, flags(17) + words + element(14, handle)))
    table = read_table(tmp_path / "a.mat")
    assert np.array_equal(table.numbers, X) and "data.y" in table.text
    assert any("remark" in note for note in table.notes)


def test_a_sparse_matrix_in_a_struct_of_version_7_3(tmp_path):
    sparse = csc_array(X * (X > 0))
    with h5py.File(tmp_path / "a.mat", "w") as file:
        group = file.create_group("data/S")
        group.attrs["MATLAB_sparse"] = 12
        group["data"] = sparse.data
        group["ir"] = sparse.indices.astype("u8")
        group["jc"] = sparse.indptr
        file["title"] = np.ones((3, 1), "u2")
        file["title"].attrs["MATLAB_class"] = np.bytes_("char")
    table = read_table(tmp_path / "a.mat")
    assert np.array_equal(table.numbers, np.maximum(X, 0)) and "title" in table.notes[0]


@pytest.mark.parametrize(("shape", "labels"), [((8, 9, 20), 8), ((20, 8, 9), 20), ((8, 9, 20), 20)])
def test_the_axis_of_a_matlab_stack(tmp_path, shape, labels):
    savemat(tmp_path / "a.mat", {"stack": np.ones(shape), "v": np.arange(labels)})
    assert read_table(tmp_path / "a.mat").image_shape == (8, 9)


def test_the_index_in_parquet_is_kept_but_no_variable(tmp_path):
    path = tmp_path / "a.parquet"
    FRAME.set_axis(pd.MultiIndex.from_product([range(3), range(4)], names=["lot", None])).to_parquet(path)
    assert Dataset.of(read_table(path)).variables == ("a", "b", "c")
    FRAME.set_axis(pd.RangeIndex(100, 124, 2, name="run")).to_parquet(path, row_group_size=5)
    assert Dataset.of(read_table(path)).label == "run"
    runs = [run for piece in read_pieces(path, ReadOptions()) for run in piece.text["run"]]
    assert runs == [str(run) for run in range(100, 124, 2)]


@pytest.mark.parametrize("source", ["a.parquet", "a.npy", FRAME, X], ids=["parquet", "npy", "frame", "array"])
def test_drop_is_obeyed_and_what_cannot_be_is_refused(tmp_path, source):
    FRAME.to_parquet(tmp_path / "a.parquet")
    np.save(tmp_path / "a.npy", X)

    def table(**given):
        options = ReadOptions(**given)
        return (
            read_table(tmp_path / source, options) if isinstance(source, str) else table_from(source, options)
        )

    assert np.array_equal(table(drop=("2",)).numbers, X[:, [0, 2]])
    for name, value in (("drop", ("z",)), ("lines", (1, 5)), ("value_column", "2")):
        with pytest.raises(InputError, match=name.replace("_", " ")):
            table(**{name: value})
        assert np.array_equal(table(**{name: value}, remembered=(name,)).numbers, X)


def test_columns_are_dropped_before_transposing(tmp_path):
    np.save(tmp_path / "a.npy", X)
    for source in (tmp_path / "a.npy", FRAME, X):
        assert np.array_equal(robustlens.read(source, transpose=True, drop="2"), X[:, [0, 2]].T)
