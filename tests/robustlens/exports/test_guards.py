"""Nothing that the user gave is overwritten or dropped in silence."""

import shutil
from dataclasses import replace

import pandas as pd
import pytest

import robustlens
from robustlens import InputError
from robustlens.cli import parse
from robustlens.report.command import commands_for
from tests import samples

EDITS = "row,variable,value,reason\n7,-20C,300,- retested\n"


@pytest.fixture
def lab(tmp_path, monkeypatch):
    """The working folder, with in.csv and an empty folder."""
    folder = tmp_path / "lab"
    (folder / "below").mkdir(parents=True)
    table = samples.assay()
    table.rename(columns={table.select_dtypes("float").columns[0]: "-20C"}).to_csv(
        folder / "in.csv", index=False
    )
    monkeypatch.chdir(folder)
    return folder


def assert_guarded(result, path):
    before = path.read_bytes()
    with pytest.raises(InputError, match="would be overwritten"):
        result.export(path, "cleaned")
    assert path.read_bytes() == before


@pytest.mark.parametrize("data", ["in.csv", ["in.csv", "more.csv"]])
def test_a_project_finds_and_guards_its_data_from_another_folder(lab, tmp_path, monkeypatch, data):
    shutil.copy("in.csv", "more.csv")
    result = robustlens.fit(data, method="pca", export=tmp_path / "p.rlproject")
    assert commands_for(result.run)[0][2] == "in.csv"
    monkeypatch.chdir("below")
    opened = robustlens.load(tmp_path / "p.rlproject")
    assert_guarded(result, lab / "in.csv")
    assert_guarded(opened, lab / "in.csv")
    assert commands_for(opened.run)[0][2] == str(lab / "in.csv")
    opened.export("in.csv", "cleaned")
    assert (lab / "below" / "in.csv").exists()


def test_a_project_that_moved_with_its_data_guards_them(lab, tmp_path, monkeypatch):
    robustlens.fit("in.csv", method="pca", export="below/p.rlproject")
    monkeypatch.chdir(tmp_path)
    moved = lab.rename(tmp_path / "moved")
    assert_guarded(robustlens.load("moved/below/p.rlproject"), moved / "in.csv")


def test_data_without_a_recorded_working_folder_are_looked_for_around_the_project(lab, monkeypatch):
    origin = robustlens.fit("in.csv", method="pca").run.dataset.table.origin
    monkeypatch.chdir("below")
    assert lab / "in.csv" in replace(origin, working_folder="").places(lab / "p.rlproject")


def test_python_guards_the_edits_and_the_exclusions(lab, monkeypatch):
    (lab / "edits.csv").write_text(EDITS)
    (lab / "out.csv").write_text("row,reason\n3,spilt\n")
    result = robustlens.fit("in.csv", method="pca", edits="edits.csv", exclusions="out.csv")
    scored = result.score(robustlens.read("in.csv"))
    monkeypatch.chdir("below")
    for name in ("in.csv", "edits.csv", "out.csv"):
        assert_guarded(result, lab / name)
        assert_guarded(scored, lab / name)


@pytest.mark.parametrize(
    "exports",
    [
        ["cleaned=out/samples.csv"],
        ["results=below/../out/loadings.csv"],
        ["cleaned=one.csv", "included=below/../one.csv"],
        ["one.pdf", "map=one.pdf"],
    ],
)
def test_two_things_for_one_file_are_refused_before_anything_is_written(command, lab, exports):
    status, printed = command("fit", "in.csv", "--out", "out", *(f"--export={each}" for each in exports))
    assert status == 2 and "cannot hold both" in printed
    with pytest.raises(InputError, match="cannot hold both"):
        robustlens.fit("in.csv", out="out", export=exports)
    assert {path.name for path in lab.iterdir()} == {"in.csv", "below"}


def test_one_thing_may_be_asked_for_twice(command, lab):
    exports = ["out/model.rlmodel", "out/samples.csv", "included=one.csv", "included=./one.csv"]
    assert command("fit", "in.csv", "--out", "out", *(f"--export={each}" for each in exports))[0] == 0
    assert len(pd.read_csv("one.csv")) == len(pd.read_csv("out/samples.csv")) == len(samples.assay())
    score = ["score", "out/model.rlmodel", "in.csv", "--out", "new", "--export"]
    assert command(*score, "cleaned=new/samples.csv")[0] == 2
    assert command(*score, "new/model.rlmodel")[0] == 0
    assert (lab / "new" / "model.rlmodel").exists()


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
def test_exported_edits_and_exclusions_come_back_as_they_were(lab, suffix):
    (lab / "typed.csv").write_text(EDITS + "8,-20C,-1.5e-7,=B2\n9,-20C,,'tis gone\n")
    (lab / "left.csv").write_text("row,reason\n3,+5 °C too warm\n4,@ana\n")
    exports = [f"edits=e{suffix}", f"exclusions=x{suffix}"]
    robustlens.fit("in.csv", method="pca", edits="typed.csv", exclusions="left.csv", export=exports)
    recipe = robustlens.fit("in.csv", method="pca", edits=f"e{suffix}", exclusions=f"x{suffix}").run.recipe
    assert [(edit.row, edit.variable, edit.value, edit.reason) for edit in recipe.edits] == [
        (6, "-20C", 300, "- retested"),
        (7, "-20C", -1.5e-7, "=B2"),
        (8, "-20C", None, "'tis gone"),
    ]
    assert recipe.excluded == {2: "+5 °C too warm", 3: "@ana"}


@pytest.mark.parametrize(
    "option", ["--by", "--time", "--range", "--edits", "--exclusions", "--sheet", "--lines", "--value-column"]
)
def test_a_second_value_is_refused_where_it_would_displace_the_first(option, capsys):
    ends = ["9"] if option in ("--range", "--lines") else []
    line = ["fit", "in.csv", "--out", "out", option, "1", *ends]
    assert parse([*line, option, "1", *ends]) == parse(line)
    with pytest.raises(SystemExit, match="2"):
        parse([*line, option, "2", *ends])
    assert f"{option}: it can be given only once" in capsys.readouterr().err


def test_of_other_options_the_last_counts():
    assert parse(["fit", "in.csv", "--out", "out", "-k", "2", "-k", "3"]).k == "3"


def test_python_refuses_two_columns_of_groups():
    with pytest.raises(InputError, match="by takes one name"):
        robustlens.fit(samples.assay(), by=["kiln", "id"])
