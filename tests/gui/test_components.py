import numpy as np
import pandas as pd
import pytest
from PySide6.QtWidgets import QLabel

from tests.algorithms.diagnosis.test_cross_validation import of_rank


def test_cross_validation_sees_the_rank_through_outliers_and_gaps_and_a_click_sets_it(user, tmp_path):
    X = of_rank(120, 15, 4)
    rng = np.random.default_rng(2)
    X[:10] += 20 * rng.normal(size=15)
    X[rng.random(X.shape) < 0.01] = np.nan
    pd.DataFrame(X).add_prefix("x").to_csv(tmp_path / "a.csv", index=False)
    user.open(tmp_path / "a.csv")
    user.enter("n_components", "3")
    user.run()
    user.tab("Components")
    user.qtbot.waitUntil(lambda: "Cross-validation" in user.text("components"))
    lowest = user.canvas("errors").plot_shown.layers[-1]
    user.click_at("errors", lowest.x[0], lowest.y[0])
    assert user.document.run.model.k == 4


def test_loadings_against_loadings_name_every_variable_of_a_short_table(analysed):
    analysed.tab("Components")
    analysed.choose("against", "against C2")
    *_, dots, _, names = analysed.canvas("loadings").plot_shown.layers
    assert np.array_equal([dots.y, dots.x], analysed.document.run.model.projection.components)
    assert sorted(names.texts) == ["Ca", "K", "Mg", "Na", "Si"]


def test_an_arrow_points_where_a_sample_moves_when_its_variable_rises(analysed):
    analysed.switch("scores", "Arrows")
    *_, threads, names = analysed.canvas("scores").plot_shown.layers
    tip = np.array([threads.x, threads.y])[:, 3 * names.texts.index("Mg")]
    before, after = analysed.document.run.model.projection.scores(np.array([np.zeros(5), np.eye(5)[1]]))
    assert np.arctan2(*tip) == pytest.approx(np.arctan2(*(after - before)))


def test_the_outlier_map_relates_its_distances_to_hotelling(analysed):
    labels = analysed.find("outlierMap").findChildren(QLabel)
    assert any(each.isVisible() and "Hotelling" in each.toolTip() for each in labels)
