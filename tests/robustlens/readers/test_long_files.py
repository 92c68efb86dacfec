"""Past its first lines, a file is read whole, in blocks or in pieces. Each way gives the same."""

import gzip

import numpy as np
import pytest

from algorithms import InputError
from robustlens.data.source import ReadOptions
from robustlens.readers import read_pieces, read_table

# The first lines are the longest, so the guess at the number of rows is too low.
LABELS = [f"Å{index}{'_' * 200 * (index < 400)}" for index in range(3000)]
LINES = ["id,x,y", *(f"{label},{index}.25,{index % 7}.5" for index, label in enumerate(LABELS))]
VALUES = [[index + 0.25, index % 7 + 0.5] for index in range(3000)]


@pytest.fixture(params=["whole", "blocks", "packed", "pieces"])
def read_bytes(request, tmp_path, monkeypatch):
    monkeypatch.setattr("robustlens.readers.text.regular.BLOCK_LETTERS", 5000)
    monkeypatch.setattr("robustlens.readers.text.opening.ENCODING_BYTES", 1000)
    monkeypatch.setattr("robustlens.readers.PIECE_CELLS", 2000)
    if request.param == "blocks":
        monkeypatch.setattr("robustlens.readers.text.regular.MOST_BYTES_AT_ONCE", 0)

    def read(data):
        path = tmp_path / "in.csv"
        path.write_bytes(gzip.compress(data) if request.param == "packed" else data)
        tables = list(read_pieces(path, ReadOptions())) if request.param == "pieces" else [read_table(path)]
        labels = np.concatenate([table.text["id"] for table in tables])
        return labels.tolist(), np.vstack([table.numbers for table in tables]).tolist()

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_row_is_read(read_bytes, end, encoding):
    assert read_bytes(end.join(LINES).encode(encoding)) == (LABELS, VALUES)


@pytest.mark.parametrize("stray", ["\r", "\r\n", "\r\r\n", "\n\n", "\n\r"])
@pytest.mark.parametrize("at", [5, 401, 2000])
def test_a_stray_line_end_loses_no_row(read_bytes, at, stray):
    text = "\n".join(LINES[:at]) + stray + "\n".join(LINES[at:])
    assert read_bytes(text.encode()) == (LABELS, VALUES)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_late_label_may_have_two_lines_or_spaces(read_bytes, end):
    lines = [*LINES, f'"two{end}lines",1.5,2.5', "\u00a0padded ,3.5,4.5"]
    labels, values = read_bytes(end.join(lines).encode())
    assert labels[-2:] == ["two\nlines", "padded"] and values == [*VALUES, [1.5, 2.5], [3.5, 4.5]]


@pytest.mark.parametrize(
    ("line", "cause"), [(b"\xe5,1,2", "not .* text"), (b"a,1\x005,2", "Line 3002"), (b"a,1,2,3", "Line 3002")]
)
def test_a_late_fault_is_refused(read_bytes, line, cause):
    with pytest.raises(InputError, match=cause):
        read_bytes("\r\n".join(LINES).encode() + b"\r\n" + line + b"\r\nb,1,2\r\n")
