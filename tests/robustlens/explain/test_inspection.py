import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from robustlens.analysis.fitting import execute
from robustlens.analysis.stability import classical_counterpart, flagged_by_k, with_stability
from robustlens.data.table import text_array
from robustlens.explain.sentences import reasons
from robustlens.inspection.sample_table import _text_order
from robustlens.recipe import Recipe
from robustlens.results.compare import angle_between
from robustlens.results.groups import excluding_groups
from robustlens.results.summary import headline, settings_in_words, summary
from tests.samples import assay, dataset_of, near_plane, spectra

TWO = Recipe(parameters={"n_components": 2})


def reason(run, row):
    return tuple(each[0] for each in reasons(run, np.array([row])))


@pytest.mark.parametrize("transforms", [(), ("log",)])
def test_the_reason_gives_the_true_value_of_the_wrong_cell(transforms):
    table = assay()
    top, sentence = reason(execute(dataset_of(table), replace(TWO, transforms=transforms)), 11)
    observed, expected = map(float, re.findall(r"\d[\d.]*\d", sentence))
    assert top == "Mg" and observed == pytest.approx(table.Mg[11], abs=0.1)
    assert expected == pytest.approx(table.Mg[11] - 100, abs=8)


@pytest.mark.parametrize("method", ["robpca", "lpp-mcc"])
def test_the_reason_points_to_the_extra_peak(method):
    table = spectra().set_index("sample")
    table.iloc[1:3] = table.iloc[3:5].to_numpy() * 1.01
    table.iloc[0, 60:] *= 3
    top, sentence = reason(execute(dataset_of(table), replace(TWO, method=method)), 0)
    first, last = map(int, re.findall(r"\d+", sentence))
    assert top == "700" and sentence.startswith("Higher") and 675 < first < 700 < last < 725


def test_the_reason_points_to_the_covered_corner():
    rng = np.random.default_rng(0)
    images = rng.normal(size=(60, 1, 1)) + rng.normal(0, 0.05, (60, 12, 12))
    images[5, 8:, :4] -= 3
    run = execute(dataset_of(images.reshape(60, -1), (12, 12)), Recipe(parameters={"n_components": 1}))
    assert re.match("Darker than expected.* bottom left", reason(run, 5)[1])


def test_excluded_rows_are_judged_by_a_fit_without_them(command, assay_file, tmp_path):
    command(
        "fit",
        assay_file,
        "--method",
        "pca",
        "-k",
        2,
        "--exclude",
        "R12",
        "--exclude-row",
        30,
        "--out",
        tmp_path,
    )
    table = pd.read_csv(tmp_path / "samples.csv")
    rest = execute(dataset_of(assay().drop([11, 29])), replace(TWO, method="pca"))
    assert table.severity[table.excluded == 0].to_numpy() == pytest.approx(rest.severity)
    assert (
        list(table.label[table.tier == "clear"]) == list(table.label[table.excluded == 1]) == ["R12", "R30"]
    )
    assert "'R99'" in command("fit", assay_file, "--exclude", "R99", "--out", tmp_path)[1]


def test_a_flagged_group_is_named_and_chance_is_counted():
    table = pd.DataFrame(near_plane(outliers=30)).assign(
        lot=["odd"] * 30 + ["A", "B"] * 85, side=["l", "r"] * 100
    )
    run = execute(dataset_of(table), replace(TWO, scale="none"))
    assert [note.column for note in run.notes if note.column] == ["lot"] and "odd (30 of 30)" in run.warnings[
        0
    ]
    assert "chance alone would give about 10" in headline(run)


def test_real_outliers_are_stable_and_central_rows_never_flagged():
    run = with_stability(execute(dataset_of(assay()), TWO))
    assert run.stability[29] == 1 and run.stability[11] > 0.6 and run.stability[run.severity.argmin()] == 0


def test_flags_for_each_k_are_those_of_a_refit():
    dataset = dataset_of(assay())
    refit = execute(dataset, Recipe(parameters={"n_components": 3}))
    assert flagged_by_k(execute(dataset, TWO))[3] == refit.flagged.sum()


def test_the_angle_allows_for_different_scalings():
    X = near_plane(p=3)[:, :2] @ [[1, 20, 300], [2, -10, 50]]
    plain, scaled = (execute(dataset_of(X), replace(TWO, scale=scale)) for scale in ("none", "robust"))
    assert angle_between(plain.model, scaled.model) < 1e-3
    robust = execute(dataset_of(near_plane(outliers=30)), replace(TWO, scale="none"))
    assert angle_between(robust.model, execute(robust.dataset, classical_counterpart(robust)).model) > 80


def test_long_tables_sort_their_labels_by_the_letters():
    rng = np.random.default_rng(0)
    labels = ["".join(rng.choice(list("abZ9é漢"), rng.integers(0, 30))) for _ in range(300)] * 70
    assert text_array(labels)[_text_order(text_array(labels))].tolist() == sorted(labels)


@pytest.mark.parametrize("column", range(4))
def test_a_wrong_cell_is_found_with_one_dimension_left_for_the_residual(column):
    X = np.random.default_rng(0).normal(size=(80, 4)) @ (np.eye(4) + 0.7)
    X[5, column] += 40
    run = execute(dataset_of(X), Recipe(parameters={"n_components": 3}))
    assert reasons(run, np.array([5]))[0].tolist() == [f"x{column}"]


def test_typing_errors_are_named_with_their_samples(command, tmp_path):
    table = assay().astype(str)
    table.loc[4, "Na"] = "4O.5"
    table.loc[8, "Ca"] = "61 mg/L"
    table.to_csv(tmp_path / "a.csv", index=False)
    printed = command("fit", tmp_path / "a.csv", "--out", tmp_path)[1]
    assert "4O.5; 61 mg/L" in printed and "2 samples (R05 and R09)" in printed


def test_a_counter_and_a_repeated_name_draw_notes():
    table = assay().assign(vial=range(101, 151))
    table.loc[3, "sample"] = "R01"
    notes = " ".join(execute(dataset_of(table), Recipe()).warnings)
    assert "only counts the rows: vial" in notes and "column sample repeats R01" in notes


def test_a_few_flags_in_a_small_group_are_no_population():
    X = near_plane(15)
    X[[0, 1, 2, 7, 12], 2:] += 9 * np.random.default_rng(1).normal(size=(5, 4))
    table = pd.DataFrame(X).assign(site=np.repeat(["N", "S", "W"], 5))
    run = execute(dataset_of(table), Recipe(parameters={"n_components": 2, "alpha": 0.5}, scale="none"))
    assert run.flagged[:3].all() and "whole groups" not in str(run.warnings)


def test_runs_of_different_derivatives_have_no_angle_and_say_how_they_differ():
    plain, second = (
        execute(dataset_of(spectra()), Recipe(transforms=["savgol"], derivative=d)) for d in (0, 2)
    )
    assert angle_between(plain.model, second.model) is None
    assert "2nd derivative" in settings_in_words(second) and "2nd" not in settings_in_words(plain)
    assert summary(second)["steps"] == [{"name": "savgol", "window": 11, "order": 2, "derivative": 2}]


def test_a_choice_of_groups_keeps_an_exclusion_whose_reason_reads_like_its_own():
    dataset = dataset_of(assay())
    own = {0: "kiln is cracked", 1: "kiln is Århus"}
    within = excluding_groups(execute(dataset, Recipe(excluded=own)), "kiln", {"Århus"})
    assert len(within.excluded) == 26
    assert excluding_groups(execute(dataset, within), "kiln", {"Århus", "Mérida"}).excluded == own
