from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import robustlens
from algorithms.progress import Reporter
from robustlens.analysis.suggesting import suggested
from robustlens.data.dataset import Dataset
from robustlens.readers import read_table
from robustlens.report.command import command_for
from robustlens.results.session import Project, Session
from robustlens.storage import load, store

N = 60
RNG = np.random.default_rng(5)
MEASURED = ["Ca", "Mg", "Na", "K"]


def waters(**more):
    values = np.random.default_rng(1).normal(20, 1, (N, 4)).round(2)
    return pd.DataFrame(values, columns=MEASURED).assign(**more)


def whole(low, high):
    return RNG.integers(low, high + 1, N)


def between(low, high):
    return RNG.uniform(low, high, N).round(3)


def fitted(table, **options):
    return robustlens.fit(table, **{"suggested": True, **options}).run


@pytest.mark.parametrize(
    "columns",
    [
        {"Station": whole(100, 120), "SiteNo": whole(1, 9), "soil_code": whole(1, 5)},
        {"Lat": between(47, 48), "Long": between(8, 9)},
        {"decimalLatitude": between(47, 48), "UTM Easting (m)": between(5e5, 6e5)},
        {"X": between(5e5, 6e5), "Y": between(6e6, 7e6)},
        {"Sampling year": whole(2015, 2024), "month": whole(1, 12), "Day": whole(1, 28)},
        {"time_ms": 1.7e12 + 6e4 * np.arange(N)},
        {"Time (min)": 2.5 * np.arange(N)},
        {"n": np.arange(1, N + 1)},
        {"Ca error": between(0.1, 0.2), "Mg SD": between(0.1, 0.2)},
        {"Hg": np.where(np.arange(N) % 5, np.nan, between(1, 2))},
    ],
    ids=lambda columns: next(iter(columns)),
)
def test_records_are_set_aside_and_otherwise_only_noted(columns):
    run = fitted(waters(**columns))
    assert list(run.dataset.variables) == MEASURED
    plain = fitted(waters(**columns), suggested=False)
    assert list(plain.dataset.variables) == [*MEASURED, *columns]
    for name in columns:
        assert [note.kind for note in run.notes if f" {name}" in note.text][-1] == "suggested"
        assert any(f" {name}" in note.text for note in plain.notes)
    assert not any("Analysed" in text for text in run.warnings)


def test_measurements_with_like_names_stay():
    table = waters(
        **{
            "NO": whole(5, 90),
            "Cell number": whole(100, 900),
            "Age (years)": whole(20, 80),
            "Age (months)": whole(1, 12),
            "Lat accel": between(-1, 1),
            "Long accel": between(-1, 1),
            "x": between(3, 9),
            "y": between(3, 9),
            "Retention time": np.sort(between(3, 9)),
            "Temperature": np.arange(20, 20 + N),
            "Run": between(3, 9),
            "Ca error": between(-1, 1),
            "Hg": np.where(np.arange(N) % 3, between(1, 2), np.nan),
        }
    )
    assert list(fitted(table).dataset.variables) == list(table)


def test_a_reference_value_is_set_aside_beside_spectra_but_not_in_a_table():
    curves = np.outer(between(1, 2), np.hanning(62)[1:-1]) + RNG.normal(0, 0.01, (N, 60))
    spectra = pd.DataFrame(curves, columns=range(1000, 1120, 2)).assign(fat=between(5, 9))
    assert "fat" not in fitted(spectra).dataset.variables
    table = pd.DataFrame(RNG.normal(size=(N, 25))).add_prefix("m").assign(fat=between(5, 9))
    assert "fat" in fitted(table).dataset.variables


def test_two_variables_always_remain():
    table = waters(Lat=between(47, 48), Lon=between(8, 9))[["Ca", "Lat", "Lon"]]
    assert len(fitted(table).dataset.variables) == 3


@pytest.mark.parametrize("code", [-999, -99.9])
def test_a_code_is_declared_and_a_saved_model_keeps_the_decisions(code, tmp_path):
    table = waters(Year=whole(2015, 2024))
    table.loc[[3, 9], "Mg"] = code
    result = robustlens.fit(table, suggested=True)
    assert result.run.recipe.missing == (code,)
    result.export(tmp_path / "a.rlmodel")
    new = robustlens.load(tmp_path / "a.rlmodel").score(table.assign(Year=2090))
    assert new.samples.filled_cells.sum() == 2
    assert new.samples.outlier.tolist() == result.samples.outlier.tolist()


def test_a_project_remembers_what_was_undone(tmp_path):
    waters(Year=whole(2015, 2024), Station=whole(1, 9)).to_csv(tmp_path / "a.csv", index=False)
    session = suggested(Session(dataset=Dataset.of(read_table(tmp_path / "a.csv"))))
    session = replace(session, dataset=session.decisions[-1].undoing.dataset(session.dataset))
    with (tmp_path / "a.rlproject").open("wb") as file:
        store(Project(session, np.zeros(0, np.intp)), file, Reporter(None))
    again = suggested(load(Project, tmp_path / "a.rlproject").session)
    assert list(again.dataset.variables) == [*MEASURED, "Year"]
    assert [decision.metadata for decision in again.decisions_in_force] == [("Station",)]


def test_a_code_among_measured_values_is_only_offered():
    run = fitted(waters(Depth=np.r_[-999, whole(-990, -100)[1:]]))
    assert not run.recipe.missing
    assert any("-999 is taken as measured" in text for text in run.warnings)


def test_unix_times_order_the_samples():
    table = waters(epoch=1.7e9 + 600 * np.arange(N))
    table.loc[45:, "Ca"] += 15
    assert any("shift" in text for text in fitted(table).warnings)


def test_two_columns_name_the_samples_and_those_names_exclude_them():
    table = waters(site=np.repeat(["north", "south"], N // 2), pot=[f"P{i % 30}" for i in range(N)])
    run = fitted(table, exclude=["south P1"])
    assert run.dataset.labels[0] == "north P0"
    assert list(run.recipe.excluded) == [31]
    assert list(fitted(table, exclude=["2"]).recipe.excluded) == [1]
    assert fitted(table, label="site").dataset.labels[0] == "north"


def test_names_that_repeat_are_offered_as_the_label():
    run = fitted(waters(**{"Sample name": [f"Well {i % 20}" for i in range(N)]}))
    assert run.dataset.label is None
    assert any("column Sample name repeats" in text for text in run.warnings)


def test_given_options_win_and_the_command_spells_out_the_rest(tmp_path):
    table = waters(Year=whole(2015, 2024), Month=whole(1, 12))
    table.loc[3, "Mg"] = -999
    table.to_csv(tmp_path / "a.csv", index=False)
    run = fitted(tmp_path / "a.csv", variable=["Year"])
    assert "Year" in run.dataset.variables
    assert "Year" not in run.notes[-1].text
    assert "--ignore Month" in command_for(run)
    assert "--missing=-999" in command_for(run)


def test_suggested_settings_are_not_advised_once_they_were_asked_for():
    X = np.random.default_rng(0).lognormal(size=(400, 5))
    options = {"scale": "robust", "cutoffs": "textbook"}
    assert any("suggested settings" in text for text in fitted(X, suggested=False, **options).warnings)
    assert not any("suggested settings" in text for text in fitted(X, **options).warnings)


def test_a_plain_table_draws_at_most_two_notes():
    assert len(fitted(waters()).notes) <= 2
