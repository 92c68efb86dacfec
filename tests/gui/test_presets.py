import pandas as pd
import pytest
from PySide6.QtWidgets import QPushButton

import robustlens
from robustlens.inspection.notes import notes_on
from tests import samples
from tests.robustlens.analysis.test_decisions import MEASURED, between, waters, whole
from tests.robustlens.analysis.test_dependence import process
from tests.robustlens.analysis.test_known_good import skewed


@pytest.fixture
def screened(user, tmp_path):
    table = pd.DataFrame(skewed(400)).add_prefix("x").assign(rerun=[0, 0, 0, 1] * 100)
    table.to_csv(tmp_path / "a.csv", index=False)
    user.open(tmp_path / "a.csv")
    user.run()
    return user


def test_new_data_start_suggested_and_one_click_gives_the_textbook(screened, tmp_path):
    user = screened
    first = screened.document.run
    suggested, textbook = (robustlens.fit(tmp_path / "a.csv", suggested=each).run for each in (True, False))
    assert (
        first.severity.tolist() == suggested.severity.tolist() and user.reach("scale").currentText() == "Soft"
    )
    user.unfold("Advanced")
    user.qtbot.waitUntil(lambda: f"textbook settings flag {textbook.flagged.sum()}." in user.text("why"))
    user.preset("Textbook")
    assert user.document.run.severity.tolist() == textbook.severity.tolist()
    user.take("Use suggested")
    assert user.document.run is first


def test_a_method_with_cutoffs_of_its_own_is_not_said_to_be_calibrated(user, tmp_path):
    samples.spectra().to_csv(tmp_path / "spectra.csv", index=False)
    user.open(tmp_path / "spectra.csv")
    user.unfold("Advanced")
    assert "calibrated" in user.text("why")
    user.choose("method", "LPP-MCC")
    assert user.text("why") == "This method sets its cutoffs by the data."


def test_saving_a_model_asks_whether_the_samples_are_good(screened, tmp_path):
    screened.menu("export model")
    screened.answer("Yes")
    screened.name_file(tmp_path / "good.rlmodel")
    assert screened.find("known_good").isChecked()
    assert "p_value" in robustlens.load(tmp_path / "good.rlmodel").score(tmp_path / "a.csv").samples


def test_one_note_lists_the_decisions_and_an_undone_one_stays_undone(user, tmp_path):
    table = waters(Lat=between(47, 48), Lon=between(8, 9), Year=whole(2015, 2024))
    table.loc[3, "Mg"] = -999
    table.to_csv(tmp_path / "a.csv", index=False)
    user.open(tmp_path / "a.csv")
    user.run()
    assert list(user.document.run.dataset.variables) == MEASURED
    assert user.document.run.recipe.missing == (-999,)
    assert "coordinates: Lat and Lon" in user.document.run.notes[-1].text
    user.notes()
    notes = user.find("notes")
    undo = [each for each in notes.findChildren(QPushButton) if each.isVisible() and each.text() == "Undo"]
    user.click(undo[1])
    user.press("Undo", within=notes)
    user.preset("Textbook")
    user.preset("Suggested")
    assert list(user.document.run.dataset.variables) == [*MEASURED, "Lat", "Lon"]
    assert user.document.run.recipe.missing == ()
    said = " ".join(note.text for note in notes_on(user.document.current))
    assert "Year" in said
    assert "coordinates" not in said


def test_a_process_gets_a_forecast_unless_a_method_was_chosen_and_then_a_note_offers_it(user, tmp_path):
    process().to_csv(tmp_path / "a.csv", index=False)
    user.open(tmp_path / "a.csv")
    for method in ("forecast", "robpca"):
        user.click(user.find("known_good"))
        user.qtbot.waitUntil(lambda method=method: user.document.current.recipe.method == method)
    user.choose("method", "Classical PCA")
    user.click(user.find("known_good"))
    user.qtbot.waitUntil(lambda: user.document.current.recipe.known_good)
    user.run()
    assert user.document.run.recipe.method == "pca"
    user.take("Use forecast")
    assert user.document.run.recipe.method == "forecast"
    assert not any("will not hold" in note for note in user.document.run.warnings)
