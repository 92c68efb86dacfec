from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from robustlens.analysis.batches import score_batches
from robustlens.analysis.fitting import execute
from robustlens.analysis.models import frozen
from robustlens.checks.alarms import alarms
from robustlens.recipe import Recipe
from tests.samples import dataset_of


@pytest.mark.parametrize(
    ("method", "begins"),
    [("pca", "2026-03-07 16:00 (row 41 of b.csv)"), ("forecast", "row 41 of b.csv")],
)
def test_an_alarm_among_several_files_names_its_file_and_its_row_there(method, begins):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(240, 4)), columns=list("abcd"))
    if method == "pca":
        table["time"] = pd.date_range("2026-03-01", periods=240, freq="h").astype(str)
    model = frozen(execute(dataset_of(table), Recipe(method=method, known_good=True)))
    table.iloc[:, :4] *= 0.3
    table.loc[160:, "b"] += 30
    first = replace(dataset_of(table[:120]).table, name="a.csv")
    second = replace(dataset_of(table[120:]).table, name="b.csv")
    (alarm,) = alarms(score_batches(model, [first, second]))
    assert alarm.sentence.startswith(f"An alarm begins at {begins} and lasts")
