"""Cubes: arrays of lines × pixels × channels, and ENVI files."""

import hashlib

import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat
from spectral.io import envi

import robustlens
from algorithms import InputError
from robustlens.data.dataset import Dataset
from robustlens.data.layout import Kind, Layout
from robustlens.data.source import ReadOptions
from robustlens.readers import read
from robustlens.readers.folder import Files

CUBE = np.random.default_rng(0).integers(1, 200, (3, 4, 12))
ROWS = CUBE.reshape(12, 12)
AXIS = np.arange(500, 560, 5)
AS_CUBE = ReadOptions(arrangement="cube")


def braced(values):
    return "{" + ",\n ".join(map(str, values)) + "}"


def written(folder, cube=CUBE, name="a", dtype="<f4", before=b"", **fields):
    """By hand, pixel after pixel. A field of None is left out."""
    lines, samples, bands = cube.shape
    usual = {"lines": lines, "samples": samples, "bands": bands, "data_type": 4, "interleave": "bip"}
    fields = usual | {"byte_order": 0} | fields
    text = "".join(
        f"{key.replace('_', ' ')} = {value}\r\n" for key, value in fields.items() if value is not None
    )
    (folder / f"{name}.hdr").write_bytes(f"ENVI\r\n{text}".encode("cp1252"))
    (folder / f"{name}.img").write_bytes(before + cube.astype(dtype).tobytes())
    return folder / f"{name}.hdr"


def values(source, options=None):
    return Dataset.of(read(source, options).table).values


def mixtures(lines, pixels, seed):
    random = np.random.default_rng(seed)
    parts = np.exp(-(((AXIS - np.array([[510], [540]])) / 10) ** 2))
    return random.uniform(1, 2, (lines, pixels, 2)) @ parts + random.normal(0, 0.01, (lines, pixels, 12))


def test_each_pixel_is_a_spectrum_with_its_place(tmp_path):
    np.save(tmp_path / "a.npy", CUBE)
    dataset = Dataset.of(read(tmp_path / "a.npy", AS_CUBE).table)
    assert dataset.metadata == ("x", "y") and Layout.of(dataset).kind == Kind.SPECTRA
    assert dataset.labels[7] == "x3 y1" and np.array_equal(dataset.values[7], CUBE[1, 3])
    assert [dataset.table.cell(7, name) for name in "xy"] == ["3", "1"]


def test_a_vector_names_the_channels_but_the_places_of_a_side_do_not(tmp_path):
    wide = np.tile(CUBE, (1, 3, 1))
    savemat(tmp_path / "a.mat", {"across": np.arange(12) * 2.5, "cube": wide, "wavelength": AXIS})
    dataset = Dataset.of(read(tmp_path / "a.mat", AS_CUBE).table)
    assert np.array_equal(Layout.of(dataset).axis, AXIS) and np.array_equal(dataset.values[13], wide[1, 1])
    assert "read it as a cube" in read(tmp_path / "a.mat").doubts[-1]


def test_named_layers_are_no_spectrum(tmp_path):
    np.savez(tmp_path / "a.npz", cube=CUBE, elements=list("ABCDEFGHIJKL"))
    layout = Layout.of(Dataset.of(read(tmp_path / "a.npz", AS_CUBE).table))
    assert layout.kind == Kind.TABLE and layout.names[1] == "B"


@pytest.mark.parametrize(("shape", "is_offered"), [((3, 4, 12), True), ((3, 12, 12), False)])
def test_a_cube_is_offered_where_the_last_axis_is_the_longest(shape, is_offered, tmp_path):
    np.save(tmp_path / "a.npy", np.ones(shape))
    reading = read(tmp_path / "a.npy")
    assert reading.table.image_shape == shape[1:]
    assert [each.title for each in reading.remedies.values()] == ["Read as a cube"] * is_offered


def test_a_table_is_no_cube(tmp_path, assay_file):
    np.save(tmp_path / "a.npy", ROWS)
    for path in (tmp_path / "a.npy", assay_file):
        with pytest.raises(InputError, match="lines × pixels × channels"):
            read(path, AS_CUBE)


@pytest.mark.parametrize("interleave", ["bip", "bil", "bsq"])
def test_every_type_and_byte_order_as_the_library_writes_them(interleave, tmp_path):
    for dtype in ("u1", "i2", "i4", "f4", "f8", "u2", "u4", "i8", "u8"):
        for order in (0, 1):
            header = tmp_path / f"{dtype}-{order}.hdr"
            envi.save_image(str(header), CUBE, dtype=dtype, interleave=interleave, byteorder=order)
            assert np.array_equal(values(header), ROWS)


def test_the_offset_the_scale_and_the_unit_are_obeyed(tmp_path):
    fields = {"Header_Offset": 5, "reflectance_scale_factor": 100, "data_gain_values": braced([2] * 12)}
    fields |= {"wavelength": braced([*AXIS / 1000, ""]), "wavelength_units": "µm", "interleave": "Bip"}
    table = read(written(tmp_path, before=b"12345", **fields)).table
    assert np.array_equal(Dataset.of(table).values, ROWS / 100)
    assert Layout.of(Dataset.of(table)).axis_title == "Wavelength (µm)"
    assert "Not applied, from the header: data gain values." in table.notes


def test_bad_bands_are_left_out_and_overlapping_ones_sorted(tmp_path):
    order = [0, 1, 2, 3, 4, 6, 5, 7, 8, 9, 10, 11]
    header = written(tmp_path, wavelength=braced(AXIS[order]), bbl=braced([0.0] + [1] * 11))
    dataset = Dataset.of(read(header).table)
    assert dataset.variables == tuple(map(str, AXIS[1:])) and np.array_equal(
        dataset.values, ROWS[:, order[1:]]
    )


@pytest.mark.parametrize("ignored", ["-3.4028235e38", "0.1", "NaN"])
def test_the_ignore_value_is_compared_as_stored(ignored, tmp_path):
    cube = CUBE.astype(float)
    cube[1, 2, 5] = float(ignored)
    found = values(written(tmp_path, cube, data_ignore_value=ignored, reflectance_scale_factor=10))
    assert np.argwhere(np.isnan(found)).tolist() == [[6, 5]]


@pytest.mark.parametrize("suggested", [False, True])
def test_pixels_without_data_are_not_analysed_even_if_they_are_the_most(suggested, tmp_path):
    cube = mixtures(10, 10, seed=0)
    cube[:6] = -9999
    header = written(tmp_path, cube, data_ignore_value=-9999, wavelength=braced(AXIS))
    result = robustlens.fit(header, suggested=suggested)
    assert (result.samples.verdict == "not analysed").tolist() == [True] * 60 + [False] * 40
    assert len(result.loadings) == 12


def test_a_library_has_a_row_for_each_spectrum(tmp_path):
    fields = {"file_type": "ENVI Spectral Library", "spectra_names": "{talc, mica, 007}", "header_offset": 2}
    header = written(tmp_path, ROWS[:3, :, None], before=b"..", wavelength=braced(AXIS), **fields)
    dataset = Dataset.of(read(header).table)
    assert dataset.labels.tolist() == ["talc", "mica", "007"] and np.array_equal(dataset.values, ROWS[:3])
    assert dataset.variables[0] == "500"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"lines": 4}, "a.img is cut short: it has 576 bytes, and the header describes 768"),
        ({"data_type": 2}, "a.img is too long"),
        ({"lines": 10**7}, "the limit is 100,000,000"),
        ({"lines": -3}, "“lines” is -3"),
        ({"byte_order": None}, "lacks the field “byte order”"),
        ({"byte_order": 2}, "must be 0 or 1"),
        ({"interleave": "bli"}, "must be bsq, bil or bip"),
        ({"data_type": 6}, "real numbers"),
        ({"wavelength": "{1, 2}"}, "2 values for “wavelength”, and should have 12"),
        ({"wavelength": "{1, 2"}, "damaged"),
        ({"bbl": braced([0] * 12)}, "every band as bad"),
        ({"data_ignore_value": "none"}, "no number"),
        ({"reflectance_scale_factor": 0}, "above 0"),
        ({"file_compression": 1}, "file compression"),
        ({"major_frame_offsets": "{0, 8}"}, "frame offsets"),
    ],
)
def test_damage_is_named(fields, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        read(written(tmp_path, **fields))


def test_half_a_pair_is_refused(tmp_path):
    header = written(tmp_path)
    (tmp_path / "a.img").rename(tmp_path / "b.bil")
    with pytest.raises(InputError, match="data file is missing"):
        read(header)
    with pytest.raises(InputError, match=r"needs its header beside it: b\.hdr"):
        read(tmp_path / "b.bil")


def test_a_pair_opens_by_either_file_by_both_or_by_its_folder_and_both_are_hashed(tmp_path):
    pair = [written(tmp_path), tmp_path / "a.img"]
    digests = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in pair}
    for source in (*pair, Files(pair), tmp_path):
        assert np.array_equal(values(source), ROWS) and read(source).table.origin.digests == digests
    written(tmp_path, name="b")
    assert len(read(Files(sorted(tmp_path.iterdir()))).table) == 24
    with pytest.raises(InputError, match=r"several ENVI files: a\.hdr"):
        read(tmp_path)


def test_no_export_overwrites_the_data_file_even_from_a_project(tmp_path):
    header = written(tmp_path, mixtures(5, 6, seed=0)).rename(tmp_path / "a.csv.hdr")
    data = (tmp_path / "a.img").rename(tmp_path / "a.csv")
    result = robustlens.fit(header)
    result.export(tmp_path / "p.rlproject")
    for each in (result, robustlens.load(tmp_path / "p.rlproject")):
        with pytest.raises(InputError, match="would be overwritten"):
            each.export(data)
        assert each.samples.label.tolist()[7] == "x1 y1"
    assert data.stat().st_size == 5 * 6 * 12 * 4


def test_a_model_judges_a_cube_of_another_size_with_a_bad_band(command, tmp_path):
    new = mixtures(4, 7, seed=1)
    new[2, 5, 11] += 1
    new[:, :, 3] = 99
    training = written(tmp_path, mixtures(8, 9, seed=0), wavelength=braced(AXIS))
    other = written(tmp_path, new, "b", wavelength=braced(AXIS), bbl=braced(1 * (np.arange(12) != 3)))
    command("fit", training, "--out", tmp_path / "fit")
    command("score", tmp_path / "fit" / "model.rlmodel", other, "--out", tmp_path / "new")
    samples = pd.read_csv(tmp_path / "new" / "samples.csv")
    assert samples.loc[samples.severity.idxmax(), ["label", "x", "y"]].tolist() == ["x5 y2", 5, 2]
    assert set(samples.filled_cells) == {1} and samples.outlier.sum() < 5


def test_a_model_remembers_that_arrays_are_cubes(tmp_path):
    new = mixtures(4, 7, seed=1)
    np.save(tmp_path / "a.npy", mixtures(8, 9, seed=0))
    np.save(tmp_path / "b.npy", new)
    np.save(tmp_path / "flat.npy", new.reshape(28, 12))
    result = robustlens.fit(tmp_path / "a.npy", arrangement="cube")
    cube, flat = (result.score(tmp_path / name).samples for name in ("b.npy", "flat.npy"))
    assert len(cube) == 28 and np.allclose(cube.severity, flat.severity)
    (tmp_path / "empty.csv").touch()
    with pytest.raises(InputError, match=r"empty\.csv: .*empty"):
        result.score(tmp_path / "empty.csv")
