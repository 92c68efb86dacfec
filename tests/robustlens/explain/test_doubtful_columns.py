import numpy as np
import pandas as pd
import pytest
from robustlens.explain.advice import before_a_run
from robustlens.explain.codes import with_negatives_replaced
from robustlens.explain.roles import error_columns

import robustlens
from robustlens.checks import data_findings
from robustlens.checks.finding import Data
from robustlens.data.dataset import Dataset
from robustlens.readers import read_table
from robustlens.recipe import Recipe
from robustlens.wording import naming_flags
from tests.samples import spectra


def measured(names, n=40):
    return pd.DataFrame(np.random.default_rng(0).normal(10, 1, (n, len(names))).round(3), columns=list(names))


def opened(frame):
    return Dataset.of(read_table(frame.to_csv(index=False)))


def test_a_name_that_breaks_a_series_is_a_stray():
    assert opened(measured(["fat", *(f"ch{j}" for j in range(30))])).strays == ("fat",)
    assert not opened(measured([f"{stem}{j}" for stem in "ab" for j in range(20)])).strays


def test_a_column_that_swamps_the_others_is_named_only_if_they_are_unscaled():
    frame = spectra().select_dtypes("number")
    frame = frame.set_axis([f"V{j + 1}" for j in range(frame.shape[1])], axis=1)
    assert not before_a_run(opened(frame))
    dataset = opened(frame.assign(V1=np.arange(len(frame)) * 7.0))
    assert [note.column for note in before_a_run(dataset, Recipe(scale="none"))] == ["V1"]
    assert not before_a_run(dataset, Recipe(scale="robust"))


def test_errors_are_found_beside_their_values_and_selenium_is_none():
    names = ["As ppm", "Se ppm", "Cu", "Cu_sd", "Fe (ppm)", "Fe Error1s", "Zn", "+/-", "tracking error"]
    assert error_columns(opened(measured(names))) == ("Cu_sd", "Fe Error1s", "+/-")


def test_a_repeated_negative_is_replaced_only_where_it_is_a_code():
    frame = measured("abc").assign(c=np.arange(40) % 9 - 2)
    frame.loc[[3, 7], ["a", "b"]] = -2, np.log(0.1)
    dataset = opened(frame)
    (note,) = before_a_run(dataset)
    assert "in a (-2)." in note.text
    for halved, value in ((True, 1), (False, np.nan)):
        recipe = with_negatives_replaced(dataset.table, dataset.variables, Recipe(), halved)
        values = recipe.overlay(dataset.variables).over(dataset.values)
        assert np.allclose(values, frame.assign(a=frame.a.replace(-2, value)), equal_nan=True)
        assert not before_a_run(dataset, recipe)


def test_a_date_is_not_the_label_before_a_sample_column():
    assert Dataset.of(read_table("day,sample,x\n2024-01-01,a,1\n2024-01-02,b,2\n")).label == "sample"


def test_a_column_in_other_units_is_named_with_its_factor(command, tmp_path):
    frame = measured("abcd").assign(d=lambda old: old.d - 10)
    frame.to_csv(tmp_path / "a.csv", index=False)
    frame.assign(b=frame.b / 1000).to_csv(tmp_path / "b.csv", index=False)
    command("fit", tmp_path / "a.csv", "--out", tmp_path)

    def said(*names):
        return command(
            "score", tmp_path / "model.rlmodel", *(tmp_path / n for n in names), "--out", tmp_path / "o"
        )[1]

    assert "other units" not in said("a.csv")
    assert all("units: b (about 0.001 times)." in said(*names) for names in (["b.csv"], ["b.csv", "a.csv"]))


@pytest.mark.parametrize("trained_with_label", [False, True])
def test_columns_without_a_header_are_matched_or_refused(trained_with_label, tmp_path):
    def written(frame, label):
        frame.rename(index="s{}".format).to_csv(tmp_path / "in.csv", header=False, index=label)
        return tmp_path / "in.csv"

    frame = measured("abcd")
    result = robustlens.fit(written(frame, trained_with_label))
    alike, other = (result.score(written(frame, label)).samples for label in (False, True))
    assert np.allclose(alike.severity, other.severity) and other.label.iloc[1] == "s1"
    with pytest.raises(robustlens.InputError, match="has no header"):
        result.score(written(frame.assign(e=frame.a), trained_with_label))


def test_findings_on_the_data_are_kept_until_the_preparation_changes():
    frame = measured("abc")
    frame.loc[[3, 7], "a"] = -999
    dataset = opened(frame)
    (first,) = data_findings(Data(dataset, dataset.variables, Recipe()))
    (again,) = data_findings(Data(dataset, dataset.variables, Recipe(parameters={"n_components": 1})))
    assert again is first and "--missing" not in first.text
    with naming_flags():
        assert "--missing" in data_findings(Data(dataset, dataset.variables, Recipe()))[0].text
    assert not data_findings(Data(dataset, dataset.variables, Recipe(missing=(-999.0,))))
    assert not data_findings(Data(dataset, ("b", "c"), Recipe()))
