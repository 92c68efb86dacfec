"""The examples in the manual work as they are written."""

import re
import shlex

import resources
import robustlens
from algorithms import METHODS
from robustlens import checks
from robustlens.steps import STEPS
from tests.samples import angle, assay, near_plane


def examples(page, language):
    return re.findall(f"```{language}\n(.*?)```", (resources.MANUAL / page).read_text(encoding="utf-8"), re.S)


def test_commands_and_python(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    lines = "".join(examples("commands.md", "sh")).splitlines()
    for line in lines:
        status, printed = command(*shlex.split(line)[1:])
        assert status == 0, printed
    for program in examples("commands.md", "python"):
        exec(program, {})
    reasons = capsys.readouterr().out.splitlines()
    assert len(lines) == 6 and ["where about" in reason for reason in reasons] == [True] * 3


def test_the_added_method_is_robust_and_works_in_a_command(command, tmp_path, monkeypatch):
    (program,) = examples("architecture.md", "python")
    exec(program, names := {})
    model = names["SphericalPCA"](n_components=2).fit(near_plane(outliers=10))
    assert (
        model.outliers_[:10].all() and angle(model.components_, [[1, 0, 0, 0, 0, 0], [0, 1, 0, 0, 0, 0]]) < 5
    )
    monkeypatch.setitem(METHODS, "spherical", names["SphericalPCA"])
    status, printed = command("fit", "--example", "wine", "--method", "spherical", "--out", tmp_path)
    assert status == 0 and printed.startswith("Spherical PCA")


def test_the_added_step_works_in_a_command_and_its_model(command, assay_file, tmp_path, monkeypatch):
    exec(examples("architecture.md", "py")[0], names := {"__name__": __name__})
    monkeypatch.setitem(STEPS, "clip", names["Clip"])
    assert command("fit", assay_file, "--transform", "clip:highest=520", "--out", tmp_path)[0] == 0
    model = robustlens.load(tmp_path / "model.rlmodel")
    high, higher = (model.score(assay()[:1].assign(Mg=value)).samples.severity[0] for value in (520, 900))
    assert high == higher


def test_the_added_check_gives_a_note(monkeypatch):
    exec(examples("architecture.md", "py")[2], names := {})
    monkeypatch.setattr(checks, "RUN_CHECKS", (*checks.RUN_CHECKS, checks.RunCheck(names["check"])))
    table = assay()
    table.loc[[3, 4], "Mg"] = 1e7
    assert "2 samples are a hundred times over the limit." in robustlens.fit(table).summary["warnings"]
