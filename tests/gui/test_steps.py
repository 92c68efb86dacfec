import pandas as pd

from robustlens.exports.choice import Values
from robustlens.inspection.details import of_sample
from robustlens.results.samples import Lineup
from tests.robustlens.steps.test_spectroscopy import raman
from tests.samples import assay, spectra


def test_steps_are_added_set_reordered_and_removed(user, tmp_path):
    spectra().to_csv(tmp_path / "a.csv", index=False)
    user.open(tmp_path / "a.csv")
    for title in ("SNV", "Smooth or derivative", "MSC"):
        user.add_step(title)
    user.enter("derivative", "1")
    user.tool("Move Smooth or derivative up")
    user.tool("Remove MSC")
    user.run()
    assert list(map(str, user.document.run.recipe.steps)) == ["savgol:derivative=1", "snv"]
    assert user.document.run.name.endswith("1st derivative, SNV")


def test_zeros_under_a_log_are_offered_an_offset(user, tmp_path):
    table = assay()
    table.loc[3, "K"] = 0
    table.loc[4, "K"] = 0.4
    table.to_csv(tmp_path / "a.csv", index=False)
    user.open(tmp_path / "a.csv")
    user.add_step("Log")
    user.take("Add an offset")
    user.run()
    assert str(user.document.run.recipe.steps[0]) == "log:offset=0.2"


def test_a_spike_is_explained_removed_first_and_stays_out_of_a_calibration(user, tmp_path):
    table = raman().assign(kind="leaf")
    table.loc[7, "1100"] += 1
    table.to_csv(tmp_path / "a.csv", index=False)
    user.open(tmp_path / "a.csv")
    user.add_step("SNV")
    user.run()
    words = of_sample(Lineup(user.document.run, None), 7).words
    assert words[0].startswith("The likely cause is a cosmic spike at 1100")
    user.take("Despike")
    assert user.document.run.recipe.transforms == ("despike", "snv")
    user.count_table(values=Values.CALIBRATION)
    user.press("Export…")
    user.name_file(tmp_path / "out.csv")
    written = pd.read_csv(tmp_path / "out.csv")
    assert list(written)[-2:] == ["kind", "excluded"] and written["1100"][7] < 0
