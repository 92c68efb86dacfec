import struct
from datetime import datetime
from types import SimpleNamespace

import numpy as np
import pytest

import robustlens
from algorithms import InputError
from robustlens.data.dataset import Dataset
from robustlens.readers import read_table
from robustlens.readers.folder import Files
from robustlens.report.command import command_for

X = np.arange(400.0, 424, 2)
Y = np.arange(12.0) ** 2 + 1


def jcamp(y=Y, data=None, end="\n", **changed):
    header = {"TITLE": "007", "XUNITS": "1/CM", "YUNITS": "ABSORBANCE", "YFACTOR": "0.5 $$ a comment"}
    header |= {"FIRSTX": 422, "LASTX": 400, "NPOINTS": 12, "FIRSTY": y[-1]} | changed
    data = data or "422 " + " ".join(f"{2 * value:.0f}" for value in y[::-1])
    lines = [f"##{name}={value}" for name, value in header.items()]
    return end.join([*lines, "##XYDATA=(X++(Y..Y))", data, "##END=", "\x1a"]).encode()


def spc(rows, version=0x4B, exponent=-128):
    head = struct.pack(
        "<BBBbIddIBBB", 4 * (len(rows) > 1), version, 0, exponent, 12, 400, 422, len(rows), 3, 2, 4
    )
    kind = "<f4" if exponent == -128 else "<i4"
    subs = (
        struct.pack("<BbHff", 0, 0, i, 5, 7).ljust(32, b"\0") + y.astype(kind).tobytes()
        for i, y in enumerate(rows)
    )
    return head.ljust(512, b"\0") + b"".join(subs)


def wdf(rows, x, promised=None):
    def block(name, body):
        return struct.pack("<4sIQ", name, 0, len(body) + 16) + body

    n = promised or len(rows)
    head = struct.pack("<4sIQ44xIQQIIII", b"WDF1", 1, 512, len(x), n, n, 1, 1, len(x), 1).ljust(512, b"\0")
    origin = struct.pack("<III16s", 1, 5, 5, b"Z") + (np.arange(n) / 2).tobytes()
    axis = struct.pack("<II", 19, 1) + x.astype("<f4").tobytes()
    return head + block(b"DATA", rows.astype("<f4").tobytes()) + block(b"XLST", axis) + block(b"ORGN", origin)


def spa(points=12):
    keys = struct.pack("<HII6xHII6x", 2, 400, 200, 3, 800, 48)
    head = (b"Spectral Data File".ljust(30, b"\0") + b"film").ljust(304, b"\0") + keys
    axis = struct.pack("<4xIIIff", points, 1, 17, 422, 400)
    return (head.ljust(400, b"\0") + axis).ljust(800, b"\0") + Y[::-1].astype("<f4").tobytes()


@pytest.fixture
def write(tmp_path):
    def written(name, data):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return written


@pytest.mark.parametrize(
    ("name", "data", "unit"),
    [
        ("a.jdx", jcamp(), "cm⁻¹"),
        ("a.txt", jcamp(end="\r"), "cm⁻¹"),
        ("a.spc", spc([Y]), "nm"),
        ("a.SPC", spc([Y * 2**20], exponent=12), "nm"),
        ("a.SPA", spa(), "cm⁻¹"),
        ("a.wdf", wdf(Y[None, ::-1], X[::-1]), "cm⁻¹"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_values_axis_and_unit(write, name, data, unit):
    dataset = Dataset.of(read_table(write(name, data)))
    assert list(map(float, dataset.variables)) == X.tolist() and dataset.values.tolist() == [Y.tolist()]
    assert dataset.table.axis_unit == unit and list(dataset.labels) == [name]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.jdx", jcamp(NPOINTS=13), "promises 13 points"),
        ("a.jdx", jcamp(FIRSTY=3), "first value of 3"),
        ("a.jdx", jcamp(data="422B44J5\n420A0JJJJJJJJJJ"), "own check"),
        ("a.jdx", b"##TITLE=x\n##PEAK TABLE=(XY..XY)\n1,2\n##END=", "no spectrum"),
        ("a.spc", spc([Y], version=0x4D), "old SPC"),
        ("a.spc", spc([Y])[:-8], "damaged"),
        ("a.spa", spa(points=13), "promises 13 points"),
        ("a.spa", spa(points=10**7), "10,000,000 points in 848 bytes"),
        ("a.spg", spa(), "only SPA"),
        ("a.wdf", wdf(Y[None], X, promised=2), "promises 24 values"),
        ("a.wdf", wdf(Y[None], X)[:512] + bytes(99), "cut short"),
        ("a.0", b"\n\n\xfe\xfe" + bytes(9), "OPUS"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_misread_is_refused_alone_and_skipped_in_a_folder(write, name, data, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read_table(write(name, data))
    table = read_table(write("good.jdx", jcamp()).parent)
    assert len(table) == 1 and table.notes[0].startswith(f"Skipped {name}:") and cause in table.notes[0]


@pytest.mark.parametrize("start", [b"\n\n\xfe\xfe", b"Spectral Data File", b"WDF1\x01\0\0\0"])
def test_a_stump_is_refused_and_is_not_left_locked(write, start):
    with pytest.raises(InputError) as refusal:
        read_table(path := write("stump", start))
    path.unlink()  # Windows refuses this while the error holds the file open
    assert str(refusal.value).startswith("stump: ")


def test_opus_gives_its_result_and_not_the_reference(write, monkeypatch):
    params = SimpleNamespace(mxy=Y.max(), csf=1, dxu="WN")
    result = SimpleNamespace(x=X, y=Y, params=params, label="Absorbance", datetime=datetime(2020, 1, 2, 3, 4))
    file = SimpleNamespace(a=result, data_keys=["rf", "sm", "a"], series_keys=[], snm="soil")
    extra = SimpleNamespace(type=(3, 3, 0, 12, 0, 6))
    file.unmatched_data_blocks = [extra]
    file.parse_error_blocks = []
    monkeypatch.setattr("brukeropus.read_opus", lambda path: file)
    table = read_table(path := write("soil.17", b"\n\n\xfe\xfe"))
    assert table.numbers.tolist() == [Y.tolist()]
    assert (table.cell(0, "sample name"), table.cell(0, "time")) == ("soil", "2020-01-02 03:04:00")
    params.mxy = 3
    with pytest.raises(InputError, match="largest value of 3"):
        read_table(path)
    extra.type = (3, 3, 0, 12, 0, 0)
    with pytest.raises(InputError, match="do not agree with their headers"):
        read_table(path)


def test_a_map_is_fitted_without_its_empty_spectra_and_judges_one_spectrum(write):
    x = 400 + np.arange(60) * 1.7 - np.arange(60) ** 2 / 900
    rows = np.sin(x / 9) + np.random.default_rng(0).normal(0, 0.01, (24, 60))
    rows[[0, 5]] = 0
    result = robustlens.fit(write("map.wdf", wdf(rows, x)), n_components=1)
    dataset = result.run.dataset
    assert np.allclose(list(map(float, dataset.variables)), x, rtol=0, atol=1e-3)
    assert dataset.table.cell(3, "Z (µm)") == "1.5" and "Z (µm)" in dataset.metadata
    assert result.run.fitted_rows.tolist() == [row for row in range(24) if row not in (0, 5)]
    assert "map.wdf #1 and map.wdf #6" in dataset.table.notes[0]
    finer = np.linspace(399, 500, 400)
    text = "".join(f"{at:.4f},{np.sin(at / 9):.5f}\n" for at in finer).encode()
    for one in write("one.wdf", wdf(np.sin(finer / 9)[None], finer)), write("one.csv", text):
        assert np.allclose(result.score(one).run.dataset.values, np.sin(x / 9), atol=1e-3)
    with pytest.raises(InputError, match=r"one spectrum|1 row"):
        robustlens.fit(one.with_suffix(".wdf"))


def test_files_of_several_spectra_name_their_source(write):
    table = read_table(Files([write("a.spc", spc([Y, 2 * Y])), write("b.spc", spc([3 * Y]))]))
    assert list(Dataset.of(table).labels) == ["a.spc #1", "a.spc #2", "b.spc"]
    assert list(table.text["source"]) == ["a.spc", "a.spc", "b.spc"] and list(table.text["z (s)"]) == [
        "5",
        "7",
        "",
    ]
    assert len(read_table(write("two.jdx", jcamp() + jcamp(2 * Y)))) == 2


def test_other_units_are_skipped_and_other_quantities_pointed_out(write):
    write("a.jdx", jcamp())
    write("b.jdx", jcamp(YUNITS="TRANSMITTANCE"))
    table = read_table(write("c.spc", spc([Y])).parent)
    assert (
        len(table) == 2
        and "transmittance (b.jdx)" in table.notes[0]
        and "c.spc: Its axis is in nm" in table.notes[1]
    )


@pytest.mark.parametrize("start", [0, 1])
def test_numbered_channels_keep_their_numbers_and_zeros_are_missing(write, start):
    for name, y in ("a.txt", Y), ("b.txt", 0 * Y):
        path = write(name, "".join(f"{start + i} {value}\n" for i, value in enumerate(y)).encode())
    table = read_table(path.parent)
    assert table.numeric[0] == str(start) and np.isnan(table.numbers[1]).all() and "b.txt" in table.notes[-1]


def test_several_tables_are_stacked_by_the_names_of_their_columns(write):
    a = write("a.csv", b"id,x,y\np,1,2\nq,3,7\nr,4,1\n")
    b = write("b.csv", b"id,y,x\ns,6,5\nt,9,2\n")
    frame = robustlens.read([a, str(b)])
    assert frame.loc["s"].tolist() == [5, 6, "b.csv"] and len(frame) == 5
    assert f"fit {a} {b} " in command_for(robustlens.fit([a, b], n_components=1).run)
    with pytest.raises(InputError, match="numbers in y and z"):
        robustlens.read([a, write("c.csv", b"id,x,z\nu,1,2\nv,4,4\n")])


def spc_with_axes(axes, places=None):
    """Each spectrum is its number. With `places` they lie in that order, and a directory follows."""
    subs = [
        struct.pack("<BbH12xI12x", 0, -128, i, len(x))
        + np.r_[x, np.full(len(x), i + 1)].astype("<f4").tobytes()
        for i, x in enumerate(axes)
    ]
    body = b"".join(subs[i] for i in places or range(len(subs)))
    directory = b"".join(struct.pack("<IIf", 512 + body.index(sub), len(sub), 0) for sub in subs)
    head = struct.pack("<BBBbIddI", 0xC4, 0x4B, 0, -128, 512 + len(body) if places else 0, 0, 0, len(subs))
    return head.ljust(512, b"\0") + body + (directory if places else b"")


def test_an_spc_directory_is_followed(write):
    data = spc_with_axes([X, X, X + 0.1], places=[2, 0, 1])
    assert read_table(write("a.spc", data)).numbers[:, -1].tolist() == [1, 2, 3]
    with pytest.raises(InputError, match="directory does not agree with spectrum 3"):
        read_table(write("a.spc", data[:-12] + bytes(12)))


def test_spc_lists_of_peaks_are_not_interpolated(write):
    with pytest.raises(InputError, match="axis of its own, of 3 to 12 points"):
        read_table(write("a.spc", spc_with_axes([X[:3], X])))


def test_the_planes_of_an_spc_map(write):
    data = bytearray(spc([Y] * 6))
    struct.pack_into("<If", data, 316, 2, 10)
    table = read_table(write("a.spc", data))
    assert list(table.text["w"]) == ["0", "0", "0", "10", "10", "10"]
    assert list(table.text["z (s)"]) == ["5", "7", "9"] * 2
