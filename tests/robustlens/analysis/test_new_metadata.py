"""New samples from a text file, whose columns beyond the model's variables arrive as text."""

import numpy as np
import pandas as pd
import pytest

import robustlens
from robustlens import InputError
from robustlens.analysis.batches import with_batches
from robustlens.plots.looks import ColorBy, cloud
from robustlens.results.samples import Lineup


@pytest.fixture(scope="module")
def table():
    numbers = np.random.default_rng(0).normal(50, 5, size=(90, 4)).round(3)
    return pd.DataFrame(numbers, columns=["a", "b", "c", "depth"]).assign(year=[2021, 2022, 2023] * 30)


@pytest.fixture(scope="module")
def fitted(table):
    return robustlens.fit(table[:60], ignore=["depth", "year"])


@pytest.fixture(params=[{}, {"sep": ";", "decimal": ","}], ids=["points", "commas"])
def new(request, table, fitted, tmp_path):
    table[60:].to_csv(tmp_path / "new.csv", index=False, float_format="%.3f", **request.param)
    return fitted.score(tmp_path / "new.csv").run


def legend(lineup, column):
    zeros = np.zeros(len(lineup))
    return [style.name for style in cloud(lineup, zeros, zeros, ColorBy(column, column=True), False).key]


def test_a_later_run_with_more_variables_judges_them_too(table, new):
    wider = robustlens.fit(table[:60], ignore="year")
    judged = with_batches(wider.run, new.batches).new
    assert judged.severity == pytest.approx(wider.score(table[60:]).run.severity)


def test_words_are_still_no_variable(table, fitted, tmp_path):
    table[60:].assign(depth="deep").to_csv(tmp_path / "new.csv", index=False)
    run = with_batches(robustlens.fit(table[:60]).run, fitted.score(tmp_path / "new.csv").run.batches)
    assert run.new is None
    assert "lacks 1 numeric column" in run.warnings[0]


def test_amounts_keep_their_values_and_a_few_numbers_stay_groups(table, fitted, new):
    both = Lineup(fitted.run, new)
    assert both.column("depth").tolist() == table.depth.tolist()
    assert legend(both, "year")[:3] == ["year: 2021", "2022", "2023"]
    assert legend(Lineup(new), "depth")[0].startswith("depth: under 4")


def test_there_is_no_map_of_cells_without_an_analysed_sample(table, fitted, tmp_path):
    scored = fitted.score(table[:1].assign(a=np.nan, b=np.nan))
    with pytest.raises(InputError, match="No sample could be analysed"):
        scored.export(tmp_path / "cells.png", "cells")
