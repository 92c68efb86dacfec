from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from matplotlib.cbook import boxplot_stats

import robustlens
from robustlens.data.edits import Edit
from robustlens.explain.predictor import best_predictor
from robustlens.plots.quantities import ROW_ORDER, SEVERITY, Quantity, quantities
from robustlens.plots.spec import Curve, Dots, Guide
from robustlens.plots.values import values_plot
from robustlens.results.samples import Lineup

A, B, C = (Quantity("variable", name, index) for index, name in enumerate("abc"))
SITE = Quantity("metadata", "site")


@pytest.fixture(scope="module")
def table():
    """In site 2, a follows b. In site 10, it follows c."""
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(80, 3)), columns=list("abc"))
    table["a"] = 0.1 * table["a"] + np.r_[table["b"][:40], table["c"][40:]]
    table.loc[5, "a"] = 9
    return table.assign(site=["site 2"] * 40 + ["site 10"] * 40)


@pytest.fixture(scope="module")
def fit(table):
    return robustlens.fit(table)


def test_boxes_are_tukeys_and_leave_out_excluded_and_new_samples(table, fit):
    new = fit.score(table[:10].assign(a=50.0, site=["site 2", "elsewhere"] * 5)).run
    run = replace(fit.run, model=fit.run.model.with_recipe(replace(fit.run.recipe, excluded={0: ""})))
    plot = values_plot(Lineup(run, new), A, SITE)
    assert [name for _, name in plot.x_ticks] == ["site 2", "site 10", "elsewhere"]
    assert np.round(plot.cloud.x).tolist() == [0] * 40 + [1] * 40 + [0, 2] * 5
    frames, medians = (layer for layer in plot.layers if isinstance(layer, Curve))
    assert np.nanmax(frames.x) < 1.5
    for at, box in enumerate(boxplot_stats([table["a"][1:40], table["a"][40:]])):
        assert np.unique(frames.y[np.round(frames.x) == at]) == pytest.approx(
            [box["whislo"], box["q1"], box["q3"], box["whishi"]]
        )
        assert medians.y[np.round(medians.x) == at] == pytest.approx(box["med"])
    lying = values_plot(Lineup(run, new), SITE, A)
    assert np.array_equal(lying.layers[1].x, frames.y, equal_nan=True)


def test_values_are_as_edited_and_missing_ones_are_counted(table, fit):
    edits = (Edit(row=5, variable="a", value=1.5), Edit(row=6, variable="b", value=np.nan))
    run = replace(fit.run, model=fit.run.model.with_recipe(replace(fit.run.recipe, edits=edits)))
    plot = values_plot(Lineup(run), A, B)
    assert plot.cloud.y[5] == 1.5 and np.flatnonzero(np.isnan(plot.cloud.y)).tolist() == [6]
    assert plot.title == "a against b (1 without a value not shown)"


def test_the_rarest_of_very_many_levels_share_a_strip():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(1100, 3)), columns=list("abc"))
    table["site"] = [f"lot {each}" for each in (*range(600), *range(100, 600))]
    plot = values_plot(Lineup(robustlens.fit(table, method="pca").run), A, SITE)
    assert [plot.x_ticks[at][1] for at in (0, 499, 500)] == ["lot 100", "lot 599", "(100 others)"]
    assert np.flatnonzero(plot.cloud.x > 499.5).tolist() == list(range(100))


def test_each_group_has_its_own_best_predictor(table):
    lineup = Lineup(robustlens.fit(table, by="site").run)
    assert [best_predictor(lineup, row, "a") for row in (5, 45)] == ["b", "c"]


def test_the_best_predictor_is_found_among_very_many_variables(monkeypatch):
    monkeypatch.setattr("robustlens.explain.predictor.CELLS", 300)
    X = np.random.default_rng(0).normal(size=(80, 30))
    X[:, 21] = 1e6 - np.exp(X[:, 3] / 2)
    X[::7, 21] = np.nan
    assert best_predictor(Lineup(robustlens.fit(X).run), 1, "V4") == "V22"


def test_a_saved_model_alone_draws_every_pair(table, fit, tmp_path):
    fit.export(tmp_path / "a.rlmodel")
    lineup = Lineup(robustlens.load(tmp_path / "a.rlmodel").score(table[:6]).run)
    assert best_predictor(lineup, 5, "a") is None
    for up in quantities(lineup.run):
        for across in (ROW_ORDER, *quantities(lineup.run)):
            assert np.isfinite(values_plot(lineup, up, across).cloud.y).all()
    ranges = [layer.value for layer in values_plot(lineup, C, B).layers if isinstance(layer, Guide)]
    regular = table[~fit.run.flagged]
    assert ranges == pytest.approx(regular[["b", "c"]].quantile([0.025, 0.975]).T.values.ravel(), abs=0.3)
    training = values_plot(lineup, SEVERITY, Quantity("score", "Score PC1"), log=False).layers[0]
    assert isinstance(training, Dots) and np.isin(training.x.round(4), fit.run.scores[:, 0].round(4)).all()
