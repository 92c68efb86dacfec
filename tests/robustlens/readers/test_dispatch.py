import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from algorithms import InputError
from robustlens.readers import Pasted, formats, read_table
from robustlens.readers.format import Format
from robustlens.readers.reading import Reading, Spectrum, refusing_damage


def read_records(path, options, progress):
    import pandas as pd

    from robustlens.readers.frames import table_from

    with refusing_damage("a list of JSON records"):
        frame = pd.DataFrame.from_records(json.loads(path.read_bytes()))
    return Reading(table_from(frame, options))


RECORDS = Format(title="JSON records", suffixes=(".json",), read=read_records)


def test_a_new_format_is_one_record(tmp_path, monkeypatch):
    monkeypatch.setattr(formats, "FORMATS", [*formats.FORMATS, RECORDS])
    (tmp_path / "a.json").write_text('[{"id": "a", "x": 1.5}, {"id": "b", "x": 2}]')
    table = read_table(tmp_path / "a.json")
    assert table.numbers.tolist() == [[1.5], [2]] and list(table.text["id"]) == ["a", "b"]
    (tmp_path / "a.json").write_text("[{")
    with pytest.raises(InputError, match="damaged"):
        read_table(tmp_path / "a.json")


def test_a_format_told_by_content_can_lie_in_a_folder(tmp_path, monkeypatch):
    def spectra(path, options):
        return [Spectrum(np.array([400.0, 500]), np.array(row)) for row in json.loads(path.read_bytes())]

    nested = replace(RECORDS, spectra=spectra, recognises=lambda path: path.read_bytes().startswith(b"[["))
    monkeypatch.setattr(formats, "FORMATS", [*formats.FORMATS, nested])
    (tmp_path / "a.txt").write_text("[[1, 2], [3, 4]]")
    (tmp_path / "b.txt").write_text("400,5.5\n500,6.5\n")
    table = read_table(tmp_path)
    assert table.numbers.tolist() == [[1, 2], [3, 4], [5.5, 6.5]] and not table.notes


def test_a_string_is_a_path_or_pasted_text(tmp_path):
    for name in ("a.csv", "plain"):
        (tmp_path / name).write_text("x,y\n1,2\n3,5\n")
        assert read_table(str(tmp_path / name)).numbers.tolist() == [[1, 2], [3, 5]]
    assert read_table("x,file\n1,a.csv\n3,b.csv").numbers.tolist() == [[1], [3]]
    with pytest.raises(FileNotFoundError):
        read_table(str(tmp_path / "absent.csv"))
    with pytest.raises(InputError, match="Pasted table"):
        read_table(Pasted(tmp_path / "a.csv"))


def test_the_table_of_formats_needs_no_heavy_library():
    heavy = {"pandas", "PIL", "h5py", "python_calamine", "pyarrow"}
    code = f"import sys, robustlens.readers; assert not {heavy} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", code], check=True)
