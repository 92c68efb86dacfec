import pandas as pd
import pytest

import robustlens
from robustlens.report.command import command_for
from robustlens.results.timeline import timeline
from tests.robustlens.analysis.test_dependence import process


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "m.rlmodel"
    robustlens.fit(process(memory=0), method="pca", n_components=2, missing=-1).export(path)
    return path


def test_further_codes_count_as_empty_cells_and_the_command_repeats_them(model, command, tmp_path):
    new = process(20, seed=1).assign(step=range(20, 0, -1))
    new.loc[[3, 5], "x1"] = None
    expected = robustlens.load(model).score(new).samples.severity
    new.loc[[3, 5], "x1"] = [-999, -1]
    new.to_csv(tmp_path / "new.csv", index=False)
    status, _ = command("score", model, tmp_path / "new.csv", "--missing", "-999", "--out", tmp_path)
    assert status == 0
    assert pd.read_csv(tmp_path / "samples.csv").severity.tolist() == pytest.approx(expected.tolist())
    run = robustlens.load(model).score(tmp_path / "new.csv", missing=-999, time="step").run
    assert run.severity == pytest.approx(expected.to_numpy())
    assert timeline(run).order.tolist() == list(range(19, -1, -1))
    repeated = command_for(run)  # PowerShell needs quotes around the first
    assert "--missing=-999" in repeated and "--time step" in repeated


def test_a_column_of_times_that_is_asked_for_must_be_there(model, command, tmp_path):
    process(20).to_csv(tmp_path / "new.csv", index=False)
    status, said = command("score", model, tmp_path / "new.csv", "--time", "when", "--out", tmp_path / "out")
    assert status == 2 and "no column 'when'" in said and not (tmp_path / "out").exists()
    with pytest.raises(robustlens.InputError, match="no column 'when'"):
        robustlens.load(model).score(tmp_path / "new.csv", time="when")


@pytest.mark.parametrize("decimal", [".", ","])
def test_a_file_of_new_samples_is_ordered_by_the_models_column_of_numbers(decimal, tmp_path):
    table = process().assign(time=[row / 4 for row in range(200)])
    result = robustlens.fit(table, method="forecast", known_good=True, time="time")
    shuffled = table[:40].sample(frac=1, random_state=0)
    shuffled.to_csv(tmp_path / "new.csv", index=False, sep=";", decimal=decimal)
    in_order = result.score(table[:40]).run.severity
    assert result.score(tmp_path / "new.csv").run.severity == pytest.approx(in_order[shuffled.index])


def test_a_matched_column_of_groups_stays_words(tmp_path):
    known = process(memory=0).assign(site=lambda rows: ["north", "south"] * (len(rows) // 2))
    known.rename(columns={"site": "place"}).to_csv(tmp_path / "new.csv", index=False)
    scored = robustlens.fit(known, by="site").score(tmp_path / "new.csv", match={"place": "site"})
    assert scored.samples.site.tolist() == known.site.tolist()
    assert not any("became missing" in note for note in scored.run.warnings)
