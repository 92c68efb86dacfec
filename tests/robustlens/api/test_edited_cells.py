"""Edits, from their file to the results and the saved model."""

import zipfile

import pandas as pd
import pytest

import robustlens
from tests.samples import assay


def edits_file(folder, *lines):
    path = folder / "edits.csv"
    path.write_text("\n".join(["row,variable,value,reason", *lines]), encoding="utf-8")
    return str(path)


def test_the_last_edit_of_a_cell_counts(tmp_path):
    edits = edits_file(tmp_path, "12,Mg,9000,first", "3,Na,41,", "12,Mg,510,second")
    result = robustlens.fit(assay(), edits=edits, n_components=2)
    typed = assay()
    typed.loc[11, "Mg"] = 510
    typed.loc[2, "Na"] = 41
    expected = robustlens.fit(typed, n_components=2).samples
    assert result.samples.severity.to_numpy() == pytest.approx(expected.severity)
    result.export(tmp_path / "table.csv", "included")
    assert pd.read_csv(tmp_path / "table.csv").Mg[11] == 510


@pytest.mark.parametrize("by", [{}, {"by": "kiln"}], ids=["whole", "groups"])
def test_a_saved_model_holds_no_edit_or_exclusion_and_applies_none_to_new_samples(by, tmp_path):
    edits = edits_file(tmp_path, "1,Mg,9000,smudged page")
    (tmp_path / "out.csv").write_text("row,reason\n2,spilt tea\n")
    result = robustlens.fit(assay(), edits=edits, exclusions=str(tmp_path / "out.csv"), n_components=2, **by)
    result.export(tmp_path / "m.rlmodel")
    with zipfile.ZipFile(tmp_path / "m.rlmodel") as archive:
        stored = b"".join(archive.read(name) for name in archive.namelist())
    assert b"smudged page" not in stored
    assert b"spilt tea" not in stored
    new = robustlens.load(tmp_path / "m.rlmodel").score(assay()).samples
    assert result.samples.severity[0] > 10
    assert new.severity[0] < 2
    assert not new.excluded.any()


@pytest.mark.parametrize("missing", [[], [-999]])
def test_an_edit_leaves_the_table_as_read_and_shows_in_the_reason(missing, tmp_path):
    edits = edits_file(tmp_path, "21,Ca,777,", "5,Na,,", "6,Na,-999,")
    result = robustlens.fit(assay(), edits=edits, missing=missing, n_components=2)
    assert result.samples.reason[20].startswith("Ca is 777")
    # A value that the user typed is a value, even if it equals a missing code.
    assert result.samples.filled_cells[3:6].tolist() == [0, 1, 0]
    result.export(tmp_path / "table.xlsx", "included")
    changes = pd.read_excel(tmp_path / "table.xlsx", sheet_name="changes", engine="calamine")
    assert assay().Ca[20] in changes.to_numpy()
